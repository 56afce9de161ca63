"""Reasons to stand in one place rather than another.

Each place has one value at any moment, and a fighter only ever walks uphill, so nobody dithers.
"""

from __future__ import annotations

from ai.tactics.balance import foremost
from ai.tactics.considerations.base import AIMED, MANOEUVRE, consider
from ai.tactics.mind import Mind, Prospect
from ai.tactics.payoffs import peril
from arena.engine.actions import conditions
from arena.engine.state.steps import Act

WEIGHTS = ("safety", "distance")  # parts of `position` that a personality may weigh by themselves
INERTIA = 0.04  # in plain attacks: a move must gain more than this
LOOSE_END = 0.02  # a free move can wait until the actions are spent


def _reach(mind: Mind, zone: str) -> float:
    """What next turn's attacks would be worth from there."""
    actor, distance, best = mind.actor, mind.fight.stage.distance, 0.0
    for foe in mind.foes:
        mine = mind.likings[foe.id]
        afar, close, short = mine.afar, mine.close, max(0, distance(zone, foe.zone) - actor.sheet.speed)
        best = max(best, mind.worth(foe) * (afar + (close - afar) / (1 + short) - 0.08 * short * close))
    return best * mind.rules.actions(actor)


def _danger(mind: Mind, zone: str) -> float:
    """What standing there lets foes do that they could not do from afar."""
    actor, fight, total = mind.actor, mind.fight, 0.0
    for foe in foremost(mind.foes):
        if fight.stage.distance(zone, foe.zone) <= (0 if conditions.snare(fight, foe) else foe.sheet.speed):
            theirs = mind.match(foe, actor)
            total += (theirs.best - max(theirs.far, theirs.words)) * mind.rules.actions(foe)
    return 0.3 * total * mind.worth(actor) * mind.standings[actor.id].share * mind.patience


def _company(mind: Mind, zone: str) -> float:
    """What a personality or a post makes of who else is there."""
    weights, actor, value = mind.nature.weights, mind.actor, 0.0
    if any(foe.zone == zone for foe in mind.foes):
        value += 0.15 * weights.get("nearest", 0.0) - 0.3 * weights.get("distance", 0.0)
    if weights.get("loyalty") and (leader := mind.leader()) and leader.zone == zone:
        value += 0.3 * weights["loyalty"]
    if zone == actor.zone:
        value += 0.2 * bool(actor.cover) + 0.5 * bool(actor.ward)
        value += 0.5 * any(foe.holder == actor.id for foe in mind.foes)
    return value * mind.par


def _errand(mind: Mind, zone: str) -> float:
    errands = mind.errands
    if not (errands and errands.places):
        return 0.0
    return -errands.step * min(mind.fight.stage.distance(zone, place) for place in errands.places)


def place(mind: Mind, zone: str) -> float:
    if zone not in mind.places:
        caution = mind.nature.weights.get("safety", 1.0)
        danger = caution * _danger(mind, zone) if caution else 0.0
        danger += peril(mind, mind.actor, zone) * mind.patience
        mind.places[zone] = _reach(mind, zone) - danger + _company(mind, zone) + _errand(mind, zone)
    return mind.places[zone]


def _best_for_free(mind: Mind) -> float:
    actor, stage = mind.actor, mind.fight.stage
    return max([place(mind, z) for z in stage.within(actor.zone, actor.moves)])


def _why_there(mind: Mind, prospect: Prospect) -> str:
    assert prospect.plan and prospect.plan.walk
    here, there = mind.actor.zone, prospect.plan.walk
    if prospect.step.act is not Act.MOVE:
        return ""
    if peril(mind, mind.actor, here) > peril(mind, mind.actor, there):
        return "this is about to be a very bad place to stand"
    if _errand(mind, there) > _errand(mind, here):
        return "the goal lies that way"
    if _reach(mind, there) > _reach(mind, here):
        return "the fight is out of reach from here"
    leader = mind.leader() if mind.nature.weights.get("loyalty") else None
    if leader and leader.zone == there:
        return "a guard's place is beside the leader"
    return (
        "the fight is over there" if any(f.zone == there for f in mind.foes) else "it is safer at a distance"
    )


@consider({*Act, MANOEUVRE, AIMED}, _why_there)
def position(mind: Mind, prospect: Prospect) -> float:
    plan = prospect.plan
    if plan is None or plan.walk is None:
        return 0.0
    if plan.step.act is not Act.MOVE:
        return 0.5 * (place(mind, plan.walk) - _best_for_free(mind))
    if plan.cost:
        return place(mind, plan.walk) - _best_for_free(mind) - INERTIA * mind.par
    gain = place(mind, plan.walk) - place(mind, mind.actor.zone) - INERTIA * mind.par
    arrives = _errand(mind, plan.walk) == 0 > _errand(mind, mind.actor.zone)
    urgent = not mind.rules.moves_after_attack and peril(mind, mind.actor, mind.actor.zone) > 0
    return gain * LOOSE_END if mind.actor.actions and not (arrives or urgent) else gain
