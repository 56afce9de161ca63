"""Reasons to use the whole of a chapter: its holds, held actions and thefts, and every power on the sheet.

Players come to see these rules in play, so a character who is given to one takes it over a plain attack.
"""

from __future__ import annotations

from ai.tactics import payoffs
from ai.tactics.considerations.base import AIMED, consider
from ai.tactics.mind import Mind, Prospect
from arena.engine.actions import conditions, gear, powers
from arena.engine.state.conditions import Occasion
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import ATTACKS, Act, How

SIGNATURE = 1.3  # in plain attacks
FAIR_CHANCE = 0.3  # below it, a signature move loses its appeal


def _signature(mind: Mind, prospect: Prospect) -> float:
    return SIGNATURE * mind.par * min(1.0, prospect.chance / FAIR_CHANCE) * mind.patience


@consider({*ATTACKS, AIMED, Act.DEFEND, Act.HEAL}, "it is a power that the foe has yet to see")
def showpiece(mind: Mind, prospect: Prospect) -> float:
    """Each power once in a fight, to land after the opening round."""
    actor = mind.actor
    power = actor.power(prospect.step.power)
    if power is None or powers.uses(actor, power) or actor.id == mind.fight.player:
        return 0.0
    if not (prospect.plan and prospect.plan.winds_up):
        return SIGNATURE * mind.par * (mind.fight.round > 1)
    return SIGNATURE * mind.par * (actor.actions == 1 and bool(prospect.blows))


@consider({Act.STRIKE}, "one great blow could settle it", weight=0)
def savagery(mind: Mind, prospect: Prospect) -> float:
    return 0.6 * _signature(mind, prospect) * (How.BRUTAL in prospect.step.how)


def _why_wrestle(mind: Mind, prospect: Prospect) -> str:
    if How.DRAG in prospect.step.how:
        return "{target} will be worse off over there"
    if How.POSTURE in prospect.step.how:
        return "{target} will be easier to hit on the ground"
    return "whoever is held can fight nobody else"


@consider({Act.GRAPPLE}, _why_wrestle, weight=0)
def wrestling(mind: Mind, prospect: Prospect) -> float:
    """Take a hold, haul them somewhere worse, and force them down."""
    step, actor = prospect.step, mind.actor
    target = mind.fight[step.target or ""]
    if How.DRAG in step.how:
        here, there = (_plight(mind, target, zone) for zone in (actor.zone, step.place or actor.zone))
        return 1.7 * _signature(mind, prospect) * (there > here)
    if How.POSTURE in step.how:
        return 1.6 * _signature(mind, prospect)
    busy = conditions.snare(mind.fight, target) or any(foe.holder == actor.id for foe in mind.foes)
    return 0.0 if busy or target.members > 1 else _signature(mind, prospect)


def _plight(mind: Mind, held: Fighter, zone: str) -> float:
    """How badly a zone suits someone who is held there: the holder's friends there, and any drop."""
    against = sum([mind.punch(friend) for friend in mind.friends if friend.zone == zone])
    brink = payoffs.sprung(mind, held, Occasion.PUSHED, zone)
    return against + brink - payoffs.peril(mind, mind.actor, zone)


@consider({Act.WAIT}, "it pays to wait, and interrupt", weight=0)
def overwatch(mind: Mind, prospect: Prospect) -> float:
    """Until wounded, a shooter waits in cover, and anyone else for a foe who is one move off."""
    held, actor = prospect.step.order, mind.actor
    if prospect.step.trigger is None or held is None or actor.harm or actor.hidden:
        return 0.0
    if held.act is Act.SHOOT:
        return _signature(mind, prospect) if actor.cover else 0.0
    near = any(mind.fight.distance(actor, foe) == 1 for foe in mind.foes if not foe.hidden)
    return _signature(mind, prospect) if near and not gear.best(actor, "ranged") else 0.0


@consider({Act.STEAL, Act.DISARM}, "{target} will miss it", weight=0)
def thieving(mind: Mind, prospect: Prospect) -> float:
    """One prize from each foe's hands is enough."""
    actor, owner = mind.actor, prospect.step.target
    taken = [
        *(item for each in (actor, *mind.friends) for item in each.items),
        *(item for _, item in mind.fight.loose),
    ]
    return 0.0 if actor.acted or any(item.owner == owner for item in taken) else _signature(mind, prospect)
