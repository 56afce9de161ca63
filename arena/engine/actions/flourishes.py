"""Free deeds that the rules have no roll for: a gesture, or some use of a thing that nobody expected."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.actions.reach import barrier, visible_foes, zones_at_hand
from arena.engine.actions.rule import ActRule
from arena.engine.state.conditions import OPENING
from arena.engine.state.events import Handled
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

SURPRISE = "arena.surprise"
SURPRISED, WATCHED = "surprised", "flourishes watched"  # marks
MERE_HANDLING = frozenset({How.TAKE, How.DRAW, How.DROP, How.GIVE, How.BUY})


class Flourish(ActRule):
    """A gesture for its own sake changes nothing."""

    peaceful = True

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if How.FLOURISH not in step.how:
            raise Refusal("not-a-deed")
        return Plan(actor.id, Step(Act.NONE, step.target, how=(How.FLOURISH,), words=step.words), 0)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        show(fight, plan, "arena.improvising")


def surprise(fight: Fight, actor: Fighter, step: Step) -> Plan | None:
    """The house rule: the player's use of something at hand puts a foe off guard, once for each foe."""
    prop = fight.props.get(step.prop or "")
    if fight.over or fight.stage.strict or actor.id != fight.player or actor.hidden or step.target:
        return None
    if not (prop or step.words.thing) or not MERE_HANDLING.isdisjoint(step.how):
        return None
    zone = prop.zone if prop else actor.zone
    at_hand = zone in zones_at_hand(fight, actor) and not barrier(fight, actor.zone, zone)
    if not at_hand or step.place not in (None, zone) or not _unwary(fight, actor, zone):
        return None
    return Plan(actor.id, replace(step, how=()), 0, None if zone == actor.zone else zone, rules=(SURPRISE,))


def _unwary(fight: Fight, actor: Fighter, zone: str) -> Fighter | None:
    foes = [foe for foe in visible_foes(fight, actor) if not (SURPRISED in foe.marks or foe.has(OPENING))]
    return min(foes, key=lambda foe: (fight.stage.distance(zone, foe.zone), not foe.named), default=None)


def show(fight: Fight, plan: Plan, rule: str) -> None:
    """Tell of it, and of who takes notice."""
    actor = fight[plan.actor]
    if SURPRISE in plan.rules and (foe := _unwary(fight, actor, actor.zone)):
        foe.tally(SURPRISED)
        fight.emit(Handled(actor.id, plan.step, rules=plan.rules))
        conditions.expose(fight, foe, SURPRISE)
    else:
        fight.emit(Handled(actor.id, plan.step, _watcher(fight, actor, plan.step), rules=(rule,)))


def _watcher(fight: Fight, actor: Fighter, step: Step) -> str | None:
    """Whoever it was for. Otherwise those in view take it in turns, the named and the near first."""
    present = [
        each for each in fight.fighters.values() if each is not actor and not (each.out or each.hidden)
    ]
    if fight.over or actor.hidden or step.how in ((How.DRAW,), (How.TAKE,)) or not present:
        return None
    watcher = min(
        present,
        key=lambda each: (
            each.id != step.target,
            each.marks.get(WATCHED, 0) + fight.distance(actor, each) + (not each.named),
            each.side is actor.side,
        ),
    )
    watcher.tally(WATCHED)
    return watcher.id
