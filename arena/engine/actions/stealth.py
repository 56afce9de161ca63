"""Hiding, finding the hidden, and studying a foe."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, knowledge, situation
from arena.engine.actions.reach import approach, victim, visible_foes, walked
from arena.engine.actions.rule import ActRule, offer
from arena.engine.dice.odds import chances
from arena.engine.state.events import Revealed, WeaknessFound
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal

SCREENS = frozenset({"concealing", "cover"})


class Hide(ActRule):
    mobile = True

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if actor.named and not actor.hidden:
            yield offer(Act.HIDE)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if actor.hidden:
            raise Refusal("already-hidden")
        if conditions.flames(actor):
            raise Refusal("hiding-on-fire")
        prop = fight.props[step.prop] if step.prop else None
        there = approach(fight, actor, prop.zone if prop else step.place or actor.zone, "that hiding place")
        screens = [p for p in fight.props.values() if p.zone == there.zone and SCREENS.intersection(p.tags)]
        if prop not in screens:
            prop = (
                None
                if prop
                else min(screens, key=lambda p: (bool(p.used_by), "cover" in p.tags), default=None)
            )
        step = replace(step, prop=prop.id if prop else None, place=walked(actor, there), target=None)
        watches = [situation.contest(fight, there, step, foe) for foe in fight.foes(actor)]
        keenest = min(watches, key=lambda contest: chances(contest).hit)
        return Plan(actor.id, step, 1, walked(actor, there), (keenest,))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        actor = fight[plan.actor]
        actor.last_seen = actor.zone
        conditions.let_go(fight, actor)


class Search(ActRule):
    """Looks for whoever is hidden; aimed at a foe in view, for a weakness or an opening."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        if any(foe.hidden for foe in fight.foes(actor)):
            yield offer(Act.SEARCH)
        if actor.named:
            yield from (
                offer(Act.SEARCH, f.id) for f in visible_foes(fight, actor) if f.named and not f.studied
            )

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        in_view = step.target and not fight[step.target].hidden
        sought = [] if in_view else [foe for foe in fight.foes(actor) if foe.hidden]
        if not sought:
            step = step if step.target else replace(step, target=_worth_studying(fight, actor))
            sought = [victim(fight, actor, step.target)]
            if sought[0].side is actor.side:
                raise Refusal("study-a-foe")
        return Plan(
            actor.id, step, contests=tuple(situation.contest(fight, actor, step, foe) for foe in sought)
        )

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        if target.hidden:
            target.last_seen = None
            fight.emit(Revealed(target.id, plan.actor, rules=(fight.rules.cite("stealth"),)))
        else:
            see_through(fight, fight[plan.actor], target)
            if fight[plan.actor].side is Side.HERO:
                knowledge.learn(fight, target, knowledge.unknown(target))


def see_through(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Find a foe's weakness, or else an opening."""
    secret = None if target.studied or fight.stage.strict else target.weakness
    target.studied = True
    if secret:
        fight.emit(WeaknessFound(actor.id, target.id, secret.text, rules=("arena.weakness",)))
    else:
        conditions.expose(fight, target, "arena.acts")


def _worth_studying(fight: Fight, actor: Fighter) -> str:
    return min(fight.foes(actor), key=lambda foe: (foe.studied, not foe.named)).id
