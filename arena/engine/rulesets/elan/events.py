"""What happens only under these rules."""

from dataclasses import dataclass

from arena.engine.events import Event
from arena.engine.sheets import Item


@dataclass(frozen=True)
class Surprised(Event):
    who: str


@dataclass(frozen=True)
class CounterEarned(Event):
    who: str
    target: str


@dataclass(frozen=True)
class Shielded(Event):
    """A guard's second defence stopped what would have hit."""

    who: str
    ward: str


@dataclass(frozen=True)
class ThrewBack(Event):
    who: str
    target: str
    item: Item


@dataclass(frozen=True)
class HoldReversed(Event):
    who: str
    target: str


@dataclass(frozen=True)
class OutCold(Event):
    who: str


@dataclass(frozen=True)
class CameRound(Event):
    who: str
