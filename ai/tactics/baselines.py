"""Simple policies to measure the others against. Each follows its definition as well as it can."""

from __future__ import annotations

from random import Random

from ai.tactics.picks import Pick
from ai.tactics.sparring import attacks, attempt, blow
from ai.tactics.tactical import GIVING_UP
from arena.engine.actions import moves
from arena.engine.dice.contests import Contest
from arena.engine.flow.turns import END_TURN
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, Act, Step


def random(fight: Fight, actor: Fighter, whim: Random) -> Pick:
    """Any legal move."""
    plans = [p for p in moves.legal(fight, actor) if actor.id != fight.player or p.step.act not in GIVING_UP]
    return Pick(plans[int(whim.random() * len(plans))].step, ("it came to mind",))


def greedy(fight: Fight, actor: Fighter) -> Pick:
    """The most expected harm now."""
    steps = [step for act in Act if act in ATTACKS for step in _offers(fight, actor, act)]
    return _hardest(fight, actor, steps, "it promises the most harm")


def repeat(fight: Fight, actor: Fighter) -> Pick:
    """The plain attack that does best against the whole opposing cast, on whoever it hurts most."""
    totals: dict[Act, float] = {}
    for foe in fight.fighters.values():
        if foe.side is actor.side.other:
            fresh = foe.copy()
            fresh.harm, fresh.strain, fresh.members, fresh.conditions = 0, 0, foe.size, ()
            for act, contest in attacks(fight, actor, fresh).items():
                totals[act] = totals.get(act, 0.0) + _harm(fight, contest, fresh)
    best = max(totals, key=totals.__getitem__, default=Act.STRIKE)
    steps = [Step(best, foe.id) for foe in fight.foes(actor)]
    return _hardest(fight, actor, steps, "it is the best attack to hand")


def _offers(fight: Fight, actor: Fighter, act: Act) -> list[Step]:
    return list(fight.rules.acts[act].offers(fight, actor)) if actor.actions else []


def _harm(fight: Fight, contest: Contest, target: Fighter, sweeps: bool = False) -> float:
    """Harm beyond what the target has left is no harm, and each of a mob counts as one blow."""
    loss = blow(fight.rules, contest, target, sweeps).loss
    return loss * fight.rules.figures.blow if target.tier is Tier.MOB else loss


def _hardest(fight: Fight, actor: Fighter, steps: list[Step], reason: str) -> Pick:
    def harm(plan: Plan) -> float:
        contests = () if plan.winds_up else plan.contests
        return sum(_harm(fight, c, fight[c.target], plan.sweeps) for c in contests if c.target)

    plans = [plan for step in steps if (plan := attempt(fight, actor, step))]
    best = max(plans, key=harm, default=None)
    return Pick(best.step, (reason,)) if best and harm(best) else _close_in(fight, actor)


def _close_in(fight: Fight, actor: Fighter) -> Pick:
    """With no attack to make: get free, get nearer, or look for someone to hit."""
    foes = sorted(fight.foes(actor), key=lambda foe: (foe.hidden, fight.distance(actor, foe)))
    steps = [Step(Act.ESCAPE)]
    if foes and foes[0].hidden:
        steps.append(Step(Act.SEARCH))
    elif foes and (actor.actions or fight.distance(actor, foes[0]) > actor.sheet.speed):
        steps.append(Step(Act.MOVE, foes[0].id))
    step = next((step for step in steps if attempt(fight, actor, step)), END_TURN)
    return Pick(step, ("there is nobody within reach",))
