"""What only Elan Vital has to tell."""

from dataclasses import dataclass

from arena.engine.state.events import Event
from arena.engine.state.sheets import Item


@dataclass(frozen=True)
class Surprised(Event, name="surprised"):
    who: str


@dataclass(frozen=True)
class CounterEarned(Event, name="counter_earned"):
    who: str
    target: str


@dataclass(frozen=True)
class Shielded(Event, name="shielded"):
    """A guard's second defence stopped what would have hit."""

    who: str
    ward: str


@dataclass(frozen=True)
class ThrewBack(Event, name="threw_back"):
    who: str
    target: str
    item: Item


@dataclass(frozen=True)
class HoldReversed(Event, name="hold_reversed"):
    who: str
    target: str


@dataclass(frozen=True)
class OutCold(Event, name="out_cold"):
    who: str


@dataclass(frozen=True)
class CameRound(Event, name="came_round"):
    who: str
