"""What only Peril Patrol has to tell."""

from dataclasses import dataclass

from arena.engine.events import Event
from arena.engine.sheets import Item


@dataclass(frozen=True)
class DeadHeat(Event):
    """A tie. What comes of it follows, as it does for a twelve and a two."""

    actor: str
    target: str


@dataclass(frozen=True)
class NaturalTwelve(Event):
    actor: str


@dataclass(frozen=True)
class NaturalTwo(Event):
    actor: str


@dataclass(frozen=True)
class Smashed(Event):
    prop: str


@dataclass(frozen=True)
class Tumbled(Event):
    actor: str
    target: str
    place: str


@dataclass(frozen=True)
class BlowCaught(Event):
    actor: str
    target: str


@dataclass(frozen=True)
class WentAstray(Event):
    actor: str
    who: str


@dataclass(frozen=True)
class Jammed(Event):
    who: str
    item: Item


@dataclass(frozen=True)
class Pratfall(Event):
    who: str


@dataclass(frozen=True)
class Collapsed(Event):
    prop: str
    who: str


@dataclass(frozen=True)
class MachineStarted(Event):
    prop: str


@dataclass(frozen=True)
class KnockedThrough(Event):
    who: str
    prop: str


@dataclass(frozen=True)
class KnockedInto(Event):
    who: str
    target: str


@dataclass(frozen=True)
class KnockedFlying(Event):
    who: str
    place: str


@dataclass(frozen=True)
class BowledOver(Event):
    actor: str
    who: str


@dataclass(frozen=True)
class FrozeOver(Event):
    prop: str


@dataclass(frozen=True)
class Shattered(Event):
    prop: str


@dataclass(frozen=True)
class ShortedOut(Event):
    prop: str


@dataclass(frozen=True)
class Quenched(Event):
    prop: str


@dataclass(frozen=True)
class FieldHeld(Event):
    who: str


@dataclass(frozen=True)
class Grumbled(Event):
    who: str


@dataclass(frozen=True)
class SlunkOff(Event):
    """A Goon hides."""

    who: str


@dataclass(frozen=True)
class KaboomEarned(Event):
    who: str


@dataclass(frozen=True)
class KaboomSpent(Event):
    who: str


@dataclass(frozen=True)
class TakenToLair(Event):
    who: str


@dataclass(frozen=True)
class BackInPanel(Event):
    who: str


@dataclass(frozen=True)
class Settled(Event):
    """What is left of the fight is not worth rolling for."""


@dataclass(frozen=True)
class WildPlanWorked(Event):
    actor: str
    prop: str
