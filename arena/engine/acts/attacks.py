"""Acts that deal harm: blows, shots, spells and words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from arena.engine import gear, powers, situation, statuses
from arena.engine.acts import ActRule, offer
from arena.engine.acts.reach import approach, foes_at_hand, victim, visible_foes, walked
from arena.engine.attempts import Attempt
from arena.engine.contests import Outcome
from arena.engine.dice import Modifier, Rolled
from arena.engine.events import Attack, Foiled
from arena.engine.fight import Fight
from arena.engine.fighters import Fighter
from arena.engine.harm import wound
from arena.engine.plans import Plan
from arena.engine.sheets import Item
from arena.engine.steps import SOCIAL, Act, How, Step
from arena.engine.tasks import Refusal


class Harming(ActRule):
    """An attack from any distance."""

    def __init__(self, act: Act) -> None:
        self.act = act

    def marks(self, fight: Fight, actor: Fighter) -> list[Fighter]:
        """The foes that are worth offering as targets."""
        return fight.foes(actor) if self.act in SOCIAL else visible_foes(fight, actor)

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        marks = self.marks(fight, actor)
        yield from (offer(self.act, foe.id) for foe in marks)
        for power in actor.powers:
            if power.act is self.act and powers.ready(fight, actor, power):
                foes = fight.foes(actor) if power.area else marks
                yield from (offer(self.act, foe.id, power=power.id) for foe in foes)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.item and not actor.item(step.item):
            raise Refusal("You are not holding that. `inventory` lists what you have.")
        power = powers.chosen(fight, actor, step)
        area = power is not None and power.area
        first = victim(fight, actor, step.target, unseen=area or self.act in SOCIAL)
        there = self.position(fight, actor, first)
        if area:
            zone = first.last_seen or first.zone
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
            inflicts=power.status if power else None,
            sweeps=area,
            winds_up=powers.takes_wind_up(fight, actor, power),
        )

    def position(self, fight: Fight, actor: Fighter, target: Fighter) -> Fighter:
        return actor

    def others(self, fight: Fight, actor: Fighter, step: Step) -> list[Fighter]:
        """Further targets of the same roll."""
        if step.others:
            raise Refusal("One attack has one target under these rules. Take them one at a time.")
        return []

    def modifiers(self, fight: Fight, actor: Fighter, step: Step) -> Iterable[Modifier]:
        return ()

    def perform(self, fight: Fight, plan: Plan) -> None:
        if plan.contests:
            fight.push(Attempt(plan))
        else:  # an area attack on a place that its target had slipped away from
            fight.emit(Foiled(plan.actor, plan.step))

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor, step, harm = fight[plan.actor], plan.step, outcome.contest.harm
        target = fight[outcome.contest.target or ""]
        dealt = harm.dealt(outcome.margin, damage.total if damage else 0) if harm and outcome.hit else 0
        if item := gear.wielded(actor, step):
            step = replace(step, item=item.id)
        rules = outcome.rules + plan.rules
        fight.emit(Attack(actor.id, target.id, step.act, dealt, outcome, step, damage, rules=rules))
        target.exposed = False
        if not outcome.hit:
            return
        if step.act is Act.PERSUADE:
            target.tally("courted")
        wound(
            fight,
            target,
            dealt,
            mental=bool(harm and harm.mental),
            sweeps=plan.sweeps,
            by=actor.id,
            step=step,
        )
        if plan.inflicts:
            statuses.afflict(fight, target, plan.inflicts)


class Strike(Harming):
    def __init__(self) -> None:
        super().__init__(Act.STRIKE)

    def marks(self, fight: Fight, actor: Fighter) -> list[Fighter]:
        return foes_at_hand(fight, actor)

    def position(self, fight: Fight, actor: Fighter, target: Fighter) -> Fighter:
        return approach(fight, actor, target.last_seen or target.zone, target.name)

    def perform(self, fight: Fight, plan: Plan) -> None:
        fight[plan.actor].cover = None
        super().perform(fight, plan)


class Shoot(Harming):
    """Anyone can throw whatever is to hand, though not well."""

    def __init__(self) -> None:
        super().__init__(Act.SHOOT)

    def modifiers(self, fight: Fight, actor: Fighter, step: Step) -> Iterator[Modifier]:
        item = gear.wielded(actor, step)
        if not step.power and not (item and {"ranged", "thrown"}.intersection(item.tags)):
            yield Modifier("improvised", -fight.rules.figures.edge, "arena.acts")

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor = fight[plan.actor]
        item = gear.wielded(actor, plan.step)
        super().land(fight, plan, outcome, damage)
        if item and _leaves_the_hand(item, plan.step) and actor.members == 1:
            gear.drop(fight, actor, item, fight[outcome.contest.target or actor.id].zone)


def _leaves_the_hand(item: Item, step: Step) -> bool:
    return "ranged" not in item.tags or (How.THROWN in step.how and "thrown" not in item.tags)
