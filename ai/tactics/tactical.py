"""Scoring the legal moves by their considerations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ai.tactics.considerations import score
from ai.tactics.considerations.footing import place
from ai.tactics.errands import carrier
from ai.tactics.mind import Mind, Prospect
from ai.tactics.sparring import PLAIN_ATTACKS
from arena.engine import moves
from arena.engine.fight import Fight
from arena.engine.fighters import Fighter
from arena.engine.plans import Plan
from arena.engine.steps import ATTACKS, Act, How, Step
from arena.engine.tasks import Refusal

Scored = tuple[float, Prospect]

GIVING_UP = (Act.FLEE, Act.SURRENDER)
MANNERS = frozenset(How)
QUIRK = 0.3  # the most that a leaning adds to a plain attack


def attempt(fight: Fight, actor: Fighter, step: Step) -> Plan | None:
    try:
        return moves.plan(fight, actor, step)
    except Refusal:
        return None


def steps(mind: Mind) -> Iterator[Step]:
    """What the rules offer, and what a player would think of besides."""
    fight, actor = mind.fight, mind.actor
    for act, rule in mind.rules.acts.items():
        allowed = mind.nature.tastes.get(act, 1.0) and not (act in GIVING_UP and actor.id == fight.player)
        if allowed and (actor.actions or rule.free):
            yield from rule.offers(fight, actor)
    if not actor.actions:
        return
    for foe in mind.foes:
        if foe.weakness and not fight.stage.strict:
            yield from _exploits(actor, foe.id, foe.weakness.to)
    wanted = mind.errands.goal.carry if mind.errands else None
    if wanted and (holder := carrier(fight, wanted)) and holder.out:
        yield Step(Act.USE, item=wanted, how=(How.TAKE,))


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
    """The most that a step could score."""
    actor = mind.actor
    if step.act is Act.MOVE:
        return inf if len(mind.fight.stage.zones) > 3 or _uphill(mind, step) else 0.0
    if step.act not in ATTACKS:
        return score(mind, Prospect(step))
    if step.target not in mind.matches:  # the fallen are left alone
        return 0.0
    if step.act not in PLAIN_ATTACKS or step.power or step.how or step.others or step.item:
        return inf
    foe = mind.fight[step.target or ""]
    if foe.weakness or foe.winding or foe.exposed or foe.statuses or actor.hidden or actor.statuses:
        return inf
    if mind.errands or mind.fight.lull > 1:
        return inf
    mine = mind.matches[foe.id]
    usual = mine.by_act.get(step.act, inf) * mind.standings[foe.id].worth / mind.par
    return (usual * (1 + mine.swing) + QUIRK) * mind.nature.tastes.get(step.act, 1.0)


def _uphill(mind: Mind, step: Step) -> bool:
    return step.place is None or place(mind, step.place) > place(mind, mind.actor.zone)


def variants(mind: Mind, step: Step) -> list[Scored]:
    """A step with no target, aimed at each foe in turn, best first."""
    aimed = (weigh(mind, replace(step, target=foe.id)) for foe in mind.foes)
    return sorted(filter(None, aimed), key=lambda entry: -entry[0])
