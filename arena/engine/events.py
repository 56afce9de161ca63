"""What happened, one small class each. People, props and places are given by id."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import ClassVar

from arena.engine.contests import Outcome
from arena.engine.dice import Rolled
from arena.engine.sheets import Item, Status
from arena.engine.steps import Act, Step


@dataclass(frozen=True)
class Event:
    name: ClassVar[str]  # in JSON, lessons and prose templates: the class's name in snake case
    rules: tuple[str, ...] = field(default=(), kw_only=True)

    def __init_subclass__(cls) -> None:
        cls.name = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()


@dataclass(frozen=True)
class Initiative(Event):
    order: tuple[str, ...]
    rolls: tuple[Rolled, ...] = ()  # rerolls of ties follow the first rolls


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int


@dataclass(frozen=True)
class TurnBegan(Event):
    who: str
    actions: int


@dataclass(frozen=True)
class End(Event):
    outcome: str
    rounds: int


@dataclass(frozen=True)
class Attack(Event):
    actor: str
    target: str
    act: Act
    harm: int  # before any cap by what the target had left
    outcome: Outcome
    step: Step
    damage: Rolled | None = None


@dataclass(frozen=True)
class Check(Event):
    """A roll that deals no harm by itself. Its purpose is an act, or a word such as "burning"."""

    actor: str
    target: str | None
    purpose: str
    outcome: Outcome
    step: Step | None = None


@dataclass(frozen=True)
class Suffered(Event):
    """Harm that came from no attack."""

    who: str
    harm: int
    cause: str
    damage: Rolled | None = None


@dataclass(frozen=True)
class Thinned(Event):
    who: str
    lost: int
    left: int


@dataclass(frozen=True)
class Down(Event):
    who: str
    how: str
    by: str | None = None


@dataclass(frozen=True)
class Healed(Event):
    actor: str
    who: str
    amount: int
    mental: bool = False


@dataclass(frozen=True)
class StatusGained(Event):
    who: str
    status: Status
    waits: bool = False  # behind a worse one


@dataclass(frozen=True)
class StatusEnded(Event):
    who: str
    status: Status


@dataclass(frozen=True)
class StatusResumed(Event):
    who: str
    status: Status


@dataclass(frozen=True)
class Moved(Event):
    who: str
    origin: str
    place: str
    sprint: bool = False


@dataclass(frozen=True)
class Revealed(Event):
    who: str
    by: str | None = None  # None when they gave themselves away


@dataclass(frozen=True)
class WeaknessFound(Event):
    actor: str
    who: str
    text: str


@dataclass(frozen=True)
class Exposed(Event):
    who: str


@dataclass(frozen=True)
class Defended(Event):
    who: str
    prop: str | None = None  # the cover taken, if any


@dataclass(frozen=True)
class StanceChosen(Event):
    who: str
    stance: str


@dataclass(frozen=True)
class Guarding(Event):
    who: str
    ward: str


@dataclass(frozen=True)
class Ordered(Event):
    actor: str
    who: str
    order: Step | None


@dataclass(frozen=True)
class Readied(Event):
    who: str
    step: Step


@dataclass(frozen=True)
class Sprung(Event):
    """A held action interrupts."""

    who: str
    target: str


@dataclass(frozen=True)
class Lapsed(Event):
    """A held action was never used."""

    who: str


@dataclass(frozen=True)
class Foiled(Event):
    """A move that was under way can no longer be made."""

    who: str
    step: Step


@dataclass(frozen=True)
class Waited(Event):
    who: str


@dataclass(frozen=True)
class Took(Event):
    who: str
    item: Item
    source: str | None = None  # None from the ground


@dataclass(frozen=True)
class Dropped(Event):
    who: str
    item: Item
    place: str
    by: str | None = None  # who knocked it away


@dataclass(frozen=True)
class Gave(Event):
    actor: str
    who: str
    item: Item


@dataclass(frozen=True)
class Returned(Event):
    who: str
    item: Item


@dataclass(frozen=True)
class Handled(Event):
    """Something was drawn, looked through or tried, with no effect on the fight."""

    who: str
    step: Step


@dataclass(frozen=True)
class Worked(Event):
    who: str
    prop: str
    left: int  # actions still to go


@dataclass(frozen=True)
class PropChanged(Event):
    prop: str
    change: str  # "spent" or "ablaze"
    was: tuple[str, ...] = field(default=(), compare=False)  # its tags until now


@dataclass(frozen=True)
class PowerUsed(Event):
    who: str
    power: str


@dataclass(frozen=True)
class WindingUp(Event):
    who: str
    power: str
    target: str | None


@dataclass(frozen=True)
class WindUpBroken(Event):
    who: str
    power: str


@dataclass(frozen=True)
class Intends(Event):
    who: str
    step: Step


@dataclass(frozen=True)
class SecondPhase(Event):
    who: str


@dataclass(frozen=True)
class GrewWise(Event):
    who: str
    to: str  # "blows" or "words"


@dataclass(frozen=True)
class Pressure(Event):
    bonus: int


@dataclass(frozen=True)
class ChangedSides(Event):
    who: str


@dataclass(frozen=True)
class TookOver(Event):
    """The player fights on as an ally."""

    who: str


@dataclass(frozen=True)
class Talked(Event):
    who: str
    step: Step


@dataclass(frozen=True)
class Rested(Event):
    who: str
