"""Scoring the legal moves by their considerations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from operator import itemgetter

from ai.tactics import talking
from ai.tactics.ceilings import ceiling
from ai.tactics.considerations import score
from ai.tactics.mind import Mind, Prospect
from ai.tactics.personalities import keenness
from ai.tactics.sparring import attempt
from arena.engine.actions import manoeuvres, moves, stunts, taunts
from arena.engine.state.effects import Aim, Effect
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.stage import Prop
from arena.engine.state.steps import ATTACKS, Act, Step

Scored = tuple[float, Prospect]

VALUE = itemgetter(0)
SMALL_FRY = 2.5  # in plain attacks
MOST_SPENT = 2  # props: after that, villains leave the rest standing
MOST_USES = 2  # of one that lasts
MOST_MARKS = 3
GIVING_UP = (Act.FLEE, Act.SURRENDER)


def steps(mind: Mind) -> Iterator[Step]:
    """What the rules offer, less what this fighter would never do."""
    fight, actor, barred = mind.near, mind.actor, _barred(mind)
    for step in moves.offers(fight, actor, barred):
        if step.act is not Act.STUNT or not step.prop or _may_use(mind, step, fight.props[step.prop]):
            yield step
    marks = _marks(mind)
    if mind.tricky:
        yield from talking.appeals(fight, actor)
    for effect in _tricks(mind) if actor.actions and mind.tricky else ():
        if effect.needs and not manoeuvres.at_hand(fight, actor, effect):
            continue
        for step in manoeuvres.ways(fight, actor, effect, marks):
            if step.target or _could_matter(mind, effect, step, marks):
                yield step


def _could_matter(mind: Mind, effect: Effect, step: Step, marks: list[Fighter]) -> bool:
    """A place is worth changing only if the actor or a mark is in it, and a prop if a foe counts on it."""
    if effect.aim is Aim.PROP:
        return any(step.prop in (foe.cover, foe.intent and foe.intent.prop) for foe in mind.foes)
    return effect.aim is not Aim.PLACE or any(
        each.zone == step.place for each in (mind.actor, *(marks or mind.foes))
    )


def _marks(mind: Mind) -> list[Fighter]:
    """The few foes who matter most. A trick is wasted on one whom a plain attack would do as much to."""
    worthy = [
        foe for foe in mind.foes if not foe.hidden and (foe.named or mind.worth(foe) > SMALL_FRY * mind.par)
    ]
    return sorted(worthy, key=mind.worth, reverse=True)[:MOST_MARKS]


def _tricks(mind: Mind) -> list[Effect]:
    """The player's hero thinks of everything. Anyone else has their own few, and tries one a turn."""
    actor, effects = mind.actor, mind.fight.stage.offered
    if actor.id == mind.fight.player:
        return list(effects)
    if actor.acted or (mind.fight.stage.strict and taunts.rationed(mind.fight, actor)):
        return []
    return [effect for effect in effects if keenness(mind.nature, effect)]


def _may_use(mind: Mind, step: Step, prop: Prop) -> bool:
    """Scenery is the player's toy. Allies leave what can be used up, and villains show their intent first."""
    fight, actor = mind.fight, mind.actor
    if actor.id == fight.player:
        return True
    claimed = [friend.intent.prop for friend in mind.friends if friend.intent and friend.intent.prop]
    if not stunts.one_use(prop):
        return prop.id not in claimed and len(prop.used_by) < MOST_USES
    announced = mind.declaring and (step.aimed or "hanging" not in prop.tags)
    plenty = sum(each.spent for each in fight.props.values()) < MOST_SPENT
    return announced and plenty and not any(stunts.one_use(fight.props[each]) for each in claimed)


def _barred(mind: Mind) -> set[Act]:
    barred = {act for act, taste in mind.nature.tastes.items() if not taste}
    if mind.actor.id == mind.fight.player:
        barred.update(GIVING_UP)
    if mind.actor.ward:  # a guard stays
        barred.add(Act.MOVE)
    return barred


def weigh(mind: Mind, step: Step) -> Scored | None:
    plan = attempt(mind.fight, mind.actor, step)
    if plan is None or not (plan.cost or plan.walk or step.act is Act.WAIT):
        return None  # a move that costs nothing could be made for ever
    if step.act in ATTACKS and not (plan.step.aimed or plan.step.effect or _on_foes(mind, plan)):
        return None
    if mind.let_be and any(each.harm and each.target in mind.let_be for each in plan.contests):
        return None
    prospect = mind.prospect(plan)
    return score(mind, prospect), prospect


def _on_foes(mind: Mind, plan: Plan) -> bool:
    """Whether it spares friends, bystanders and the fallen."""
    targets = [mind.fight[contest.target] for contest in plan.contests if contest.target]
    return all(each.side is mind.actor.side.other and not each.out for each in targets)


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
