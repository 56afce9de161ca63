"""What content says about a fighter: figures, gear, powers and character. None of it changes in play."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from arena.engine.state.conditions import Condition
from arena.engine.state.steps import Act, How


@dataclass(frozen=True)
class Sheet:
    """A fighter's figures under one ruleset, which alone knows what they mean."""

    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    health: int = 0  # Strikes or HP; for a mob, each member's
    morale: int = 0  # what talk wears down, where it does not wear down health
    speed: int = 1  # in zones
    role: str | None = None  # the attribute that the character is known for
    figures: dict[str, int] = field(default_factory=dict)  # whatever else the ruleset counts
    conditions: tuple[Condition, ...] = ()  # what those traits do that content defines, under the same ids

    @cached_property
    def notes(self) -> dict[Hashable, Any]:
        """For `memo.by_build`."""
        return {}


@dataclass(frozen=True)
class Item:
    """Its kind and tags come from the catalogue; its figures from the ruleset's entry for that kind."""

    id: str
    name: str
    kind: str = "improvised"
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    description: str = ""
    bonus: int = 0
    serves: tuple[str, ...] = ()  # the acts and skills that get the bonus; "defence" for armour
    skill: str | None = None
    figures: dict[str, int] = field(default_factory=dict)
    owner: str | None = None  # None for a thing that is free to take

    def __hash__(self) -> int:
        return hash(self.id)


@dataclass(frozen=True)
class Power:
    """Written once for all rulesets: `edge` and `blows` are scaled by each one's figures."""

    id: str
    name: str
    act: Act = Act.CAST  # `defend` for one that only grants its status, or summons
    aliases: tuple[str, ...] = ()
    description: str = ""
    element: How | None = None
    edge: int = 0
    blows: int = 0
    status: Condition | None = None
    area: bool = False
    big: bool = False  # takes a wind-up
    recharge: int = 0  # rounds
    phase: int = 1
    actions: int = 1
    defence: tuple[str, ...] = ()  # another attribute and skill to defend with, where the ruleset has them
    attribute: str | None = None  # with `skill`, its own roll
    skill: str | None = None
    uses: int | None = None  # in a scene
    summons: str | None = None  # one of the stage's reserves


@dataclass(frozen=True)
class Weakness:
    """`to` lists what exploits it: acts, manners, and the tags or ids of props and items."""

    text: str
    to: tuple[str, ...]
    cues: tuple[str, ...] = ()  # with these, words exploit it only if they mean much the same


@dataclass(frozen=True)
class Fact:
    """Something that a character wants, fears or knows."""

    id: str
    kind: Literal["want", "fear", "lore"]
    text: str  # as the hero's notes have it
    says: str = ""  # their answer, if asked
    cues: tuple[str, ...] = ()  # examples of words that touch it
    moved: str = ""  # their reply when words that play on it land
    unmoved: str = ""  # and when they fail


@dataclass(frozen=True)
class Drive:
    text: str
    act: Act


@dataclass(frozen=True)
class Leanings:
    """An author's changes to a personality."""

    weights: tuple[tuple[str, float], ...] = ()
    tastes: tuple[tuple[str, float], ...] = ()
    tricks: tuple[tuple[str, float], ...] | None = None


@dataclass(frozen=True)
class Persona:
    pronoun: str = "they"
    aliases: tuple[str, ...] = ()
    description: str = ""
    personality: str = ""
    body: tuple[str, ...] = ()  # such as huge or eyeless: what some effects cannot work on
    nerve: int = 0  # added to morale checks
    drives: tuple[Drive, ...] = ()
    lines: dict[str, tuple[str, ...]] = field(default_factory=dict)  # things to say, by occasion
    facts: tuple[Fact, ...] = ()
    deals: str = ""  # when losing they propose one, which such a character "keeps" or "breaks"
    untold: int = 0  # on a view: how many facts are left out
    leanings: Leanings | None = None
    duels: str = ""  # such a character "welcomes" or "shuns" a challenge

    def fact(self, fact_id: str | None) -> Fact | None:
        return next((fact for fact in self.facts if fact.id == fact_id), None)
