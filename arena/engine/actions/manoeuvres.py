"""A manoeuvre: an act's own roll, made for an effect in place of harm. A great success brings both."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, gear, situation, stunts, tricks
from arena.engine.actions.attacks import deal, let_fly
from arena.engine.actions.change_rule import Parties
from arena.engine.actions.reach import approach, companion, victim, visible_foes, walked
from arena.engine.actions.rule import ActRule, offer
from arena.engine.actions.shoving import at_the_edge, ways_out
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Rolled
from arena.engine.state.conditions import DIVERTED, Whom
from arena.engine.state.effects import Aim, Effect, Gambit
from arena.engine.state.events import Check, Manoeuvre
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, HOSTILE, NO_WORDS, PHYSICAL, SOCIAL, Act, How, Step, Wording
from arena.engine.state.tasks import Refusal

HAND_TO_HAND = frozenset({Act.STRIKE, Act.STUNT, Act.GRAPPLE, Act.DISARM, Act.STEAL, Act.USE})
ROLLED = ATTACKS | {Act.USE, Act.SEARCH}  # the acts that can be rolled against a target number
MOST_ADVISED = 3


def fitted(fight: Fight, actor: Fighter, step: Step) -> Step:
    """The step with its effect's sort, act, target and place settled, or a `Refusal` if it cannot work here.

    It comes back with no effect if an ordinary act does the thing better.
    """
    effect = _sort(fight, step)
    crushing = (
        step.act is Act.STUNT and step.prop and stunts.CRUSHING.intersection(fight.props[step.prop].tags)
    )
    crushed = crushing and effect and effect.aim is Aim.FOE and effect.offered
    if effect is None or fight.over or step.power or step.order or crushed:
        return replace(step, effect=None, sort=None)
    step = _aim(fight, actor, replace(step, sort=effect.sort, act=_act(fight, effect, step)), effect)
    if effect.needs and not (step.words.thing or step.act is Act.CAST or at_hand(fight, actor, effect)):
        raise Refusal("needs-means", "arena.improvising", means=effect.means)
    if step.act is Act.SHOOT and not (actor.item(step.item) or step.words.thing) and effect.means:
        thrown = How.THROWN in step.how or not gear.best(actor, "ranged")
        step = replace(step, words=replace(step.words, thing=effect.means)) if thrown else step
    first = effect.changes[0]
    rule = fight.rules.changes[first.do]
    fit = fight.rules.own_way(fight, actor, step) or rule.fit(fight, actor, step, first)
    return step if effect.gambit and not fit.effect else fit


def _sort(fight: Fight, step: Step) -> Effect | None:
    """The sort that the step names, if only by its manner, or else the first that it has the makings of."""
    effects = fight.stage.effects
    away = How.AWAY in step.how and step.act is not Act.MOVE  # there it is the doer who goes
    sort = step.sort or (How.AWAY if away else None)
    if found := effects.get(f"{step.effect}.{sort}") or effects.get(step.effect or ""):
        return found
    sorts = [each for each in effects.values() if each.id == step.effect]
    return next((each for each in sorts if each.aim is not Aim.PROP or step.prop), None)


def _act(fight: Fight, effect: Effect, step: Step) -> Act:
    """The player's own way of going about it, if that can be rolled. Scenery takes muscle, not craft."""
    act = step.act
    if act is Act.USE and step.prop and "machine" not in (tags := fight.props[step.prop].tags):
        if effect.aim is Aim.PROP:
            return effect.acts[0]
        if effect.aim is Aim.PLACE and "heavy" in tags and not effect.needs:
            return Act.STUNT
    if act is Act.ORDER and Act.PERSUADE in effect.acts:
        return Act.PERSUADE
    if effect.pride:
        return act if act in SOCIAL else effect.acts[0]
    return act if act in (HOSTILE if effect.aim is Aim.FOE else ROLLED) else effect.acts[0]


def _aim(fight: Fight, actor: Fighter, step: Step, effect: Effect) -> Step:
    match effect.aim:
        case Aim.FOE:
            target = victim(fight, actor, step.target, unseen=step.act in SOCIAL)
            if target.side is not actor.side.other or (effect.pride and target.side is Side.HERO):
                raise Refusal("not-a-foe", target=target.name)
            if why := unsuited(effect, target):
                raise Refusal("unsuited", tricks.RULE, why=why, others=_advice(fight, target))
            return step
        case Aim.ALLY:
            named = step.target and fight[step.target].side is actor.side and step.target != actor.id
            return replace(
                step, target=companion(fight, actor, step if named else Step(step.act)).id, others=()
            )
        case Aim.SELF:
            return replace(step, target=None, others=())
    foe = fight.fighters.get(step.target or "")
    beside = fight.props[step.prop].zone if step.prop else foe.zone if foe and not foe.hidden else actor.zone
    place = beside if effect.aim is Aim.PROP else step.place or beside
    return replace(step, target=None, others=(), place=place)


def unsuited(effect: Effect, target: Fighter) -> str | None:
    """Why it cannot work on someone of their kind."""
    return next((why for kind, why in effect.spares if kind in target.kinds), None)


def _advice(fight: Fight, target: Fighter) -> str:
    able = [each for each in fight.stage.offered if each.aim is Aim.FOE and not unsuited(each, target)]
    return ", ".join(list(dict.fromkeys(each.id for each in able))[:MOST_ADVISED])


def at_hand(fight: Fight, actor: Fighter, effect: Effect) -> bool:
    """Whether their gear, or scenery within one move, has one of the tags that the effect needs."""
    near = [prop for prop in fight.props.values() if fight.stage.distance(actor.zone, prop.zone) <= 1]
    tags = [*(item.tags for item in actor.items), *(prop.tags for prop in near)]
    return any(not set(effect.needs).isdisjoint(each) for each in tags)


def ways(fight: Fight, actor: Fighter, effect: Effect, foes: list[Fighter]) -> Iterator[Step]:
    """The steps by which the actor could try an effect on these foes or on the scene, by its usual acts."""
    for act in effect.acts:
        words = Wording(thing=effect.means) if act is Act.SHOOT and effect.means else NO_WORDS
        for target, prop, place in _aims(fight, actor, effect, act, foes):
            yield offer(act, target, prop=prop, place=place, words=words, effect=effect.id, sort=effect.sort)


def _aims(
    fight: Fight, actor: Fighter, effect: Effect, act: Act, foes: list[Fighter]
) -> Iterator[tuple[str | None, str | None, str | None]]:
    """Each target, prop and place that makes a different manoeuvre."""
    reach = actor.moves if act in HAND_TO_HAND else len(fight.stage.zones)
    zones = fight.stage.within(actor.zone, reach)
    match effect.aim:
        case Aim.SELF:
            yield None, None, None
        case Aim.ALLY:
            yield from ((friend.id, None, None) for friend in fight.friends(actor) if friend.zone in zones)
        case Aim.PLACE:
            yield from ((None, None, zone) for zone in zones)
        case Aim.PROP:
            whole = [prop for prop in fight.props.values() if not (prop.spent or prop.work)]
            yield from ((None, prop.id, prop.zone) for prop in whole if prop.zone in zones)
        case Aim.FOE:
            for foe in foes:
                if foe.zone in zones and not unsuited(effect, foe):
                    yield from ((foe.id, None, place) for place in _destinations(fight, actor, effect, foe))


def _destinations(fight: Fight, actor: Fighter, effect: Effect, foe: Fighter) -> list[str | None]:
    match effect.changes[0].do:
        case "push":
            return [*([foe.zone] if at_the_edge(fight, foe) else []), *ways_out(fight, foe)] or [None]
        case "draw":
            return [actor.zone, *fight.stage.zones[actor.zone].next_to]
    return [None]


class Manoeuvring(ActRule):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        for effect in fight.stage.offered:
            yield from ways(fight, actor, effect, visible_foes(fight, actor))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        effect = tricks.effect_of(fight, step)
        if effect.gambit:
            return _gambit(fight, actor, step, effect.aim, effect.gambit)
        rules = (tricks.RULE, "arena.improvising") if step.words.thing else (tricks.RULE,)
        if effect.aim is Aim.FOE and step.act in ATTACKS:  # the ruleset's own attack says what is in range
            own = replace(step, others=(), place=None, item=step.item if actor.item(step.item) else None)
            plan = fight.rules.acts[step.act].plan(fight, actor, own)
            contest = plan.contests[0]
            harm = contest.harm and contest.harm._replace(least=fight.rules.figures.great)
            if fight.rules.changes[effect.changes[0].do].harmless:
                harm = None
            elif harm and step.words.thing:  # however well thrown, mud is only mud
                harm = harm._replace(per=0)
            return Plan(actor.id, step, plan.cost, plan.walk, (contest._replace(harm=harm),), rules=rules)
        other = fight.fighters.get(step.target or "")
        zone = fight.stage.zones[other.zone if other else step.place or actor.zone]
        next_door = How.RANGED in step.how and effect.aim is Aim.PLACE and actor.zone in zone.next_to
        by_hand = step.act in HAND_TO_HAND and not next_door
        there = approach(fight, actor, zone.id, zone.name) if by_hand else actor
        contest = situation.contest(fight, there, step, other if effect.aim is Aim.FOE else None)
        return Plan(actor.id, step, 1, walked(actor, there), (contest,), rules=rules)

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor, step, figures = fight[plan.actor], plan.step, fight.rules.figures
        effect, target, harm = (
            tricks.effect_of(fight, step),
            fight.fighters.get(step.target or ""),
            outcome.contest.harm,
        )
        great = outcome.hit and harm is not None and harm.reached(outcome.margin)
        backfired = not outcome.hit and figures.disaster is not None and outcome.margin <= -figures.disaster
        rules = (*plan.rules, *([tricks.TERMS] if effect.pride else []))
        fight.emit(
            Manoeuvre(actor.id, step.target, effect.id, outcome.hit, step, great, backfired, rules=rules)
        )
        if great:
            deal(fight, plan, outcome, damage)
        else:
            fight.emit(Check(actor.id, step.target, step.act, outcome, step, rules=outcome.rules + rules))
        if step.act is Act.SHOOT:
            let_fly(fight, plan, actor.item(step.item))
        tricks.remember(effect, actor, target if outcome.hit and effect.aim is Aim.FOE else None)
        # A diversion with the scenery is tried once, and leaves no order standing.
        improvised = actor.orders and actor.orders.prop and actor.orders.effect == effect.id == "distract"
        place = step.place or (target or actor).zone
        parties = Parties(
            actor,
            target,
            place,
            rules[-1] if effect.pride else tricks.RULE,
            step,
            effect.id,
            outcome.attack.natural,
        )
        if outcome.hit:
            fight.gambits += (effect.key,) if effect.gambit else ()
            for change in effect.changes:
                fight.rules.changes[change.do].apply_to_each(fight, change, parties)
            conditions.happen(fight, actor, effect.id, target)
            if (
                actor.orders and actor.orders.effect == effect.id
            ):  # they stay on the foe, but not on the trick
                actor.orders = Step(Act.STRIKE, step.target) if _still_a_foe(actor, target) else None
        elif backfired:
            _backfire(fight, effect, parties._replace(target=actor))
        if improvised:
            actor.orders = None


def _gambit(fight: Fight, actor: Fighter, step: Step, aim: Aim, gambit: Gambit) -> Plan:
    """It is done from its own spot, whatever the range, and does no harm but what its changes do."""
    other = fight.fighters.get(step.target or "")
    zone = gambit.at or (other.zone if other and step.act in HAND_TO_HAND else None)
    there = approach(fight, actor, zone, fight.stage.zones[zone].name) if zone else actor
    contest = situation.contest(fight, there, step, other if aim is Aim.FOE else None)._replace(harm=None)
    return Plan(actor.id, step, 1, walked(actor, there), (contest,), rules=(tricks.GAMBITS,))


def _still_a_foe(actor: Fighter, target: Fighter | None) -> bool:
    return target is not None and target.side is actor.side.other and not (target.out or target.has(DIVERTED))


def _backfire(fight: Fight, effect: Effect, parties: Parties) -> None:
    """What was meant for a foe's body happens to the doer's. Any other disaster leaves an opening."""
    first, actor = effect.changes[0], parties.target
    assert actor
    if (
        effect.aim is Aim.FOE
        and parties.step.act in PHYSICAL
        and (first.do, first.to) == ("give", Whom.TARGET)
    ):
        fight.rules.changes[first.do].apply(fight, first, parties, actor)
    else:
        conditions.expose(fight, actor, tricks.RULE)
