"""What a session hands a front end. It holds only what the heroes can see, and no layout."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from arena.engine.state.events import Event
from arena.narration.board import Board
from arena.narration.lines import Figure, Line, Question

Record = dict[str, Any]  # an object of `--json`
Output = Line | Figure | Event | Record


class Awaited(StrEnum):
    MOVE = auto()
    CLARIFICATION = auto()  # of a doubtful line, which a new line may replace
    CHOICE = auto()  # one that the rules offer, such as taking up a held action
    DICE = auto()  # the faces of the player's real ones
    ANSWER = auto()  # to the mode's own question, such as a lesson's "call it"


@dataclass(frozen=True)
class Prompt:
    """What the game waits for."""

    kind: Awaited = Awaited.MOVE
    question: Question | None = None  # with its options; None for a move
    round: int = 0
    actor: str | None = None
    actions: int = 0
    midturn: bool = False  # the player has acted this turn, and may go on
    choices: tuple[str, ...] = ()  # the ids of a choice's options


@dataclass(frozen=True)
class Reply:
    parts: list[Output]  # in the order of telling
    board: Board | None = None  # as things stand, if there is a fight
    prompt: Prompt | None = None  # None once the game is done

    @property
    def events(self) -> list[Event]:
        return [part for part in self.parts if isinstance(part, Event)]

    @property
    def lines(self) -> list[Line]:
        return [part for part in in_words(self.parts) if isinstance(part, Line)]


def in_words(parts: Iterable[Output]) -> Iterator[Line | Event | Record]:
    """The same parts, with each figure put into sentences."""
    for part in parts:
        yield from part.words() if isinstance(part, Figure) else (part,)
