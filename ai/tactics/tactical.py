"""Scoring the legal moves by their considerations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from operator import itemgetter

from ai.tactics.ceilings import ceiling
from ai.tactics.considerations import score
from ai.tactics.errands import carrier
from ai.tactics.mind import Mind, Prospect
from ai.tactics.sparring import attempt
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import ATTACKS, Act, How, Step

Scored = tuple[float, Prospect]

VALUE = itemgetter(0)
GIVING_UP = (Act.FLEE, Act.SURRENDER)
MANNERS = frozenset(How)


def steps(mind: Mind) -> Iterator[Step]:
    """What the rules offer, and what a player would think of besides."""
    fight, actor = mind.fight, mind.actor
    claimed, barred = _claimed(mind), _barred(mind)
    for act, rule in mind.rules.acts.items():
        if (actor.actions or rule.free) and act not in barred:
            offers = rule.offers(fight, actor)
            yield from (
                [s for s in offers if s.prop not in claimed] if claimed and act is Act.STUNT else offers
            )
    if not actor.actions:
        return
    for foe in mind.foes:
        if foe.weakness and not fight.stage.strict:
            yield from _exploits(actor, foe.id, foe.weakness.to)
    wanted = mind.errands.goal.carry if mind.errands else None
    if wanted and (holder := carrier(fight, wanted)) and holder.out:
        yield Step(Act.USE, item=wanted, how=(How.TAKE,))


def _barred(mind: Mind) -> set[Act]:
    barred = {act for act, taste in mind.nature.tastes.items() if not taste}
    if mind.actor.id == mind.fight.player:
        barred.update(GIVING_UP)
    if mind.actor.ward:  # a guard stays
        barred.add(Act.MOVE)
    return barred


def _claimed(mind: Mind) -> set[str | None]:
    """The props that friends have said they will use."""
    intents = (friend.intent for friend in mind.friends)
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
    if step.act in ATTACKS and not mind.matches.keys() >= {contest.target for contest in plan.contests}:
        return None
    prospect = mind.prospect(plan)
    return score(mind, prospect), prospect


def ranked(mind: Mind, most: int | None = None) -> list[Scored]:
    """The best moves, best first. Those that cannot be among the `most` best are never planned."""
    hopes = [(ceiling(mind, step) if most else inf, step) for step in steps(mind)]
    hopes.sort(key=VALUE, reverse=True)
    found: list[Scored] = []
    for hope, step in hopes:
        if most and (hope <= 0 or (len(found) >= most and hope <= found[most - 1][0])):
            break
        if scored := weigh(mind, step):
            found.append(scored)
            found.sort(key=VALUE, reverse=True)
    return found[:most]


def variants(mind: Mind, step: Step) -> list[Scored]:
    """A step with no target, aimed at each foe in turn, best first."""
    aimed = (weigh(mind, replace(step, target=foe.id)) for foe in mind.foes)
    return sorted(filter(None, aimed), key=VALUE, reverse=True)
