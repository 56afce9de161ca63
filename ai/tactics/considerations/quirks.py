"""Reasons of character and not of tactics. Each counts only for a personality that gives it a weight."""

from __future__ import annotations

from ai.tactics.attention import RANKS
from ai.tactics.considerations.base import AIMED, consider
from ai.tactics.mind import Mind, Prospect
from arena.engine.actions import situation
from arena.engine.state.fighters import LEADERS
from arena.engine.state.steps import ATTACKS, Act

LEANING = 0.3  # in plain attacks


def _leaning(mind: Mind, prospect: Prospect, holds: bool) -> float:
    """No quirk makes a hopeless attack look good."""
    return LEANING * mind.par * min(1.0, 2 * prospect.chance) if holds else 0.0


@consider(ATTACKS, "nobody is nearer than {target}", weight=0)
def nearest(mind: Mind, prospect: Prospect) -> float:
    return _leaning(mind, prospect, mind.fight[prospect.step.target or ""].zone == mind.actor.zone)


@consider(ATTACKS, "there is no worthier foe than {target}", weight=0)
def rival(mind: Mind, prospect: Prospect) -> float:
    best = max([RANKS.get(foe.tier, 0) for foe in mind.foes])
    return _leaning(mind, prospect, RANKS.get(mind.fight[prospect.step.target or ""].tier) == best) / 2


@consider(ATTACKS, "there is no easier prey than {target}", weight=0)
def bully(mind: Mind, prospect: Prospect) -> float:
    weakest = min(mind.foes, key=lambda foe: mind.standings[foe.id].effort)
    return _leaning(mind, prospect, weakest.id == prospect.step.target)


@consider(ATTACKS, "the others are going for {target} too", weight=0)
def gang(mind: Mind, prospect: Prospect) -> float:
    plans = (friend.winding or friend.intent for friend in mind.friends)
    return _leaning(mind, prospect, any(step and step.target == prospect.step.target for step in plans)) / 3


@consider({*ATTACKS, AIMED}, "it is time to show some real power", weight=0)
def spectacle(mind: Mind, prospect: Prospect) -> float:
    if not prospect.step.power:
        named = any(mind.fight[stray.target].named for stray in prospect.strays)
        return 4 * _leaning(mind, prospect, prospect.step.aimed and not named)
    if not (prospect.plan and prospect.plan.winds_up):
        return _leaning(mind, prospect, True) / 3
    outnumbered = len(mind.foes) > len(mind.friends) + 1
    return 2 * _leaning(mind, prospect, mind.actor.actions == 1 and not outnumbered)


@consider(ATTACKS | {Act.PROTECT}, "the leader must be kept safe", weight=0)
def loyalty(mind: Mind, prospect: Prospect) -> float:
    leader, target = mind.leader(), mind.fight[prospect.step.target or ""]
    if leader is None:
        return 0.0
    if prospect.step.act is not Act.PROTECT:
        return _leaning(mind, prospect, target.zone == leader.zone)
    needed = target.id == leader.id and not leader.hidden and not situation.guard_of(mind.fight, leader)
    pressed = leader.harm or any(foe.zone == leader.zone for foe in mind.foes) or leader.winding
    return mind.par * mind.patience * (1.3 if pressed else 0.6) if needed and mind.actor.actions == 1 else 0.0


@consider({Act.HIDE, Act.DEFEND}, "it is better not to be an easy mark", weight=0)
def lurking(mind: Mind, prospect: Prospect) -> float:
    sheltered = prospect.step.act is Act.HIDE or prospect.step.prop
    if not sheltered or mind.actor.actions > 1:
        return 0.0
    return mind.par * prospect.chance * mind.patience * (1.0 if mind.actor.acted else 0.5)


@consider({Act.FLEE}, "this fight is not worth falling in", weight=0)
def flight(mind: Mind, prospect: Prospect) -> float:
    actor = mind.actor
    gauges = [mind.rules.gauge(actor, mental) for mental in (False, True)]
    spent = max(1 - gauge.left / gauge.full if gauge.full else 0.0 for gauge in gauges)
    led = any(friend.tier in LEADERS for friend in mind.friends)
    return mind.par * (2 + 2 * prospect.chance) if spent >= (0.65 if led else 0.5) else 0.0
