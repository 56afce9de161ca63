"""What only Elan Vital has to tell."""

from arena.engine.events import Event
from arena.engine.frozen import frozen
from arena.engine.sheets import Item


@frozen
class Surprised(Event):
    who: str


@frozen
class CounterEarned(Event):
    who: str
    target: str


@frozen
class Shielded(Event):
    """A guard's second defence stopped what would have hit."""

    who: str
    ward: str


@frozen
class ThrewBack(Event):
    who: str
    target: str
    item: Item


@frozen
class HoldReversed(Event):
    who: str
    target: str


@frozen
class OutCold(Event):
    who: str


@frozen
class CameRound(Event):
    who: str
