"""Making a hero from the answers to a few questions, and writing one as TOML."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import content
from arena.engine.steps import Act, Step
from arena.loading import encounters, files
from arena.loading.files import Table
from arena.loading.schema import EncounterSpec
from arena.loading.spelling import as_id
from arena.loading.values import FORMAT

MOST_DRIVES = 3
HEADER = """\
# A hero. Change anything, then run `arena check` on this file.
# Each ruleset reads its own sheet. docs/writing.md explains every key.
"""


def questions() -> list[Table]:
    """Each has `ask`, `why` and `choices`. With `own`, an answer may also be `{"weapon": name}`."""
    asked: list[Table] = files.shipped("templates/hero")["questions"]
    return asked


def slug(name: str) -> str:
    """An id that is also safe as a file's name on any system."""
    plain = "-".join(re.findall(r"\w+", as_id(name)))[:40].strip("-") or "hero"
    return f"{plain}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain) else plain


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


def as_toml(hero: Table) -> str:
    lines = [HEADER, *_pairs({key: value for key, value in hero.items() if key != "sheets"})]
    for system, sheet in hero["sheets"].items():
        tables = {key: value for key, value in sheet.items() if isinstance(value, dict)}
        lines += ["", f"[sheets.{system}]", *_pairs({k: v for k, v in sheet.items() if k not in tables})]
        for name, table in tables.items():
            lines += ["", f"[sheets.{system}.{name}]", *_pairs(table)]
    return "\n".join([*lines, ""])


def _pairs(table: Table) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, list) and any(isinstance(entry, dict) for entry in value):
            yield "\n".join([f"{key} = [", *(f"    {_value(entry)}," for entry in value), "]"])
        else:
            yield _pair(key, value)


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch(r'[a-z_-]+', key) else _value(key)} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(key, entry) for key, entry in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    # JSON's escapes are TOML's, except that TOML also forbids a bare DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
