"""One kind of move for the player, allies and villains: what is legal, and carrying it out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from arena.engine.actions import powers, statuses
from arena.engine.actions.reach import walk
from arena.engine.state.events import Foiled, Revealed
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import HOSTILE, Act, Step
from arena.engine.state.tasks import Chore, Refusal


def plan(fight: Fight, actor: Fighter, step: Step) -> Plan:
    """Make a step exact, or raise a `Refusal`. It changes nothing."""
    check_names(fight, step)
    if step.trigger and step.act is not Act.WAIT:
        step = Step(Act.WAIT, trigger=step.trigger, order=replace(step, trigger=None), words=step.words)
    if step.power:
        step = powers.fitted(fight, actor, step)
    rule = fight.rules.acts.get(step.act)
    if rule is None:
        raise Refusal("not-a-deed")
    if actor.out and step.act is not Act.REST:
        raise Refusal("out-of-the-scene", fight.rules.cite("rest"))
    if fight.over and not rule.peaceful:
        raise Refusal("fight-over")
    if rule.mobile and (snare := statuses.snare(fight, actor)):
        raise Refusal("snared", snare.rule, snare=snare.name)
    fight.rules.permit(fight, actor, step)
    result = rule.plan(fight, actor, step)
    if result.cost > actor.actions:
        raise Refusal("too-few-actions", fight.rules.cite("actions"))
    return result


def check_names(fight: Fight, step: Step) -> None:
    people = fight.fighters
    if (
        (step.target is not None and step.target not in people)
        or (step.prop is not None and step.prop not in fight.props)
        or (step.place is not None and step.place not in fight.stage.zones)
        or (step.others and not people.keys() >= set(step.others))
        or (step.trigger and step.trigger.who is not None and step.trigger.who not in people)
    ):
        raise Refusal("no-such-thing")
    if step.order:
        check_names(fight, step.order)


def legal(fight: Fight, actor: Fighter) -> Iterator[Plan]:
    """Every distinct move that the rules offer this fighter now."""
    rooted = statuses.snare(fight, actor)
    for rule in fight.rules.acts.values():
        if (actor.actions or rule.free) and not (rooted and rule.mobile):
            for step in rule.offers(fight, actor):
                try:
                    yield plan(fight, actor, step)
                except Refusal:
                    continue


def refreshed(fight: Fight, fighter: Fighter) -> Fighter:
    """A copy of the fighter as they will start their next turn, to plan ahead with."""
    fresh = fighter.copy()
    refresh(fight, fresh)
    return fresh


def refresh(fight: Fight, fighter: Fighter) -> None:
    change = sum(status.actions for status in fight.rules.in_force(fighter))
    fighter.actions = max(0, fight.rules.actions(fighter) + change)
    fighter.acted = fighter.moved = 0
    fighter.pace = 1


def set_off(fight: Fight, move: Plan) -> None:
    """The part of a move that comes before anyone can interrupt it."""
    if move.walk:
        actor = fight[move.actor]
        walk(fight, actor, move.walk, sprint=move.step.act is Act.MOVE and move.cost > 0)


def carry_out(fight: Fight, move: Plan) -> None:
    actor = fight[move.actor]
    actor.actions -= move.cost
    actor.acted += move.cost
    if move.cost and actor.id == fight.actor:
        fight.throws = 0
        actor.intent = None
    if actor.hidden and move.step.act in HOSTILE:
        actor.last_seen = None
        fight.emit(Revealed(actor.id, rules=(fight.rules.cite("stealth"),)))
    if move.winds_up:
        powers.wind_up(fight, actor, move.step)
        return
    if power := actor.power(move.step.power):
        powers.unleash(fight, actor, power)
    fight.rules.performed(fight, move)
    fight.rules.acts[move.step.act].perform(fight, move)


@dataclass(frozen=True)
class Perform(Chore, name="perform"):
    """A step decided on earlier. If things have changed too much it is lost, with its action."""

    who: str
    step: Step

    def moot(self, fight: Fight) -> bool:
        return bool(fight[self.who].out)

    def run(self, fight: Fight) -> None:
        actor = fight[self.who]
        try:
            move = plan(fight, actor, self.step)
        except Refusal:
            actor.actions = max(0, actor.actions - 1)
            if self.step == actor.winding:
                powers.break_wind_up(fight, actor)
            else:
                fight.emit(Foiled(self.who, self.step))
        else:
            set_off(fight, move)
            carry_out(fight, move)


def aimed_at(step: Step, foe: str) -> Step:
    return step if step.target or step.act not in HOSTILE else replace(step, target=foe)
