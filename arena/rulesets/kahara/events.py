"""What only Kingdoms of Kahara has to tell."""

from dataclasses import dataclass

from arena.engine.state.events import Event


@dataclass(frozen=True)
class FocusSpent(Event, name="focus_spent"):
    who: str
    left: int


@dataclass(frozen=True)
class Dying(Event, name="dying"):
    who: str
    left: int  # rounds


@dataclass(frozen=True)
class Died(Event, name="died"):
    who: str


@dataclass(frozen=True)
class Stabilized(Event, name="stabilized"):
    actor: str
    who: str
    spell: bool


@dataclass(frozen=True)
class Relapsed(Event, name="relapsed"):
    """An attack has set the count going again."""

    who: str
    left: int


@dataclass(frozen=True)
class Spared(Event, name="spared"):
    """The fight ended without the player, and those who held the field saw to the fallen."""

    who: str
