"""What a game master makes of a step that, as things stand, would be refused or wasted.

A ruling goes by the state of the fight and the step's fields. What the words mean is the reader's job,
and its doubts are left standing unless every answer would come to the same thing.
"""

from __future__ import annotations

from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, Step
from arena.session import preview
from arena.session.rulings import doubts, friends, going, handling, nearest, scenery
from arena.session.rulings.case import Case, Find, Steps

RULINGS = (*friends.RULINGS, *handling.RULINGS, *going.RULINGS, *scenery.RULINGS, *nearest.RULINGS)
MOST_IN_A_ROW = 3  # a ruling's step may call for another


def ruled(reading: Reading, seen: Fight, find: Find, last: Reading | None = None) -> Reading:
    """The reading with a ruling on each of its steps, or on each option while it is in doubt."""
    if seen.over:
        return reading
    reading = doubts.still_talking(reading, seen, find, last)
    if reading.unsure:
        case = _case(reading, reading.steps[: reading.doubted], reading.doubted, seen, find)
        options = (_rule(replace(case, step=each)) for each in reading.options)
        reading = replace(reading, options=tuple(map(_deed, options)))
        reading = doubts.or_to_a_friend(reading, seen, find)
        if not (settled := doubts.all_one(reading, case.seen, find)):
            return reading
        steps = (*reading.steps[: reading.doubted], settled, *reading.steps[reading.doubted + 1 :])
        reading = replace(reading, steps=steps, unsure=None, options=(), doubted=0)
    reading, steps = doubts.one_trick(reading), ()
    for at in range(len(reading.steps)):
        steps += _rule(_case(reading, steps, at, seen, find))
    return reading if steps == reading.steps else _with(steps, reading, seen, find)


def _case(reading: Reading, before: Steps, at: int, seen: Fight, find: Find) -> Case:
    certain = True
    for step in before if at else ():
        certain = certain and bool(preview.refusal(seen, step) or not preview.planned(seen, step).contests)
        seen = preview.after(seen, step) if certain else seen
    last = not any(step.is_deed and step.act is not Act.NONE for step in reading.steps[at + 1 :])
    return Case(reading.steps[at], seen, certain, last, reading.assumed, reading.missing, find)


def _rule(case: Case, left: int = MOST_IN_A_ROW) -> Steps:
    settled = case.step.test or case.step.is_gambit  # by the player's call, or by the author
    for ruling in () if settled else RULINGS:
        if (steps := ruling(case)) and steps != (case.step,):
            return _rule(replace(case, step=steps[0]), left - 1) if left > 1 and len(steps) == 1 else steps
    return (case.step,)


def _deed(steps: Steps) -> Step:
    """The one with the player's words. The others only get there, and come back with the answer."""
    return next((step for step in steps if step.words.text), steps[-1])


def _with(steps: Steps, reading: Reading, seen: Fight, find: Find) -> Reading:
    """The reading with these steps, and with only those of its warnings that still hold."""
    me = seen[seen.player]
    allies, foes = ({each.id for each in side} for side in (seen.friends(me), seen.foes(me)))
    aims, aimed = ({(step.act, step.target) for step in each} for each in (steps, reading.steps))
    harms = any(s.act in HOSTILE - SOCIAL and s.effect != "aid" and s.target not in foes for s in steps)
    final = any(step.act in (Act.FLEE, Act.SURRENDER) for step in steps)
    found = any(step.act is Act.STEAL and (step.item or step.effect) for step in steps)
    named = {each.id for each in find(reading.text)} - allies
    robs_another = found and any(who in named for act, who in aimed - aims if act is Act.STEAL)
    return replace(
        reading,
        steps=steps,
        assumed=reading.assumed and aimed <= aims,
        confirm=reading.confirm and (harms or final),
        missing=None if found else reading.missing,
        tentative=reading.tentative or robs_another,
    )
