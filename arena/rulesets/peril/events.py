"""What only Peril Patrol has to tell."""

from dataclasses import dataclass

from arena.engine.state.events import Event
from arena.engine.state.sheets import Item


@dataclass(frozen=True)
class DeadHeat(Event, name="dead_heat"):
    """A tie. What comes of it follows, as it does for a twelve and a two."""

    actor: str
    target: str


@dataclass(frozen=True)
class NaturalTwelve(Event, name="natural_twelve"):
    actor: str


@dataclass(frozen=True)
class NaturalTwo(Event, name="natural_two"):
    actor: str


@dataclass(frozen=True)
class Smashed(Event, name="smashed"):
    prop: str


@dataclass(frozen=True)
class Tumbled(Event, name="tumbled"):
    actor: str
    target: str
    place: str


@dataclass(frozen=True)
class BlowCaught(Event, name="blow_caught"):
    actor: str
    target: str


@dataclass(frozen=True)
class WentAstray(Event, name="went_astray"):
    actor: str
    who: str


@dataclass(frozen=True)
class Jammed(Event, name="jammed"):
    who: str
    item: Item


@dataclass(frozen=True)
class Pratfall(Event, name="pratfall"):
    who: str


@dataclass(frozen=True)
class Collapsed(Event, name="collapsed"):
    prop: str
    who: str


@dataclass(frozen=True)
class MachineStarted(Event, name="machine_started"):
    prop: str


@dataclass(frozen=True)
class KnockedThrough(Event, name="knocked_through"):
    who: str
    prop: str


@dataclass(frozen=True)
class KnockedInto(Event, name="knocked_into"):
    who: str
    target: str


@dataclass(frozen=True)
class KnockedFlying(Event, name="knocked_flying"):
    who: str
    place: str


@dataclass(frozen=True)
class BowledOver(Event, name="bowled_over"):
    actor: str
    who: str


@dataclass(frozen=True)
class FrozeOver(Event, name="froze_over"):
    prop: str


@dataclass(frozen=True)
class Shattered(Event, name="shattered"):
    prop: str


@dataclass(frozen=True)
class ShortedOut(Event, name="shorted_out"):
    prop: str


@dataclass(frozen=True)
class Quenched(Event, name="quenched"):
    prop: str


@dataclass(frozen=True)
class FieldHeld(Event, name="field_held"):
    who: str


@dataclass(frozen=True)
class Grumbled(Event, name="grumbled"):
    who: str


@dataclass(frozen=True)
class SlunkOff(Event, name="slunk_off"):
    """A Goon hides."""

    who: str


@dataclass(frozen=True)
class KaboomEarned(Event, name="kaboom_earned"):
    who: str


@dataclass(frozen=True)
class KaboomSpent(Event, name="kaboom_spent"):
    who: str


@dataclass(frozen=True)
class TakenToLair(Event, name="taken_to_lair"):
    who: str


@dataclass(frozen=True)
class BackInPanel(Event, name="back_in_panel"):
    who: str


@dataclass(frozen=True)
class Settled(Event, name="settled"):
    """What is left of the fight is not worth rolling for."""


@dataclass(frozen=True)
class WildPlanWorked(Event, name="wild_plan_worked"):
    actor: str
    prop: str
