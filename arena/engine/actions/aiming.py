"""Attacks on a place: a big power, or a weight let fall. They land on whoever is there, friend or foe."""

from dataclasses import replace

from arena.engine.actions import powers, situation, stunts, taunts
from arena.engine.actions.attacks import Harming
from arena.engine.actions.reach import approach, victim, walked, whereabouts
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Rolled
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, Act, Step
from arena.engine.state.tasks import Refusal


def at_its_place(fight: Fight, actor: Fighter, step: Step) -> Step:
    """A power that takes a wind-up is aimed where its target stands now."""
    power = actor.power(step.power)
    if not (power and power.big and step.target and step.act in ATTACKS) or fight.stage.strict:
        return step
    zone = whereabouts(actor, victim(fight, actor, step.target, unseen=True))
    return replace(step, target=None, others=(), place=zone)


class Aimed(Harming):
    def __init__(self) -> None:
        super().__init__(Act.STUNT)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        power, prop = powers.chosen(fight, actor, step), fight.props.get(step.prop or "")
        zone = fight.stage.zones[step.place or ""]
        if power and (power.big or power.area):
            there = approach(fight, actor, zone.id, zone.name) if step.act is Act.STRIKE else actor
            winds_up = powers.takes_wind_up(fight, actor, power)
            inflicts = taunts.inflicted(fight, actor, step)
            plan = Plan(actor.id, step, power.actions, inflicts=inflicts, winds_up=winds_up)
        elif prop and prop.zone == zone.id and "hanging" in prop.tags and step.act is Act.STUNT:
            near = fight.stage.distance(actor.zone, zone.id) <= 1  # its rope is tied off within one move
            there = actor if near else approach(fight, actor, zone.id, prop.name)
            plan = Plan(actor.id, step, inflicts=stunts.inflicted(fight, prop, step), rules=("arena.stunts",))
        else:
            raise Refusal("say-who")
        caught = [each for each in fight.combatants() if each.zone == zone.id and each.id != actor.id]
        return plan._replace(
            walk=walked(actor, there),
            contests=tuple([situation.contest(fight, there, step, each) for each in caught]),
            sweeps=power.area if power else True,
        )

    def perform(self, fight: Fight, plan: Plan) -> None:
        super().perform(fight, plan)
        if plan.step.prop and not plan.contests:
            stunts.use_up(fight, fight.props[plan.step.prop])

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        fight.rules.acts[plan.step.act].land(fight, plan, outcome, damage)
