"""Telling an ally what to do, or sending them ahead."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions, moves
from arena.engine.actions.reach import check_ahead, companion
from arena.engine.actions.rule import ActRule
from arena.engine.flow.turns import BeginTurn, Resume
from arena.engine.state.conditions import HELPING
from arena.engine.state.events import Ordered
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

TEAMWORK = "arena.teamwork"


class Order(ActRule):
    """A word to an ally is free, and stands until done or changed. After the fight it is done at once."""

    peaceful = True

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        ally = companion(fight, actor, step)
        if ally.side is Side.NEUTRAL and not fight.over:
            if step.order is None or step.order.act is not Act.HEAL:
                raise Refusal("keeping-out", ally=ally.name)
            moves.plan(fight, _roused(ally.copy()), step.order)
            return Plan(actor.id, step, rules=(TEAMWORK,))
        if fight.over:
            if step.order is None or ally.side is not actor.side:
                raise Refusal("no-orders-now")
            moves.plan(fight, ally, step.order)
        elif How.FIRST in step.how and not _may_go_ahead(fight, actor, ally):
            raise Refusal(
                "initiative-rules" if fight.order else "too-late-to-go-ahead",
                fight.rules.cite("rounds"),
                ally=ally.name,
            )
        if step.order is None and How.FIRST not in step.how:
            raise Refusal("say-the-order", ally=ally.name)
        if step.order and not fight.over:
            check_ahead(fight, step.order)
            if _uses_nothing(step.order):
                raise Refusal("nothing-to-use", ally=ally.name)
            _check_care(fight, ally, step.order)
        at_once = step.order and _lends_a_hand(fight, ally, step.order)
        return Plan(actor.id, replace(step, target=ally.id), 0, rules=(TEAMWORK,) if at_once else ())

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        order, first = plan.step.order, How.FIRST in plan.step.how and not fight.over
        rule = fight.rules.cite("rounds") if first else "arena.acts"
        fight.emit(Ordered(plan.actor, target.id, order, rules=plan.rules or (rule,)))
        if order and plan.rules:
            if _roused(target).side is not Side.NEUTRAL:
                conditions.give(fight, target, HELPING)
            fight.push(moves.Perform(target.id, order))
            return
        if fight.over and order:
            fight.push(moves.Perform(target.id, order))
            return
        target.orders = order or target.orders
        if first:
            fight.push(BeginTurn(target.id), Resume(plan.actor))


def _roused(helper: Fighter) -> Fighter:
    """With one action, out of their turn."""
    helper.actions, helper.acted, helper.moved, helper.pace = 1, 0, 0, 1
    return helper


def _lends_a_hand(fight: Fight, ally: Fighter, order: Step) -> bool:
    """The house rule: help comes at once, for an action of the ally's next turn."""
    if order.effect != "aid" or fight.stage.strict or fight.over or HELPING not in fight.stage.conditions:
        return False
    if ally.has(HELPING) or conditions.stuck(fight, ally) or not moves.refreshed(fight, ally).actions:
        return False
    try:
        moves.plan(fight, _roused(ally.copy()), order)
    except Refusal:
        return False
    return True


def _check_care(fight: Fight, ally: Fighter, order: Step) -> None:
    """Refuse first aid that the ally could not give, even at the side of the one who is hurt."""
    patient = fight[order.target or ally.id]
    if order.act is Act.HEAL and patient.harm and not patient.out:
        beside = _roused(ally.copy())
        beside.zone, beside.conditions, beside.actions = patient.zone, (), fight.rules.actions(ally)
        moves.plan(fight, beside, order)


def _uses_nothing(order: Step) -> bool:
    named = order.prop or order.item or order.power or order.effect or order.test
    return order.act is Act.USE and not named and How.DOUSE not in order.how


def _may_go_ahead(fight: Fight, actor: Fighter, ally: Fighter) -> bool:
    return not fight.order and fight.actor == actor.id and not actor.acted and ally.id in fight.waiting
