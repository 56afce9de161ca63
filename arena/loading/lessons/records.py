"""The records that a lesson's patterns match: their keys, and what kind of thing each key names.

`arena.game.records` writes them, and a test holds the two together.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import Any, TypeAlias

from arena import rulesets
from arena.engine.state.events import Event
from arena.loading.spelling import as_id, as_key

Pattern = dict[str, Any]
Shape: TypeAlias = "str | dict[str, Shape]"  # a table's keys, or else what the value names

FREE = ""  # it names nothing that can be listed
BY_KEY = {
    **dict.fromkeys(("who", "actor", "target", "others", "by", "ward", "source", "order"), "fighter"),
    **dict.fromkeys(("place", "origin"), "zone"),
    **dict.fromkeys(("rules", "rule"), "rule"),
    **{key: key for key in ("prop", "item", "power", "status", "act", "cue", "result", "outcome", "effect")},
    "condition": "status",
}


def _table(*keys: str, **inner: Shape) -> dict[str, Shape]:
    return {key: BY_KEY.get(key, FREE) for key in keys} | inner


ROLL = _table("dice", "total", "who", "attribute", "skill", modifiers=_table("label", "value", "rule"))
STEP = _table("act", "target", "others", "prop", "place", "item", "power", "effect", "sort", how="how")
STEP |= {"trigger": _table("who", "cue"), "order": STEP}
CONTEST = _table("result", "margin", attack=ROLL, defence=ROLL)
NOTICES = {"command": _table("name"), "question": _table("who")}  # a goal may wait for these as for events


def kinds(base: type[Any]) -> Iterator[type[Any]]:
    """Its subclasses, with every ruleset's."""
    for name in rulesets.names():
        rulesets.find(name)
    for kind in base.__subclasses__():
        yield kind
        yield from kinds(kind)


@cache
def events() -> dict[str, dict[str, Shape]]:
    known = {name: _table("event", **keys) for name, keys in NOTICES.items()}
    for kind in kinds(Event):
        keys = known.setdefault(kind.name, _table("event"))
        for field in fields(kind):
            keys |= _written_as(field.name, str(field.type))
    return known


def _written_as(name: str, hint: str) -> dict[str, Shape]:
    if "Outcome" in hint:
        return CONTEST
    if "Rolled" in hint:
        return {name: ROLL}
    return {name: STEP} if "Step" in hint else _table(name)


def tidied(value: Any, key: str = "") -> Any:
    """A pattern with its keys and ids spelt as records spell them, whatever their letter case."""
    if isinstance(value, dict):
        return {as_key(name): tidied(inner, as_key(name).rpartition(".")[2]) for name, inner in value.items()}
    if isinstance(value, list):
        return [tidied(each, key) for each in value]
    return as_id(value) if isinstance(value, str) and (key in BY_KEY or key == "event") else value


def listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def shapes(pattern: Pattern) -> list[Shape]:
    """Of each record that the pattern could match."""
    wanted = [str(event) for event in listed(pattern.get("event", "*"))]
    loose = any(event.startswith(("!", "*")) for event in wanted)
    return [shape for event, shape in events().items() if loose or event in wanted]


def keys_of(shapes: list[Shape]) -> list[str]:
    return sorted({key for shape in shapes if isinstance(shape, dict) for key in shape})


def inside(shapes: list[Shape], key: str) -> list[Shape]:
    """A number is a place in a list, whose entries have the list's own shape."""
    if key.isdecimal():
        return shapes
    return [shape[key] for shape in shapes if isinstance(shape, dict) and key in shape]
