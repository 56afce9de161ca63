"""Blows, shots and spells. Two weapons or an earned counter make one action into several attacks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.engine.actions import attacks, gear, situation
from arena.engine.actions.attempts import Attempt
from arena.engine.actions.reach import victim, whereabouts
from arena.engine.actions.rule import offer
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.rolls import Modifier, Rolled
from arena.engine.state.conditions import OPENING
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Chore, Refusal
from arena.rulesets.elan import deeds, ladder, marks, ranges, weapons


class Swing(NamedTuple):
    step: Step
    modifiers: tuple[Modifier, ...] = ()
    rules: tuple[str, ...] = ()

    def contest(self, fight: Fight, actor: Fighter, target: Fighter) -> Contest:
        contest = situation.contest(fight, actor, self.step, target, *self.modifiers)
        return contest._replace(rules=contest.rules + self.rules)


@dataclass(frozen=True)
class Attacking(Chore, name="attacking"):
    """One attack of several, with dice of its own, against the target as the last one left them."""

    who: str
    swing: Swing

    def moot(self, fight: Fight) -> bool:
        actor, step = fight[self.who], self.swing.step
        lost = step.item and not actor.item(step.item)
        return bool(actor.out or fight[step.target or ""].out or lost)

    def run(self, fight: Fight) -> None:
        step = self.swing.step
        contest = self.swing.contest(fight, fight[self.who], fight[step.target or ""])
        fight.push(Attempt(Plan(self.who, step, 0, contests=(contest,))))


class Flurry(attacks.Harming):
    """A plan lists every attack, so that odds and the AI count them all. Each is rolled by itself."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        arms = weapons.of_kind(actor, self.act) if self.act is not Act.CAST else []
        if len(arms) < 2:
            return
        usual = gear.best(actor, gear.TAG_FOR[self.act])
        for foe in self.marks(fight, actor):
            yield from (offer(self.act, foe.id, item=item.id) for item in arms if item is not usual)
            if ladder.DUAL in actor.sheet.skills:
                yield offer(self.act, foe.id, how=(How.BOTH,))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        target = victim(fight, actor, step.target, unseen=bool(step.power))
        step = weapons.armed(actor, step, target)
        if step.skill:
            deeds.check_named(fight, actor, step)
        plan = super().plan(fight, actor, step)
        counter = bool(actor.marks.get(marks.COUNTER + target.id)) and _repeatable(actor, step)
        if counter or (How.BOTH in step.how and self.act is not Act.CAST):
            there, target = self.position(fight, actor, target).copy(), target.copy()
            contests = []
            for swing in self._swings(actor, step, counter):
                contests.append(swing.contest(fight, there, target))
                there.last_seen = None
                target.shed(OPENING)
                target.tally(marks.DEFENCES)
            plan = plan._replace(contests=tuple(contests), rules=("elan.counter",) if counter else ())
        for contest in plan.contests:
            ranges.check(fight, actor, target, contest.attack.skill or "")
        return plan

    def _swings(self, actor: Fighter, step: Step, counter: bool) -> list[Swing]:
        swings = [Swing(step)]
        if How.BOTH in step.how and self.act is not Act.CAST:
            swings = []
            for hand, item, penalty in zip(
                ("main hand", "off hand"), weapons.pair(actor, step), weapons.hands(actor), strict=True
            ):
                stuns = "stun" in item.tags or How.STUN in step.how
                how = (How.BOTH, How.STUN) if stuns else (How.BOTH,)
                moving = (How.MOVING,) if How.MOVING in step.how else ()
                own = replace(step, item=item.id, skill=None, how=how + moving)
                swings.append(Swing(own, (Modifier(hand, penalty, "elan.dual"),)))
        return [*swings, swings[0]._replace(rules=("elan.counter",))] if counter else swings

    def perform(self, fight: Fight, plan: Plan) -> None:
        if len(plan.contests) < 2 or plan.step.power:
            attacks.Harming.perform(self, fight, plan)  # a blow struck from cover does not give it up
            return
        first, *later = self._swings(fight[plan.actor], plan.step, "elan.counter" in plan.rules)
        opening = plan._replace(step=first.step, contests=plan.contests[:1], rules=())
        fight.push(Attempt(opening), *(Attacking(plan.actor, swing) for swing in later))


def _repeatable(actor: Fighter, step: Step) -> bool:
    """A power is spent by its first use, and so is whatever leaves the hand."""
    item = gear.wielded(actor, step)
    gone = step.act is Act.SHOOT and (not item or "ranged" not in item.tags or How.THROWN in step.how)
    return not (step.power or step.effect or gone)


class Strike(Flurry, attacks.Strike):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        if (item := gear.best(actor, "melee")) and "blunt" in item.tags:
            yield from (offer(Act.STRIKE, foe.id, how=(How.STUN,)) for foe in self.marks(fight, actor))


class Shoot(Flurry, attacks.Shoot):
    """A grenade goes off, and takes out several of a mob."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        if bomb := gear.best(actor, "explosive"):
            yield from (offer(Act.SHOOT, foe.id, item=bomb.id) for foe in self.marks(fight, actor))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        plan = super().plan(fight, actor, step)
        item = actor.item(plan.step.item)
        return plan._replace(sweeps=True) if item and "explosive" in item.tags else plan

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor = fight[plan.actor]
        item = actor.item(plan.step.item)
        if item and "explosive" in item.tags:
            attacks.Harming.land(self, fight, plan, outcome, damage)
            gear.remove(actor, item)
        else:
            super().land(fight, plan, outcome, damage)


class Cast(Flurry):
    def __init__(self) -> None:
        super().__init__(Act.CAST)

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if actor.powers or _is_mage(actor):
            yield from super().offers(fight, actor)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        check_spell(fight, actor, step, whereabouts(actor, fight[step.target or actor.id]))
        return super().plan(fight, actor, step)


def check_spell(fight: Fight, actor: Fighter, step: Step, zone: str) -> None:
    if not step.power and not _is_mage(actor):
        raise Refusal("elan.no-magic", "elan.magic")
    if ranges.band_at(fight.stage.distance(actor.zone, zone)) > ranges.NEAR:
        raise Refusal("elan.magic-range", "elan.magic")


def _is_mage(fighter: Fighter) -> bool:
    return not ladder.MAGIC.keys().isdisjoint(fighter.sheet.skills)
