"""One kind of move for the player, allies and villains: what is legal, and carrying it out."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from arena.engine.actions import aiming, conditions, manoeuvres, ploys, powers, remedies, taunts
from arena.engine.actions.reach import walk
from arena.engine.actions.rule import ActRule, offer
from arena.engine.state.events import Foiled, Revealed
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, HOSTILE, SOCIAL, Act, Gist, How, Size, Step
from arena.engine.state.tasks import Chore, Refusal

MANNERS = frozenset(How)


def plan(fight: Fight, actor: Fighter, step: Step) -> Plan:
    """Make a step exact, or raise a `Refusal`. It changes nothing."""
    check_names(fight, step)
    if step.trigger and step.act is not Act.WAIT:
        step = Step(Act.WAIT, trigger=step.trigger, order=replace(step, trigger=None), words=step.words)
    if step.prop and step.act is Act.SHOOT and How.THROWN in step.how and not (step.item or step.words.thing):
        step = replace(step, act=Act.STUNT)  # the scenery itself is what is thrown
    if step.how and step.ploy:
        step = ploys.fitted(fight, actor, step)
    if step.effect:
        step = manoeuvres.fitted(fight, actor, step)
    if step.power:
        step = aiming.at_its_place(fight, actor, powers.fitted(fight, actor, step))
    if step.act is Act.ESCAPE and not step.effect:
        step = remedies.fitted(actor, step)
    if step.act not in fight.rules.acts:
        raise Refusal("not-a-deed")
    rule = fight.rules.rule_for(step)
    _check_able(fight, actor, step, rule)
    if step.words.size is not Size.SMALL and step.act in ATTACKS and not step.prop:
        fight.rules.improvise(fight, actor, step)
    taunts.permit(fight, actor, step)
    if not step.test:  # any skill may be tested
        fight.rules.permit(fight, actor, step)
    result = rule.plan(fight, actor, step)
    if result.cost > actor.actions:
        raise Refusal("too-few-actions", fight.rules.cite("actions"))
    return result


def _check_able(fight: Fight, actor: Fighter, step: Step, rule: ActRule) -> None:
    if actor.out and step.act is not Act.REST:
        raise Refusal("out-of-the-scene", fight.rules.cite("rest"))
    if fight.over and not rule.peaceful:
        raise Refusal("fight-over")
    if rule.mobile and (snare := conditions.snare(fight, actor)):
        raise Refusal("snared", snare.rule, snare=snare.name)
    if bar := conditions.forbidding(fight, actor, step):
        raise Refusal("forbidden", bar.rule, condition=bar.name, text=bar.text)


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
    manoeuvring = fight.rules.manoeuvring.offers(fight, actor) if actor.actions else ()
    for step in chain(offers(fight, actor), manoeuvring):
        try:
            yield plan(fight, actor, step)
        except Refusal:
            continue


def offers(fight: Fight, actor: Fighter, but: Container[Act] = ()) -> Iterator[Step]:
    """The steps worth planning, apart from manoeuvres and the acts in `but`. Some may yet be refused."""
    rooted = conditions.snare(fight, actor)
    for act, rule in fight.rules.acts.items():
        if act not in but and (actor.actions or rule.free) and not (rooted and rule.mobile):
            yield from rule.offers(fight, actor)
    for act, rule in fight.rules.remedies.items() if actor.actions else ():
        if act not in but:
            yield from rule.offers(fight, actor)
    for foe in fight.foes(actor) if actor.actions and not fight.stage.strict else ():
        if foe.weakness and foe.studied:
            yield from _exploits(actor, foe.id, foe.weakness.to)
            spoken = [Act(word) for word in foe.weakness.to if word in SOCIAL and foe.weakness.cues]
            yield from (offer(act, foe.id, gist=Gist(weakness=True)) for act in spoken)


def _exploits(actor: Fighter, foe: str, weak_to: tuple[str, ...]) -> Iterator[Step]:
    """Attacks that differ from the plain ones only by playing on a weakness."""
    for word in weak_to:
        if word in MANNERS:
            yield from (offer(act, foe, how=(How(word),)) for act in (Act.CAST, Act.STRIKE))
        for item in actor.items:
            if word in (item.id, item.kind, *item.tags):
                yield offer(Act.SHOOT if "ranged" in item.tags else Act.STRIKE, foe, item=item.id)


def refreshed(fight: Fight, fighter: Fighter) -> Fighter:
    """A copy of the fighter as they will start their next turn, to plan ahead with."""
    fresh = fighter.copy()
    refresh(fight, fresh)
    return fresh


def refresh(fight: Fight, fighter: Fighter) -> None:
    active = conditions.borne(fight, fighter)
    change = sum([condition.actions for condition in active])
    fighter.actions = max(0, fight.rules.actions(fighter) + change)
    fighter.acted = fighter.moved = 0
    fighter.pace = 0 if any(Act.MOVE in condition.forbids for condition in active) else 1


def set_off(fight: Fight, move: Plan) -> bool:
    """The part of a move that comes before anyone can interrupt it. Says whether it set something off."""
    sprint = move.step.act is Act.MOVE and move.cost > 0
    return move.walk is not None and walk(fight, fight[move.actor], move.walk, sprint)


def carry_out(fight: Fight, move: Plan) -> None:
    actor = fight[move.actor]
    if actor.out and not fight.over:  # felled on the way
        return
    actor.actions -= move.cost
    actor.acted += move.cost
    if move.cost and actor.id == fight.actor:
        fight.throws = 0
        actor.intent = None
    if actor.hidden and move.step.act in HOSTILE:
        actor.last_seen = None
        fight.emit(Revealed(actor.id, rules=(fight.rules.cite("stealth"),)))
    taunts.count(fight, move)
    if move.winds_up:
        powers.wind_up(fight, actor, move.step)
        return
    if power := actor.power(move.step.power):
        powers.unleash(fight, actor, power)
    fight.rules.performed(fight, move)
    fight.rules.rule_for(move.step).perform(fight, move)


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
            actor.intent = None if self.step == actor.intent else actor.intent
            if self.step == actor.winding:
                powers.break_wind_up(fight, actor)
            else:
                fight.emit(Foiled(self.who, self.step))
        else:
            set_off(fight, move)
            carry_out(fight, move)


def aimed_at(step: Step, foe: str) -> Step:
    return step if step.target or step.act not in HOSTILE else replace(step, target=foe)
