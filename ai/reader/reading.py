"""What the reader makes of a line."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from arena.engine.state.steps import Step

LONGEST_LINE = 2000

Doubt = Literal["act", "target", "prop"]


class LineTooLong(ValueError):
    def __init__(self, length: int) -> None:
        super().__init__(f"That line has {length:,} characters, and the limit is {LONGEST_LINE:,}.")


class Topic(StrEnum):
    """What an `ask` step wants to know."""

    LOOK = auto()
    HEALTH = auto()
    PLACE = auto()
    INTENT = auto()
    ODDS = auto()
    ADVICE = auto()
    PROSPECTS = auto()
    WHY = auto()
    RECAP = auto()
    RULE = auto()
    SHEET = auto()
    GEAR = auto()
    GOAL = auto()
    HELP = auto()


@dataclass(frozen=True)
class Reading:
    text: str
    steps: tuple[Step, ...]  # never empty; the best guess, even when unsure
    unsure: Doubt | None = None
    options: tuple[Step, ...] = ()  # the answers to offer, each in place of steps[doubted]
    doubted: int = 0
    tentative: bool = False  # an attempt put as a question
    assumed: bool = False  # the line names no target, so the obvious foe was picked
    confirm: bool = False  # an attack on a friend, or a guessed surrender or flight
    missing: str | None = None  # a weapon or device that the line names and nobody has
    left: str = ""  # the words after the last step that a line has room for
    confidence: float = 1.0  # in the least certain act

    @property
    def topic(self) -> Topic | None:
        """What the last step asks about, if it is a question to the game."""
        topic = self.steps[-1].topic
        return Topic(topic) if topic else None
