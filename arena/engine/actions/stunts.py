"""Turning the scenery on someone. A prop does what its tags say."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.actions import conditions, gear, situation, terrain
from arena.engine.actions.attacks import Strike
from arena.engine.actions.reach import approach, foes_at_hand, victim, walked
from arena.engine.actions.rule import offer
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Modifier, Rolled
from arena.engine.state.conditions import Condition
from arena.engine.state.events import PropChanged
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

EFFECTS = {"fire": "burning", "entangling": "snared", "hanging": "stunned", "water": "stunned"}
CRUSHING = frozenset({"heavy", "hanging"})
ONE_USE = CRUSHING | {"entangling", "explosive", "absurd", "glass"}
LEFT = {"hanging": "fallen", "heavy": "toppled", "entangling": "torn-down"}
MOST_CRUSHED = 3


class Stunt(Strike):
    mobile = True

    def __init__(self) -> None:
        self.act = Act.STUNT

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        foes = foes_at_hand(fight, actor)
        for prop in fight.props.values():
            if prop.spent or prop.work or "exit" in prop.tags:
                continue
            near = [foe.id for foe in foes if foe.zone == prop.zone]
            yield from (offer(Act.STUNT, foe, prop=prop.id) for foe in near)
            if len(near) > 1 and "hanging" in prop.tags:
                yield offer(Act.STUNT, near[0], tuple(near[1:MOST_CRUSHED]), prop.id)
            if "hanging" in prop.tags:
                yield offer(Act.STUNT, prop=prop.id, place=prop.zone)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.prop is None:  # with something that the scene does not list, it is a blow like any other
            return super().plan(fight, actor, step)
        prop = fight.props[step.prop]
        if prop.spent:
            raise Refusal("prop-spent", "arena.stunts", prop=prop.name)
        victims = self._victims(fight, actor, step, prop)
        from_afar = "hanging" in prop.tags and _by_missile(actor, step)
        there = actor if from_afar else approach(fight, actor, prop.zone, prop.name)
        return Plan(
            actor.id,
            step,
            walk=walked(actor, there),
            contests=tuple(
                [situation.contest(fight, there, step, each, *_gap(fight, prop, each)) for each in victims]
            ),
            inflicts=inflicted(fight, prop, step),
            sweeps=True,
            rules=tuple(dict.fromkeys(["arena.stunts", fight.rules.citations.get("stunts", "arena.stunts")])),
        )

    def _victims(self, fight: Fight, actor: Fighter, step: Step, prop: Prop) -> list[Fighter]:
        named = [victim(fight, actor, who) for who in dict.fromkeys((step.target, *step.others))]
        reach = How.THROWN in step.how and "hanging" not in prop.tags  # what is sent flying goes one zone
        for target in named:
            if target.zone != prop.zone and fight.stage.distance(target.zone, prop.zone) > reach:
                others = [p.name for p in fight.props.values() if p.zone == target.zone and not p.spent]
                raise Refusal(
                    "other-prop-nearer" if others else "prop-too-far",
                    "arena.stunts",
                    prop=prop.name,
                    target=target.name,
                    others=" or ".join(others[:2]),
                )
        if CRUSHING.isdisjoint(prop.tags):
            return [named[0], *self.others(fight, actor, step)]
        lurking = [foe for foe in fight.foes(actor) if foe.last_seen and foe.zone == prop.zone]
        return named[: MOST_CRUSHED if "hanging" in prop.tags else 2] + lurking

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        super().land(fight, plan, outcome, damage)
        if plan.step.prop is None:
            return
        prop, target = fight.props[plan.step.prop], fight[outcome.contest.target or ""]
        if outcome.hit and "water" in prop.tags and (fire := conditions.flames(target)):
            conditions.lift(fight, target, fire)
        if outcome.contest.target == plan.contests[-1].target:
            use_up(fight, prop)


def _gap(fight: Fight, prop: Prop, target: Fighter) -> tuple[Modifier, ...]:
    near = target.zone == prop.zone
    return () if near else (Modifier("a long way", -fight.rules.figures.edge, "arena.stunts"),)


def _by_missile(actor: Fighter, step: Step) -> bool:
    item = gear.wielded(actor, step)
    return How.THROWN in step.how or (item is not None and "ranged" in item.tags)


def inflicted(fight: Fight, prop: Prop, step: Step) -> Condition | None:
    if "flammable" in prop.tags and How.FIRE in step.how:
        return fight.stage.conditions["burning"]
    for tag, status in EFFECTS.items():
        if tag in prop.tags:
            return fight.stage.conditions[status]
    return None


def one_use(prop: Prop) -> bool:
    """Whether a stunt brings it down. A fountain or a pillar is still there afterwards."""
    return not ONE_USE.isdisjoint(prop.tags)


def use_up(fight: Fight, prop: Prop) -> None:
    """What is torn down hides nobody, though what is toppled is still cover."""
    if not one_use(prop) or prop.spent:
        return
    state = next((state for tag, state in LEFT.items() if tag in prop.tags), terrain.BROKEN)
    terrain.alter_prop(fight, prop, state, without=("hanging", "concealing", "fire"))
    fight.emit(PropChanged(prop.id, "spent", prop.tags, rules=("arena.stunts",)))
    terrain.spoil_plans(fight, prop)
