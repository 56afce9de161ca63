"""Telling when two plays of one scene have come to the same pass."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter

# Any other field counts, so that a new one cannot be forgotten.
_SAME_ALL_SCENE = {"stage", "seed", "events", "name", "tier", "size", "sheet", "persona", "powers"}
_TAKEN_APART = {"fighters", "props", "places", "pending", "marks"}
_OF_FIGHT, _OF_FIGHTER = (
    attrgetter(*(each.name for each in fields(kind) if each.name not in _SAME_ALL_SCENE | _TAKEN_APART))
    for kind in (Fight, Fighter)
)


def position(fight: Fight) -> Hashable:
    """Equal for two plays of a scene if nothing but their coming dice can differ."""
    fighters = [(*_OF_FIGHTER(fighter), *fighter.marks.items()) for fighter in fight.fighters.values()]
    return _OF_FIGHT(fight), *fighters, *fight.props.values(), *fight.places.items(), *fight.pending
