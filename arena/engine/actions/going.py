"""Moving about, waiting, and leaving the fight."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, flourishes, situation
from arena.engine.actions.harm import defeat
from arena.engine.actions.reach import approach, check_ahead, check_way, visible_foes, walked, whereabouts
from arena.engine.actions.rule import ActRule, offer
from arena.engine.dice.odds import chances
from arena.engine.state.conditions import READIED
from arena.engine.state.events import Readied, Rested, Waited
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Fate, Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal


class Move(ActRule):
    """Goes as far along the way as movement allows, sprinting if that is what it takes."""

    mobile = peaceful = free = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if actor.moves or actor.actions:
            yield from (offer(Act.MOVE, place=zone) for zone in fight.stage.zones if zone != actor.zone)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        water = fight.props.get(step.prop or "")
        if water and "water" in water.tags and conditions.flames(actor):
            there = approach(fight, actor, water.zone, water.name)
            plunge = Step(Act.USE, actor.id, prop=water.id, how=(How.DOUSE,), words=step.words)
            return Plan(actor.id, plunge, 1, walked(actor, there))
        route = fight.stage.route(actor.zone, self._goal(fight, actor, step))
        if not route and step.words.full:  # a few steps within one place are free
            here = step.prop if step.prop and fight.props[step.prop].zone == actor.zone else None
            scenic = flourishes.surprise(fight, actor, Step(Act.USE, prop=here, words=step.words))
            return scenic or Plan(actor.id, Step(Act.USE, words=step.words), 0)
        if not route:
            here = fight.stage.zones[actor.zone].name
            raise Refusal("already-there", here=here)
        cost, reach = 0, actor.moves
        for price, pace in fight.rules.sprints(actor) if actor.pace else ():
            if (
                reach < len(route)
                and price <= actor.actions
                and actor.sheet.speed * pace - actor.moved > reach
            ):
                cost, reach = price, actor.sheet.speed * pace - actor.moved
        if not reach:
            raise Refusal("no-movement", fight.rules.cite("actions"))
        check_way(fight, actor.zone, route[:reach][-1])
        return Plan(actor.id, step, cost, route[:reach][-1])

    def _goal(self, fight: Fight, actor: Fighter, step: Step) -> str:
        to_a_prop = step.prop and fight.props[step.prop].zone != actor.zone
        if How.AWAY in step.how and step.place in (None, actor.zone) and not to_a_prop:
            foes = [fight[step.target]] if step.target else visible_foes(fight, actor)
            exits = fight.stage.zones[actor.zone].next_to or (actor.zone,)
            threats = [whereabouts(actor, foe) for foe in foes]
            return max(exits, key=lambda zone: sum(fight.stage.distance(zone, at) for at in threats))
        if step.place:
            return step.place
        if step.prop:
            return fight.props[step.prop].zone
        if step.target:
            return whereabouts(actor, fight[step.target])
        places = [zone.name for zone in fight.stage.zones.values() if zone.id != actor.zone]
        raise Refusal("say-where" if places else "nowhere-else", places=", ".join(places))

    def perform(self, fight: Fight, plan: Plan) -> None:
        actor = fight[plan.actor]
        if plan.cost:
            before = actor.copy()
            before.actions, before.acted = actor.actions + plan.cost, actor.acted - plan.cost
            actor.pace = dict(fight.rules.sprints(before))[plan.cost]


class Wait(ActRule):
    """With a trigger it holds an action; without one it passes the rest of the turn."""

    free = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield offer(Act.WAIT)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.trigger and actor.readied:
            raise Refusal("holding-an-action")
        check_ahead(fight, step)
        return Plan(actor.id, step, 1 if step.trigger else 0)

    def perform(self, fight: Fight, plan: Plan) -> None:
        actor = fight[plan.actor]
        if plan.step.trigger:
            conditions.give(fight, actor, READIED, step=plan.step)
            fight.emit(Readied(actor.id, plan.step, rules=(fight.rules.cite("hold"),)))
            return
        if actor.actions and not (actor.acted or actor.moved):
            fight.emit(Waited(actor.id))
        actor.actions = actor.pace = 0


class Surrender(ActRule):
    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        return Plan(actor.id, replace(step, target=None), 0)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        _leave(fight, fight[plan.actor], Fate.SURRENDERED, Ending.SURRENDERED, fight.rules.cite("surrender"))


class Flee(ActRule):
    """Getting past a foe at arm's length takes a roll."""

    mobile = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if actor.id != fight.player and (actor.harm or actor.strain or actor.members < actor.size):
            yield offer(Act.FLEE)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        step = replace(step, target=None) if step.target else step
        near = [foe for foe in visible_foes(fight, actor) if foe.zone == actor.zone and not actor.hidden]
        chases = sorted((situation.contest(fight, actor, step, foe) for foe in near), key=chances)
        return Plan(actor.id, step, contests=tuple(chases[:1]))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        _leave(fight, fight[plan.actor], Fate.FLED, Ending.FLED, fight.rules.cite("flee"))


def _leave(fight: Fight, actor: Fighter, fate: Fate, ending: Ending, rule: str) -> None:
    if actor.id == fight.player:
        fight.ending = ending
    defeat(fight, actor, fate, rule=rule)


class Rest(ActRule):
    peaceful = True

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if not fight.over:
            raise Refusal("no-resting", fight.rules.cite("rest"))
        return Plan(actor.id, step)

    def perform(self, fight: Fight, plan: Plan) -> None:
        actor = fight[plan.actor]
        fight.emit(Rested(actor.id, rules=(fight.rules.cite("rest"),)))
        for fighter in fight.fighters.values():
            if fighter.side is actor.side:
                fight.rules.rest(fight, fighter)
