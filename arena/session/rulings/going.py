"""Rulings on where a deed takes the hero."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.state.conditions import Occasion
from arena.engine.state.steps import HOSTILE, Act, How, Step
from arena.session import preview
from arena.session.own_lines import is_stock
from arena.session.questions import OUT_OF_REACH
from arena.session.rulings.case import Case, Steps

SNEAKING = ("sneak", "creep", "tiptoe")


def to_the_goal(case: Case) -> Steps | None:
    """To run for something that is no open way out is a move. One who is at their task sets to work."""
    step, prop = case.step, case.prop
    unfinished = prop is not None and prop.work > prop.worked
    if step.act is Act.MOVE and prop and unfinished and prop.zone == case.me.zone and not step.effect:
        return (case.instead(Act.USE, prop=prop.id, how=(How.OPEN,)),) if case.last else None
    if step.act is not Act.FLEE:
        return None
    if prop and prop.id in case.named("prop"):
        goal = case.seen.stage.goal
        stays = unfinished or "exit" not in prop.tags or (goal and goal.reach == prop.zone)
        return (case.instead(Act.MOVE, prop=prop.id),) if stays else None
    elsewhere = step.place != case.me.zone and step.place in case.named("place")
    return (case.instead(Act.MOVE, place=step.place),) if elsewhere else None


def onward(case: Case) -> Steps | None:
    """A run that ends where it starts goes on towards the goal. So does one that says no place."""
    step, goal = case.step, case.seen.stage.goal
    running = How.SPRINT in step.how and not step.prop and (case.idle or case.refused == "already-there")
    if step.act is not Act.MOVE or step.effect or not (running or case.refused == "say-where"):
        return None
    tasks = [case.seen.props[each] for each in goal.work] if goal else []
    stops = [*(task.zone for task in tasks if not task.done), goal.reach if goal else None]
    ahead = next(filter(None, stops), case.me.zone)
    if ahead == case.me.zone or not case.described or not (step.place or How.SPRINT in step.how):
        return None
    return case.first_possible(
        replace(step, place=case.seen.stage.route(case.me.zone, ahead)[0], target=None)
    )


def to_what_is_named(case: Case) -> Steps | None:
    """A move across the hero's own zone to a prop in another goes to the prop."""
    step, prop = case.step, case.prop
    crossing = step.act is Act.MOVE and step.place == case.me.zone and not step.effect
    named = prop and prop.zone != case.me.zone and prop.id in case.named("prop")
    return case.first_possible(replace(step, place=None)) if crossing and named else None


def leading_on(case: Case) -> Steps | None:
    """A foe who is lured to a place, and not away, follows the hero there, if it is safe to go."""
    step, seen = case.step, case.seen
    if step.effect != "lure" or step.act is Act.ORDER or step.target not in seen.fighters:
        return None
    if step.act is Act.MOVE:
        taunt = case.instead(Act.INTIMIDATE, step.target, effect="lure")
        going = replace(step, effect=None, sort=None, words=replace(step.words, text=""))
        going = going if step.place or step.prop else replace(going, how=(How.AWAY,))
        there = preview.planned(seen, going).walk if case.can(going) else None
        return (going, replace(taunt, place=there)) if there else (taunt,)
    place = step.place if step.place in case.named("place") else None
    if place in (None, seen[step.target].zone) or How.AWAY in step.how or step.sort or is_stock(step, seen):
        return None
    shown = (each.winding or each.intent for each in case.foes)
    doomed = any(plan and plan.aimed and plan.place == place for plan in shown)
    if (
        doomed
        or step.prop
        or step.words.thing
        or conditions.triggers(seen, case.me, Occasion.MOVES, place or "")
    ):
        return None
    return (*case.walk_to(place or ""), step)


def making_a_stand(case: Case) -> Steps | None:
    """A defence is made where the line says, and behind no scenery that it does not name."""
    step, prop = case.step, case.prop
    place = step.place if step.place in case.named("place") else None
    if step.act is Act.WAIT and place and not step.effect:
        if step.trigger:
            held = (
                None
                if step.order and step.order.act is Act.MOVE and step.order.place == place
                else step.order
            )
            return (*case.walk_to(place), replace(step, order=held))
        return case.first_possible(case.instead(Act.DEFEND, place=place, how=(How.BLOCK,)))
    if step.act is not Act.DEFEND or step.power or step.effect or step.trigger:
        return None
    if prop and not place and prop.id in case.named("prop") and {"cover", "heavy"}.isdisjoint(prop.tags):
        safe = not conditions.triggers(case.seen, case.me, Occasion.MOVES, prop.zone)
        place = prop.zone if safe and case.walk_to(prop.zone) else None
    if prop and place and prop.zone != place and prop.id not in case.named("prop"):
        step = replace(step, prop=None)
    own_means = not (step.prop or step.how) and (step.words.thing or step.item or step.words.full)
    return (replace(step, place=place, how=(How.BLOCK,) if own_means else step.how),)


def slipping_away(case: Case) -> Steps | None:
    """One who is held must first break free. One who sneaks up, or is hidden already, gets there."""
    step = case.step
    if step.act in (Act.MOVE, Act.FLEE) and case.refused == "snared" and case.described:
        return case.first_possible(case.instead(Act.ESCAPE))
    if step.act is Act.HIDE and case.refused == "hiding-on-fire" and case.prop and "water" in case.prop.tags:
        return case.first_possible(case.instead(Act.MOVE, prop=step.prop))
    sneaks = step.act is Act.HIDE and step.words.verb in SNEAKING and not (step.prop or step.place)
    if sneaks and case.foe and case.foe.zone != case.me.zone and not case.refused:
        there = replace(step, place=case.foe.zone)
        if not {"away", "from", "past"}.intersection(step.words.text.lower().split()) and case.can(there):
            return (there,)
    somewhere = case.instead(Act.MOVE, prop=step.prop, place=step.place)
    if case.refused == "already-hidden" and case.described:
        return case.first_possible(somewhere, *[case.instead(Act.MOVE, step.target)] * bool(case.foe))
    return None


def towards(case: Case) -> Steps | None:
    """One who sets about a deed that is out of reach gets as near to it as they can."""
    step, prop, target = case.step, case.prop, case.seen.fighters.get(case.step.target or "")
    task = prop and prop.work and step.act is Act.USE and not step.effect
    if case.refused not in OUT_OF_REACH or not (task or case.described) or step.act is Act.ORDER:
        return None
    if case.assumed and step.act in HOSTILE and not prop:  # nobody runs at a foe on a guess
        return None
    if target and not (prop and step.act is Act.STUNT):
        zone: str | None = target.zone
    else:
        zone = prop.zone if prop and not (step.effect and step.place) else step.place
    walk = case.first_possible(Step(Act.MOVE, place=zone)) if zone else None
    return (*walk, step) if walk else None


RULINGS = (to_the_goal, to_what_is_named, onward, leading_on, making_a_stand, slipping_away, towards)
