"""Rulings on what is done for an ally, or asked of one."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, How, Step
from arena.session import preview
from arena.session.rulings.case import Case, Ruling, Steps

NOT_DEEDS = (Act.ASK, Act.TALK, Act.ORDER, Act.WAIT)


def _friend(case: Case) -> Fighter | None:
    """The ally whom a deed is for, where it names no foe."""
    meant_for_a_foe = case.target in case.seen.foes(case.me) and not (case.doubt or case.reading.assumed)
    if case.step.act in NOT_DEEDS or case.named("foe") or meant_for_a_foe:
        return None
    about = (*case.named("ally"), case.step.target)
    return next((each for each in case.seen.friends(case.me) if each.id in about), None)


def rescue(case: Case) -> Steps | None:
    """An ally is hauled up, cut free or put out."""
    if not (friend := _friend(case)):
        return None
    if conditions.flames(friend) and case.says("dousing"):
        return (case.instead(Act.USE, friend.id, how=(How.DOUSE,)),)
    if conditions.plights(friend) and case.says("hauling"):
        return (case.instead(Act.USE, friend.id, effect="aid", sort="up"),)
    return None


def together(case: Case) -> Steps | None:
    """To pull an ally clear is to go, and to tell them to come."""
    friend = _friend(case)
    if not (friend and friend.zone == case.me.zone and case.says("bringing")):
        return None
    there = case.destination
    going = case.first_possible(case.instead(Act.MOVE, place=there, how=() if there else (How.AWAY,)))
    if not going:
        return None
    place = preview.planned(case.seen, going[0]).walk
    return (*going, Step(Act.ORDER, friend.id, order=Step(Act.MOVE, place=place)))


def for_their_sake(case: Case) -> Steps | None:
    """A doubtful deed that names only an ally is no attack."""
    friend = _friend(case)
    if not (friend and case.doubt and case.step.act in HOSTILE and case.says("warding")):
        return None
    return case.first_possible(case.instead(Act.PROTECT, friend.id))


def heartening(case: Case) -> Steps | None:
    """To put heart into one who has lost none readies them."""
    step = case.step
    if (
        step.act is not Act.HEAL
        or How.SPIRITS not in step.how
        or case.doubt
        or not (case.refused and case.full)
    ):
        return None
    if step.target in (None, case.me.id):
        return case.first_possible(case.instead(Act.SEARCH, effect="boost"))
    return case.first_possible(case.instead(Act.PERSUADE, step.target, effect="aid"))


def errand(case: Case) -> Steps | None:
    """An order is for the job that it names, and not just for the walk there."""
    step, order = case.step, case.step.order
    if step.act is not Act.ORDER or order is None or case.doubt:
        return None
    task = next((id for id in case.named("prop") if case.seen.props[id].work), None)
    if task and order.act in (Act.MOVE, Act.USE) and not case.seen.props[task].done:
        order = Step(Act.USE, prop=task, how=(How.OPEN,))
    elif case.says("diversion") and not order.effect and order.act not in SOCIAL:
        foes = sorted(case.seen.foes(case.me), key=lambda foe: foe.id not in case.named("foe"))
        order = Step(Act.DECEIVE, foes[0].id, effect="distract")
    elif case.says("clearing_out") and (case.refused == "nothing-to-use" or order.act is Act.MOVE):
        ally = case.seen[step.target or case.me.id]
        there = case.destination
        beside_me = case.me.zone if case.me.zone != ally.zone else None
        order = Step(Act.MOVE, place=there or beside_me, how=() if there or beside_me else (How.AWAY,))
    else:
        return None
    return (replace(step, order=order),)


RULINGS: tuple[Ruling, ...] = (rescue, together, for_their_sake, heartening, errand)
