"""What an attack is rolled against: a dodge or a parry, a guard's second try, and the counter it may earn."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.actions.attempts import FollowUp, Land
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Modifier, Roll, Rolled
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import How, Step
from arena.rulesets.elan import deeds, ladder, marks
from arena.rulesets.elan.events import CounterEarned, Shielded
from arena.rulesets.elan.ladder import UNARMED

COUNTER_MARGIN = 4
DODGE = ("dodging",)


def against(attacker: Fighter, step: Step, skill: str | None, defender: Fighter) -> Roll:
    """The best defence that is allowed, or the one that the defender has settled on."""
    allowed: tuple[str, ...] = DODGE
    if defender.conditions and defender.holder == attacker.id and deeds.is_melee(step):
        allowed = _parries(defender, bare_handed=True)
    elif deeds.is_melee(step):
        parries = _parries(defender, bare_handed=skill == UNARMED)
        if parries and defender.stance in (How.PARRY, How.BLOCK):
            allowed = parries
        elif defender.stance is not How.DODGE:
            allowed += parries
    roll = ladder.roll(defender, ladder.best(defender, allowed), "elan.defence")
    if attacker.hidden and not defender.marks.get(marks.NOTICED + attacker.id):
        roll = roll.plus(Modifier("surprised", -2, "elan.surprise"))
    if earlier := defender.marks.get(marks.DEFENCES):
        roll = roll.plus(Modifier("earlier defences", -earlier, "elan.iterative"))
    return roll


def _parries(defender: Fighter, bare_handed: bool) -> tuple[str, ...]:
    skills = [deeds.melee_skill(item) for item in defender.items if "melee" in item.tags]
    return (*(skill for skill in skills if skill != UNARMED), *((UNARMED,) if bare_handed else ()))


def earn_counter(fight: Fight, plan: Plan, outcome: Outcome) -> None:
    who = outcome.defence.roll.who
    if who and outcome.margin <= -COUNTER_MARGIN and deeds.is_melee(plan.step):
        fight[who].marks[marks.COUNTER + plan.actor] = 1
        fight.emit(CounterEarned(who, plan.actor, rules=("elan.counter",)))


@dataclass(frozen=True)
class SecondDefence(FollowUp, name="second_defence"):
    """An attack got past its target, and their guard rolls against the same total."""

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        first, guard = self.outcome, fight[self.roll.who or ""]
        guard.tally(marks.DEFENCES)
        ward, rules = first.contest.target or "", (*first.contest.rules, "elan.protect", "elan.hold")
        contest = first.contest._replace(defence=self.roll, second=None, rules=rules)
        second = Outcome(contest, first.attack, rolled[0])
        if second.hit:
            fight.emit(Check(self.plan.actor, guard.id, "guard", second, rules=second.rules))
        else:
            fight.emit(Shielded(guard.id, ward, rules=("elan.protect",)))
        fight.push(Land(self.plan, first if second.hit else second))
