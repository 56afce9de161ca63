"""The whole state of a scene, as plain data that can be copied, saved and stopped in mid-move."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from arena.engine.state import registry
from arena.engine.state.conditions import Condition
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.engine.state.stage import Prop, Stage

if TYPE_CHECKING:
    from arena.engine.ruleset import Ruleset
    from arena.engine.state.events import Event
    from arena.engine.state.tasks import Task


class Phase(StrEnum):
    INITIATIVE = auto()
    HERO_TURN = auto()
    VILLAIN_TURN = auto()
    REACTION = auto()
    END_OF_ROUND = auto()
    OVER = auto()


_OVER = Phase.OVER  # every plan asks, and looking up a member is slow in Python 3.11


class Ending(StrEnum):
    WON = auto()
    LOST = auto()
    FLED = auto()
    SURRENDERED = auto()
    DRAW = auto()


@dataclass
class Fight:
    stage: Stage
    fighters: dict[str, Fighter]
    props: dict[str, Prop]
    player: str
    seed: int = 0
    loose: tuple[tuple[str, Item], ...] = ()  # what lies on the ground, by zone

    places: dict[str, tuple[Condition, ...]] = field(default_factory=dict)  # the conditions of each zone
    phase: Phase = Phase.INITIATIVE
    round: int = 0
    order: tuple[str, ...] = ()  # by initiative, where the ruleset rolls it
    waiting: tuple[str, ...] = ()  # who has yet to take a turn this round
    actor: str | None = None  # whose turn it is
    throws: int = 0  # since the actor's last action, to key the dice
    lull: int = 0  # rounds in which nothing has changed
    gained: int = 0  # rounds that the heroes have won from the goal's clock
    gambits: tuple[str, ...] = ()  # those that have come off, by key
    ending: Ending | None = None
    pending: list[Task] = field(default_factory=list)  # a stack: the last runs next
    events: list[Event] = field(default_factory=list)  # gathered during one answer, and empty between them

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self.fighters[fighter_id]

    def copy(self) -> Fight:
        twin = object.__new__(Fight)
        twin.__dict__ = dict(self.__dict__)
        twin.fighters = {key: fighter.copy() for key, fighter in self.fighters.items()}
        twin.props, twin.places = dict(self.props), dict(self.places)
        twin.pending, twin.events = list(self.pending), []
        return twin

    @cached_property
    def rules(self) -> Ruleset:
        return registry.find(self.stage.system)

    @property
    def over(self) -> bool:
        return self.phase is _OVER

    @property
    def need(self) -> Task | None:
        """What the fight is waiting for: a `Decision`, a `Choice`, a `Throw`, or nothing once it is over."""
        return self.pending[-1] if self.pending else None

    def standing(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.side is side and not fighter.out]

    def combatants(self) -> list[Fighter]:
        """Everyone who is still fighting, the heroes first."""
        return self.standing(Side.HERO) + self.standing(Side.VILLAIN)

    def foes(self, of: Fighter) -> list[Fighter]:
        return self.standing(of.side.other)

    def friends(self, of: Fighter) -> list[Fighter]:
        return [f for f in self.fighters.values() if f.side is of.side and not f.out and f.id != of.id]

    def distance(self, one: Fighter, other: Fighter) -> int:
        return self.stage.distance(one.zone, other.zone)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def push(self, *tasks: Task) -> None:
        """Run these next, in the order given."""
        self.pending.extend(reversed(tasks))

    def follow(self, *tasks: Task) -> None:
        """Run these as soon as the roll in hand has landed on all of its targets."""
        at = len(self.pending)
        while at and self.pending[at - 1].at_once:
            at -= 1
        self.pending[at:at] = reversed(tasks)
