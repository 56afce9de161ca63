"""Wire names: what saves, JSON and content files call a class."""

from typing import ClassVar


class Named:
    """A family whose members state their wire names: `class Attack(Event, name="attack")`.

    A class may be renamed or moved freely. Changing its wire name breaks saves, scripts and lessons.
    """

    name: ClassVar[str]

    def __init_subclass__(cls, *, name: str) -> None:
        cls.name = name
