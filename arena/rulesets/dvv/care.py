"""Getting Strikes back: healing, the medic's trait and Drives."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from arena.engine.actions import conditions
from arena.engine.actions.harm import mend
from arena.engine.actions.reach import called, visible_foes
from arena.engine.actions.rule import offer
from arena.engine.actions.support import Heal
from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.dice.rolls import Roll, Rolled
from arena.engine.state.conditions import Condition
from arena.engine.state.events import Event
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

HEALING_TN = 25
LOCKED_OUT = "dvv locked out "  # and the healer's id, on the patient


@dataclass(frozen=True)
class DriveFollowed(Event, name="drive_followed"):
    who: str
    text: str


@dataclass(frozen=True)
class LockedOut(Event, name="locked_out"):
    actor: str
    who: str


def _strikes(patient: Fighter, mental: bool) -> int:
    return patient.strain if mental else patient.harm


def _hurt(patient: Fighter, mental: bool) -> Condition | None:
    return next((s for s in patient.conditions if s.lasting and s.mental == mental and not s.cursed), None)


def treatment(fight: Fight, step: Step, patient: Fighter, roll: Roll) -> Contest:
    """Strikes are treated first, and then a lasting Hurt. The total must be above the TN."""
    mental = How.SPIRITS in step.how
    if step.power:
        target = Roll.fixed("TN", HEALING_TN, "dvv.healing")
    elif not fight.over:
        target = Roll.fixed("TN", HEALING_TN, "arena.acts" if mental else "dvv.medic")
    elif not _strikes(patient, mental) and (hurt := _hurt(patient, mental)):
        target = Roll.fixed("TN", hurt.difficulty, hurt.rule)
    else:
        target = Roll.fixed("TN", HEALING_TN, "dvv.healing")
    return Contest(patient.id, roll, target, Verdict.MISS)


class Healing(Heal):
    """Mid-fight only a medic heals, and only physical Strikes. Kind words then inspire instead."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if "medic" in actor.sheet.traits:
            yield from (offer(Act.HEAL, friend.id) for friend in fight.standing(actor.side) if friend.harm)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        patient = fight[step.target or actor.id]
        if fight.over and _hurt(patient, True) and not patient.harm and How.SPIRITS not in step.how:
            step = replace(step, how=(*step.how, How.SPIRITS))
        return super().plan(fight, actor, step)

    def examine(self, fight: Fight, actor: Fighter, step: Step, patient: Fighter) -> None:
        mental = How.SPIRITS in step.how
        if patient.out == Fate.FLED:
            raise Refusal("dvv.patient-fled", patient=patient.name)
        if patient.out:
            raise Refusal("dvv.needs-sleep", "dvv.defeat", patient=patient.name)
        if not fight.over and mental:
            return
        if not _strikes(patient, mental) and not (fight.over and _hurt(patient, mental)):
            kind = "mental" if mental else "physical"
            raise Refusal("dvv.no-strike", "dvv.healing", kind=kind, patient=called(fight, patient))
        if not fight.over and "medic" not in actor.sheet.traits:
            raise Refusal("dvv.medics-only", "dvv.healing")
        if fight.over and patient.marks.get(LOCKED_OUT + actor.id):
            whom = "yourself" if patient.id == actor.id else called(fight, patient)
            raise Refusal("dvv.healer-locked-out", "dvv.healing", whom=whom)

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        super().land(fight, plan, outcome, damage)
        if not outcome.hit and fight.over:
            patient = fight[plan.step.target or plan.actor]
            patient.tally(LOCKED_OUT + plan.actor)
            fight.emit(LockedOut(plan.actor, patient.id, rules=("dvv.healing",)))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        mental = How.SPIRITS in plan.step.how
        if mental and not fight.over:
            conditions.afflict(fight, target, fight.stage.conditions["inspired"])
        elif _strikes(target, mental):
            mend(fight, fight[plan.actor], target, 1, mental, "dvv.healing" if fight.over else "dvv.medic")
        elif hurt := _hurt(target, mental):
            conditions.lift(fight, target, hurt)


def follow_drive(fight: Fight, plan: Plan) -> None:
    """The real cost is an action spent on the Drive with a foe at hand, which leaves the hero open."""
    hero, step = fight[plan.actor], plan.step
    if not (hero.harm or hero.strain) or not plan.cost or step.target == hero.id or fight.over:
        return
    for number, drive in enumerate(hero.persona.drives):
        if drive.act is step.act and not hero.marks.get(f"drive {number}") and _may_pay(fight, hero):
            hero.marks.update({f"drive {number}": 1, "drive round": fight.round})
            fight.emit(DriveFollowed(hero.id, drive.text, rules=("dvv.drives",)))
            mend(fight, hero, hero, 1, hero.strain > hero.harm, "dvv.drives")
            conditions.expose(fight, hero, "dvv.drives")


def _may_pay(fight: Fight, hero: Fighter) -> bool:
    in_danger = not hero.hidden and any(foe.zone == hero.zone for foe in visible_foes(fight, hero))
    return in_danger and hero.marks.get("drive round") != fight.round
