"""Taking a hold, using it, and getting out of one or turning it round."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from arena.engine.actions import conditions, holds
from arena.engine.actions.rule import offer
from arena.engine.dice.contests import Outcome
from arena.engine.state.conditions import COVER, Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Reaction, Refusal
from arena.rulesets.elan import deeds, ladder, marks
from arena.rulesets.elan.events import HoldReversed

SLIP_MARGIN = 3
PRONE = "prone"
PINNED = Condition(
    PRONE, "Prone", "elan.holding", "Held down: −1 to attack and to defend.", attack=-1, defence=-1
)
ESCAPE, REVERSE = "escape", "reverse"


def hold(holder: str) -> Condition:
    return Condition("snared", "Held", "elan.held", roots=True, holder=holder)


def get_up(fight: Fight, fighter: Fighter) -> None:
    if fighter.conditions and not fighter.holder and (prone := fighter.has(PRONE)) and not prone.until:
        conditions.lift(fight, fighter, prone)


def check_held(holder: Fighter, step: Step) -> None:
    at_holder = step.target == holder.id and deeds.is_melee(step) and step.act is not Act.GRAPPLE
    if (step.act in deeds.BODILY or step.act is Act.STEAL) and not at_holder:
        raise Refusal("elan.held", "elan.held", holder=holder.name)


class Grapple(holds.Grapple):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        for foe in fight.foes(actor):
            if foe.holder == actor.id:
                if not foe.has(PRONE):
                    yield offer(Act.GRAPPLE, foe.id, how=(How.POSTURE,))
                for zone in fight.stage.zones[actor.zone].next_to:
                    yield offer(Act.GRAPPLE, foe.id, place=zone, how=(How.DRAG,))

    def keep_hold(self, fight: Fight, actor: Fighter, step: Step, target: Fighter) -> Plan:
        posture = next((how for how in (How.RAISE, How.POSTURE) if how in step.how), None)
        if posture and step.place in (None, actor.zone) and How.RELEASE not in step.how:
            if bool(target.has(PRONE)) is (posture is How.POSTURE):
                raise Refusal(
                    "elan.down-already" if target.has(PRONE) else "elan.up-already", target=target.name
                )
            return Plan(actor.id, replace(step, how=(posture,), place=None), rules=("elan.holding",))
        if How.DRAG in step.how or How.RELEASE in step.how:
            return super().keep_hold(fight, actor, step, target)._replace(rules=("elan.holding",))
        choke = replace(step, act=Act.STRIKE, item=None, how=(How.UNARMED, How.STUN))
        return fight.rules.acts[Act.STRIKE].plan(fight, actor, choke)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        before = len(fight.events)
        if plan.contests or How.DRAG in plan.step.how or How.RELEASE in plan.step.how:
            super().succeed(fight, plan, target)
        elif prone := target.has(PRONE):
            conditions.lift(fight, target, prone)
        else:
            conditions.afflict(fight, target, PINNED)
        if plan.rules:  # nothing was rolled, so the effects themselves name the rule
            fight.events[before:] = [replace(event, rules=plan.rules) for event in fight.events[before:]]


class Escape(holds.Escape):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        if actor.holder and fight[actor.holder].members == 1:
            yield offer(Act.ESCAPE, how=(How.REVERSE,))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if actor.holder and actor.marks.get(marks.STRUGGLED) == fight.round and actor.id == fight.actor:
            raise Refusal("elan.one-struggle", "elan.escape")
        return super().plan(fight, actor, step)

    def perform(self, fight: Fight, plan: Plan) -> None:
        fight[plan.actor].marks[marks.STRUGGLED] = fight.round
        super().perform(fight, plan)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        if target is None:
            super().succeed(fight, plan, target)
        else:
            _win_free(fight, fight[plan.actor], target, REVERSE if How.REVERSE in plan.step.how else None)


def slip(fight: Fight, plan: Plan, outcome: Outcome) -> None:
    """A holder's attack that is well beaten loses them the hold, at no cost in actions."""
    held = fight[outcome.contest.target or plan.actor]
    if outcome.margin <= -SLIP_MARGIN and held.holder == plan.actor and outcome.defence.roll.who == held.id:
        _win_free(fight, held, fight[plan.actor], None)


def _win_free(fight: Fight, held: Fighter, holder: Fighter, option: str | None) -> None:
    choice = EscapeOrReverse(held.id, holder.id)
    if holder.members > 1:  # nobody gets a hold on a whole mob
        choice.choose(fight, ESCAPE)
    elif option:
        choice.choose(fight, option)
    else:
        fight.push(choice)


@dataclass(frozen=True)
class EscapeOrReverse(Reaction, name="escape_or_reverse"):
    holder: str
    rule = "elan.escape"

    def question(self, fight: Fight) -> str:
        return f"You have the better of {fight[self.holder].name}. Get out, or reverse the hold?"

    def options(self, fight: Fight) -> tuple[str, ...]:
        mine, theirs = (ladder.level(fight[who], ladder.UNARMED) for who in (self.who, self.holder))
        return (REVERSE, ESCAPE) if mine >= theirs else (ESCAPE, REVERSE)

    def choose(self, fight: Fight, option: str) -> None:
        held, holder = fight[self.who], fight[self.holder]
        for status in held.conditions:
            if status.holder:
                conditions.lift(fight, held, replace(status, rule=self.rule))
        get_up(fight, held)
        if option == REVERSE:
            conditions.let_go(fight, held)
            holder.shed(COVER)
            fight.emit(HoldReversed(held.id, holder.id, rules=(self.rule,)))
            conditions.afflict(fight, holder, hold(held.id))
