"""Patterns over event records: how a lesson says what must happen, whatever the wording."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Sequence

from arena.engine.state.events import Event
from arena.loading.lessons.records import Pattern
from arena.session.records import of_event
from arena.session.reply import Record

COMPARISON = re.compile(r"([<>]=?)\s*(-?\d{1,9})")
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def record_of(event: Event) -> Record:
    """As `--json` prints it, with the margin of a contest."""
    record = of_event(event)
    if "result" in record and isinstance(record.get("defence"), dict):
        record["margin"] = record["attack"]["total"] - record["defence"]["total"]
    return record


def at(value: object, path: str) -> object:
    """What a path such as "attack.total" or "order.0" leads to."""
    for key in path.split("."):
        if isinstance(value, list) and key.isdecimal():
            value = value[int(key)] if int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def matches(pattern: Pattern, record: object) -> bool:
    return all(_holds(key, wanted, at(record, key)) for key, wanted in pattern.items())


def _holds(key: str, wanted: object, found: object) -> bool:
    if isinstance(wanted, list):
        return (all if key == "rules" else any)(_holds(key, each, found) for each in wanted)
    if isinstance(wanted, str) and wanted.startswith("!"):
        return not _holds(key, wanted[1:], found)
    if isinstance(found, list):
        return any(_holds(key, wanted, each) for each in found)
    if isinstance(wanted, dict):
        return matches(wanted, found)
    if isinstance(wanted, str) and (comparison := COMPARISON.fullmatch(wanted)):
        return isinstance(found, int) and bool(SIGNS[comparison[1]](found, int(comparison[2])))
    return found is not None if wanted == "*" else wanted == found


def tick(goal: Sequence[Pattern], met: tuple[int, ...], records: Iterable[Record]) -> tuple[int, ...]:
    """The places of the patterns met so far. One that is written twice needs two events."""
    for record in records:
        fresh: list[int] = []
        for place, pattern in enumerate(goal):
            if place not in met and all(goal[p] != pattern for p in fresh) and matches(pattern, record):
                fresh.append(place)
        met += tuple(fresh)
    return met
