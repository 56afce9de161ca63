"""Scoring the legal moves by their considerations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ai.tactics.considerations import score
from ai.tactics.considerations.footing import place
from ai.tactics.errands import carrier
from ai.tactics.mind import Mind, Prospect
from ai.tactics.sparring import PLAIN_ATTACKS, attempt
from arena.engine.fighters import Fighter
from arena.engine.steps import ATTACKS, Act, How, Step

Scored = tuple[float, Prospect]

GIVING_UP = (Act.FLEE, Act.SURRENDER)
MANNERS = frozenset(How)
BLOWS, WORDS = PLAIN_ATTACKS[:3], PLAIN_ATTACKS[3:]
QUIRK = 0.3  # the most that a leaning adds to a plain attack


def steps(mind: Mind) -> Iterator[Step]:
    """What the rules offer, and what a player would think of besides."""
    fight, actor = mind.fight, mind.actor
    claimed = _claimed(mind)
    for act, rule in mind.rules.acts.items():
        if _open_to(mind, act) and (actor.actions or rule.free):
            offers = rule.offers(fight, actor)
            yield from (step for step in offers if step.prop not in claimed) if act is Act.STUNT else offers
    if not actor.actions:
        return
    for foe in mind.foes:
        if foe.weakness and not fight.stage.strict:
            yield from _exploits(actor, foe.id, foe.weakness.to)
    wanted = mind.errands.goal.carry if mind.errands else None
    if wanted and (holder := carrier(fight, wanted)) and holder.out:
        yield Step(Act.USE, item=wanted, how=(How.TAKE,))


def _open_to(mind: Mind, act: Act) -> bool:
    actor = mind.actor
    if act in GIVING_UP and actor.id == mind.fight.player:
        return False
    return bool(mind.nature.tastes.get(act, 1.0)) and not (act is Act.MOVE and actor.ward)  # a guard stays


def _claimed(mind: Mind) -> set[str | None]:
    """The props that friends have said they will use."""
    intents = (friend.intent for friend in mind.fight.friends(mind.actor))
    return {intent.prop for intent in intents if intent and intent.prop and intent.act is Act.STUNT}


def _exploits(actor: Fighter, foe: str, weak_to: tuple[str, ...]) -> Iterator[Step]:
    for word in weak_to:
        if word in MANNERS:
            yield from (Step(act, foe, how=(How(word),)) for act in (Act.CAST, Act.STRIKE))
        for item in actor.items:
            if word in (item.id, item.kind, *item.tags):
                yield Step(Act.SHOOT if "ranged" in item.tags else Act.STRIKE, foe, item=item.id)


def weigh(mind: Mind, step: Step) -> Scored | None:
    plan = attempt(mind.fight, mind.actor, step)
    if plan is None or not (plan.cost or plan.walk or step.act is Act.WAIT):
        return None  # a move that costs nothing could be made for ever
    if any(c.target not in mind.matches for c in plan.contests if step.act in ATTACKS):
        return None
    prospect = mind.prospect(plan)
    return score(mind, prospect), prospect


def ranked(mind: Mind, most: int | None = None) -> list[Scored]:
    """The best moves, best first. Those that cannot be among the `most` best are never planned."""
    hopes = [(_ceiling(mind, step) if most else inf, step) for step in steps(mind)]
    hopes.sort(key=lambda hope: -hope[0])
    found: list[Scored] = []
    for ceiling, step in hopes:
        if most and (ceiling <= 0 or (len(found) >= most and ceiling <= found[most - 1][0])):
            break
        if scored := weigh(mind, step):
            found.append(scored)
            found.sort(key=lambda entry: -entry[0])
    return found[:most]


def _ceiling(mind: Mind, step: Step) -> float:
    """The most that a step could score, or 0 for one that another surely beats."""
    if step.act is Act.MOVE:
        return (
            inf if place(mind, step.place or "") > place(mind, mind.actor.zone) or _far(mind, step) else 0.0
        )
    if step.act not in ATTACKS:
        return score(mind, Prospect(step))
    mine = mind.matches.get(step.target or "")
    if mine is None:  # the fallen are left alone
        return 0.0
    actor, foe = mind.actor, mind.fight[step.target or ""]
    if step.act not in mine.by_act or step.power or step.how or step.others or step.item or foe.weakness:
        return inf
    tastes = mind.nature.tastes
    usual = mine.by_act[step.act] * tastes.get(step.act, 1.0)
    if not (mind.errands and mind.errands.goal.win_over == foe.id):
        alike = WORDS if step.act in WORDS else BLOWS if foe.zone == actor.zone else (step.act,)
        if step.act is not max(alike, key=lambda act: mine.by_act.get(act, 0.0) * tastes.get(act, 1.0)):
            return 0.0
    if foe.winding or foe.exposed or foe.statuses or actor.hidden or mind.errands or mind.fight.lull > 1:
        return inf
    usual *= mind.standings[foe.id].worth / mind.par
    return usual * (1 + mine.swing) + QUIRK * tastes.get(step.act, 1.0)


def _far(mind: Mind, step: Step) -> bool:
    """A long walk may stop somewhere better than where it is bound."""
    return mind.fight.stage.distance(mind.actor.zone, step.place or "") > 1


def variants(mind: Mind, step: Step) -> list[Scored]:
    """A step with no target, aimed at each foe in turn, best first."""
    aimed = (weigh(mind, replace(step, target=foe.id)) for foe in mind.foes)
    return sorted(filter(None, aimed), key=lambda entry: -entry[0])
