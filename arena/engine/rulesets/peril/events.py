"""What only Peril Patrol has to tell."""

from arena.engine.events import Event
from arena.engine.frozen import frozen
from arena.engine.sheets import Item


@frozen
class DeadHeat(Event):
    """A tie. What comes of it follows, as it does for a twelve and a two."""

    actor: str
    target: str


@frozen
class NaturalTwelve(Event):
    actor: str


@frozen
class NaturalTwo(Event):
    actor: str


@frozen
class Smashed(Event):
    prop: str


@frozen
class Tumbled(Event):
    actor: str
    target: str
    place: str


@frozen
class BlowCaught(Event):
    actor: str
    target: str


@frozen
class WentAstray(Event):
    actor: str
    who: str


@frozen
class Jammed(Event):
    who: str
    item: Item


@frozen
class Pratfall(Event):
    who: str


@frozen
class Collapsed(Event):
    prop: str
    who: str


@frozen
class MachineStarted(Event):
    prop: str


@frozen
class KnockedThrough(Event):
    who: str
    prop: str


@frozen
class KnockedInto(Event):
    who: str
    target: str


@frozen
class KnockedFlying(Event):
    who: str
    place: str


@frozen
class BowledOver(Event):
    actor: str
    who: str


@frozen
class FrozeOver(Event):
    prop: str


@frozen
class Shattered(Event):
    prop: str


@frozen
class ShortedOut(Event):
    prop: str


@frozen
class Quenched(Event):
    prop: str


@frozen
class FieldHeld(Event):
    who: str


@frozen
class Grumbled(Event):
    who: str


@frozen
class SlunkOff(Event):
    """A Goon hides."""

    who: str


@frozen
class KaboomEarned(Event):
    who: str


@frozen
class KaboomSpent(Event):
    who: str


@frozen
class TakenToLair(Event):
    who: str


@frozen
class BackInPanel(Event):
    who: str


@frozen
class Settled(Event):
    """What is left of the fight is not worth rolling for."""


@frozen
class WildPlanWorked(Event):
    actor: str
    prop: str
