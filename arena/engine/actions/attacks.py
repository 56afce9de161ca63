"""Acts that deal harm: blows, shots, spells and words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from arena.engine.actions import conditions, gear, powers, situation, taunts
from arena.engine.actions.attempts import Attempt
from arena.engine.actions.harm import wound
from arena.engine.actions.reach import approach, foes_at_hand, victim, visible_foes, walked, whereabouts
from arena.engine.actions.rule import ActRule, offer
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Modifier, Rolled
from arena.engine.state.conditions import COVER
from arena.engine.state.events import Attack, Foiled
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.steps import SOCIAL, Act, How, Step
from arena.engine.state.tasks import Refusal


class Harming(ActRule):
    """An attack from any distance."""

    def __init__(self, act: Act) -> None:
        self.act = act

    def marks(self, fight: Fight, actor: Fighter) -> list[Fighter]:
        """The foes that are worth offering as targets."""
        if self.act not in SOCIAL:
            return visible_foes(fight, actor)
        return fight.foes(actor) if taunts.allowed(fight, actor) else []

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        marks = self.marks(fight, actor)
        yield from [offer(self.act, foe.id) for foe in marks]
        for power in actor.powers:
            if power.act is self.act and powers.ready(fight, actor, power):
                foes = fight.foes(actor) if power.area else marks
                yield from (offer(self.act, foe.id, power=power.id) for foe in foes)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.item and not actor.item(step.item):
            raise Refusal("not-holding")
        power = powers.chosen(fight, actor, step) if step.power else None
        area = power is not None and power.area
        first = victim(fight, actor, step.target, unseen=area or self.act in SOCIAL)
        there = self.position(fight, actor, first)
        if area:
            zone = whereabouts(actor, first)
            victims = [foe for foe in fight.foes(actor) if foe.zone == zone]
        else:
            victims = [first, *self.others(fight, there, step)]
        extra = tuple(self.modifiers(fight, there, step))
        return Plan(
            actor.id,
            step,
            power.actions if power else 1,
            walked(actor, there),
            tuple([situation.contest(fight, there, step, target, *extra) for target in victims]),
            inflicts=taunts.inflicted(fight, actor, step),
            sweeps=area,
        )

    def position(self, fight: Fight, actor: Fighter, target: Fighter) -> Fighter:
        return actor

    def others(self, fight: Fight, actor: Fighter, step: Step) -> list[Fighter]:
        """Further targets of the same roll."""
        if step.others:
            raise Refusal("one-target")
        return []

    def modifiers(self, fight: Fight, actor: Fighter, step: Step) -> Iterable[Modifier]:
        return ()

    def perform(self, fight: Fight, plan: Plan) -> None:
        if plan.contests:
            fight.push(Attempt(plan))
        else:  # an attack on a place that everyone had slipped away from
            fight.emit(Foiled(plan.actor, plan.step))

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        deal(fight, plan, outcome, damage)


def deal(fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
    """Tell of an attack on one target, and do its harm if it hit."""
    actor, step, harm = fight[plan.actor], plan.step, outcome.contest.harm
    target = fight[outcome.contest.target or ""]
    dealt = harm.dealt(outcome.margin, damage.total if damage else 0) if harm and outcome.hit else 0
    if item := gear.wielded(actor, step):
        step = replace(step, item=item.id)
    rules = outcome.rules + plan.rules
    fight.emit(Attack(actor.id, target.id, step.act, dealt, outcome, step, damage, rules=rules))
    if not outcome.hit:
        return
    if step.act is Act.PERSUADE:
        target.tally("courted")
    mental = bool(harm and harm.mental)
    wound(fight, target, dealt, mental=mental, sweeps=plan.sweeps, by=actor.id, step=step)
    if status := plan.inflicts:
        conditions.afflict(fight, target, replace(status, mental=True) if mental else status)


class Strike(Harming):
    def __init__(self) -> None:
        super().__init__(Act.STRIKE)

    def marks(self, fight: Fight, actor: Fighter) -> list[Fighter]:
        return foes_at_hand(fight, actor)

    def position(self, fight: Fight, actor: Fighter, target: Fighter) -> Fighter:
        return approach(fight, actor, whereabouts(actor, target), target.name)

    def perform(self, fight: Fight, plan: Plan) -> None:
        fight[plan.actor].shed(COVER)
        super().perform(fight, plan)


class Shoot(Harming):
    """Anyone can throw whatever is to hand, though not well."""

    def __init__(self) -> None:
        super().__init__(Act.SHOOT)

    def modifiers(self, fight: Fight, actor: Fighter, step: Step) -> Iterator[Modifier]:
        item = gear.wielded(actor, step)
        if not (step.power or step.effect) and not (
            item and ("ranged" in item.tags or "thrown" in item.tags)
        ):
            yield Modifier("improvised", -fight.rules.figures.edge, "arena.acts")

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        item = gear.wielded(fight[plan.actor], plan.step)
        super().land(fight, plan, outcome, damage)
        if outcome.contest.target == plan.contests[-1].target:
            let_fly(fight, plan, item)


def let_fly(fight: Fight, plan: Plan, item: Item | None) -> None:
    """What was thrown lands by its target, unless it goes off."""
    actor = fight[plan.actor]
    if not (item and item in actor.items and actor.members == 1 and _leaves_the_hand(item, plan.step)):
        return
    if "explosive" in item.tags:
        gear.remove(actor, item)
    else:
        gear.drop(fight, actor, item, fight[plan.contests[-1].target or actor.id].zone)


def _leaves_the_hand(item: Item, step: Step) -> bool:
    if step.power:
        return False
    return "ranged" not in item.tags or (How.THROWN in step.how and "thrown" not in item.tags)
