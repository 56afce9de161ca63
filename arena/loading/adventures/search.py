"""Searching an adventure's plot: for dead ends, and for the way to an ending."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from arena.loading.adventures import plot
from arena.loading.adventures.plot import Move, State

if TYPE_CHECKING:
    from arena.loading.adventures.schema import AdventureFile, Conditional, Effect, Place

MOST_STATES = 100_000

Facts = frozenset[str]


class _Choice(NamedTuple):
    """Some effects, and what decides whether they happen."""

    effects: tuple[Effect, ...]
    reads: Facts
    shut_by: tuple[Facts, ...] = ()  # any one of these sets of facts rules it out for good


class Sieve:
    """Forgets the facts that can no longer bear on where the story goes, so that like states merge."""

    def __init__(self, spec: AdventureFile) -> None:
        self._fleeting = {fact for _, effect in plot.effects(spec) for fact in effect.lose}
        self._readers: dict[str, list[_Choice]] = defaultdict(list)
        self._known: dict[Facts, Facts] = {}
        idle = list(self._choices(spec))
        while telling := [choice for choice in idle if any(map(self._tells, choice.effects))]:
            for choice in telling:
                idle.remove(choice)
                for fact in choice.reads:
                    self._readers[fact].append(choice)

    def _tells(self, effect: Effect) -> bool:
        changes = (*effect.gain, *effect.lose)
        return bool(effect.go or effect.fight or effect.end) or any(f in self._readers for f in changes)

    def _choices(self, spec: AdventureFile) -> Iterator[_Choice]:
        for place in spec.places:
            yield from (self._choice((way,), [way]) for way in place.exits)
            yield _first_of(place.arrivals, once=True)
            for deed in place.choices:
                subjects = [thing for thing in (*place.people, *place.things) if thing.id == deed.on]
                choice = self._choice(
                    (deed, deed.failed) if deed.roll else (deed,), [deed, *subjects], once=True
                )
                carried = filter(None, (deed.by, None if subjects else deed.on))
                yield choice._replace(reads=choice.reads.union(carried))
            for aside in spec.asides_at(place):
                subjects = [thing for thing in (*place.people, *place.things) if thing.id == aside.on]
                choice = self._choice((aside,), [aside, *subjects], once=True)
                yield choice._replace(
                    reads=choice.reads.union(() if subjects or not aside.on else (aside.on,))
                )
        yield from (_first_of((*battle.after, *spec.after)) for battle in spec.fights)
        yield _first_of(spec.nights, once=True)

    def _choice(self, effects: tuple[Effect, ...], guards: list[Conditional], once: bool = False) -> _Choice:
        shutters = [frozenset({fact}) for guard in guards for fact in guard.unless]
        for effect in effects if once else ():
            # One that only gains what nothing takes away does no harm by recurring.
            harmless = self._fleeting.isdisjoint(effect.gain) and not (
                effect.go or effect.fight or effect.lose
            )
            if effect.gain and (len(effects) > 1 or not harmless):
                shutters.append(frozenset(effect.gain))
        reads = frozenset(fact for guard in guards for fact in guard.when).union(*shutters)
        return _Choice(effects, reads, tuple(facts for facts in shutters if self._fleeting.isdisjoint(facts)))

    def __call__(self, state: State) -> State:
        if state.ending:
            return State("", frozenset(), ending=state.ending)
        if state.facts not in self._known:
            kept = {fact for fact in state.facts if fact in self._readers}
            for fact in sorted(kept):
                kept.remove(fact)
                if not all(any(map(kept.issuperset, choice.shut_by)) for choice in self._readers[fact]):
                    kept.add(fact)
            self._known[state.facts] = frozenset(kept)
        return State(state.place, self._known[state.facts], state.fight)


def _first_of(effects: tuple[Effect, ...], once: bool = False) -> _Choice:
    reads = (fact for e in effects for fact in (*e.when, *e.unless, *(e.gain if once else ())))
    return _Choice(effects, frozenset(reads))


def _heeded(spec: AdventureFile, place: Place, fighting: bool) -> Facts:
    """Every fact that a move here could read or change."""
    parts: list[Conditional] = [effect for other in spec.places for effect in other.arrivals]
    asides = [aside for aside in spec.asides_at(place) if aside.gain]
    if fighting:
        parts += [*spec.after, *(effect for battle in spec.fights for effect in battle.after)]
    else:
        parts += [
            *place.exits,
            *place.people,
            *place.things,
            *place.choices,
            *asides,
            *(d.failed for d in place.choices),
        ]
        parts += spec.nights
    keys = ("when", "unless", "gain", "lose")
    mentioned = (fact for part in parts for key in keys for fact in getattr(part, key, ()))
    needed = (*(key for deed in place.choices for key in (deed.on, deed.by)), *(aside.on for aside in asides))
    return frozenset(mentioned).union(filter(None, needed))


class Search:
    """Breadth first, as far as it is asked to go."""

    def __init__(self, spec: AdventureFile, origins: Iterable[State], lucky: bool = False) -> None:
        self._spec, self._lucky, self._sieve = spec, lucky, Sieve(spec)
        self.came_by: dict[State, tuple[State, Move] | None] = dict.fromkeys(map(self._sieve, origins))
        self._sources: dict[State, set[State]] = defaultdict(set)
        self._moves: dict[State, list[tuple[Move, State]]] = {}
        self._heeded = {
            (p.id, fighting): _heeded(spec, p, fighting) for p in spec.places for fighting in (False, True)
        }

    def __iter__(self) -> Iterator[State]:
        waiting = deque(self.came_by)
        while waiting and len(self.came_by) < MOST_STATES:
            state = waiting.popleft()
            yield state
            for move, after in self._onward(state):
                self._sources[after].add(state)
                if after not in self.came_by:
                    self.came_by[after] = state, move
                    waiting.append(after)

    def _onward(self, state: State) -> Iterator[tuple[Move, State]]:
        """A place heeds few facts, so its moves are worked out once for each way that those can stand."""
        if state.ending:
            return
        local = State(state.place, state.facts & self._heeded[state.place, bool(state.fight)], state.fight)
        if local not in self._moves:
            moves = (move for move in plot.moves(self._spec, local) if move.lucky or not self._lucky)
            made = ((move, plot.follow(self._spec, local, move.effect)) for move in moves)
            self._moves[local] = [(move, after) for move, after in made if after != local]
        others = state.facts - local.facts
        for move, (place, facts, fight, ending) in self._moves[local]:
            yield move, self._sieve(State(place, facts | others, fight, ending))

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
        search, found = Search(spec, [state], lucky), {}
        for reached in search:
            if reached.ending:
                found[order.index(reached.ending)] = reached
                if 0 in found:
                    break
        if found:
            return search.way_to(found[min(found)])
    return []
