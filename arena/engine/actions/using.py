"""Handling things with no foe as the aim: picking up, handing over, dousing, lighting, and long tasks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, flourishes, gear, progress, situation, terrain, wreckage
from arena.engine.actions.reach import approach, companion, walked
from arena.engine.actions.rule import ActRule, offer
from arena.engine.state.events import Gave, ItemBroken
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

Find = tuple[str, Item, Fighter | None]  # a zone, what lies there, and on whom


class Use(ActRule):
    """`plan` works out which kind of handling is meant, and leaves it as the step's one manner."""

    peaceful = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for fighter in fight.standing(actor.side):
            if conditions.flames(fighter):
                yield offer(Act.USE, fighter.id, how=(How.DOUSE,))
        wanted = fight.stage.goal.carry if fight.stage.goal else None
        for _, item in fight.loose:
            if item.owner == actor.id or item.id == wanted or not gear.armed(actor):
                yield offer(Act.USE, item=item.id, how=(How.TAKE,))
        if wanted and any(holder for _, _, holder in _finds(fight, wanted)):
            yield offer(Act.USE, item=wanted, how=(How.TAKE,))
        for prop in fight.props.values():
            if prop.work and not prop.done and actor.side is Side.HERO:
                yield offer(Act.USE, prop=prop.id, how=(How.OPEN,))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        prop, held = fight.props.get(step.prop or ""), actor.item(step.item)
        if How.DOUSE in step.how or (prop and "water" in prop.tags and conditions.flames(actor)):
            return self._douse(fight, actor, step)
        if step.item and not held and (How.GIVE in step.how or How.DROP in step.how):
            raise Refusal("not-holding")
        if held and gear.natural(held) and {How.GIVE, How.DROP, How.BREAK}.intersection(step.how):
            raise Refusal("part-of-you")
        if held and How.BREAK in step.how:
            if gear.unbreakable(fight, held):
                raise Refusal("needed-whole", item=held.name)
            return Plan(actor.id, replace(step, how=(How.BREAK,)))
        if held and How.GIVE in step.how:
            friend = companion(fight, actor, step)
            return _at(fight, actor, replace(step, target=friend.id), How.GIVE, friend.zone, friend.name)
        if held and How.DROP in step.how:
            return Plan(actor.id, replace(step, how=(How.DROP,)), 0)
        if prop and prop.work and not prop.done and not (step.item and How.TAKE in step.how):
            return self._work(fight, actor, step, prop)
        if prop and How.FIRE in step.how and "flammable" in prop.tags:
            return _at(fight, actor, step, How.FIRE, prop.zone, prop.name)
        if step.item and (not held or (How.TAKE in step.how and _finds(fight, step.item))):
            zone, item, _ = _lying(fight, actor, step.item)
            return _at(fight, actor, step, How.TAKE, zone, item.name)
        how = (How.DRAW,) if held else (How.TAKE,) if How.TAKE in step.how and step.words.thing else ()
        return flourishes.surprise(fight, actor, step) or Plan(actor.id, replace(step, how=how), 0)

    def _douse(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        alight = [fighter for fighter in (actor, *fight.friends(actor)) if conditions.flames(fighter)]
        patient = next((fighter for fighter in alight if step.target in (None, fighter.id)), None)
        if patient is None:
            raise Refusal("nobody-on-fire")
        return _at(fight, actor, replace(step, target=patient.id), How.DOUSE, patient.zone, patient.name)

    def _work(self, fight: Fight, actor: Fighter, step: Step, prop: Prop) -> Plan:
        """A tricky task takes a roll for each action's progress, unless one has its key."""
        plan = _at(fight, actor, replace(step, target=None), How.OPEN, prop.zone, prop.name)
        if "tricky" not in prop.tags or _has_key(actor, prop):
            return plan
        return plan._replace(contests=(situation.contest(fight, actor, plan.step, None),))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        actor, step, cite = fight[plan.actor], plan.step, fight.rules.cite
        prop, held = fight.props.get(step.prop or ""), actor.item(step.item)
        match step.how:
            case (How.DOUSE,) if target and (fire := conditions.flames(target)):
                conditions.lift(fight, target, fire)
            case (How.GIVE,) if target and held:
                gear.remove(actor, held)
                target.items = (
                    *target.items,
                    replace(held, owner=target.id) if held.owner == actor.id else held,
                )
                fight.emit(Gave(actor.id, target.id, held, rules=(cite("checks"),)))
            case (How.DROP,) if held:
                gear.drop(fight, actor, held, actor.zone)
            case (How.BREAK,) if held:
                gear.remove(actor, held)
                fight.emit(ItemBroken(actor.id, held, rules=(cite("items"),)))
            case (How.TAKE,) if step.item:
                _, item, source = _lying(fight, actor, step.item)
                gear.take(fight, actor, item, source, cite("checks"))
            case (How.OPEN,) if prop:
                actions = prop.work - prop.worked if _has_key(actor, prop) else 1
                progress.work_on(fight, actor, prop, cite("work"), actions)
            case (How.FIRE,) if prop:
                terrain.ignite(fight, prop, "arena.stunts")
                if "explosive" in prop.tags:
                    terrain.wreck(fight, fight.props[prop.id])
                    wreckage.let_out(fight, prop, actor)
            case _:
                flourishes.show(fight, plan, cite("checks"))


def _at(fight: Fight, actor: Fighter, step: Step, how: How, zone: str, name: str) -> Plan:
    there = approach(fight, actor, zone, name)
    return Plan(actor.id, step if step.how == (how,) else replace(step, how=(how,)), 1, walked(actor, there))


def _has_key(actor: Fighter, prop: Prop) -> bool:
    return "locked" in prop.tags and any("key" in item.tags for item in actor.items)


def _finds(fight: Fight, item_id: str) -> list[Find]:
    """Where an item is to be had without a struggle: on the ground, or on someone who is out of the fight."""
    finds: list[Find] = [(zone, item, None) for zone, item in fight.loose if item.id == item_id]
    fallen = [fighter for fighter in fight.fighters.values() if fighter.out not in (None, Fate.FLED)]
    return finds + [(f.zone, item, f) for f in fallen for item in gear.carried(f) if item.id == item_id]


def _lying(fight: Fight, actor: Fighter, item_id: str) -> Find:
    """Several items may share an id: the nearest, and one's own before another's."""
    if finds := _finds(fight, item_id):
        return min(finds, key=lambda at: (fight.stage.distance(actor.zone, at[0]), at[1].owner != actor.id))
    for fighter in fight.fighters.values():
        if fighter.item(item_id) and not fighter.out:
            raise Refusal("in-their-hands", fighter=fighter.name)
    raise Refusal("not-to-be-had")
