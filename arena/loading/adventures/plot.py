"""An adventure without its dice: where each choice and each outcome leads.

Play, `--auto` and the search for dead ends all move by these functions, so they cannot disagree.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from arena.loading.problems import Where

if TYPE_CHECKING:
    from arena.loading.adventures.schema import AdventureFile, Conditional, Deed, Effect, Exit

PLAYING = "playing-"  # and the hero's id: a fact from the start
OUTCOMES = ("won", "lost", "fled", "surrendered", "draw", "died")
NEXT_BEST = {"died": "lost", "surrendered": "lost", "draw": "fled"}
MOST_ARRIVALS = 20  # in a row, so that two which send the hero to each other stop
MOST_STATES = 50_000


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
    """A deed goes when whoever or whatever it is done to has gone."""
    place = spec.place(state.place)
    gone = {thing.id for thing in (*place.people, *place.things) if not thing.holds(state.facts)}
    here = {thing.id for thing in (*place.people, *place.things)} - gone
    return [
        deed
        for deed in place.deeds
        if deed.possible(state.facts) and (deed.on is None or deed.on in here or deed.on in state.facts)
    ]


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
    yield from (Move(f"go to {spec.place(way.go).name}", way) for way in exits(spec, state))
    if spec.place(state.place).bed:
        yield Move("sleep", night(spec, state))


def effects(spec: AdventureFile) -> Iterator[tuple[Where, Effect]]:
    for at, place in enumerate(spec.places):
        for key in ("exits", "deeds", "arrivals"):
            yield from ((("places", at, key, nth), effect) for nth, effect in enumerate(getattr(place, key)))
        yield from ((("places", at, "deeds", nth, "failed"), d.failed) for nth, d in enumerate(place.deeds))
    for at, battle in enumerate(spec.fights):
        yield from ((("fights", at, "after", nth), effect) for nth, effect in enumerate(battle.after))
    for key in ("after", "nights"):
        yield from (((key, at), effect) for at, effect in enumerate(getattr(spec, key)))


def _telling(spec: AdventureFile) -> frozenset[str]:
    """The facts that can bear on where the story goes. The rest only colour it, so a search forgets them."""
    guards: list[tuple[Effect, set[str]]] = []
    for where, effect in effects(spec):
        guard = {*effect.when, *effect.unless}
        if where[-2] in ("arrivals", "after", "nights"):  # the first that applies shuts out the later ones
            rivals = [other for at, other in effects(spec) if at[:-1] == where[:-1] and at[-1] > where[-1]]  # type: ignore[operator]
            rivals += spec.after if where[0] == "fights" else ()
            guards += [(rival, guard | set(effect.gain)) for rival in rivals]
        guards.append((effect, guard))
    for place in spec.places:
        for deed in place.deeds:
            subjects: list[Conditional] = [t for t in (*place.people, *place.things) if t.id == deed.on]
            guard = {fact for part in (deed, *subjects) for fact in (*part.when, *part.unless)}
            guard |= {*deed.gain, *deed.failed.gain} if deed.roll else set()
            guard |= {deed.on} if deed.on and not subjects else set()
            guards += [(deed, guard), (deed.failed, guard)]
    telling: set[str] = set()
    while True:
        before = len(telling)
        for effect, guard in guards:
            if effect.go or effect.fight or effect.end or telling.intersection((*effect.gain, *effect.lose)):
                telling |= guard
            if effect.go or effect.fight or effect.lose:  # what it gains is what keeps it from recurring
                telling.update(effect.gain if not telling.intersection(effect.gain) else ())
        if len(telling) == before:
            return frozenset(telling)


class Search:
    """Breadth first from one state, as far as it is asked to go."""

    def __init__(self, spec: AdventureFile, origin: State, lucky: bool = False) -> None:
        self._spec, self._lucky, self._telling = spec, lucky, _telling(spec)
        self.came_by: dict[State, tuple[State, Move] | None] = {self._bare(origin): None}
        self._sources: dict[State, set[State]] = defaultdict(set)

    def _bare(self, state: State) -> State:
        if state.ending:
            return State("", frozenset(), ending=state.ending)
        return State(state.place, state.facts & self._telling, state.fight)

    def __iter__(self) -> Iterator[State]:
        waiting = deque(self.came_by)
        while waiting and len(self.came_by) < MOST_STATES:
            state = waiting.popleft()
            yield state
            for move in moves(self._spec, state):
                if move.lucky or not self._lucky:
                    after = self._bare(follow(self._spec, state, move.effect))
                    self._sources[after].add(state)
                    if after not in self.came_by:
                        self.came_by[after] = state, move
                        waiting.append(after)

    def way_to(self, state: State) -> list[Move]:
        way = []
        while link := self.came_by[state]:
            state, move = link
            way.append(move)
        return way[::-1]

    def dead_ends(self) -> list[State]:
        """Once the search is done: the states from which no ending can be reached, the nearest first."""
        alive = [state for state in self.came_by if state.ending]
        known = set(alive)
        for state in alive:
            alive += self._sources[state] - known
            known |= self._sources[state]
        return [state for state in self.came_by if state not in known]


def way_out(spec: AdventureFile, state: State) -> list[Move]:
    """The shortest way to the first of the endings that can be had, on good luck if that will do."""
    order = [finale.id for finale in spec.endings]
    for lucky in (True, False):
        search, found = Search(spec, state, lucky), {}
        for reached in search:
            if reached.ending:
                found[order.index(reached.ending)] = reached
                if 0 in found:
                    break
        if found:
            return search.way_to(found[min(found)])
    return []
