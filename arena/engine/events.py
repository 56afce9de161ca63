"""What happened, one small class each. People, props and places are given by id."""

from __future__ import annotations

import re
from dataclasses import field
from typing import ClassVar

from arena.engine.contests import Outcome
from arena.engine.dice import Rolled
from arena.engine.frozen import frozen
from arena.engine.sheets import Item, Status
from arena.engine.steps import Act, Step


@frozen
class Event:
    name: ClassVar[str]  # in JSON, lessons and prose templates: the class's name in snake case
    rules: tuple[str, ...] = field(default=(), kw_only=True)

    def __init_subclass__(cls) -> None:
        cls.name = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()


# The order of play.


@frozen
class Initiative(Event):
    order: tuple[str, ...]
    rolls: tuple[Rolled, ...] = ()  # rerolls of ties follow the first rolls


@frozen
class RoundBegan(Event):
    round: int


@frozen
class TurnBegan(Event):
    who: str
    actions: int


@frozen
class End(Event):
    outcome: str
    rounds: int


# Rolls, and what they cost.


@frozen
class Attack(Event):
    actor: str
    target: str
    act: Act
    harm: int  # before any cap by what the target had left
    outcome: Outcome
    step: Step
    damage: Rolled | None = None


@frozen
class Check(Event):
    """A roll that deals no harm by itself. Its purpose is an act, or a word such as "burning"."""

    actor: str
    target: str | None
    purpose: str
    outcome: Outcome
    step: Step | None = None


@frozen
class Suffered(Event):
    """Harm that came from no attack."""

    who: str
    harm: int
    cause: str
    damage: Rolled | None = None


@frozen
class Thinned(Event):
    who: str
    lost: int
    left: int


@frozen
class Down(Event):
    who: str
    how: str
    by: str | None = None


@frozen
class Healed(Event):
    actor: str
    who: str
    amount: int
    mental: bool = False


@frozen
class StatusGained(Event):
    who: str
    status: Status
    waits: bool = False  # behind a worse one


@frozen
class StatusEnded(Event):
    who: str
    status: Status


@frozen
class StatusResumed(Event):
    who: str
    status: Status


# Moves and stances.


@frozen
class Moved(Event):
    who: str
    origin: str
    place: str
    sprint: bool = False


@frozen
class Revealed(Event):
    who: str
    by: str | None = None  # None when they gave themselves away


@frozen
class WeaknessFound(Event):
    actor: str
    who: str
    text: str


@frozen
class Exposed(Event):
    who: str


@frozen
class Defended(Event):
    who: str
    prop: str | None = None  # the cover taken, if any


@frozen
class StanceChosen(Event):
    who: str
    stance: str


@frozen
class Guarding(Event):
    who: str
    ward: str


@frozen
class Ordered(Event):
    actor: str
    who: str
    order: Step | None


@frozen
class Readied(Event):
    who: str
    step: Step


@frozen
class Sprung(Event):
    """A held action interrupts."""

    who: str
    target: str


@frozen
class Lapsed(Event):
    """A held action was never used."""

    who: str


@frozen
class Foiled(Event):
    """A move that was under way can no longer be made."""

    who: str
    step: Step


@frozen
class Waited(Event):
    who: str


# Items and scenery.


@frozen
class Took(Event):
    who: str
    item: Item
    source: str | None = None  # None from the ground


@frozen
class Dropped(Event):
    who: str
    item: Item
    place: str
    by: str | None = None  # who knocked it away


@frozen
class Gave(Event):
    actor: str
    who: str
    item: Item


@frozen
class Returned(Event):
    who: str
    item: Item


@frozen
class Handled(Event):
    """Something was drawn, looked through or tried, with no effect on the fight."""

    who: str
    step: Step


@frozen
class Worked(Event):
    who: str
    prop: str
    left: int  # actions still to go


@frozen
class PropChanged(Event):
    prop: str
    change: str  # "spent" or "ablaze"
    was: tuple[str, ...] = field(default=(), compare=False)  # its tags until now


# Powers and the house rules.


@frozen
class PowerUsed(Event):
    who: str
    power: str


@frozen
class WindingUp(Event):
    who: str
    power: str
    target: str | None


@frozen
class WindUpBroken(Event):
    who: str
    power: str


@frozen
class Intends(Event):
    who: str
    step: Step


@frozen
class SecondPhase(Event):
    who: str


@frozen
class GrewWise(Event):
    who: str
    to: str  # "blows" or "words"


@frozen
class Pressure(Event):
    bonus: int


# Who is in the scene, and what they do in peace.


@frozen
class ChangedSides(Event):
    who: str


@frozen
class TookOver(Event):
    """The player fights on as an ally."""

    who: str


@frozen
class Talked(Event):
    who: str
    step: Step


@frozen
class Rested(Event):
    who: str
