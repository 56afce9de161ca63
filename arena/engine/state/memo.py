"""Remembering what follows from a fighter's sheet and gear, which seldom change and are slow to hash."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from arena.engine.state.fighters import Fighter

MOST_NOTES = 8192

Args = TypeVarTuple("Args")
Result = TypeVar("Result")


def by_build(compute: Callable[[Fighter, *Args], Result]) -> Callable[[Fighter, *Args], Result]:
    """Cache a function that reads only a fighter's id, tier, members, sheet and items, and its arguments."""
    notes: dict[Hashable, tuple[Result, object, object]] = {}

    @wraps(compute)
    def remembered(fighter: Fighter, *args: *Args) -> Result:
        key = id(fighter.sheet), id(fighter.items), fighter.id, fighter.tier, fighter.members, args
        note = notes.get(key)
        if note is None:
            if len(notes) >= MOST_NOTES:
                notes.clear()
            # The note keeps the sheet and the items alive, so that nothing else can come by their ids.
            note = notes[key] = compute(fighter, *args), fighter.sheet, fighter.items
        return note[0]

    return remembered
