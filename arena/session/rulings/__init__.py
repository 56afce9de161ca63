"""What a game master does with a deed that, taken to the letter, would be refused, pointless or unasked for.

Each ruling looks at one step as a `Case`, and gives the steps to take in its place, or None.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step
from arena.session.rulings import doubts, footwork, friends, scenery, speech
from arena.session.rulings.case import Case, Ruling

if TYPE_CHECKING:
    from ai.reader import Mention

RULINGS: tuple[Ruling, ...] = (
    *speech.RULINGS,
    *friends.RULINGS,
    *scenery.RULINGS,
    *footwork.RULINGS,
    *doubts.RULINGS,
)


def ruled(
    reading: Reading, seen: Fight, mentions: Callable[[str], list[Mention]], last: Reading | None = None
) -> Reading:
    """The reading with the first ruling that fits each step. A ruling settles any doubt about its step."""
    if seen.over:
        return reading
    reading = speech.still_talking(Case(footwork.as_one_deed(reading), 0, seen, mentions), last)
    for rulings in (RULINGS, footwork.AFTERWARDS):
        for at in reversed(range(len(reading.steps))):
            case = Case(reading, at, seen, mentions)
            if steps := next(filter(None, (ruling(case) for ruling in rulings)), None):
                reading = _with(reading, at, steps)
    return reading


def _with(reading: Reading, at: int, steps: tuple[Step, ...]) -> Reading:
    old = reading.steps[at]
    moved = reading.doubted + (len(steps) - 1) * (reading.doubted > at)
    reading = replace(reading, steps=(*reading.steps[:at], *steps, *reading.steps[at + 1 :]), doubted=moved)
    if moved == at:
        reading = replace(reading, unsure=None, options=(), doubted=0)
    if len(reading.steps) == len(steps) and (old.act, old.target) != (steps[-1].act, steps[-1].target):
        return replace(reading, assumed=False, missing=None, confirm=steps[-1].act is Act.FLEE)
    return reading
