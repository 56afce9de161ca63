"""Rulings on getting about."""

from __future__ import annotations

from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.steps import HOSTILE, PHYSICAL, Act, How, Step, Wording
from arena.narration.retelling import retell
from arena.session.rulings.case import SURELY_NOTHING, Case, Ruling, Steps, pattern

OUT_OF_REACH = ("sprint-closer", "move-closer")
UNWELCOMING = ("fire", "barred", "slick")


def as_one_deed(reading: Reading) -> Reading:
    """A slide or a leap on the way to a blow is no blow of its own."""
    if len(reading.steps) != 2 or reading.unsure:
        return reading
    first, blow = reading.steps
    lead_up = first.act in PHYSICAL and not first.effect and _only_moves(first.words.text)
    if not (lead_up and blow.act in HOSTILE and blow.target == first.target):
        return reading
    return replace(reading, steps=(replace(blow, words=replace(blow.words, text=reading.text.strip())),))


def _only_moves(text: str) -> bool:
    return bool(pattern("going").match(text)) and not pattern("striking").search(text)


def no_blow(case: Case) -> Steps | None:
    """A line that only moves attacks nobody."""
    step = case.step
    if step.act not in PHYSICAL or step.effect or step.item or step.power or step.words.thing:
        return None
    passes_by = case.says("passing") and not case.says("second_deed")
    if not (_only_moves(case.deed) and (case.aimless or passes_by)) or step.skill or step.attribute:
        return None
    walk = [case.instead(Act.MOVE, place=case.destination)] if case.destination else []
    return case.first_possible(*walk, case.feat())


def where_one_stands(case: Case) -> Steps | None:
    """A move within one place is a try for a better position, or else a flourish."""
    if case.step.act is not Act.MOVE or case.refused not in ("already-there", "say-where", "nowhere-else"):
        return None
    if case.says("positioning") and len(case.reading.steps) == 1:
        return case.first_possible(case.feat())
    return (case.flourish(),) if case.full and case.refused == "already-there" else None


def by_way_of(case: Case) -> Steps | None:
    """A doubtful stunt that ends up in another place is a way of getting there."""
    options = case.reading.options if case.doubt == "act" and case.destination else ()
    ways = (step for step in options if step.act is Act.MOVE and step.place == case.destination)
    return case.first_possible(*ways)


def towards(case: Case) -> Steps | None:
    """One who sets about a task that is out of reach gets as near to it as they can."""
    prop = case.prop
    if not (prop and prop.work and case.step.act is Act.USE and case.refused in OUT_OF_REACH):
        return None
    walk = None if case.step.effect else case.first_possible(Step(Act.MOVE, place=prop.zone))
    return (*walk, case.step) if walk else None


def from_the_threshold(case: Case) -> Steps | None:
    """Nobody walks into a place in order to set it alight or to bar the way in."""
    step = case.step
    if step.effect != "alter" or step.sort not in UNWELCOMING or step.act is not Act.USE or case.doubt:
        return None
    return None if step.place in (None, case.me.zone) else (replace(step, how=(*step.how, How.RANGED)),)


def for_show(case: Case) -> Steps | None:
    """What the hero plainly does, and no rule covers, still happens."""
    unplaced = case.step.act is Act.NONE and case.reading.confidence < SURELY_NOTHING
    told = unplaced and case.full and case.text.startswith("I ") and retell(Wording(case.text))
    return (case.flourish(),) if told else None


AFTERWARDS: tuple[Ruling, ...] = (towards, from_the_threshold)
RULINGS: tuple[Ruling, ...] = (for_show, by_way_of, no_blow, where_one_stands)
