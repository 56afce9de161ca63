"""What effects and triggers are worth, change by change, and what it costs to stand in a place.

Nothing here knows an effect by name, so one that is written in content is weighed like the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ai.tactics.balance import foremost
from ai.tactics.burdens import burden
from ai.tactics.mind import WOUND_UP, Mind
from ai.tactics.sparring import match
from arena.engine.actions import conditions, gear, terrain, tricks
from arena.engine.actions.change_rule import Parties, subjects
from arena.engine.state.conditions import Change, Condition, Occasion, Whom
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step

SOBER = 0.7  # foes adapt, and the best of many estimates flatters
MOVING = ("push", "draw")
LONGEST_USE = 2.5  # rounds for which a weapon lost or regained is counted
LINGERS = 0.25  # the chance that someone who can leave a bad place is caught in it
BLUNDERS = 0.7  # the chance that a foe who wants to close walks into what they cannot see
SURRENDER = 10.0  # in shares of a side's strength: more than anything could make up for
DROPPED = 1.6  # a falling weight, in ordinary attacks


class Case(NamedTuple):
    """One change, about to be done to one fighter."""

    mind: Mind
    subject: Fighter
    condition: Condition | None
    parties: Parties
    zone: str  # where the subject will be


def payoff(mind: Mind, step: Step) -> float:
    """What a manoeuvre's success is worth to the actor's side."""
    key = "payoff", step.effect, step.sort, step.target, step.place, step.prop, step.item
    if key not in mind.memo:
        fight, effect = mind.fight, tricks.effect_of(mind.fight, step)
        target = fight.fighters.get(step.target or "")
        parties = Parties(mind.actor, target, step.place or (target or mind.actor).zone, "", step)
        mind.memo[key] = SOBER * _worth(mind, effect.changes, parties)
    return mind.memo[key]


def _worth(mind: Mind, changes: tuple[Change, ...], parties: Parties) -> float:
    total, moved = 0.0, False
    for change in changes:
        condition = mind.fight.stage.conditions.get(change.condition or "")
        if change.to is Whom.PLACE:
            total += _to_place(mind, change, condition, parties)
            continue
        moved = moved or change.do in MOVING
        for subject in subjects(mind.near, change, parties):
            if subject.id in mind.standings:
                zone = parties.place if moved and subject is parties.target else subject.zone
                cost = COSTS.get(change.do, _nothing)(Case(mind, subject, condition, parties, zone))
                total += _to_us(mind, subject, cost)
    return total


def _to_us(mind: Mind, subject: Fighter, cost: float) -> float:
    return -cost if subject.side is mind.actor.side else cost


def sprung(mind: Mind, fighter: Fighter, occasion: Occasion, zone: str) -> float:
    """What the triggers of a zone would cost a fighter's side, on this occasion."""
    cost = 0.0
    for each in conditions.triggers(mind.fight, fighter, occasion, zone):
        if each not in fighter.conditions:
            cost += _trigger(mind, fighter, each, zone)
    return cost


def _trigger(mind: Mind, fighter: Fighter, condition: Condition, zone: str) -> float:
    changes = tuple(change for change in condition.does if change.do not in MOVING)  # or it might never end
    return _to_us(mind, fighter, _worth(mind, changes, Parties(None, fighter, zone, "")))


def peril(mind: Mind, fighter: Fighter, zone: str) -> float:
    """What it would cost a fighter's side for them to go to a zone, or stay in it, until their next turn."""
    cost = overhead(mind, fighter, zone) if mind.aims else 0.0
    if any(each.on for each in mind.fight.places.get(zone, ())):
        arriving = sprung(mind, fighter, Occasion.MOVES, zone) if zone != fighter.zone else 0.0
        cost += max(arriving, sprung(mind, fighter, Occasion.TURN_ENDS, zone))
    return cost


def overhead(mind: Mind, fighter: Fighter, zone: str) -> float:
    """The part of that which comes from the attacks that are aimed there."""
    return mind.worth(fighter) * sum(
        min(1.0, mind.match(attacker, fighter).close * (WOUND_UP if step.power else DROPPED))
        for attacker, step in mind.aims
        if step.place == zone and attacker.id != fighter.id
    )


def _nothing(case: Case) -> float:
    return 0.0


def _give(case: Case) -> float:
    return burden(case.mind, case.subject, case.condition, case.zone) if case.condition else 0.0


def _lift(case: Case) -> float:
    found = case.subject.has(case.condition.id) if case.condition else None
    return 0.0 if found is None else case.mind.punch(case.subject) * (1 if found.good else -1)


def _douse(case: Case) -> float:
    return -1.8 * case.mind.one_blow(case.subject) if conditions.flames(case.subject) else 0.0


def _hurt(case: Case) -> float:
    return case.mind.one_blow(case.subject)


def _moved(case: Case) -> float:
    mind, subject = case.mind, case.subject
    posts = 0.3 * mind.par * (bool(subject.cover) + bool(subject.ward))
    if case.zone == subject.zone:
        return posts + (1 - LINGERS) * peril(mind, subject, case.zone)
    return posts + peril(mind, subject, case.zone) - LINGERS * peril(mind, subject, subject.zone)


def _push(case: Case) -> float:
    occasion = Occasion.PUSHED if case.zone == case.subject.zone else Occasion.THROWN
    return _moved(case) + sprung(case.mind, case.subject, occasion, case.zone)


def _gone(case: Case) -> float:
    mind, who = case.mind, case.subject.id
    needed = mind.errands and mind.errands.goal.win_over == who
    return -mind.par if needed else mind.worth(case.subject) + mind.standings[who].bounty


def _fall(case: Case) -> float:
    if case.subject.tier is Tier.MOB:
        return case.mind.worth(case.subject) * min(1.0, case.mind.rules.figures.sweep / case.subject.members)
    return _give(case) if case.subject.named else _gone(case)


def _join(case: Case) -> float:
    return abs(_gone(case)) + case.mind.standings[case.subject.id].body


def _interrupt(case: Case) -> float:
    return averted(case.mind, case.subject)


def averted(mind: Mind, subject: Fighter) -> float:
    """What it costs their side if the big move that they have shown is never made."""
    shown = subject.winding or subject.intent
    if not (shown and (shown.power or shown.prop)):
        return 0.0
    if not shown.aimed:
        return 0.3 * mind.punch(subject)
    caught = [each for each in (mind.actor, *mind.friends, *mind.foes) if each.zone == shown.place]
    stays = [(each, 1.0 if conditions.stuck(mind.fight, each) else LINGERS) for each in caught]
    return -sum([_to_us(mind, each, chance * overhead(mind, each, each.zone)) for each, chance in stays])


def _provoke(case: Case) -> float:
    mind, actor = case.mind, case.parties.actor
    if actor is None:
        return 0.0
    blow = mind.match(case.subject, actor).by_act.get(Act.STRIKE, 0.0) * mind.worth(actor)
    return 0.5 * (mind.punch(case.subject) - blow) + _interrupt(case)


def _turn(case: Case) -> float:
    mind, subject = case.mind, case.subject
    friends = [friend for friend in mind.near.friends(subject) if not friend.hidden]
    if not friends:
        return mind.one_blow(subject)
    other = min(friends, key=lambda f: (mind.fight.distance(subject, f), not f.named))
    blow = mind.match(subject, other).by_act.get(Act.STRIKE, 0.0) * mind.worth(other)
    return mind.punch(subject) + blow + _interrupt(case)


def _hold(case: Case) -> float:
    mind, subject, actor = case.mind, case.subject, case.parties.actor
    if not (actor and case.condition):
        return 0.0
    held = mind.one_blow(subject) if subject.members > 1 else 0.3 * mind.punch(subject)
    return held - burden(mind, actor, case.condition)


def _release(case: Case) -> float:
    held = [each for each in case.mind.near.foes(case.subject) if each.holder == case.subject.id]
    return 0.6 * sum([case.mind.punch(each) for each in held])


def arming(fight: Fight, fighter: Fighter, items: tuple[Item, ...]) -> float:
    """The share of their harm that a change to this gear makes."""
    foe, changed = foremost(fight.foes(fighter))[0], fighter.copy()
    changed.items = items
    old, new = match(fight, fighter, foe).best, match(fight, changed, foe).best
    return (new - old) / max(old, new, 1e-9)


def unarming(mind: Mind, owner: Fighter, item: Item | None, for_good: bool) -> float:
    """What losing an item costs. One that is only dropped takes an action to pick up again."""
    if item is None or owner.members > 1:
        return 0.0
    loss = -arming(mind.near, owner, tuple([each for each in owner.items if each is not item]))
    actions = loss * mind.rules.actions(owner) * LONGEST_USE * min(1.0, mind.standings[owner.id].effort / 5)
    return (actions if for_good else min(actions, 0.7)) * mind.punch(owner)


def _drop(case: Case) -> float:
    return unarming(case.mind, case.subject, gear.weapon(case.subject), for_good=False)


def _break(case: Case) -> float:
    return unarming(case.mind, case.subject, gear.weapon(case.subject), for_good=True)


def _hand_over(case: Case) -> float:
    mind, item = case.mind, gear.prize(case.mind.fight, case.subject)
    wanted = item and mind.errands and mind.errands.goal.carry == item.id
    return (
        2 * mind.errands.step
        if wanted and mind.errands
        else unarming(mind, case.subject, item, for_good=True)
    )


def _yield(case: Case) -> float:
    return SURRENDER


def _reveal(case: Case) -> float:
    return 0.6 * case.mind.par * case.subject.hidden


def _confess(case: Case) -> float:
    return case.mind.par * (0.3 if case.subject.studied or case.mind.fight.stage.strict else 0.9)


# What each change costs the side of the fighter that it is done to.
COSTS: dict[str, Callable[[Case], float]] = {
    "give": _give,
    "lift": _lift,
    "douse": _douse,
    "hurt": _hurt,
    "push": _push,
    "draw": _moved,
    "fall": _fall,
    "interrupt": _interrupt,
    "provoke": _provoke,
    "turn": _turn,
    "hold": _hold,
    "release": _release,
    "drop": _drop,
    "hand-over": _hand_over,
    "break": _break,
    "reveal": _reveal,
    "confess": _confess,
    "leave": _gone,
    "join": _join,
    "yield": _yield,
}


def _to_place(mind: Mind, change: Change, condition: Condition | None, parties: Parties) -> float:
    fight, zone = mind.fight, parties.place
    if change.do == "break":
        prop = parties.step.prop
        users = [foe for foe in mind.foes if foe.cover == prop or (foe.intent and foe.intent.prop == prop)]
        return 0.4 * sum([mind.punch(foe) for foe in users])
    if change.do == "douse":
        alight = [each for each in mind.near.combatants() if each.zone == zone and conditions.flames(each)]
        return sum([_to_us(mind, each, -1.8 * mind.one_blow(each)) for each in alight])
    if condition is None or bool(terrain.find(fight, zone, condition.id)) != (change.do == "lift"):
        return 0.0
    return _altered(mind, zone, condition) * (-1 if change.do == "lift" else 1)


def _altered(mind: Mind, zone: str, condition: Condition) -> float:
    """What a zone's condition is worth to the actor's side: for those in it, and those who would come."""
    gains = []
    for fighter in (mind.actor, *foremost(mind.friends), *foremost(mind.foes)):
        own = fighter.side is mind.actor.side
        if conditions.bears_on(condition, fighter) and not (condition.once and own):
            cost = (
                _inside(mind, fighter, condition)
                if fighter.zone == zone
                else _outside(mind, fighter, condition, zone)
            )
            gains.append(_to_us(mind, fighter, cost))
    return max(gains, default=0.0) if condition.once else sum(gains)


def _inside(mind: Mind, fighter: Fighter, condition: Condition) -> float:
    cost = 0.5 * burden(mind, fighter, condition) if not condition.burns else 0.0
    if Occasion.TURN_ENDS in condition.on:
        free = not conditions.stuck(mind.fight, fighter) and mind.fight.stage.zones[fighter.zone].next_to
        cost += (LINGERS if free else 1.0) * _trigger(mind, fighter, condition, fighter.zone)
    if Occasion.CLOSES in condition.on:
        cost += min(_trigger(mind, fighter, condition, fighter.zone), _kept_off(mind, fighter))
    return cost


def _outside(mind: Mind, fighter: Fighter, condition: Condition, zone: str) -> float:
    """They walk into it or keep away, whichever is cheaper, if they have nobody to strike elsewhere."""
    foes = mind.near.foes(fighter)
    drawn = any(foe.zone == zone for foe in foes) and all(foe.zone != fighter.zone for foe in foes)
    if not drawn or mind.fight.stage.distance(fighter.zone, zone) > fighter.sheet.speed:
        return 0.0
    if "enter" in condition.forbids:
        return _kept_off(mind, fighter)
    if Occasion.MOVES not in condition.on:
        return 0.0
    cost, away = _trigger(mind, fighter, condition, zone), _kept_off(mind, fighter)
    return BLUNDERS * cost if condition.once and away else min(cost, away)


def _kept_off(mind: Mind, fighter: Fighter) -> float:
    """What a turn and a half without hand-to-hand blows costs them."""
    prey = mind.prey(fighter)
    if prey is None:
        return 0.0
    theirs = mind.match(fighter, prey)
    return (
        1.5 * mind.rules.actions(fighter) * (theirs.best - max(theirs.far, theirs.words)) * mind.worth(prey)
    )
