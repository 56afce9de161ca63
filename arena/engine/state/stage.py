"""Where a scene takes place, what stands in it, and what the heroes are there for."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from arena.engine.state.conditions import Condition
from arena.engine.state.effects import Effect, Gambit
from arena.engine.state.fighters import Fighter, Side


@dataclass(frozen=True)
class Zone:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    next_to: tuple[str, ...] = ()  # the zones that lie one move away


@dataclass(frozen=True)
class Prop:
    id: str
    name: str
    zone: str
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    description: str = ""
    work: int = 0  # the actions that it takes to open, stop or finish
    worked: int = 0
    used_by: tuple[str, ...] = ()  # who has used it in a stunt or to hide, once for each time
    conditions: tuple[Condition, ...] = ()

    def __hash__(self) -> int:
        return hash((self.id, len(self.used_by), len(self.conditions)))  # enough, and quick

    @property
    def spent(self) -> bool:
        """Whether there is no stunt left in it."""
        return bool(self.conditions) and any(condition.ruins for condition in self.conditions)

    @property
    def done(self) -> bool:
        return 0 < self.work <= self.worked


@dataclass(frozen=True)
class Goal:
    """A way to win short of beating everyone: all of its conditions at once. The last two fields lose."""

    text: str
    defeat: tuple[str, ...] = ()
    win_over: str | None = None
    work: tuple[str, ...] = ()
    carry: str | None = None
    reach: str | None = None
    survive: int | None = None
    deadline: int | None = None
    protect: str | None = None


@dataclass(frozen=True)
class Stage:
    id: str
    title: str
    system: str
    zones: dict[str, Zone]
    conditions: dict[str, Condition]  # all that can arise here, by id
    intro: str = ""
    endings: dict[str, str] = field(default_factory=dict)  # by outcome
    goal: Goal | None = None
    first: Side | None = None  # who sprang the fight
    scaled: bool = False  # its author asks for it to be fitted to the heroes
    grade: int = 0  # how much tougher its foes have been made, to suit the heroes
    strict: bool = False  # no house rules
    options: dict[str, int] = field(default_factory=dict)  # the encounter's settings for its ruleset
    effects: dict[str, Effect] = field(default_factory=dict)  # by key
    reserves: dict[str, Fighter] = field(default_factory=dict)  # whom powers can summon; only ever copied
    source: str = field(default="", compare=False, repr=False)  # what it was built from, for `recast`

    @cached_property
    def notes(self) -> dict[Hashable, Any]:
        """What the AI has worked out about this scene. Each entry follows from its key alone."""
        return {}

    @cached_property
    def offered(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects.values() if effect.offered)

    @cached_property
    def gambits(self) -> dict[Effect, Gambit]:
        return {effect: effect.gambit for effect in self.effects.values() if effect.gambit}

    @cached_property
    def _routes(self) -> dict[str, dict[str, tuple[str, ...]]]:
        return {origin: self._routes_from(origin) for origin in self.zones}

    def _routes_from(self, origin: str) -> dict[str, tuple[str, ...]]:
        routes: dict[str, tuple[str, ...]] = {origin: ()}
        frontier = [origin]
        for here in frontier:
            for there in self.zones[here].next_to:
                if there not in routes:
                    routes[there] = (*routes[here], there)
                    frontier.append(there)
        return routes

    def route(self, origin: str, goal: str) -> tuple[str, ...]:
        """The zones entered on the shortest way, the goal last."""
        return self._routes[origin][goal]

    def within(self, origin: str, moves: int) -> list[str]:
        return [zone for zone, route in self._routes[origin].items() if len(route) <= moves]

    def distance(self, origin: str, goal: str) -> int:
        return len(self._routes[origin][goal])
