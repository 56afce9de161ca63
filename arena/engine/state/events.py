"""What happened, one small class each. People, props and places are given by id."""

from __future__ import annotations

from dataclasses import dataclass, field

from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Rolled
from arena.engine.state.conditions import Condition
from arena.engine.state.naming import Named
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step


@dataclass(frozen=True)
class Event(Named, name="event"):
    rules: tuple[str, ...] = field(default=(), kw_only=True)  # the ids of the rules that shaped it


# The order of play.


@dataclass(frozen=True)
class Initiative(Event, name="initiative"):
    order: tuple[str, ...]
    rolls: tuple[Rolled, ...] = ()  # rerolls of ties follow the first rolls


@dataclass(frozen=True)
class RoundBegan(Event, name="round_began"):
    round: int


@dataclass(frozen=True)
class TurnBegan(Event, name="turn_began"):
    who: str
    actions: int


@dataclass(frozen=True)
class End(Event, name="end"):
    outcome: str
    rounds: int


# Rolls, and what they cost.


@dataclass(frozen=True)
class Attack(Event, name="attack"):
    actor: str
    target: str
    act: Act
    harm: int  # before any cap by what the target had left
    outcome: Outcome
    step: Step
    damage: Rolled | None = None


@dataclass(frozen=True)
class Check(Event, name="check"):
    """A roll that deals no harm by itself. Its purpose is an act, or a word such as "burning"."""

    actor: str
    target: str | None
    purpose: str
    outcome: Outcome
    step: Step | None = None


@dataclass(frozen=True)
class Suffered(Event, name="suffered"):
    """Harm that came from no attack."""

    who: str
    harm: int
    cause: str
    damage: Rolled | None = None


@dataclass(frozen=True)
class Thinned(Event, name="thinned"):
    who: str
    lost: int
    left: int


@dataclass(frozen=True)
class Down(Event, name="down"):
    who: str
    how: str
    by: str | None = None


@dataclass(frozen=True)
class Healed(Event, name="healed"):
    actor: str
    who: str
    amount: int
    mental: bool = False


@dataclass(frozen=True)
class StatusGained(Event, name="status_gained"):
    who: str
    status: Condition
    waits: bool = False  # behind a worse one


@dataclass(frozen=True)
class StatusEnded(Event, name="status_ended"):
    who: str
    status: Condition


@dataclass(frozen=True)
class StatusResumed(Event, name="status_resumed"):
    who: str
    status: Condition


# Manoeuvres and places.


@dataclass(frozen=True)
class Manoeuvre(Event, name="manoeuvre"):
    """A deed that was after an effect. It follows the roll, and comes before whatever it changed."""

    actor: str
    target: str | None
    effect: str
    success: bool
    step: Step
    great: bool = False  # it dealt its harm as well
    backfired: bool = False


@dataclass(frozen=True)
class Shoved(Event, name="shoved"):
    """Someone was pushed or drawn to another zone."""

    who: str
    origin: str
    place: str
    by: str | None = None
    lured: bool = False


@dataclass(frozen=True)
class PlaceChanged(Event, name="place_changed"):
    place: str
    condition: Condition
    actor: str | None = None
    ended: bool = False


@dataclass(frozen=True)
class Triggered(Event, name="triggered"):
    """Someone set off a trap, a hazard of their zone or a trait. What it did follows."""

    who: str
    place: str
    condition: Condition


@dataclass(frozen=True)
class ItemBroken(Event, name="item_broken"):
    who: str
    item: Item


@dataclass(frozen=True)
class Spoiled(Event, name="spoiled"):
    """What someone had shown that they would do will not happen."""

    who: str
    step: Step


# Moves and stances.


@dataclass(frozen=True)
class Moved(Event, name="moved"):
    who: str
    origin: str
    place: str
    sprint: bool = False


@dataclass(frozen=True)
class Revealed(Event, name="revealed"):
    who: str
    by: str | None = None  # None when they gave themselves away


@dataclass(frozen=True)
class WeaknessFound(Event, name="weakness_found"):
    actor: str
    who: str
    text: str


@dataclass(frozen=True)
class Exposed(Event, name="exposed"):
    who: str


@dataclass(frozen=True)
class Defended(Event, name="defended"):
    who: str
    prop: str | None = None  # the cover taken, if any


@dataclass(frozen=True)
class StanceChosen(Event, name="stance_chosen"):
    who: str
    stance: str


@dataclass(frozen=True)
class Guarding(Event, name="guarding"):
    who: str
    ward: str


@dataclass(frozen=True)
class Ordered(Event, name="ordered"):
    actor: str
    who: str
    order: Step | None


@dataclass(frozen=True)
class Readied(Event, name="readied"):
    who: str
    step: Step


@dataclass(frozen=True)
class Sprung(Event, name="sprung"):
    """A held action interrupts."""

    who: str
    target: str


@dataclass(frozen=True)
class Lapsed(Event, name="lapsed"):
    """A held action was never used."""

    who: str


@dataclass(frozen=True)
class Foiled(Event, name="foiled"):
    """A move that was under way can no longer be made."""

    who: str
    step: Step


@dataclass(frozen=True)
class Waited(Event, name="waited"):
    who: str


# Items and scenery.


@dataclass(frozen=True)
class Took(Event, name="took"):
    who: str
    item: Item
    source: str | None = None  # None from the ground


@dataclass(frozen=True)
class Dropped(Event, name="dropped"):
    who: str
    item: Item
    place: str
    by: str | None = None  # who knocked it away


@dataclass(frozen=True)
class Gave(Event, name="gave"):
    actor: str
    who: str
    item: Item


@dataclass(frozen=True)
class Returned(Event, name="returned"):
    who: str
    item: Item


@dataclass(frozen=True)
class Handled(Event, name="handled"):
    """Something was drawn, looked through or tried, with no effect on the fight."""

    who: str
    step: Step
    watcher: str | None = None  # someone who takes note of it


@dataclass(frozen=True)
class Worked(Event, name="worked"):
    who: str
    prop: str
    left: int  # actions still to go


@dataclass(frozen=True)
class PropChanged(Event, name="prop_changed"):
    prop: str
    change: str  # "spent", "ablaze" or "broken"
    was: tuple[str, ...] = field(default=(), compare=False)  # its tags until now


# Powers and the house rules.


@dataclass(frozen=True)
class PowerUsed(Event, name="power_used"):
    who: str
    power: str
    summoned: str | None = None


@dataclass(frozen=True)
class WindingUp(Event, name="winding_up"):
    who: str
    power: str
    target: str | None  # a foe who stands there now
    place: str | None = None


@dataclass(frozen=True)
class WindUpBroken(Event, name="wind_up_broken"):
    who: str
    power: str


@dataclass(frozen=True)
class Intends(Event, name="intends"):
    who: str
    step: Step


@dataclass(frozen=True)
class SecondPhase(Event, name="second_phase"):
    who: str


@dataclass(frozen=True)
class GrewWise(Event, name="grew_wise"):
    who: str
    to: str  # "blows" or "words"


@dataclass(frozen=True)
class Pressure(Event, name="pressure"):
    bonus: int


# Who is in the scene, and what they do in peace.


@dataclass(frozen=True)
class ChangedSides(Event, name="changed_sides"):
    who: str


@dataclass(frozen=True)
class TookOver(Event, name="took_over"):
    """The player fights on as an ally."""

    who: str


@dataclass(frozen=True)
class Talked(Event, name="talked"):
    who: str
    step: Step


@dataclass(frozen=True)
class Rested(Event, name="rested"):
    who: str
