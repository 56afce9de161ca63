"""The board that opens each of the player's turns: who is where, how hurt, and meaning to do what."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from arena.engine.actions.house import WISE_MARKS
from arena.engine.state.conditions import GUARDING, Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Gauge, Side, Tier
from arena.engine.state.goals import rounds_left
from arena.engine.state.steps import Step
from arena.narration import effects, phrases
from arena.narration.grammar import bare, capital, counted
from arena.narration.lines import Figure, Kind, Line


class Health(NamedTuple):
    body: Gauge
    mind: Gauge | None  # only where words wear down a gauge of their own, and have done
    mob: bool
    frail: bool  # any hit puts them out

    def __str__(self) -> str:
        if self.mob:
            return f"{self.body.left} of {self.body.full} left"
        shaken = f", {self.mind.left} of {self.mind.full} {self.mind.unit}" if self.mind else ""
        return (
            "one hit" if self.frail else f"{self.body.left} of {self.body.full} {self.body.unit} left{shaken}"
        )


class Member(NamedTuple):
    id: str
    name: str
    side: Side
    zone: str | None  # None for a hidden foe
    where: str  # the same, in words
    health: Health
    conditions: tuple[str, ...]
    intent: Step | None
    out: bool
    notes: tuple[str, ...]  # conditions, intent and orders, in words

    @property
    def gauged(self) -> bool:
        """Whether their health is worth showing."""
        return not self.out and self.side is not Side.NEUTRAL


class Feature(NamedTuple):
    """A zone or a prop."""

    id: str
    name: str
    conditions: tuple[str, ...]
    zones: tuple[str, ...]  # a zone's neighbours, or the zone that a prop is in


@dataclass(frozen=True)
class Board(Figure):
    heading: tuple[str, ...]
    cast: tuple[Member, ...]  # the player, their side, then the rest
    zones: tuple[Feature, ...]
    props: tuple[Feature, ...]
    ground: tuple[str, ...]  # the conditions of zones and props, in words
    aims: tuple[str, ...]  # the goal, and the order of play

    @property
    def listed(self) -> list[Member]:
        """The cast without the foes who are out."""
        return [member for member in self.cast if not member.out or member.side is self.cast[0].side]

    def words(self) -> list[Line]:
        rows = [
            f"{m.name}: {', '.join([m.where, *([str(m.health)] if m.gauged else []), *m.notes])}."
            for m in self.listed
        ]
        body = (Line(Kind.BOARD, f"  {text}") for text in (*rows, *self.ground, *self.aims))
        return [Line(Kind.HEADING, ", ".join(self.heading)), *body]


def title(fighter: Fighter) -> str:
    return capital(fighter.name)


def board(seen: Fight) -> Board:
    me = seen[seen.player]
    cast = sorted(seen.fighters.values(), key=lambda f: (f is not me, f.side is not me.side))
    turn = (f"Round {seen.round}", "your turn", counted(me.actions, "actions"))
    return Board(
        ("As things stand",) if seen.over else turn,
        tuple(_member(seen, fighter) for fighter in cast),
        tuple(
            Feature(z.id, z.name, _ids(seen.places.get(z.id, ())), tuple(z.next_to))
            for z in seen.stage.zones.values()
        ),
        tuple(Feature(p.id, p.name, _ids(p.conditions), (p.zone,)) for p in seen.props.values()),
        tuple(_ground(seen)),
        tuple(_aims(seen)),
    )


def _member(seen: Fight, fighter: Fighter) -> Member:
    zone = None if _out_of_sight(seen, fighter) else fighter.zone
    return Member(
        fighter.id,
        title(fighter),
        fighter.side,
        zone,
        seen.stage.zones[zone].name.removeprefix("the ") if zone else "somewhere",
        _health(seen, fighter),
        _ids(fighter.conditions) + (("hidden",) if fighter.hidden else ()),
        _intent(seen, fighter),
        bool(fighter.out),
        tuple(doings(seen, fighter)),
    )


def _ids(conditions: Iterable[Condition]) -> tuple[str, ...]:
    return tuple(condition.id for condition in conditions)


def _out_of_sight(seen: Fight, fighter: Fighter) -> bool:
    return fighter.hidden and fighter.side is not seen[seen.player].side


def _intent(seen: Fight, fighter: Fighter) -> Step | None:
    if fighter.out or _out_of_sight(seen, fighter) or _scheming(seen, fighter):
        return None
    return fighter.winding or fighter.intent


def _scheming(seen: Fight, fighter: Fighter) -> bool:
    """Whether a foe means to lay something that the heroes should not know of."""
    foe = fighter.side is not seen[seen.player].side
    return foe and fighter.intent is not None and effects.is_secret(fighter.intent, seen)


def labelled(condition: Condition) -> str:
    """Its name, with what it was done with where that is known: "slick (soup)"."""
    return f"{condition.name} ({bare(condition.means)})" if condition.means else condition.name


def _ground(seen: Fight) -> list[str]:
    """One line for the places and the scenery that are in any state worth knowing."""
    states = [(seen.stage.zones[zone].name, found) for zone, found in seen.places.items()]
    states += [(prop.name, prop.conditions) for prop in seen.props.values()]
    told = [f"{bare(name)} ({', '.join(each.name for each in found)})" for name, found in states if found]
    return [f"Ground: {', '.join(told)}"] if told else []


def _aims(seen: Fight) -> list[str]:
    goal, aims = seen.stage.goal, []
    if goal and not seen.over:
        left = rounds_left(seen)
        aims.append(f"Goal: {goal.text}" + (f" ({counted(left, 'rounds')} left)" if left else ""))
    if seen.order and not seen.over:
        aims.append(f"Order: {', '.join(seen[who].name for who in seen.order if not seen[who].out)}")
    return aims


def _health(seen: Fight, fighter: Fighter) -> Health:
    body, mind = seen.rules.gauge(fighter), seen.rules.gauge(fighter, mental=True)
    frail = body.full <= 1 and seen.rules.endurance(fighter) == 1 and not fighter.named
    return Health(body, mind if mind != body and fighter.strain else None, fighter.tier is Tier.MOB, frail)


def health(seen: Fight, fighter: Fighter) -> str:
    return "" if fighter.out or fighter.side is Side.NEUTRAL else str(_health(seen, fighter))


def doings(seen: Fight, fighter: Fighter) -> list[str]:
    notes = seen.rules.notes(fighter)
    if fighter.out:
        return [fighter.out, *notes]
    active = seen.rules.in_force(fighter)
    states = [
        status.name if status in active else f"{status.name} (waiting)"
        for status in fighter.conditions
        if status.id != GUARDING
    ]
    flags = {
        "one hit from defeat": fighter.named and not seen.rules.gauge(fighter).left,
        "hidden": fighter.hidden,
        "weakness known": fighter.studied and fighter.weakness,
    }
    states += [words for words, so in flags.items() if so]
    states += [mark for mark, times in fighter.marks.items() if mark in WISE_MARKS.values() and times > 1]
    if fighter.ward:
        states.append(f"guarding {'you' if fighter.ward == seen.player else seen[fighter.ward].name}")
    if coming := _intent(seen, fighter):
        states.append(phrases.intent(coming, seen, fighter.id))
    elif _scheming(seen, fighter):
        states.append("up to something")
    if fighter.orders:
        states.append(f"told to {phrases.deed(fighter.orders, seen, fighter)}")
    return notes + states
