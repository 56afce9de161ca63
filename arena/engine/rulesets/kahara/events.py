"""What only Kingdoms of Kahara has to tell."""

from arena.engine.events import Event
from arena.engine.frozen import frozen


@frozen
class FocusSpent(Event):
    who: str
    left: int


@frozen
class Dying(Event):
    who: str
    left: int  # rounds


@frozen
class Died(Event):
    who: str


@frozen
class Stabilized(Event):
    actor: str
    who: str
    spell: bool


@frozen
class Relapsed(Event):
    """An attack has set the count going again."""

    who: str
    left: int


@frozen
class Spared(Event):
    """The fight ended without the player, and those who held the field saw to the fallen."""

    who: str
