"""Looking after oneself and one's friends: defending, guarding and healing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, powers, situation
from arena.engine.actions.harm import mend
from arena.engine.actions.reach import approach, called, companion, walked, zones_at_hand
from arena.engine.actions.rule import ActRule, offer
from arena.engine.state.conditions import BRACED, COVER, GUARDING
from arena.engine.state.events import Defended, Guarding, StanceChosen
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

STANCES = (How.DODGE, How.PARRY, How.BLOCK)


class Defend(ActRule):
    """Cover lasts until one moves or closes in; bracing, until one's next turn."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if not actor.has(BRACED):
            yield offer(Act.DEFEND, how=(How.BLOCK,))
        if not actor.cover and (cover := _cover_at(fight, actor.zone)):
            yield offer(Act.DEFEND, prop=cover)
        for power in actor.powers:
            if power.act is Act.DEFEND and powers.ready(fight, actor, power):
                yield offer(Act.DEFEND, power=power.id)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        step = replace(step, target=None) if step.target else step
        if How.STANDING in step.how:
            return Plan(actor.id, step, 0)
        if power := powers.chosen(fight, actor, step):
            return Plan(actor.id, replace(step, prop=None), power.actions, inflicts=power.status)
        in_the_open = actor.cover or set(STANCES).intersection(step.how) or conditions.snare(fight, actor)
        post = fight.stage.zones[step.place or actor.zone]
        cover = step.prop or (None if in_the_open else _cover_at(fight, post.id))
        if cover and cover != actor.cover and {"cover", "heavy"}.intersection(fight.props[cover].tags):
            there = approach(fight, actor, fight.props[cover].zone, fight.props[cover].name)
            return Plan(actor.id, replace(step, prop=cover), 1, walked(actor, there))
        there = approach(fight, actor, post.id, post.name)
        if actor.has(BRACED):
            raise Refusal("already-braced")
        return Plan(actor.id, replace(step, prop=None) if step.prop else step, 1, walked(actor, there))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        actor, step = fight[plan.actor], plan.step
        if How.STANDING in step.how:
            actor.stance = next((how for how in step.how if how in STANCES), None)
            fight.emit(StanceChosen(actor.id, actor.stance or "best", rules=(fight.rules.cite("defence"),)))
        elif power := actor.power(step.power):
            near = [friend for friend in fight.friends(actor) if power.area and friend.zone == actor.zone]
            for fighter in (actor, *near):
                if power.status:
                    conditions.afflict(fight, fighter, power.status)
        else:
            conditions.give(fight, actor, COVER if step.prop else BRACED, about=step.prop)
            fight.emit(
                Defended(actor.id, step.prop, rules=(fight.rules.cite("cover" if step.prop else "brace"),))
            )


def _cover_at(fight: Fight, zone: str) -> str | None:
    return next(
        (prop.id for prop in fight.props.values() if prop.zone == zone and "cover" in prop.tags), None
    )


class Protect(ActRule):
    mobile = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if not actor.ward:
            zones = zones_at_hand(fight, actor)
            yield from (offer(Act.PROTECT, f.id) for f in fight.friends(actor) if f.named and f.zone in zones)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        ward = companion(fight, actor, step)
        if actor.ward == ward.id:
            raise Refusal("already-guarding", ward=ward.name)
        there = approach(fight, actor, ward.zone, ward.name)
        return Plan(actor.id, step if step.target else replace(step, target=ward.id), 1, walked(actor, there))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        conditions.give(fight, fight[plan.actor], GUARDING, about=target.id)
        fight.emit(Guarding(plan.actor, target.id, rules=(fight.rules.cite("protect"),)))


class Heal(ActRule):
    """First aid makes good one blow, once a scene for each patient's body and once for their spirits."""

    peaceful = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for patient in fight.standing(actor.side) if actor.named else ():
            if patient.harm:
                yield offer(Act.HEAL, patient.id)
            if patient.strain:
                yield offer(Act.HEAL, patient.id, how=(How.SPIRITS,))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        patient = fight[step.target or actor.id]
        if {patient.side, actor.side} == {Side.HERO, Side.VILLAIN} or patient.tier is Tier.MOB:
            raise Refusal("cannot-tend")
        if patient.strain and not patient.harm and How.SPIRITS not in step.how and not step.item:
            step = replace(step, how=(*step.how, How.SPIRITS))
        step = step if step.target else replace(step, target=patient.id)
        self.examine(fight, actor, step, patient)
        there = actor if How.SPIRITS in step.how else approach(fight, actor, patient.zone, patient.name)
        return Plan(
            actor.id, step, 1, walked(actor, there), (situation.contest(fight, there, step, patient),)
        )

    def examine(self, fight: Fight, actor: Fighter, step: Step, patient: Fighter) -> None:
        """Refuse if there is nothing that this healer can do."""
        mental = How.SPIRITS in step.how
        whose = called(fight, patient)
        if patient.out and not fight.over:
            raise Refusal("beyond-first-aid", patient=patient.name)
        if not (patient.strain if mental else patient.harm):
            raise Refusal("not-shaken" if mental else "not-wounded", patient=whose)
        if patient.marks.get(_tended(mental)):
            raise Refusal("first-aid-done", "arena.acts", whose=whose)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        mental = How.SPIRITS in plan.step.how
        target.tally(_tended(mental))
        mend(fight, fight[plan.actor], target, fight.rules.figures.blow, mental, "arena.acts")


def _tended(mental: bool) -> str:
    return "heartened" if mental else "tended"
