"""Remembering what follows from a fighter's sheet and gear, which seldom change and are slow to hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from arena.engine.state.fighters import Fighter

MOST_NOTES = 4096

Args = TypeVarTuple("Args")
Result = TypeVar("Result")


def by_build(compute: Callable[[Fighter, *Args], Result]) -> Callable[[Fighter, *Args], Result]:
    """Cache a function that reads only a fighter's id, tier, members, sheet and items, and its arguments.

    The answers are kept with the sheet, so they belong to one scene and go with it.
    """

    @wraps(compute)
    def remembered(fighter: Fighter, *args: *Args) -> Result:
        notes = fighter.sheet.notes
        key = compute, id(fighter.items), fighter.id, fighter.tier, fighter.members, args
        note: tuple[Result, object] | None = notes.get(key)
        if note is None:
            if len(notes) >= MOST_NOTES:
                notes.clear()
            # The note keeps the items alive, so that nothing else can come by their id.
            note = notes[key] = compute(fighter, *args), fighter.items
        return note[0]

    return remembered
