"""Reasons that come from the encounter's goal, for the side that wants it and the side that does not."""

from __future__ import annotations

from ai.tactics.considerations.base import HARMFUL, MANOEUVRE, consider
from ai.tactics.errands import PRIZE
from ai.tactics.mind import Mind, Prospect
from arena.engine.actions import conditions
from arena.engine.actions.tricks import effect_of
from arena.engine.state.fighters import Side
from arena.engine.state.steps import ATTACKS, Act, How


@consider(HARMFUL, "the whole fight turns on {target}")
def quarry(mind: Mind, prospect: Prospect) -> float:
    if mind.errands is None:
        return 0.0
    return sum(blow.progress * mind.errands.stakes.get(blow.target, 0.0) for blow in prospect.blows)


@consider(HARMFUL, "winning {target} over would end the fight")
def courting(mind: Mind, prospect: Prospect) -> float:
    """Anything may soften them up, but only persuasion must finish it."""
    errands, total = mind.errands, 0.0
    if errands is None or not errands.step or mind.actor.side is not Side.HERO:
        return 0.0
    for blow in prospect.blows:
        if blow.target == errands.goal.win_over:
            total += PRIZE * (blow.progress if prospect.step.act is Act.PERSUADE else -blow.fell)
    return total


@consider({Act.USE}, "the goal needs work on {prop}")
def task(mind: Mind, prospect: Prospect) -> float:
    errands, step = mind.errands, prospect.step
    if errands is None or How.OPEN not in step.how or step.prop not in errands.goal.work:
        return 0.0
    return errands.step * (0.5 + prospect.chance / 2) * (prospect.chance > 0.05)


@consider({Act.USE, Act.STEAL, Act.DISARM}, "that is the very thing that the fight is about")
def prize(mind: Mind, prospect: Prospect) -> float:
    errands, step = mind.errands, prospect.step
    if errands is None or not step.item or step.item != errands.goal.carry:
        return 0.0
    return prospect.chance * errands.step * (1 if step.act is Act.DISARM else 2)


@consider({*ATTACKS, Act.GRAPPLE, MANOEUVRE}, "{target} must not get through")
def blocking(mind: Mind, prospect: Prospect) -> float:
    errands, step = mind.errands, prospect.step
    if errands is None or step.target not in errands.runners:
        return 0.0
    given = [prospect.plan.inflicts] if prospect.plan and prospect.plan.inflicts else []
    if step.effect:
        changes = effect_of(mind.fight, step).changes
        given = [mind.fight.stage.conditions[c.condition] for c in changes if c.do == "give" and c.condition]
    roots = step.act is Act.GRAPPLE or any(each.roots or Act.MOVE in each.forbids for each in given)
    held = conditions.stuck(mind.fight, mind.fight[step.target or ""])
    return 2 * prospect.chance * errands.step if roots and not held else 0.0
