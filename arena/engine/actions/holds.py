"""Laying hands on a foe or their gear: grappling, escaping, disarming and stealing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, gear, powers, situation
from arena.engine.actions.harm import thin
from arena.engine.actions.reach import approach, foes_at_hand, victim, walk, walked
from arena.engine.actions.rule import ActRule, offer
from arena.engine.state.conditions import COVER
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal


def close_in(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> Plan:
    by_shot = step.act is Act.DISARM and How.RANGED in step.how
    there = actor if by_shot else approach(fight, actor, target.zone, target.name)
    return Plan(actor.id, step, 1, walked(actor, there), (situation.contest(fight, there, step, target),))


class Grapple(ActRule):
    """A hold lasts while the holder stays; a rope or a net holds by itself. One of a mob is simply taken."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for foe in foes_at_hand(fight, actor):
            if foe.members == 1 and not conditions.snare(fight, foe):
                yield offer(Act.GRAPPLE, foe.id)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        target = victim(fight, actor, step.target)
        item = actor.item(step.item)
        net = fight.props.get(step.prop or "")
        netted = net is not None and "entangling" in net.tags and net.zone == target.zone and not net.spent
        tied = netted or (item is not None and "binding" in item.tags)
        if target.holder == actor.id and not tied:
            return self.keep_hold(fight, actor, step, target)
        if How.RELEASE in step.how:
            raise Refusal("no-hold", target=target.name)
        if any(status.roots and not status.holder for status in target.conditions):
            raise Refusal("caught-fast", target=target.name)
        snared = fight.stage.conditions["snared"] if tied else fight.rules.hold(fight, actor)
        return close_in(fight, actor, step, target)._replace(inflicts=snared)

    def keep_hold(self, fight: Fight, actor: Fighter, step: Step, target: Fighter) -> Plan:
        if How.RELEASE in step.how:
            return Plan(actor.id, step, 0)
        place = step.place or (fight.props[step.prop].zone if step.prop else None)
        if How.DRAG not in step.how or place in (None, actor.zone):
            raise Refusal("already-holding", target=target.name)
        approach(fight, actor, place or "", fight.stage.zones[place or ""].name)
        return Plan(actor.id, replace(step, place=place))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        actor = fight[plan.actor]
        if How.RELEASE in plan.step.how:
            conditions.let_go(fight, actor)
        elif plan.inflicts is None:
            drag(fight, actor, target, plan.step.place or actor.zone)
        elif target.members > 1:
            thin(fight, target, 1, Fate.CAPTURED, actor.id)
        else:
            conditions.let_go(fight, actor)
            target.shed(COVER)
            conditions.afflict(fight, target, plan.inflicts)


def drag(fight: Fight, holder: Fighter, held: Fighter, zone: str) -> None:
    holds = [each for each in held.conditions if each.holder]
    held.shed(*[each.id for each in holds])  # so that walking does not loosen it
    walk(fight, holder, zone)
    walk(fight, held, zone)
    if not (holder.out or held.out):
        held.conditions += tuple(holds)


class Escape(ActRule):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if conditions.snare(fight, actor):
            yield offer(Act.ESCAPE)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if not any(status.roots for status in actor.conditions):
            raise Refusal("not-held")
        holder = fight[actor.holder] if actor.holder else None
        return Plan(actor.id, step, contests=(situation.contest(fight, actor, step, holder),))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        actor = fight[plan.actor]
        for status in actor.conditions:
            if status.roots:
                conditions.lift(fight, actor, status)


class Disarm(ActRule):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for foe in foes_at_hand(fight, actor):
            if foe.members == 1 and (weapon := gear.weapon(foe)):
                yield offer(Act.DISARM, foe.id, item=weapon.id)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        target = victim(fight, actor, step.target)
        if How.RANGED in step.how and not gear.wielded(actor, step):
            raise Refusal("nothing-to-shoot")
        return close_in(
            fight, actor, _wanting(step, target, gear.weapon(target), "no-weapon-on-them"), target
        )

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        if target.members > 1:
            thin(fight, target, 1, Fate.SURRENDERED, plan.actor)
        elif item := target.item(plan.step.item):
            gear.drop(fight, target, item, target.zone, by=plan.actor)
            powers.break_wind_up(fight, target)


class Steal(ActRule):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for foe in foes_at_hand(fight, actor):
            if foe.members == 1 and (item := gear.prize(fight, foe)):
                yield offer(Act.STEAL, foe.id, item=item.id)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        target = victim(fight, actor, step.target)
        return close_in(
            fight, actor, _wanting(step, target, gear.prize(fight, target), "nothing-on-them"), target
        )

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        if target and (item := target.item(plan.step.item)):
            gear.take(fight, fight[plan.actor], item, target, fight.rules.cite("steal"))


def _wanting(step: Step, owner: Fighter, likeliest: Item | None, lacking: str) -> Step:
    """The step with one of the owner's items as its aim."""
    if named := owner.item(step.item):
        if gear.natural(named):
            raise Refusal("part-of-them", owner=owner.name)
        return step
    if likeliest is None:
        raise Refusal(lacking, owner=owner.name)
    if step.item and step.act is Act.STEAL:
        raise Refusal("not-on-them", owner=owner.name, items=", ".join(i.name for i in owner.items))
    return replace(step, item=likeliest.id)
