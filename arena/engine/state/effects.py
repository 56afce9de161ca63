"""An effect: what a manoeuvre is after, in place of plain harm. Content defines them all."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from arena.engine.state.conditions import Change
from arena.engine.state.steps import Act


class Aim(StrEnum):
    FOE = auto()
    ALLY = auto()
    SELF = auto()
    PLACE = auto()
    PROP = auto()


@dataclass(frozen=True)
class Gambit:
    """What ties an effect to one idea in one scene."""

    words: tuple[str, ...]  # groups of phrases, the first for its subject. A line needs a phrase from each
    examples: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # whom it can work on
    prop: str | None = None
    at: str | None = None  # where the doer must be
    place: str | None = None  # where it takes effect, or sends its target


@dataclass(frozen=True)
class Effect:
    """Of `line` and `promise`, the first wording is used whose slots the step can fill."""

    id: str
    line: tuple[str, ...]  # as a player might type it: "trip {target}"
    promise: tuple[str, ...]  # what success would do: "puts {target} on the floor"
    changes: tuple[Change, ...]
    sort: str | None = None
    aim: Aim = Aim.FOE
    acts: tuple[Act, ...] = (Act.STRIKE,)  # the usual ways to go about it, the likeliest first
    edge: int = 0  # easier or harder than the act's plain roll
    pride: bool = False  # harder the better the foe is doing, and against a leader
    offered: bool = True  # among the moves that the AI weighs and hints suggest; else it must be typed
    means: str = ""  # what would be lying about to do it with
    needs: tuple[str, ...] = ()  # one of these tags, on gear or scenery at hand, unless the player has a way
    spares: tuple[tuple[str, str], ...] = ()  # the bodies and tiers that it cannot work on, and why not
    cues: str = ""  # phrases for the reader
    success: tuple[str, ...] = ()  # templates for the narrator, where its prose has none
    failure: tuple[str, ...] = ()
    gambit: Gambit | None = None

    @property
    def key(self) -> str:
        return f"{self.id}.{self.sort}" if self.sort else self.id

    def __hash__(self) -> int:
        return hash((self.id, self.sort))
