"""The ids that a lesson's steps may name, and the checks of a pattern against them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import reduce
from typing import NamedTuple

from arena.engine.dice.contests import Verdict
from arena.engine.state.fight import Ending
from arena.engine.state.steps import Act, Cue, How
from arena.loading import effects, rulebook, stats
from arena.loading.lessons import records
from arena.loading.lessons.records import Pattern, Shape, listed
from arena.loading.problems import Problem, Where, unknown
from arena.loading.schema import EncounterSpec
from arena.loading.spelling import quoted

NOT_A_NAME = re.compile(r"\*|[<>]=?\s*-?\d+")


class Known(NamedTuple):
    ids: Collection[str]
    what: str


Names = dict[str, Known]  # by the kinds of `records.BY_KEY`


def everywhere() -> Names:
    return {
        "rule": Known([rule.id for rule in rulebook.rules_of()], "a rule"),
        "act": Known(list(Act), "an act"),
        "how": Known(list(How), "a manner"),
        "cue": Known(list(Cue), "something to wait for"),
        "result": Known(list(Verdict), "a result"),
        "outcome": Known(list(Ending), "an outcome"),
    }


def in_scene(scene: EncounterSpec, system: str, strict: bool) -> Names:
    cast = [member for member in scene.cast if not (strict and member.house_only)]
    statuses = effects.conditions(system, scene.statuses)
    powers = [power for member in cast for power in stats.powers(member, system, statuses)]
    conditions = [
        effects.condition(status, system, statuses) for member in cast for status in member.statuses
    ]
    conditions += [power.status for power in powers if power.status]
    return {
        "fighter": Known([member.id for member in cast], "one of this scene's cast"),
        "zone": Known(scene.zone_ids, "a zone"),
        "prop": Known([prop.id for prop in scene.props], "a prop"),
        "item": Known([item.key for item in scene.every_item], "an item in this scene"),
        "power": Known([power.id for power in powers], "a power in this scene"),
        "status": Known([*statuses, *(status.id for status in conditions)], "a status"),
        "effect": Known([effect.id for effect in effects.effects(scene.effects).values()], "an effect"),
    }


def path(where: Where, written: str, pattern: Pattern) -> Iterator[Problem]:
    """A path such as "attack.total" must lead somewhere in the records that the pattern matches."""
    shapes = records.shapes(pattern)
    holder = " or ".join(map(str, listed(pattern.get("event", "any event"))))
    for key in written.split(".") if shapes else ():
        if found := records.inside(shapes, key):
            shapes, holder = found, holder if key.isdecimal() else key
            continue
        if keys := records.keys_of(shapes):
            yield from unknown(where, key, keys, f"a key of {holder}")
        else:
            yield Problem(where, f"{holder} is a plain value, with no {quoted(key)} in it. Take that off.")
        return


def keys(where: Where, pattern: Pattern) -> Iterator[Problem]:
    if not pattern:
        yield Problem(where, 'this pattern is empty. Write { event = "attack" }, say.')
    for event in wanted(pattern.get("event", [])):
        yield from unknown((*where, "event"), event, sorted(records.events()), "an event")
    for within, _ in _leaves(pattern):
        yield from path((*where, *within), ".".join(within), pattern)


def values(where: Where, pattern: Pattern, known: Names) -> Iterator[Problem]:
    for within, value in _leaves(pattern):
        shapes: list[Shape] = reduce(records.inside, ".".join(within).split("."), records.shapes(pattern))
        if shapes and isinstance(kind := shapes[0], str) and kind in known and all(s == kind for s in shapes):
            for name in wanted(value):
                yield from unknown((*where, *within), name, *known[kind])


def _leaves(value: object, within: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], object]]:
    for each in listed(value):
        if isinstance(each, dict):
            for key, inner in each.items():
                yield from _leaves(inner, (*within, key))
        else:
            yield within, each


def wanted(value: object) -> list[str]:
    """The names in a pattern's value, without its signs."""
    bare = (str(each).removeprefix("!") for each in listed(value))
    return [name for name in bare if not NOT_A_NAME.fullmatch(name)]
