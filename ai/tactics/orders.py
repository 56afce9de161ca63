"""An ally's standing order: followed while it can be, and set aside once it is done."""

from __future__ import annotations

from dataclasses import replace

from ai.tactics.considerations import reasons
from ai.tactics.mind import Mind
from ai.tactics.picks import Pick
from ai.tactics.sparring import attempt
from ai.tactics.tactical import Scored, ranked, variants, weigh
from arena.engine.actions import conditions
from arena.engine.flow.turns import END_TURN
from arena.engine.state.steps import HOSTILE, Act, How, Step

ORDERED = "those are the orders"
POSTS = (Act.MOVE, Act.PROTECT, Act.DEFEND, Act.HIDE, Act.WAIT)  # once carried out, they say where to stay


def obey(mind: Mind) -> Pick | None:
    """None leaves the ally to their own judgement."""
    fight, actor, order = mind.fight, mind.actor, mind.actor.orders
    if order is None or actor.id == fight.player or conditions.flames(actor) or _done(mind, order):
        return None
    if order.act is Act.SURRENDER or (order.act is Act.WAIT and not order.trigger):
        return Pick(order, (ORDERED,))
    if order.act in HOSTILE and not order.target:
        found = next(iter(variants(mind, order)), None)
    else:
        found = None if _at_post(mind, order) else weigh(mind, order)
    if found:
        # A plan drops what it could not use, and what is left of the order may then lead somewhere else.
        step = found[1].step if attempt(fight, actor, found[1].step) else order
        return Pick(step, (ORDERED, *reasons(mind, found[1])[:1]))
    if way := _way_to(mind, order):
        return Pick(way, (ORDERED,))
    return _hold_post(mind, order) if order.act in POSTS else None


def _done(mind: Mind, order: Step) -> bool:
    fight = mind.fight
    if order.act is Act.STUNT and order.prop in fight.props and fight.props[order.prop or ""].spent:
        return True
    if order.target is None:
        return order.act is Act.SEARCH and not any(f.hidden or not f.studied for f in mind.foes if f.named)
    target = fight.fighters.get(order.target)
    if target is None or (target.out and order.act is not Act.HEAL):
        return True
    if order.act in HOSTILE and target.side is not mind.actor.side.other:
        return True
    if order.act in (Act.STEAL, Act.DISARM):
        lost = [item for _, item in fight.loose] + list(mind.actor.items)
        return not target.item(order.item) if order.item else any(item.owner == target.id for item in lost)
    if order.act is Act.GRAPPLE:
        return conditions.snare(fight, target) is not None
    return order.act is Act.SEARCH and target.studied and not target.hidden


def _at_post(mind: Mind, order: Step) -> bool:
    actor = mind.actor
    if order.act is Act.MOVE and How.AWAY in order.how:
        return all(foe.zone != actor.zone for foe in mind.foes)
    return order.act is Act.DEFEND and bool(actor.cover) and order.prop == actor.cover


def _way_to(mind: Mind, order: Step) -> Step | None:
    """A step towards an order that cannot be carried out from here."""
    fight, actor = mind.fight, mind.actor
    target, prop = fight.fighters.get(order.target or ""), fight.props.get(order.prop or "")
    if target and target.hidden and order.act in HOSTILE:
        return Step(Act.SEARCH) if actor.actions else None
    lying = next((zone for zone, item in fight.loose if item.id == order.item), None)
    zone = prop.zone if prop else target.zone if target else order.place or lying
    if zone is None and order.act in HOSTILE:
        zone = min(mind.foes, key=lambda foe: fight.distance(actor, foe)).zone
    if zone not in fight.stage.zones or zone == actor.zone or How.AWAY in order.how:
        return None
    there = actor.copy()
    there.zone, there.actions, there.conditions = zone, mind.rules.actions(actor), ()
    aimed = order if order.target or order.act not in HOSTILE else replace(order, target=mind.foes[0].id)
    if order.act is not Act.MOVE and (order.target or prop):
        plan = attempt(fight, there, aimed)
        if plan is None or (order.act is Act.USE and not plan.cost):
            return None  # being there would not help
    ways = (Step(Act.MOVE, place=zone), Step(Act.ESCAPE))
    return next((way for way in ways if attempt(fight, actor, way)), None)


def _hold_post(mind: Mind, order: Step) -> Pick:
    """Do whatever is useful without leaving the spot, or giving a hiding place away."""

    def keeps(entry: Scored) -> bool:
        value, prospect = entry
        reveals = order.act is Act.HIDE and mind.actor.hidden and prospect.step.act in HOSTILE
        return value > 0 and not reveals and not (prospect.plan and prospect.plan.walk)

    best = next(filter(keeps, ranked(mind)), None)
    return Pick(best[1].step, reasons(mind, best[1])) if best else Pick(END_TURN, (ORDERED,))
