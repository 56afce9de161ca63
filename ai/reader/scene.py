"""What the reader may know of the scene: the things that a line could be about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from arena.engine.state.steps import HOSTILE, Act, How, Step

BADLY_HURT = 0.5
UNLISTED = "the "  # in place of an id, opens the name of something that the scene does not list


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
    description: str = ""


@dataclass(frozen=True)
class Effect:
    """Something that a deed can be for. One that the model was not trained on is read from its cues."""

    id: str
    acts: tuple[Act, ...]  # that can bring it about, the usual one first
    cues: str = ""  # phrases, written as in content/words
    sort: str | None = None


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
    description: str = ""
    neutral: bool = False  # a friend who takes no side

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
    fighting: bool = True  # between fights, a line may also be `rest`
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Memory:
    """What earlier lines leave behind."""

    foe: str | None = None  # the last one aimed at
    friend: str | None = None  # the last one helped or ordered
    taught: Mapping[str, str] = field(default_factory=dict)  # "yeet" means "throw"
    spoken_of: tuple[str, ...] = ()  # the people, or the props and items, of the last line that had any

    @property
    def last(self) -> str | None:
        return self.spoken_of[-1] if self.spoken_of else None

    def after(self, steps: Sequence[Step], scene: Scene) -> Memory:
        """What is remembered once these steps have been played, or asked about."""
        subjects = [_subject(step, scene) for step in steps]
        memory = replace(self, spoken_of=tuple(filter(None, subjects)) or self.spoken_of)
        friends = {person.id for person in scene.people if person.friend}
        for step in steps:
            if step.target in friends:
                memory = replace(memory, friend=step.target)
            elif step.target and step.act in HOSTILE:
                memory = replace(memory, foe=step.target)
        return memory


def _subject(step: Step, scene: Scene) -> str | None:
    who = None if step.target == scene.me.id else step.target
    picked_up = How.TAKE in step.how and step.words.thing and UNLISTED + step.words.thing
    thing = step.item or picked_up or step.prop
    return (thing or who) if step.act in (Act.USE, Act.ASK) else (who or thing)
