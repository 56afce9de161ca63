"""Loads labelled lines, each with the scene that it was written for. docs/reader.md gives the format."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ai.reader.scene import Memory, Person, Scene, Thing
from ai.reader.tidy import is_careful, tokenize
from arena.engine.state.steps import Act, How
from content import ROOT

FOLDER = Path(__file__).parent
COMMON = 6  # lines
STRANGER = "?"  # as a target: someone who is not in the scene, or who could be any of several
NO_EFFECT = "-"
MARKS = re.compile(r"([<>{}])")
PLACEHOLDERS = {"{me}": "Ysolde", "{foe}": "Vorrak", "{ally}": "Tamsin", "{prop}": "the orrery"}
PLACEHOLDER_SCENE = Scene(
    Person("ysolde", "Ysolde", friend=True, tier="hero"),
    (Person("vorrak", "Vorrak", friend=False, tier="boss"), Person("tamsin", "Tamsin", True, "lieutenant")),
    props=(Thing("orrery", "the orrery"),),
)


@dataclass(frozen=True, slots=True)
class Label:
    """What one step means. Acts, effects and topics list all that are fair, the likeliest first."""

    acts: tuple[Act, ...]
    targets: tuple[str, ...] = ()
    prop: str | None = None
    place: str | None = None
    effects: tuple[str, ...] = (NO_EFFECT,)
    sorts: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    how: tuple[How, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    steps: tuple[Label, ...]
    scene: Scene
    source: str
    whole: bool = False  # labelled in full, and not with acts alone
    last: str | None = None  # who was last spoken of
    mentions: tuple[range, ...] = ()  # of the characters that point at a target
    means: tuple[range, ...] = ()
    copied: bool = False  # made from another line, so that its labelled ids may no longer hold

    @property
    def memory(self) -> Memory:
        return remembering(self.last, self.scene)


def remembering(who: str | None, scene: Scene) -> Memory:
    friendly = any(person.id == who and person.friend for person in scene.people)
    memory = Memory(friend=who) if friendly else Memory(foe=who)
    return replace(memory, spoken_of=(who,) if who else ())


def lines() -> Iterator[Line]:
    """Every training line."""
    yield from act_lines()
    yield from whole_lines(FOLDER / "labelled")


def act_lines() -> Iterator[Line]:
    """A file with no scene of its name uses the placeholders. One with `talk` in it is between fights."""
    for path in sorted((FOLDER / "lines").glob("*.tsv")):
        encounter = FOLDER / "scenes" / f"{path.stem}.toml"
        scene = scene_from(encounter) if encounter.exists() else PLACEHOLDER_SCENE
        rows = [row.split("\t", 1) for row in path.read_text(encoding="utf-8").splitlines()]
        scene = replace(scene, fighting=not any(label == Act.TALK for label, _ in rows))
        for label, text in rows:
            for placeholder, name in PLACEHOLDERS.items():
                text = text.replace(placeholder, name)
            yield Line(text, tuple(map(_label, label.split("+"))), scene, path.stem)


def whole_lines(folder: Path) -> Iterator[Line]:
    """The lines of each NAME.tsv, or NAME.MORE.tsv, in the scene of NAME.toml or that shipped fight."""
    for path in sorted(folder.glob("*.tsv")):
        name = path.name.split(".")[0]
        own = folder / f"{name}.toml"
        scene = scene_from(own if own.exists() else ROOT / "encounters" / own.name)
        for number, row in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            try:
                yield from [whole_line(row, scene, name)] if row.strip() else []
            except ValueError as error:
                raise ValueError(f"{path.name}, line {number}: {error}") from error


def whole_line(row: str, scene: Scene, source: str = "") -> Line:
    """Raises ValueError for a row that is malformed, or that names what its scene lacks."""
    labels, tab, marked = row.partition("\t")
    if not tab:
        raise ValueError("a tab must part the labels from the text")
    last, labels = labels[1:].split(" ", 1) if labels.startswith("^") else (None, labels)
    steps = tuple(map(_label, labels.split("+")))
    ids = {
        None,
        STRANGER,
        scene.me.id,
        *(p.id for p in scene.people),
        *(t.id for t in scene.props + scene.places),
    }
    if unknown := {last, *(id for step in steps for id in (*step.targets, step.prop, step.place))} - ids:
        raise ValueError(f"the scene has no {unknown.pop()}")
    text, spans = _unmarked(marked)
    return Line(text, steps, scene, source, True, last, tuple(spans[">"]), tuple(spans["}"]))


def _label(text: str) -> Label:
    acts, *marks = text.split()

    def given(sign: str) -> tuple[str, ...]:
        return tuple(part for mark in marks if mark[0] == sign for part in re.split("[/,]", mark[1:]))

    if odd := [mark for mark in marks if mark[0] not in "@#>!=?%"]:
        raise ValueError(f"{odd[0]} is no mark")
    return Label(
        tuple(map(Act, acts.split("/"))),
        targets=given("@"),
        prop=next(iter(given("#")), None),
        place=next(iter(given(">")), None),
        effects=given("!") or (NO_EFFECT,),
        sorts=given("="),
        topics=given("?"),
        how=tuple(map(How, given("%"))),
    )


def _unmarked(marked: str) -> tuple[str, dict[str, list[range]]]:
    """The text without its brackets, and the spans that they marked, under each closing bracket."""
    text, starts = "", {">": 0, "}": 0}
    spans: dict[str, list[range]] = {">": [], "}": []}
    for piece in MARKS.split(marked):
        if piece in spans:
            spans[piece].append(range(starts[piece], len(text)))
        elif piece in ("<", "{"):
            starts[">" if piece == "<" else "}"] = len(text)
        else:
            text += piece
    return text, spans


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
    kinds = tomllib.loads((ROOT / "items.toml").read_text(encoding="utf-8"))
    me = next(member for member in encounter["cast"] if member.get("player"))
    return Scene(
        _person(me, kinds),
        tuple(_person(member, kinds) for member in encounter["cast"] if member is not me),
        props=tuple(map(_thing, encounter.get("props", ()))),
        places=tuple(map(_thing, encounter["zones"])),
    )


def _person(member: dict[str, Any], kinds: dict[str, Any]) -> Person:
    return Person(
        member["id"],
        member["name"],
        friend=member["side"] != "villain",
        tier=member.get("tier", "hero"),  # A ready hero has it on their own sheet.
        aliases=tuple(member.get("aliases", ())),
        pronoun=member.get("pronoun", "they"),
        items=tuple(_item(entry, kinds) for entry in member.get("items", ())),
        zone=member.get("zone"),
        count=member.get("count", 1),
        description=member.get("description", ""),
        neutral=member["side"] == "neutral",
    )


def _item(entry: str | dict[str, Any], kinds: dict[str, Any]) -> Thing:
    if isinstance(entry, str):
        return Thing(entry, entry)
    kind = kinds.get(entry.get("kind", ""), {})
    return Thing(entry["name"], entry["name"], tuple(kind.get("aliases", ())), tuple(kind.get("tags", ())))


def _thing(entry: dict[str, Any]) -> Thing:
    aliases, tags = tuple(entry.get("aliases", ())), tuple(entry.get("tags", ()))
    return Thing(entry["id"], entry["name"], aliases, tags, entry.get("zone"), entry.get("description", ""))
