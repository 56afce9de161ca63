"""Remedies that content grants: a power that heals, and the roll that ends a status."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, powers, situation
from arena.engine.actions.harm import mend
from arena.engine.actions.reach import approach, called, walked
from arena.engine.actions.rule import ActRule, offer
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal


class HealingPower(ActRule):
    """It takes the ruleset's roll for healing, and no medic. It mends wounds first, and then spirits."""

    peaceful = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for power in actor.powers:
            if power.act is Act.HEAL and powers.ready(fight, actor, power):
                yield from (offer(Act.HEAL, each.id, power=power.id) for each in _hurt(fight, actor))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        power = powers.chosen(fight, actor, step)
        assert power
        patient = fight.fighters.get(step.target or "")
        if patient is None or patient.side is not actor.side:
            patient = max(_hurt(fight, actor), key=lambda each: each.harm + each.strain, default=actor)
        if patient.out:
            raise Refusal("beyond-first-aid", patient=patient.name)
        if patient not in _hurt(fight, actor):
            raise Refusal("not-wounded", patient=called(fight, patient))
        step = replace(step, target=patient.id, how=() if patient.harm else (How.SPIRITS,))
        there = approach(fight, actor, patient.zone, patient.name)
        contest = situation.contest(fight, there, step, patient)
        return Plan(actor.id, step, power.actions, walked(actor, there), (contest,))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        healer = fight[plan.actor]
        power = healer.power(plan.step.power)
        assert target and power
        amount = max(1, 1 + power.blows) * fight.rules.figures.blow
        for patient in _hurt(fight, healer):
            if patient is target or (power.area and patient.zone == target.zone):
                mend(fight, healer, patient, amount, not patient.harm, fight.rules.cite("powers"))
                if power.status:
                    conditions.afflict(fight, patient, power.status)


def _hurt(fight: Fight, healer: Fighter) -> list[Fighter]:
    return [f for f in fight.standing(healer.side) if (f.harm or f.strain) and f.tier is not Tier.MOB]


class ShakingOff(ActRule):
    """An escape from a status that is no snare. The step's `sort` is the status's id."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        return (offer(Act.ESCAPE, sort=each.id) for each in actor.conditions if each.can_be_shaken_off)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        status = actor.has(step.sort or "")
        if status is None:
            raise Refusal("not-borne")
        if not status.can_be_shaken_off:
            raise Refusal("no-ending-roll", status.rule, condition=status.name, text=status.text)
        step = replace(step, target=None)
        return Plan(actor.id, step, contests=(situation.contest(fight, actor, step, None),))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        actor = fight[plan.actor]
        if status := actor.has(plan.step.sort or ""):
            conditions.lift(fight, actor, status)


def fitted(actor: Fighter, step: Step) -> Step:
    """An escape by someone whom nothing holds is from whatever else a roll can end."""
    if step.sort or any(each.roots for each in actor.conditions):
        return step
    return replace(step, sort=next((each.id for each in actor.conditions if each.can_be_shaken_off), None))
