"""Someone in a scene, and all that has happened to them in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from arena.engine.state.conditions import COVER, GUARDING, READIED, Condition
from arena.engine.state.sheets import Item, Persona, Power, Sheet, Weakness
from arena.engine.state.steps import How, Step


class Side(StrEnum):
    HERO = auto()
    VILLAIN = auto()
    NEUTRAL = auto()  # takes no turns

    @property
    def other(self) -> Side:
        return _OTHER[self]


_OTHER = {Side.HERO: Side.VILLAIN, Side.VILLAIN: Side.HERO, Side.NEUTRAL: Side.HERO}


class Tier(StrEnum):
    HERO = auto()
    MINION = auto()
    ELITE = auto()
    MOB = auto()
    LIEUTENANT = auto()
    BOSS = auto()
    LEGEND = auto()


LEADERS = frozenset({Tier.BOSS, Tier.LEGEND})
NAMELESS = frozenset({Tier.MINION, Tier.ELITE, Tier.MOB})


class Fate(StrEnum):
    """Ways to leave a fight. A ruleset may add words of its own."""

    KNOCKED_OUT = "knocked out"
    CAPTURED = "captured"
    KILLED = "killed"
    COWED = "cowed"
    TRICKED = "tricked"
    WON_OVER = "won over"
    FLED = "fled"
    SURRENDERED = "surrendered"
    OVERBOARD = "over the edge"


class Gauge(NamedTuple):
    """Strikes, HP, morale or members, as a player would count them."""

    left: int
    full: int
    unit: str


@dataclass
class Fighter:
    id: str
    name: str
    side: Side
    tier: Tier
    sheet: Sheet
    zone: str
    persona: Persona = field(default_factory=Persona)
    items: tuple[Item, ...] = ()
    powers: tuple[Power, ...] = ()
    weakness: Weakness | None = None
    size: int = 1  # a mob's members at the start
    members: int = 1

    harm: int = 0
    strain: int = 0  # mental harm
    conditions: tuple[Condition, ...] = ()
    out: str | None = None  # their fate, once they have left the fight
    phase: int = 1

    actions: int = 0  # left this turn
    acted: int = 0  # actions spent this turn
    moved: int = 0
    pace: int = 1  # a sprint multiplies speed

    last_seen: str | None = None  # set while hidden: the zone where they vanished
    studied: bool = False
    learned: tuple[str, ...] = ()  # the facts about them that the heroes know, by id
    pressed: tuple[str, ...] = ()  # those that have been used for leverage
    stance: How | None = None  # a standing choice of defence
    orders: Step | None = None
    intent: Step | None = None
    winding: Step | None = None
    marks: dict[str, int] = field(default_factory=dict)  # counters, each kept by the rule that names it

    def copy(self) -> Fighter:
        twin = object.__new__(Fighter)  # many times quicker than copy.copy, and look-ahead lives on it
        twin.__dict__ = dict(self.__dict__)
        twin.marks = self.marks.copy()
        return twin

    @property
    def named(self) -> bool:
        return self.tier not in NAMELESS

    @property
    def hidden(self) -> bool:
        return self.last_seen is not None

    @property
    def moves(self) -> int:
        return max(0, self.sheet.speed * self.pace - self.moved)

    @property
    def holder(self) -> str | None:
        return next((each.holder for each in self.conditions if each.holder), None)

    @property
    def cover(self) -> str | None:
        """The prop that they shelter behind."""
        return found.about if (found := self.has(COVER)) else None

    @property
    def ward(self) -> str | None:
        """The ally whom they guard."""
        return found.about if (found := self.has(GUARDING)) else None

    @property
    def readied(self) -> Step | None:
        """The action that they hold."""
        return found.step if (found := self.has(READIED)) else None

    @property
    def kinds(self) -> tuple[str, ...]:
        """Their tier and their body, by which effects and places tell fighters apart."""
        return (self.tier, *self.persona.body)

    def has(self, condition_id: str) -> Condition | None:
        for condition in self.conditions:
            if condition.id == condition_id:
                return condition
        return None

    def shed(self, *condition_ids: str) -> None:
        """Lose these conditions, with no event."""
        self.conditions = tuple([each for each in self.conditions if each.id not in condition_ids])

    def item(self, item_id: str | None) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None) if item_id else None

    def power(self, power_id: str | None) -> Power | None:
        return next((power for power in self.powers if power.id == power_id), None) if power_id else None

    def tally(self, mark: str, by: int = 1) -> None:
        self.marks[mark] = self.marks.get(mark, 0) + by
