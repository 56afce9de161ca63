"""The most that a step could score, told without planning it. Most steps then need never be planned."""

from __future__ import annotations

from math import inf

from ai.tactics.considerations import score
from ai.tactics.considerations.footing import place
from ai.tactics.mind import Mind, Prospect
from ai.tactics.sparring import WORDS
from arena.engine.actions import house, situation
from arena.engine.state.steps import ATTACKS, Act, Step

UNTOLD = 2  # edges that a ruleset's own counters or ranges may add to a roll
STROLL = 0.5  # the most that a short walk is worth, with an action in hand and no goal to reach


def ceiling(mind: Mind, step: Step) -> float:
    """It is 0 for a step that another surely beats."""
    if step.act in ATTACKS:
        return _attack(mind, step)
    return _move(mind, step) if step.act is Act.MOVE else score(mind, Prospect(step))


def _attack(mind: Mind, step: Step) -> float:
    who, act = step.target or "", step.act
    mine = mind.matches.get(who)
    if mine is None:  # the fallen are left alone
        return 0.0
    fight, actor, foe = mind.fight, mind.actor, mind.fight.fighters[who]
    if act not in mine.by_act or step.power or step.others or step.item or step.how:
        return inf
    if foe.weakness and house.exploits(fight, actor, step, foe):
        return inf
    liking = mind.likings[who]
    favourite = liking.words if act in WORDS else liking.blow if foe.zone == actor.zone else act
    if act is not favourite and not (mind.errands and mind.errands.goal.win_over == who):
        return 0.0
    if actor.last_seen:
        return inf
    bonus = sum([modifier.value for modifier in situation.modifiers(fight, actor, step, foe)])
    if act is Act.SHOOT or mind.rules.notes(foe) or mind.rules.notes(actor):
        bonus += UNTOLD * mind.rules.figures.edge
    likely = mind.telling(mine.helped(act, bonus))
    return score(mind, Prospect(step, likely.hit, (likely,)))


def _move(mind: Mind, step: Step) -> float:
    actor, zone = mind.actor, step.place or ""
    if mind.fight.stage.distance(actor.zone, zone) > 1:  # a long walk may stop somewhere better on the way
        return inf
    if actor.actions and not mind.errands:
        return STROLL
    return inf if place(mind, zone) > place(mind, actor.zone) else 0.0
