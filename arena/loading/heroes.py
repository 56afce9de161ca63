"""Making a hero from the answers to a few questions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import content
from arena.engine.state.steps import Act, Step
from arena.loading import encounters, files
from arena.loading.files import Table
from arena.loading.model import FORMAT
from arena.loading.schema import EncounterSpec
from arena.loading.spelling import slug

MOST_DRIVES = 3


def questions() -> list[Table]:
    """Each has `ask`, `why` and `choices`. With `own`, an answer may also be `{"weapon": name}`."""
    asked: list[Table] = files.shipped("templates/hero")["questions"]
    return asked


def make(name: str, choices: list[Table]) -> Table:
    hero: Table = {"format": FORMAT, "id": slug(name), "name": name}
    for choice in choices:
        if "like" in choice:
            ready = files.read(content.ROOT / "heroes" / f"{choice['like']}.toml")
            hero["description"] = f"A {choice['label']}: {choice['why']}."
            hero |= {key: ready[key] for key in ("items", "drives", "powers", "sheets")}
        hero = _merged(hero, choice.get("gives", {}))
        if "weapon" in choice:
            hero = _merged(hero, {"items": [choice["weapon"]], "sheets": dict(_training(choice["weapon"]))})
    drives = {drive["act"]: drive for drive in reversed(hero["drives"])}  # each act counts once a scene
    return hero | {"drives": [d for d in hero["drives"] if drives[d["act"]] is d][:MOST_DRIVES]}


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list):
        return [*new, *(entry for entry in old if entry not in new)]
    return max(old, new) if isinstance(old, int) else new


def _training(weapon: str) -> Iterator[tuple[str, Table]]:
    """Each ruleset says which skill the weapon rolls, in the hands of its usual hero."""
    holder = {"id": "hero", "name": "hero", "side": "hero", "items": [weapon]}
    yard = EncounterSpec.from_table({"title": "yard", "cast": [holder]})
    for system, rank in files.shipped("templates/hero")["trained"].items():
        fight = encounters.build(yard, "yard", rules=system)
        (item,) = fight["hero"].items
        step = Step(Act.SHOOT if "ranged" in item.tags else Act.STRIKE, item=item.id)
        if skill := fight.rules.roll(fight, fight["hero"], step, None).skill:
            yield system, {"skills": {skill: rank}}
