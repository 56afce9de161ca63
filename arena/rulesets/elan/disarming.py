"""Knocking a weapon away: past the defence, then Brawn against Brawn, and luck for where it lands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from arena.engine.actions import gear, holds, powers
from arena.engine.actions.attempts import Contested
from arena.engine.actions.reach import visible_foes
from arena.engine.actions.rule import offer
from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.dice.rolls import Roll
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Reaction
from arena.rulesets.elan import ladder, ranges

KEEP_MARGIN = 2
KEEP, DROP = "keep", "drop"


class Disarm(holds.Disarm):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        for foe in visible_foes(fight, actor) if gear.best(actor, "ranged") else ():
            if foe.members == 1 and (weapon := gear.weapon(foe)):
                yield offer(Act.DISARM, foe.id, item=weapon.id, how=(How.RANGED,))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        plan = super().plan(fight, actor, step)
        ranges.check(fight, actor, fight[step.target or ""], plan.contests[0].attack.skill or "")
        return plan if How.RANGED in step.how else plan._replace(then=_brawn(actor, fight[step.target or ""]))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        if How.RANGED in plan.step.how:
            _knock_away(fight, plan)
        else:
            fight.push(Wrest(plan, _brawn(fight[plan.actor], target)))


def _brawn(actor: Fighter, target: Fighter) -> Contest:
    mine, theirs = (ladder.roll(fighter, "brawn", "elan.disarm") for fighter in (actor, target))
    return Contest(target.id, mine, theirs, Verdict.MISS)


@dataclass(frozen=True)
class Wrest(Contested, name="wrest"):
    plan: Plan
    contest: Contest

    def contests(self) -> tuple[Contest, ...]:
        return (self.contest,)

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        (outcome,), plan = outcomes, self.plan
        fight.emit(Check(plan.actor, plan.step.target, "wrest", outcome, rules=outcome.rules))
        bare_handed = plan.contests[0].attack.skill == ladder.UNARMED
        if bare_handed and outcome.margin >= KEEP_MARGIN and fight[plan.step.target or ""].members == 1:
            fight.push(KeepWeapon(plan.actor, plan))
        elif outcome.hit:
            _knock_away(fight, plan)


@dataclass(frozen=True)
class KeepWeapon(Reaction, name="keep_weapon"):
    plan: Plan
    rule = "elan.disarm"

    def question(self, fight: Fight) -> str:
        return "The weapon comes away in your hands. Keep it, or drop it?"

    def options(self, fight: Fight) -> tuple[str, ...]:
        return (KEEP, DROP)

    def choose(self, fight: Fight, option: str) -> None:
        owner = fight[self.plan.step.target or ""]
        if option == KEEP and (item := owner.item(self.plan.step.item)):
            gear.take(fight, fight[self.who], item, owner, self.rule)
            powers.break_wind_up(fight, owner)
        else:
            _knock_away(fight, self.plan)


def _knock_away(fight: Fight, plan: Plan) -> None:
    owner = fight[plan.step.target or ""]
    if owner.members > 1 or not fight.stage.zones[owner.zone].next_to:
        holds.Disarm().succeed(fight, plan, owner)
    else:
        fight.push(Luck(plan.step, plan.actor))


@dataclass(frozen=True)
class Luck(Contested, name="luck"):
    """The owner's bare dice. Below Mediocre, the weapon skids into the next zone."""

    step: Step
    by: str

    def contests(self) -> tuple[Contest, ...]:
        target = Roll.fixed("luck", ladder.MEDIOCRE, "elan.luck")
        return (Contest(None, Roll(self.step.target, ladder.FUDGE), target, Verdict.HIT),)

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        (outcome,), owner = outcomes, fight[self.step.target or ""]
        fight.emit(Check(owner.id, None, "luck", outcome, rules=outcome.rules))
        if item := owner.item(self.step.item):
            zone = owner.zone if outcome.hit else fight.stage.zones[owner.zone].next_to[0]
            gear.drop(fight, owner, item, zone, by=self.by)
            powers.break_wind_up(fight, owner)
