"""Loads the training lines, each with the scene that it was written for."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ai.reader.scene import Person, Scene, Thing
from ai.reader.tidy import is_careful, tokenize
from arena.engine.state.steps import Act

FOLDER = Path(__file__).parent
COMMON = 6  # lines
PLACEHOLDERS = {"{me}": "Ysolde", "{foe}": "Vorrak", "{ally}": "Tamsin", "{prop}": "the orrery"}
PLACEHOLDER_SCENE = Scene(
    Person("ysolde", "Ysolde", friend=True, tier="hero"),
    (Person("vorrak", "Vorrak", friend=False, tier="boss"), Person("tamsin", "Tamsin", True, "lieutenant")),
    props=(Thing("orrery", "the orrery"),),
)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    deeds: tuple[tuple[Act, ...], ...]  # for each deed, the acts that are fair, likeliest first
    scene: Scene
    source: str


def lines() -> Iterator[Line]:
    """A file with no scene of its name uses the placeholders. One with `talk` in it is between fights."""
    for path in sorted((FOLDER / "lines").glob("*.tsv")):
        encounter = FOLDER / "scenes" / f"{path.stem}.toml"
        scene = scene_from(encounter) if encounter.exists() else PLACEHOLDER_SCENE
        rows = [row.split("\t", 1) for row in path.read_text(encoding="utf-8").splitlines()]
        scene = replace(scene, fighting=not any(label == Act.TALK for label, _ in rows))
        for label, text in rows:
            for placeholder, name in PLACEHOLDERS.items():
                text = text.replace(placeholder, name)
            deeds = tuple(tuple(map(Act, deed.split("/"))) for deed in label.split("+"))
            yield Line(text, deeds, scene, path.stem)


def known_stems(corpus: Iterable[Line]) -> frozenset[str]:
    """The stems of real words: those that are common, or that stand in a carefully punctuated line."""
    counts: Counter[str] = Counter()
    for line in corpus:
        careful = is_careful(line.text)
        people = (line.scene.me, *line.scene.people)
        names = {word.lower() for person in people for word in person.name.split() if word.istitle()}
        words = [token for token in tokenize(line.text) if line.text[token.start].islower()]
        counts.update({word.stem: COMMON if careful else 1 for word in words if word.text not in names})
    return frozenset(stem for stem, count in counts.items() if count >= COMMON)


def scene_from(path: Path) -> Scene:
    """An encounter file's opening scene, with no ruleset."""
    encounter = tomllib.loads(path.read_text(encoding="utf-8"))
    me = next(member for member in encounter["cast"] if member.get("player"))
    people = tuple(_person(member) for member in encounter["cast"] if member is not me)
    return Scene(
        _person(me),
        people,
        props=tuple(map(_thing, encounter.get("props", ()))),
        places=tuple(map(_thing, encounter["zones"])),
    )


def _person(member: dict[str, Any]) -> Person:
    return Person(
        member["id"],
        member["name"],
        friend=member["side"] == "hero",
        tier=member["tier"],
        aliases=tuple(member.get("aliases", ())),
        pronoun=member.get("pronoun", "they"),
        items=tuple(Thing(name, name) for name in member.get("items", ())),
        zone=member.get("zone"),
        count=member.get("count", 1),
    )


def _thing(entry: dict[str, Any]) -> Thing:
    aliases, tags = tuple(entry.get("aliases", ())), tuple(entry.get("tags", ()))
    return Thing(entry["id"], entry["name"], aliases, tags, entry.get("zone"))
