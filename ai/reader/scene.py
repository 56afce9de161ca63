"""What the reader may know of the scene: the things that a line could be about."""

from collections.abc import Mapping
from dataclasses import dataclass, field

BADLY_HURT = 0.5


@dataclass(frozen=True)
class Thing:
    """A prop, place, item or power.

    An item's tags say what it is for: melee, ranged, thrown, magic, healing, binding, tool.
    A power's tag is the act that it is used by.
    """

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    zone: str | None = None


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    friend: bool
    tier: str
    aliases: tuple[str, ...] = ()
    pronoun: str = "they"
    items: tuple[Thing, ...] = ()
    powers: tuple[Thing, ...] = ()
    zone: str | None = None
    count: int = 1
    health: float = 1.0  # the share that is left
    states: tuple[str, ...] = ()  # such as burning, snared, hidden, held
    down: bool = False

    @property
    def is_in_need(self) -> bool:
        return self.down or self.health < BADLY_HURT or "dying" in self.states


@dataclass(frozen=True)
class Scene:
    me: Person
    people: tuple[Person, ...]  # everyone else
    props: tuple[Thing, ...] = ()
    places: tuple[Thing, ...] = ()
    loose: tuple[Thing, ...] = ()  # items lying about
    attributes: tuple[str, ...] = ()  # the ruleset's, in lower case, for a roll that the player names
    skills: tuple[str, ...] = ()
    fighting: bool = True  # between fights, a line may also be `talk` or `rest`


@dataclass(frozen=True)
class Memory:
    """What earlier lines leave behind."""

    foe: str | None = None  # the last one aimed at
    friend: str | None = None  # the last one helped or ordered
    taught: Mapping[str, str] = field(default_factory=dict)  # "yeet" means "throw"
