"""Reasons to attack one foe rather than another, and in one way rather than another."""

from __future__ import annotations

from ai.tactics import payoffs
from ai.tactics.balance import Standing
from ai.tactics.burdens import burden
from ai.tactics.considerations.base import AIMED, HARMFUL, consider
from ai.tactics.mind import Mind, Prospect
from arena.engine.actions import gear, house, powers
from arena.engine.ruleset import Figures
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import ATTACKS, SOCIAL, Act

FINISH = "one good hit could finish {target}"
FRESH = 2.0  # later attacks that gain by a change of approach
LASTING = 0.8  # of what a status promises
ROUNDS_TO_COME = 1.5  # in which an action that a mob has lost is missed, beyond what its wounds count for
UNBROKEN = 0.3  # what is left of a wind-up's promise, for its second action and the chance of a hit first


def _ripeness(prospect: Prospect) -> float:
    return UNBROKEN if prospect.plan and prospect.plan.winds_up else 1.0


def _why_this_way(mind: Mind, prospect: Prospect) -> str:
    step, plan = prospect.step, prospect.plan
    assert plan
    if step.effect:
        return ""
    if step.aimed:
        return "it will land on everyone there"
    if len(prospect.blows) > 1:
        several = len({blow.target for blow in prospect.blows}) > 1
        return "it can catch several foes at once" if several else "it gives two chances at {target}"
    rules = {modifier.rule for modifier in plan.contests[0].attack.modifiers}
    if "arena.leverage" in rules:
        return "it plays on what you have learned about {target}"
    if "arena.weakness" in rules:
        return "it plays on a weakness found in {target}"
    if step.prop:
        return "scenery does more than a plain blow"
    if prospect.blows[0].fell > prospect.chance / 2:
        return FINISH
    if mind.actor.hidden:
        return "{target} will not see it coming"
    words, target = step.act in SOCIAL, mind.fight[prospect.blows[0].target]
    if target.marks.get("wise to blows" if words else "wise to words"):
        return f"{{target}} will be expecting {'a blow' if words else 'more talk'}"
    mine = mind.matches[target.id]
    if words and mine.words > mine.close:
        return "words get through to {target} better than blows"
    return f"it has {prospect.chance:.0%} odds of landing on {{target}}"


@consider(HARMFUL, _why_this_way)
def harm(mind: Mind, prospect: Prospect) -> float:
    total = 0.0
    for blow in prospect.blows:
        total += blow.progress * mind.standings[blow.target].body
    return total * _ripeness(prospect)


def _why_them(mind: Mind, prospect: Prospect) -> str:
    worst = max(mind.foes, key=lambda foe: mind.standings[foe.id].rate)
    alone = len(mind.foes) == 1
    return "nobody is more dangerous than {target}" if worst.id == prospect.step.target and not alone else ""


@consider(HARMFUL, _why_them)
def threat(mind: Mind, prospect: Prospect) -> float:
    total = 0.0
    for blow in prospect.blows:
        total += blow.progress * mind.standings[blow.target].menace
    return total * _ripeness(prospect)


@consider(HARMFUL, FINISH)
def finish(mind: Mind, prospect: Prospect) -> float:
    total = 0.0
    for blow in prospect.blows:
        total += blow.fell * mind.standings[blow.target].bounty
    return total * _ripeness(prospect)


@consider(HARMFUL, "it would leave {target} too few to attack as often")
def thinning(mind: Mind, prospect: Prospect) -> float:
    """A mob's actions fall in steps, so some of its members are worth far more than others."""
    total = 0.0
    for blow in prospect.blows:
        mob = mind.fight[blow.target]
        if mob.members > 1 and blow.wound > blow.fell:
            fewer = mob.copy()
            fewer.members = max(1, mob.members - round(blow.loss / blow.wound))
            lost = mind.rules.actions(mob) - mind.rules.actions(fewer)
            total += blow.wound * lost * ROUNDS_TO_COME * mind.punch(mob)
    return total * _ripeness(prospect)


@consider(ATTACKS | {Act.GRAPPLE, Act.DISARM}, "it could break the big move coming from {target}")
def interrupt(mind: Mind, prospect: Prospect) -> float:
    if not mind.winding or (prospect.plan and prospect.plan.winds_up):
        return 0.0
    tries = [
        (blow.target, blow.wound if powers.flinches(mind.fight[blow.target]) else blow.fell)
        for blow in prospect.blows
    ]
    total = 0.0
    for who, chance in tries or [(prospect.step.target or "", prospect.chance)]:
        if mind.fight[who].winding:
            total += chance * max(0.0, payoffs.averted(mind, mind.fight[who]))
    return total


@consider(ATTACKS, "a change of approach will put {target} off guard")
def variety(mind: Mind, prospect: Prospect) -> float:
    target = mind.fight[prospect.step.target or ""]
    if not (target.marks and prospect.blows and (approach := house.approach(prospect.step))):
        return 0.0
    edges = unguarding(mind.rules.figures, target, mind.standings[target.id], approach == "words")
    return edges * mind.matches[target.id].swing * (1 - prospect.blows[0].fell)


def unguarding(figures: Figures, target: Fighter, standing: Standing, words: bool) -> float:
    """What an attack does to a wise foe's guard, for whoever attacks them next, if an edge doubled a blow."""
    wise = [target.marks.get(mark, 0) for mark in house.WISE_MARKS.values()]
    this, other = wise[words], wise[not words]
    if 0 < other * figures.wise <= figures.wisest:  # it frees the other kind, which may be the one that tells
        gain = max(0.0, standing.tells[not words] - standing.tells[words])
    elif not other and 0 < this * figures.wise < figures.wisest:  # a repeat, which no change will wholly undo
        gain = -min(standing.tells)
    else:
        return 0.0
    to_come = max(0.0, min(FRESH, standing.effort - 1))
    return gain * to_come * figures.wise / figures.edge * standing.worth / standing.effort


def _why_afflict(mind: Mind, prospect: Prospect) -> str:
    assert prospect.plan and prospect.plan.inflicts
    return f"it could leave {{target}} {prospect.plan.inflicts.name.replace('{', '{{').replace('}', '}}')}"


@consider({*ATTACKS, AIMED}, _why_afflict)
def affliction(mind: Mind, prospect: Prospect) -> float:
    status = prospect.plan.inflicts if prospect.plan else None
    if status is None:
        return 0.0
    return (
        LASTING
        * _ripeness(prospect)
        * sum(
            (blow.hit - blow.fell) * burden(mind, mind.fight[blow.target], status) for blow in prospect.blows
        )
    )


@consider({Act.SHOOT})
def thrift(mind: Mind, prospect: Prospect) -> float:
    """A weapon that is thrown is a weapon gone."""
    item = gear.wielded(mind.actor, prospect.step)
    thrown = item and "ranged" not in item.tags and "melee" in item.tags and mind.actor.members == 1
    return -0.3 * mind.par if thrown else 0.0
