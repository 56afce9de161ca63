"""Reasons for moves that deal no harm now, and make more of it later."""

from __future__ import annotations

from dataclasses import replace

from ai.tactics.balance import foremost
from ai.tactics.considerations.base import consider
from ai.tactics.mind import Mind, Prospect
from ai.tactics.payoffs import LONGEST_USE, arming, unarming
from ai.tactics.sparring import attempt
from arena.engine.actions import conditions, gear, house
from arena.engine.state.conditions import OPENING
from arena.engine.state.steps import Act, How

EXPLOITED = 0.8  # the chance that a weakness, once found, is put to use


@consider({Act.SEARCH}, "there may be a weakness to find in {target}")
def study(mind: Mind, prospect: Prospect) -> float:
    target = mind.fight.fighters.get(prospect.step.target or "")
    if target is None or target.hidden or target.studied:
        return 0.0
    if mind.fight.stage.strict or target.tier not in house.LEARNERS:
        return prospect.chance * mind.swing * mind.par * (not target.has(OPENING))
    # It may be to blows or to words, and it lasts until an attack on it lands.
    mine, standing = mind.matches[target.id], mind.standings[target.id]
    usual = standing.telling(mine)
    gains = [
        (standing.tells[each.mental] * each.progress - usual) / each.hit for each in mine.exploits if each.hit
    ]
    return prospect.chance * EXPLOITED * sum([max(0.0, gain) for gain in gains]) / 2 * mind.worth(target)


@consider({Act.SEARCH}, "someone is hiding, and cannot be hit until found")
def seeking(mind: Mind, prospect: Prospect) -> float:
    hidden = [foe for foe in mind.foes if foe.hidden]
    if not hidden or (prospect.step.target and not mind.fight[prospect.step.target].hidden):
        return 0.0
    ambush = sum(mind.punch(foe) for foe in foremost(hidden)) * mind.swing
    if len(hidden) < len(mind.foes):
        return prospect.chance * (ambush + 0.3 * mind.par)
    friends = mind.friends
    to_come = mind.actor.actions + sum(friend.id in mind.fight.waiting for friend in friends)
    return prospect.chance * (ambush + mind.par * to_come / 2) + 0.05 * mind.par * mind.fight.lull


@consider({Act.HIDE}, "an attack from hiding is harder to stop")
def ambush(mind: Mind, prospect: Prospect) -> float:
    figures = mind.rules.figures
    return prospect.chance * mind.par * min(0.6, mind.swing * figures.ambush / (figures.edge or 1))


@consider({Act.DISARM, Act.STEAL}, "{target} would be far less dangerous empty-handed")
def disarming(mind: Mind, prospect: Prospect) -> float:
    target = mind.fight[prospect.step.target or ""]
    return prospect.chance * unarming(
        mind, target, target.item(prospect.step.item), prospect.step.act is Act.STEAL
    )


@consider({Act.USE}, "there is a weapon lying within reach")
def rearming(mind: Mind, prospect: Prospect) -> float:
    step, actor = prospect.step, mind.actor
    item = next((item for _, item in mind.fight.loose if item.id == step.item), None)
    if How.TAKE not in step.how or item is None or not set(gear.WEAPON_TAGS).intersection(item.tags):
        return 0.0
    gain = arming(mind.near, actor, (*actor.items, item))
    return mind.par * gain / max(0.2, 1 - gain) * mind.rules.actions(actor) * LONGEST_USE


@consider({Act.GRAPPLE}, "a hold would keep {target} in one place")
def grip(mind: Mind, prospect: Prospect) -> float:
    target = mind.fight[prospect.step.target or ""]
    holding = any(foe.holder == mind.actor.id for foe in mind.foes)
    if holding or conditions.snare(mind.fight, target):
        return 0.0
    return prospect.chance * min(0.2 * mind.punch(target), 0.8 * mind.par)


@consider({Act.WAIT}, "it is better to let the foe come, and get in first")
def readiness(mind: Mind, prospect: Prospect) -> float:
    """A held blow is nearly sure to be used on a foe who has shown that they mean to close in."""
    held, here = prospect.step.order, mind.actor.zone
    if prospect.step.trigger is None or held is None:
        return 0.0
    best = 0.0
    for foe in mind.foes:
        aim = mind.fight.fighters.get(foe.intent.target or "") if foe.intent else None
        coming = foe.intent and foe.intent.act is Act.STRIKE and aim and aim.zone == here
        value = mind.matches[foe.id].by_act.get(held.act, 0.0) * mind.worth(foe)
        best = max(best, value * (0.9 if coming else 0.25 * mind.patience))
    return best


@consider({Act.USE}, "{prop} could be turned on the foe, with some work")
def preparation(mind: Mind, prospect: Prospect) -> float:
    """Try the prop finished, and share what it would then do among the actions that it takes."""
    prop = mind.fight.props.get(prospect.step.prop or "")
    if prop is None or prop.done or How.OPEN not in prospect.step.how:
        return 0.0
    trial, there, best = mind.fight.copy(), mind.actor.copy(), 0.0
    trial.props[prop.id], there.zone = replace(prop, worked=prop.work), prop.zone
    for step in mind.rules.acts[Act.STUNT].offers(trial, there):
        if step.prop == prop.id and (plan := attempt(trial, there, step)):
            blows = mind.prospect(plan).blows
            best = max(best, sum(blow.progress * mind.worth(trial[blow.target]) for blow in blows))
    return best / (1 + (prop.work - prop.worked) / max(0.01, prospect.chance))
