"""Three rounds from 0 HP to death, and the two ways to stop the count."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from arena.engine.actions import situation
from arena.engine.actions.reach import approach, walked
from arena.engine.actions.rule import offer
from arena.engine.actions.support import Heal
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Chore, Refusal
from arena.rulesets.kahara.events import Died, Dying, Relapsed, Spared, Stabilized

INCAPACITATED = "incapacitated"
SPELL = "stabilize"  # the trait of those who know it
ROUNDS = 3

# Marks.
COUNT = "kahara rounds to live"
SINCE = "kahara dying since"  # the round of the fall, which does not count
STABLE = "kahara stable"


def stable(fighter: Fighter) -> bool:
    return STABLE in fighter.marks


def at_risk(fighter: Fighter) -> bool:
    return fighter.out == INCAPACITATED and COUNT in fighter.marks and not stable(fighter)


def everyone_at_risk(fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fight.fighters.values() if at_risk(fighter)]


def start(fight: Fight, fighter: Fighter) -> None:
    """The chapter gives the count to player characters, and we give it to their named friends too."""
    if fighter.out == INCAPACITATED and fighter.side is Side.HERO and fighter.named:
        fighter.marks.update({COUNT: ROUNDS, SINCE: fight.round})
        fight.emit(Dying(fighter.id, ROUNDS, rules=("kahara.dying",)))


def count_round(fight: Fight) -> None:
    for fighter in everyone_at_risk(fight):
        if fighter.marks.get(SINCE) == fight.round and not fight.over:
            continue
        fighter.tally(COUNT, -1)
        if left := fighter.marks[COUNT]:
            fight.emit(Dying(fighter.id, left, rules=("kahara.dying",)))
        else:
            fighter.out = Fate.KILLED
            forget(fighter)
            fight.emit(Died(fighter.id, rules=("kahara.dying",)))


@dataclass(frozen=True)
class RoundPasses(Chore, name="round_passes"):
    """Once the fight is over, each action takes a round of the count."""

    def run(self, fight: Fight) -> None:
        count_round(fight)


def relapse(fight: Fight, fighter: Fighter) -> None:
    del fighter.marks[STABLE]
    fighter.marks[SINCE] = fight.round
    fight.emit(Relapsed(fighter.id, fighter.marks[COUNT], rules=("kahara.stabilize", "kahara.dying")))


def spare(fight: Fight) -> None:
    for fighter in everyone_at_risk(fight):
        fighter.marks[STABLE] = 1
        fight.emit(Spared(fighter.id, rules=("kahara.dying",)))


def forget(fighter: Fighter) -> None:
    for mark in (COUNT, SINCE, STABLE):
        fighter.marks.pop(mark, None)


class Tending(Heal):
    """Any care for someone who is dying is an attempt to stabilize them."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        for patient in everyone_at_risk(fight) if actor.named and actor.side is Side.HERO else ():
            yield offer(Act.HEAL, patient.id, how=(How.STABILIZE,))
            if SPELL in actor.sheet.traits:
                yield offer(Act.HEAL, patient.id, how=(How.STABILIZE, How.SPELL))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        patient = fight[step.target or actor.id]
        if How.STABILIZE in step.how and patient.id == actor.id:
            patient = min(everyone_at_risk(fight), key=lambda one: one.marks[COUNT], default=actor)
        if at_risk(patient) and patient.side is actor.side:
            return self._stabilize(fight, actor, step, patient)
        if patient.out == Fate.KILLED:
            raise Refusal("kahara.too-late", "kahara.dying", patient=patient.name)
        if stable(patient):
            raise Refusal("kahara.already-stable", "kahara.stabilize", patient=patient.name)
        if How.STABILIZE in step.how:
            raise Refusal(
                "kahara.nobody-dying" if patient.id == actor.id else "kahara.not-dying",
                "kahara.stabilize",
                patient=patient.name,
            )
        if How.SPELL in step.how and not actor.sheet.skills.get("magic"):
            raise Refusal("kahara.no-healing-magic", "kahara.dice")
        return super().plan(fight, actor, step)

    def _stabilize(self, fight: Fight, actor: Fighter, step: Step, patient: Fighter) -> Plan:
        spell = How.SPELL in step.how
        if spell and SPELL not in actor.sheet.traits:
            raise Refusal("kahara.no-stabilize-spell", "kahara.stabilize")
        kept = (how for how in step.how if how in (How.SPELL, How.FOCUS))
        step = replace(step, target=patient.id, how=(How.STABILIZE, *kept))
        there = actor if spell else approach(fight, actor, patient.zone, patient.name)
        return Plan(
            actor.id, step, 1, walked(actor, there), (situation.contest(fight, there, step, patient),)
        )

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        if target is None or How.STABILIZE not in plan.step.how:
            super().succeed(fight, plan, target)
            return
        spell = How.SPELL in plan.step.how
        target.marks[STABLE] = 1
        if not spell:  # the spell only freezes the count
            target.marks[COUNT] = ROUNDS
        fight.emit(Stabilized(plan.actor, target.id, spell, rules=("kahara.stabilize",)))
