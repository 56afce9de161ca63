"""Gaining, keeping and losing conditions. A hold is one that names its holder."""

from dataclasses import replace
from typing import Any

from arena.engine.actions import powers
from arena.engine.actions.change_rule import Parties
from arena.engine.state.conditions import DUELLING, OF_PLOYS, OPENING, Condition, Occasion
from arena.engine.state.events import Exposed, StatusEnded, StatusGained, StatusResumed, Triggered
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import HOSTILE, Act, Step


def give(fight: Fight, fighter: Fighter, condition_id: str, **filled: Any) -> None:
    """Give one of the scene's conditions, with what play fills in."""
    condition = fight.stage.conditions[condition_id]
    afflict(fight, fighter, replace(condition, **filled) if filled else condition)


def afflict(fight: Fight, fighter: Fighter, condition: Condition) -> None:
    """Give a condition, in place of any of the same kind that is no stronger."""
    if fighter.out:
        return
    if condition.quiet:
        fighter.shed(condition.id)
        fighter.conditions += (condition,)
        return
    condition = max(
        (condition, *(old for old in fighter.conditions if old.id == condition.id)), key=_strength
    )
    before = fight.rules.in_force(fighter)
    fighter.conditions = (*(old for old in fighter.conditions if old.id != condition.id), condition)
    after = fight.rules.in_force(fighter)
    waits = condition not in after
    rules = [condition.rule]
    if waits or any(old.id != condition.id and old not in after for old in before):
        rules.append(fight.rules.cite("status"))
    standard = fight.stage.conditions.get(condition.id)
    if standard is None or _as_printed(condition) != _as_printed(standard):
        rules.append(fight.rules.citations.get("overrides", condition.rule))
    fight.emit(StatusGained(fighter.id, condition, waits, rules=tuple(dict.fromkeys(rules))))
    if condition.roots:
        powers.break_wind_up(fight, fighter)
    if Act.MOVE in condition.forbids and not waits:
        fighter.pace = 0


def expose(fight: Fight, fighter: Fighter, rule: str) -> None:
    """Leave an opening for the next attack on them."""
    give(fight, fighter, OPENING)
    fight.emit(Exposed(fighter.id, rules=(rule,)))


def _as_printed(condition: Condition) -> Condition:
    return replace(condition, holder=None, source=None, means="", mental=False)


def _strength(condition: Condition) -> tuple[bool, int]:
    return condition.cursed, condition.difficulty


def lift(fight: Fight, fighter: Fighter, condition: Condition) -> None:
    before = fight.rules.in_force(fighter)
    fighter.conditions = tuple(old for old in fighter.conditions if old.id != condition.id)
    if condition.quiet:
        return
    fight.emit(StatusEnded(fighter.id, condition, rules=(condition.rule,)))
    for other in fight.rules.in_force(fighter):
        if other not in before:
            fight.emit(StatusResumed(fighter.id, other, rules=(fight.rules.cite("status"), other.rule)))
    if condition.holder:
        happen(fight, fight[condition.holder], Occasion.LETS_GO)


def snare(fight: Fight, fighter: Fighter) -> Condition | None:
    """What keeps them from moving."""
    if not fighter.conditions:
        return None
    return next((condition for condition in fight.rules.in_force(fighter) if condition.roots), None)


def escaping(fight: Fight, fighter: Fighter, step: Step) -> Condition | None:
    """What the step is an escape from: the status that it names, or else their snare."""
    if step.act is not Act.ESCAPE:
        return None
    return fighter.has(step.sort) if step.sort else snare(fight, fighter)


def borne(fight: Fight, fighter: Fighter) -> tuple[Condition, ...]:
    """Their traits, and their conditions that are in force."""
    traits = fighter.sheet.conditions
    return traits + fight.rules.in_force(fighter) if fighter.conditions else traits


def flames(fighter: Fighter) -> Condition | None:
    return next((condition for condition in fighter.conditions if condition.burns), None)


def let_go(fight: Fight, holder: Fighter) -> None:
    for fighter in fight.fighters.values():
        for condition in fighter.conditions:
            if condition.holder == holder.id:
                lift(fight, fighter, condition)


def slip_hold(fight: Fight, held: Fighter) -> None:
    for condition in held.conditions:
        if condition.holder:
            lift(fight, held, condition)


def at(fight: Fight, zone: str, fighter: Fighter) -> list[Condition]:
    """The conditions of a zone that would bear on this fighter."""
    return [each for each in fight.places.get(zone, ()) if bears_on(each, fighter)]


def bears_on(condition: Condition, fighter: Fighter) -> bool:
    """Whether a zone's condition is anything to someone of their kind."""
    if not (condition.spares or condition.bodies):
        return True
    kinds = set(fighter.kinds)
    return kinds.isdisjoint(condition.spares) and not (
        condition.bodies and kinds.isdisjoint(condition.bodies)
    )


def bearing(fight: Fight, fighter: Fighter) -> list[Condition]:
    """All that modifies rolls by them and against them: their own in force, and their zone's."""
    own = borne(fight, fighter)
    return [*own, *at(fight, fighter.zone, fighter)] if fight.places.get(fighter.zone) else [*own]


def stuck(fight: Fight, fighter: Fighter) -> Condition | None:
    """What keeps them from walking anywhere, a snare or not."""
    active = borne(fight, fighter)
    return next((each for each in active if each.roots or Act.MOVE in each.forbids), None)


def forbidding(fight: Fight, fighter: Fighter, step: Step) -> Condition | None:
    """What rules this step out."""
    for condition in borne(fight, fighter):
        if step.act in condition.forbids or (step.power and "powers" in condition.forbids):
            return condition
        if condition.id in OF_PLOYS and step.act in HOSTILE and _off_limits(fight, condition, step):
            return condition
    return None


def _off_limits(fight: Fight, ploy: Condition, step: Step) -> bool:
    """A duellist attacks only the challenger. After any other ploy, its source is the one who is spared."""
    source = fight.fighters.get(ploy.source or "")
    if source is None or source.out:
        return False
    victims = (step.target,) if step.effect else step.targets  # a trick's others are only talked of
    at_source = source.id in victims or (step.aimed and step.place == source.zone)
    return at_source != (ploy.id == DUELLING)


def call_off_ploys(fight: Fight) -> None:
    for fighter in fight.fighters.values():
        for condition in fighter.conditions:
            if condition.id in OF_PLOYS:
                lift(fight, fighter, condition)


def triggers(fight: Fight, fighter: Fighter, occasion: str, zone: str) -> list[Condition]:
    """The conditions that the occasion would set off, were the fighter in that zone."""
    own = borne(fight, fighter)
    there = [
        each
        for each in fight.places.get(zone, ())
        if occasion in each.on and bears_on(each, fighter)
        if not (each.once and each.source and fight[each.source].side is fighter.side)
    ]
    return [each for each in own if occasion in each.on] + there


def happen(fight: Fight, fighter: Fighter, occasion: str, other: Fighter | None = None) -> bool:
    """The one way in which conditions end and triggers fire. Says whether any trigger did.

    A zone's trigger is done to the fighter by its source. A fighter's own is done by them to `other`.
    """
    if not (fighter.conditions or fight.places or fighter.sheet.conditions):
        return False
    if occasion is Occasion.TURN_BEGINS:
        _count_turn(fight, fighter)
    fired = [] if fighter.out else triggers(fight, fighter, occasion, fighter.zone)
    for condition in fighter.conditions:
        if occasion in condition.until or (occasion is Occasion.TURN_ENDS and condition.turns == 0):
            lift(fight, fighter, condition)
    return sum([_fire(fight, fighter, condition, other) for condition in fired]) > 0


def _count_turn(fight: Fight, fighter: Fighter) -> None:
    """A timed condition uses up a turn only while it is in force."""
    active = fight.rules.in_force(fighter)
    fighter.conditions = tuple(
        [replace(c, turns=c.turns - 1) if c.turns and c in active else c for c in fighter.conditions]
    )


def _fire(fight: Fight, fighter: Fighter, condition: Condition, other: Fighter | None) -> bool:
    zone, before = fighter.zone, len(fight.events)
    if condition in fight.places.get(zone, ()):
        parties = Parties(fight.fighters.get(condition.source or ""), fighter, zone, condition.rule)
    else:
        parties = Parties(fighter, fight.fighters.get(condition.about or "", other), zone, condition.rule)
    if condition.once:
        fight.places[zone] = tuple(each for each in fight.places.get(zone, ()) if each != condition)
        fighter.shed(condition.id)
    for change in condition.does:
        fight.rules.changes[change.do].apply_to_each(fight, change, parties._replace(cause=condition.id))
    if len(fight.events) == before:  # water puts out nobody who is not alight
        return False
    fight.events.insert(before, Triggered(fighter.id, zone, condition, rules=(condition.rule,)))
    return True


def plights(fighter: Fighter) -> list[Condition]:
    """What a friend's hand could get them out of: a snare, or whatever it takes their turn to rise from."""
    return [c for c in fighter.conditions if c.roots or (c.actions < 0 and Occasion.TURN_BEGINS in c.until)]
