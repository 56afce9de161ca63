"""What content says about a fighter: figures, gear, powers and character. None of it changes in play."""

from __future__ import annotations

from dataclasses import dataclass, field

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
    serves: tuple[str, ...] = ()  # the acts that get the bonus; "defence" for armour
    skill: str | None = None
    figures: dict[str, int] = field(default_factory=dict)
    owner: str | None = None  # None for a thing that is free to take

    def __hash__(self) -> int:
        return hash(self.id)


@dataclass(frozen=True)
class Status:
    id: str
    name: str
    rule: str = "arena.stunts"
    good: bool = False
    severity: int = 0  # which of several applies, where they do not stack
    stacks: bool = False
    actions: int = 0
    health: int = 0
    attack: int = 0
    defence: int = 0
    roots: bool = False  # no moving until it is escaped
    burns: bool = False  # harms at the end of each turn until it is put out
    difficulty: int = 0  # of escaping it, or of shaking it off
    skill: str | None = None  # the way out, where the snare calls for one
    turns: int | None = None
    lasting: bool = False  # outlasts the scene
    cursed: bool = False  # outlasts a rest too
    mental: bool = False
    holder: str | None = None  # who keeps up the hold, for a grapple


@dataclass(frozen=True)
class Power:
    """Written once for all rulesets: `edge` and `blows` are scaled by each one's figures."""

    id: str
    name: str
    act: Act = Act.CAST  # `defend` for one that only grants its status
    aliases: tuple[str, ...] = ()
    description: str = ""
    element: How | None = None
    edge: int = 0
    blows: int = 0
    status: Status | None = None
    area: bool = False
    big: bool = False  # takes a wind-up
    recharge: int = 0  # rounds
    phase: int = 1
    actions: int = 1
    defence: tuple[str, ...] = ()  # another attribute and skill to defend with, where the ruleset has them


@dataclass(frozen=True)
class Weakness:
    """`to` lists what exploits it: acts, manners, and the tags or ids of props and items."""

    text: str
    to: tuple[str, ...]


@dataclass(frozen=True)
class Drive:
    text: str
    act: Act


@dataclass(frozen=True)
class Persona:
    pronoun: str = "they"
    aliases: tuple[str, ...] = ()
    description: str = ""
    personality: str = ""
    nerve: int = 0  # added to morale checks
    drives: tuple[Drive, ...] = ()
    lines: dict[str, tuple[str, ...]] = field(default_factory=dict)  # things to say, by occasion
