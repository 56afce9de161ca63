"""Making a hero from the answers to a few questions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import content
from arena.engine.actions.gear import TAG_FOR, WEAPON_TAGS
from arena.engine.state.steps import Act, Step
from arena.loading import encounters, files, vocabulary
from arena.loading.files import Table
from arena.loading.model import FORMAT
from arena.loading.schema import EncounterSpec
from arena.loading.spelling import slug, stem

MOST_DRIVES = 3


def questions() -> list[Table]:
    """Each has `ask`, `why` and `choices`. `own` says what an answer in other words may be."""
    asked: list[Table] = files.shipped("templates/hero")["questions"]
    return asked


def nearest(answer: str, choices: list[Table]) -> Table | None:
    """The choice that the answer's words point to. The last counts most, as in "a pirate queen"."""
    cues = {
        stem(word.strip()): choice
        for choice in choices
        for word in (choice["label"], *choice.get("words", "").split(","))
    }
    said = map(stem, reversed(re.findall(r"\w+", answer.lower())))
    return next((cues[word] for word in said if word in cues), None)


def is_weapon(name: str) -> bool:
    """Whether the catalogue knows how it is used. In "a deck of razor-edged cards" it knows only cards."""
    return not WEAPON_TAGS.isdisjoint(files.shipped("items")[vocabulary.kind_of(name)]["tags"])


def make(name: str, choices: list[Table]) -> Table:
    hero: Table = {"format": FORMAT, "id": slug(name), "name": name}
    for choice in choices:
        if "like" in choice:
            ready = files.read(content.ROOT / "heroes" / f"{choice['like']}.toml")
            hero["description"] = f"{choice.get('called') or 'A ' + choice['label']}: {choice['why']}."
            hero |= {key: ready[key] for key in ("items", "drives", "powers", "sheets")}
        hero = _merged(hero, choice.get("gives", {}))
        if "weapon" in choice:
            hero = _merged(hero, {"items": [choice["weapon"]], "sheets": dict(_training(choice["weapon"]))})
            hero = _merged(hero, _spells() if _act(choice["weapon"]) is Act.CAST else {})
    drives = {drive["act"]: drive for drive in reversed(hero["drives"])}  # each act counts once a scene
    return hero | {"drives": [d for d in hero["drives"] if drives[d["act"]] is d][:MOST_DRIVES]}


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list):
        return [*new, *(entry for entry in old if entry not in new)]
    return max(old, new) if isinstance(old, int) else new


def _spells() -> Table:
    """What it takes to cast at all."""
    gives: Table = next(c for q in questions() for c in q["choices"] if c["label"] == "spells")["gives"]
    return gives


def _act(weapon: str | Table) -> Act:
    kind = vocabulary.kind_of(weapon) if isinstance(weapon, str) else weapon["kind"]
    tags = files.shipped("items")[kind]["tags"]
    return next((act for act, tag in TAG_FOR.items() if tag in tags), Act.STRIKE)


def _training(weapon: str | Table) -> Iterator[tuple[str, Table]]:
    """Each ruleset says which skill the weapon rolls, in the hands of its usual hero."""
    holder = {"id": "hero", "name": "hero", "side": "hero", "items": [weapon]}
    yard = EncounterSpec.from_table({"title": "yard", "cast": [holder]})
    for system, rank in files.shipped("templates/hero")["trained"].items():
        fight = encounters.build(yard, "yard", rules=system)
        (item,) = fight["hero"].items
        step = Step(_act(weapon), item=item.id)
        if skill := fight.rules.roll(fight, fight["hero"], step, None).skill:
            yield system, {"skills": {skill: rank}}
