"""Conditions, and the changes that effects and triggers are built from. Content defines them all."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from arena.engine.state.steps import Step

# The conditions that the shared acts give by name.
BRACED, OPENING, COVER, GUARDING, READIED = "braced", "opening", "cover", "guarding", "readied"
DIVERTED, HELPING = "diverted", "helping"
DUELLING, STANDING_BACK, TAKEN_IN = OF_PLOYS = "duelling", "standing-back", "taken-in"
IN_EVERY_RULESET = ("burning", "snared", "stunned", "hurt", "inspired")  # the rules look these up by id


class Occasion(StrEnum):
    """What can happen to a fighter. It ends conditions, and sets off theirs and their zone's triggers."""

    TURN_BEGINS = "turn-begins"
    TURN_ENDS = "turn-ends"
    MOVES = "moves"  # into another zone, willing or not
    THROWN = "thrown"  # into another zone, by force
    PUSHED = "pushed"  # with no other zone to go to
    CLOSES = "closes"  # on a foe, to strike hand to hand
    ATTACKS = "attacks"
    ATTACKED = "attacked"
    HITS = "hits"  # with an attack
    MISSED = "missed"  # by a blow, a shot or a spell
    HARMED = "harmed"
    LETS_GO = "lets-go"  # of whoever they held


class Whom(StrEnum):
    """What a change is done to."""

    TARGET = auto()
    ACTOR = auto()
    PLACE = auto()
    EVERYONE = auto()  # in that place
    FOES = auto()  # the actor's, in that place


class Seen(StrEnum):
    """When the other side knows of a condition."""

    ALWAYS = auto()
    IN_VIEW = "in-view"  # unless its bearer is hidden
    NEVER = auto()


@dataclass(frozen=True)
class Change:
    """One thing done to the scene. `do` names one of the ruleset's `changes`."""

    do: str
    to: Whom = Whom.TARGET
    condition: str | None = None  # the one that it gives or lifts, by id


@dataclass(frozen=True)
class Condition:
    """A state of a fighter, a zone or a prop. A zone's modifiers and triggers bear on whoever is in it."""

    id: str
    name: str
    rule: str = "arena.stunts"
    text: str = ""  # what it does, for the player
    label: str = ""  # its name in a sum, if that differs
    good: bool = False
    severity: int = 0  # which of several applies, where they do not stack
    stacks: bool = False
    quiet: bool = False  # comes and goes with no event, because the deed behind it has its own
    seen: Seen = Seen.ALWAYS

    # Modifiers.
    actions: int = 0
    health: int = 0
    attack: int = 0
    defence: int = 0
    deals: int = 0  # more harm by the bearer's hits
    suffers: int = 0  # more harm from hits on the bearer
    only: tuple[str, ...] = ()  # the acts and effects that those four apply to; with none, every attack
    bonus: tuple[tuple[str, int], ...] = ()  # to the bearer's rolls, by act or effect
    swaps: tuple[tuple[str, str], ...] = ()  # an attribute or a skill, and one to roll for it if better
    bodies: tuple[str, ...] = ()  # of a zone: it bears only on fighters of these bodies or tiers
    spares: tuple[str, ...] = ()  # of a zone: and never on these

    # What it allows.
    forbids: tuple[str, ...] = ()  # acts, "powers", and "move" for any walking; of a zone, "enter"
    roots: bool = False  # no moving until it is escaped
    burns: bool = False  # harms a fighter at the end of each turn; spreads from a zone or a prop
    compels: bool = False  # the bearer must do as they intend
    ruins: bool = False  # of a prop: there is no stunt left in it
    difficulty: int = 0  # of escaping it, or of shaking it off
    skill: str | None = None  # the way out, where the snare calls for one

    # Its trigger.
    on: tuple[str, ...] = ()  # occasions, or effects that the bearer brings off
    does: tuple[Change, ...] = ()
    once: bool = False  # a trap: only a foe of its source sets it off, and then it is gone

    # Its end.
    turns: int | None = None  # the bearer's; of a zone or a prop, rounds
    until: tuple[Occasion, ...] = ()
    leaves: str | None = None  # of a zone: what is left when its turns run out
    lasting: bool = False  # outlasts the scene
    cursed: bool = False  # outlasts a rest too
    mental: bool = False

    # What play fills in.
    source: str | None = None  # who brought it about
    holder: str | None = None  # who keeps up the hold, for a grapple
    about: str | None = None  # the prop that gives cover, the ally who is guarded, or the hostage
    step: Step | None = None  # the action that is held
    means: str = ""  # the player's own word for what it was done with

    def __hash__(self) -> int:
        return hash((self.id, self.turns))  # enough, and quick

    @property
    def can_be_shaken_off(self) -> bool:
        """Whether an action and a roll end it. Snares, flames and lasting hurts have their own remedies."""
        return bool(self.difficulty or self.skill) and not (
            self.roots or self.burns or self.lasting or self.good
        )

    def covers(self, step: Step) -> bool:
        """Whether its modifiers apply to this attack."""
        return not self.only or step.act in self.only or step.effect in self.only
