"""An adventure without its dice: where each choice and each outcome leads.

Play, `--auto` and the search for dead ends all move by these functions, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from arena.loading.problems import Where

if TYPE_CHECKING:
    from arena.loading.adventures.schema import AdventureFile, Aside, Deed, Effect, Exit

PLAYING = "playing-"  # and the hero's id: a fact from the start
OUTCOMES = ("won", "lost", "fled", "surrendered", "draw", "died")
NEXT_BEST = {"died": "lost", "surrendered": "lost", "draw": "fled"}
MOST_ARRIVALS = 20  # in a row, so that two which send the hero to each other stop


class State(NamedTuple):
    place: str
    facts: frozenset[str]
    fight: str | None = None
    ending: str | None = None


class Move(NamedTuple):
    """`line` is what the player would type, or a fight's outcome."""

    line: str
    effect: Effect | None
    lucky: bool = True  # it is what the player hoped for


def start(spec: AdventureFile, hero: str) -> State:
    return State(spec.places[0].id, frozenset({PLAYING + hero}))


def step(state: State, effect: Effect) -> State:
    facts = state.facts.union(effect.gain).difference(effect.lose)
    return State(effect.go or state.place, facts, None if effect.end else effect.fight, effect.end)


def arrival(spec: AdventureFile, state: State) -> Effect | None:
    if state.fight or state.ending:
        return None
    return next((effect for effect in spec.place(state.place).arrivals if effect.possible(state.facts)), None)


def chain(spec: AdventureFile, state: State, effect: Effect | None) -> Iterator[tuple[Effect, State]]:
    """An effect and the arrivals that it sets off, each with the state that it leaves."""
    for _ in range(MOST_ARRIVALS):
        if effect is None:
            return
        state = step(state, effect)
        yield effect, state
        effect = arrival(spec, state) if effect.go else None


def follow(spec: AdventureFile, state: State, effect: Effect | None) -> State:
    last = state._replace(fight=None)
    for _, last in chain(spec, state, effect):  # noqa: B007
        pass
    return last


def deeds(spec: AdventureFile, state: State) -> list[Deed]:
    """A deed goes when whoever or whatever it is done to, or by, has gone."""
    here = at_hand(spec, state)
    choices = spec.place(state.place).choices
    return [deed for deed in choices if deed.possible(state.facts) and {deed.on, deed.by} <= here]


def asides(spec: AdventureFile, state: State) -> list[Aside]:
    """One that has nothing left to gain is still an answer."""
    here, written = at_hand(spec, state), spec.asides_at(spec.place(state.place))
    return [aside for aside in written if aside.holds(state.facts) and {aside.on, aside.by} <= here]


def at_hand(spec: AdventureFile, state: State) -> set[str | None]:
    """The people and things here, the party's items and companions, and None, for what needs nobody."""
    place = spec.place(state.place)
    written = (*place.people, *place.things)
    gone = {thing.id for thing in written if not thing.holds(state.facts)}
    return {None, *state.facts, *({thing.id for thing in written} - gone)}


def exits(spec: AdventureFile, state: State) -> list[Exit]:
    return [way for way in spec.place(state.place).exits if way.holds(state.facts)]


def night(spec: AdventureFile, state: State) -> Effect | None:
    return next((effect for effect in spec.nights if effect.possible(state.facts)), None)


def sequel(spec: AdventureFile, state: State, outcome: str) -> Effect | None:
    """The fight's own word on an outcome, or else the adventure's, or else the same for the next best."""
    for effect in (*spec.battle(state.fight or "").after, *spec.after):
        if outcome in effect.outcomes and effect.holds(state.facts):
            return effect
    return sequel(spec, state, NEXT_BEST[outcome]) if outcome in NEXT_BEST else None


def moves(spec: AdventureFile, state: State) -> Iterator[Move]:
    if state.ending:
        return
    if state.fight:
        yield from (Move(outcome, sequel(spec, state, outcome), outcome == "won") for outcome in OUTCOMES)
        return
    for deed in deeds(spec, state):
        yield Move(deed.do, deed)
        if deed.roll:
            yield Move(deed.do, deed.failed, lucky=False)
    yield from (
        Move(each.cues[0], each) for each in asides(spec, state) if each.gain and each.possible(state.facts)
    )
    yield from (Move(f"go to {spec.place(way.go).name}", way) for way in exits(spec, state))
    if spec.place(state.place).bed:
        yield Move("sleep", night(spec, state))


def effects(spec: AdventureFile) -> Iterator[tuple[Where, Effect]]:
    for at, place in enumerate(spec.places):
        for key in ("exits", "deeds", "obstacles", "asides", "arrivals"):
            yield from ((("places", at, key, nth), effect) for nth, effect in enumerate(getattr(place, key)))
        yield from ((("places", at, "deeds", nth, "failed"), d.failed) for nth, d in enumerate(place.deeds))
        for nth, obstacle in enumerate(place.obstacles):
            where = ("places", at, "obstacles", nth)
            yield (*where, "failed"), obstacle.failed
            ways = obstacle.approaches.items()
            yield from (
                ((*where, "approaches", key, "failed"), way.failed) for key, way in ways if way.failed
            )
    for at, battle in enumerate(spec.fights):
        yield from ((("fights", at, "after", nth), effect) for nth, effect in enumerate(battle.after))
    for key in ("after", "nights", "asides"):
        yield from (((key, at), effect) for at, effect in enumerate(getattr(spec, key)))
