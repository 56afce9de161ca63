"""Rulings on what is done for an ally, or asked of one."""

from __future__ import annotations

import re
from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.actions.shoving import ways_out
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.steps import Act, How, Step
from arena.session.rulings import handling
from arena.session.rulings.case import Case, Steps

WARNING = re.compile(r"\b(watch|look) out\b", re.IGNORECASE)
NO_FRIEND = ("no-ally", "needs-an-ally")


def rescue(case: Case) -> Steps | None:
    """To lay hands on an ally who is down, hanging or caught is to get them out of it."""
    step = case.step
    friend = next((each for each in case.seen.friends(case.me) if each.id == step.target), None)
    if not (friend and conditions.plights(friend)):
        return None
    hands_on = step.act is Act.GRAPPLE or (step.act is Act.USE and not step.how)
    aids = step.effect == "aid" and step.act is not Act.ORDER
    hanging = step.act is Act.PROTECT and conditions.stuck(case.seen, friend)
    if hands_on or aids or hanging or (case.refused and step.act in (Act.HEAL, Act.ESCAPE, Act.MOVE)):
        return (case.instead(Act.USE, friend.id, effect="aid", sort="up"),)
    return None


def by_the_hand(case: Case) -> Steps | None:
    """A friend who is grabbed on the way somewhere is being taken along."""
    step = case.step
    friend = any(each.id == step.target for each in case.seen.friends(case.me))
    if step.act is Act.GRAPPLE and friend and step.words.verb == "grab" and not (case.last or step.how):
        return case.first_possible(case.instead(Act.ORDER, step.target, order=Step(Act.MOVE, case.me.id)))
    return None


def heartening(case: Case) -> Steps | None:
    """To put heart into one who has lost none readies them."""
    step = case.step
    if not (step.act is Act.HEAL and How.SPIRITS in step.how and step.words.full and case.refused):
        return None
    own = step.target in (None, case.me.id)
    return case.first_possible(replace(step, effect="boost" if own else "aid", how=()))


def for_a_friend(case: Case) -> Steps | None:
    """A friend is shoved only out of harm's way. Help that has nobody to go to is for the hero."""
    step = case.step
    if case.refused == "not-a-foe" and step.effect in ("push", "topple"):
        return case.first_possible(case.instead(Act.PROTECT, step.target))
    if case.refused == "in-no-plight" and case.described:
        return case.first_possible(replace(step, sort=None))
    if step.act is Act.PROTECT and case.refused in NO_FRIEND and (step.prop or step.place):
        place = step.place or (case.prop.zone if case.prop else None)
        return (case.instead(Act.DEFEND, place=place, how=(How.BLOCK,)),)
    if step.effect == "aid" and step.act is not Act.ORDER and case.refused == "no-ally" and not step.target:
        return case.first_possible(replace(step, effect="boost", sort=None)) if case.described else None
    return None


def _ally(case: Case) -> Fighter | None:
    """Whom the step is an order to."""
    ordering = case.step.act is Act.ORDER and How.FIRST not in case.step.how
    return case.seen.fighters.get(case.step.target or "") if ordering else None


def _ordered(case: Case, order: Step) -> Steps:
    return (replace(case.step, order=order),)


def a_hand(case: Case) -> Steps | None:
    """To ask an ally for a boost, or for something that the scene does not list, is to ask for their help.

    A call that is only meant as aid shows them an opening, unless the hero goes on to a deed of their own.
    """
    step, order, ally = case.step, case.step.order, _ally(case)
    if ally is None or ally.side is not case.me.side:
        return None
    empty = order is None or order.effect == "aid" or case.refused == "nothing-to-use"
    handed = order and order.act is Act.USE and not order.item and How.GIVE in order.how
    if order and order.effect == "aid" and order.target not in (None, ally.id, case.me.id):
        return None
    if (
        step.effect == "aid"
        and empty
        and case.last
        and not (handed or (order and order.target == case.me.id))
    ):
        return (replace(step, order=None),)
    if not (handed or (empty and (order or step.effect == "aid"))):
        return None
    sort = "up" if conditions.plights(case.me) else None
    boost = _ordered(case, Step(Act.STUNT, case.me.id, effect="aid", sort=sort))
    return (*boost, *case.walk_to(step.place)) if step.place and case.last else boost


def first_aid(case: Case) -> Steps | None:
    """First aid that is asked for is for the hero, unless the ally needs it more."""
    order, ally = case.step.order, _ally(case)
    if not (ally and order and order.act is Act.HEAL and order.target in (None, ally.id)):
        return None
    mine, theirs = (case.seen.rules.gauge(each) for each in (case.me, ally))
    no_better = mine.left * theirs.full <= theirs.left * mine.full
    only_me = (case.me.harm or case.me.strain) and not (ally.harm or ally.strain)
    return (
        _ordered(case, replace(order, target=case.me.id)) if only_me or (order.item and no_better) else None
    )


def from_a_bystander(case: Case) -> Steps | None:
    """Between a hurt hero and an unhurt bystander, it is the hero who gets the first aid."""
    step, other = case.step, case.seen.fighters.get(case.step.target or "")
    if not (
        step.act is Act.HEAL and other and other.side is Side.NEUTRAL and case.me.harm and not other.harm
    ):
        return None
    return (case.instead(Act.ORDER, other.id, order=Step(Act.HEAL, case.me.id)),) if not step.how else None


def as_the_ally(case: Case) -> Steps | None:
    """An order about the scenery is ruled on as the hero's deed would be. It keeps its prop and place."""
    step, order, ally = case.step, case.step.order, _ally(case)
    if not (ally and order) or order.trigger or ally.side is not case.me.side:
        return None
    prop, seen = case.seen.props.get(order.prop or step.prop or ""), case.seen.copy()
    seen.player = ally.id
    theirs = replace(case, step=order, seen=seen, assumed=not case.named("foe"))
    if ruled := handling.set_going(theirs):
        return _ordered(case, ruled[0])
    if prop and order.act is Act.STRIKE and not (order.prop or order.effect or order.item or prop.work):
        stunts = (replace(order, act=Act.STUNT, prop=prop.id, how=how) for how in ((), (How.THROWN,)))
        ruled = (
            theirs.first_possible(*stunts) if prop.id in case.named("prop") and "heavy" in prop.tags else None
        )
        return _ordered(case, ruled[0]) if ruled else None
    if prop and order.act is Act.USE and order.place and not order.effect and "heavy" in prop.tags:
        return _ordered(case, replace(order, effect="alter", sort="barred"))
    if order.effect in ("alter", "trap") and not order.place:
        thing = order.words.thing
        told_of = (
            zone.id for zone in seen.stage.zones.values() if thing and thing in zone.description.lower()
        )
        return _ordered(
            case, replace(order, place=prop.zone if prop else step.place or next(told_of, ally.zone))
        )
    return None


def errand(case: Case) -> Steps | None:
    """An order that names only a task, a prop or a going is to work on it, make use of it, or come here."""
    step, order, ally = case.step, case.step.order, _ally(case)
    if not (ally and order) or order.trigger:
        return None
    prop, place = case.seen.props.get(order.prop or step.prop or ""), order.place or step.place
    if order.effect:
        falls = order.effect == "break" and prop and "hanging" in prop.tags and not order.target
        return _ordered(case, Step(Act.STUNT, prop=prop.id)) if prop and falls else None
    beckoned = "here" in step.words.text.lower().split() and not case.named("place")
    leaving = place == ally.zone  # they are there already
    if order.act is Act.MOVE and (beckoned or leaving) and ally.zone != case.me.zone:
        return (replace(step, prop=None, place=None, order=Step(Act.MOVE, place=case.me.zone)),)
    loose = order.act is Act.ESCAPE and not conditions.snare(case.seen, ally)
    if prop and prop.work and not prop.done and (order.act in (Act.MOVE, Act.HIDE) or loose):
        return _ordered(case, Step(Act.USE, prop=prop.id, how=(How.OPEN,)))
    if prop and not prop.work and (loose or (order.act is Act.USE and not (order.how or order.item))):
        if "exit" in prop.tags:
            return _ordered(case, Step(Act.DEFEND, place=prop.zone, how=(How.BLOCK,)))
        if loose:  # to work it free is to bring it down
            return _ordered(case, Step(Act.STUNT, prop=prop.id))
        foe = next(iter(case.foes), None)
        return _ordered(case, Step(Act.DECEIVE, foe.id, prop=prop.id, effect="distract")) if foe else None
    if order.act is Act.WAIT and place:
        return _ordered(case, Step(Act.DEFEND, place=place, how=(How.BLOCK,)))
    return _going(case, ally, order, place)


def _going(case: Case, ally: Fighter, order: Step, place: str | None) -> Steps | None:
    """Where an ally goes who is only told to move."""
    if order.act is Act.WAIT and WARNING.search(case.step.words.text):
        order = replace(order, act=Act.MOVE)
    if order.act is not Act.MOVE or order.place or order.prop or order.target or order.how:
        return None
    if order.words.verb == "follow":
        return _ordered(case, replace(order, target=case.me.id))
    if place or ally.zone != case.me.zone:
        return _ordered(case, replace(order, place=place or case.me.zone))
    shown = (foe.winding or foe.intent for foe in case.foes)
    if any(plan and plan.aimed and plan.place == ally.zone for plan in shown):  # out of the line of fire
        return _ordered(case, replace(order, place=next(iter(ways_out(case.seen, ally)), None)))
    return _ordered(case, replace(order, how=(How.AWAY,)))


def see_to_it(case: Case) -> Steps | None:
    """An order with no deed in it is about what it names. A foe, named or not, is to be kept busy."""
    step, ally = case.step, _ally(case)
    if ally is None or step.order or step.effect == "aid" or ally.id not in case.named("ally"):
        return None
    foes = [foe for foe in case.foes if foe.id in case.named("foe")]
    wards = [each for each in case.named("ally") if each != ally.id]
    if not (foes or step.effect):
        if wards:
            return _ordered(case, Step(Act.PROTECT, wards[0]))
        if case.named("prop") or case.named("place"):
            prop, place = (next(iter(case.named(kind)), None) for kind in ("prop", "place"))
            return _ordered(case, Step(Act.MOVE, prop=prop, place=place))
    foe = next(iter(foes or (case.foes if case.described or step.effect else ())), None)
    if foe is None:
        return None
    effect = case.seen.stage.effects.get(step.effect or "") or case.seen.stage.effects["lure"]
    held_there = foe.zone if effect.id == "lure" and foe.zone != ally.zone else None
    return _ordered(case, Step(effect.acts[0], foe.id, place=held_there, effect=effect.id))


RULINGS = (
    rescue,
    by_the_hand,
    heartening,
    for_a_friend,
    a_hand,
    first_aid,
    from_a_bystander,
    as_the_ally,
    errand,
    see_to_it,
)
