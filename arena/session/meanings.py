"""What a typed line can mean. `interpret` gives one; the preview shows it, and Enter carries it out."""

from __future__ import annotations

from dataclasses import dataclass

from ai.reader import Reading
from ai.reader.exploring import Match
from arena.engine.dice.rolls import Faces
from arena.engine.state.tasks import Refusal
from arena.narration.lines import Kind
from arena.session.mode import Command


@dataclass(frozen=True)
class Invoke:
    command: Command
    argument: str


@dataclass(frozen=True)
class Choose:
    """An option of the fight's choice."""

    option: str
    then: str = ""  # a line to play once the choice has handed the player the move


@dataclass(frozen=True)
class GiveDice:
    faces: Faces  # none leaves the roll to the game


@dataclass(frozen=True)
class Teach:
    word: str
    meaning: str


@dataclass(frozen=True)
class Dismiss:
    """Nothing is done, and the game says why."""

    text: str
    kind: Kind = Kind.WARNING


@dataclass(frozen=True)
class Inquire:
    """A reading with no deed in it. Its questions, if it has any, are answered."""

    reading: Reading


@dataclass(frozen=True)
class Refuse:
    reading: Reading
    reason: Refusal | str


@dataclass(frozen=True)
class Clarify:
    """The game asks before it spends anything."""

    reading: Reading
    pending: Reading  # with only the options that are offered


@dataclass(frozen=True)
class Play:
    reading: Reading


@dataclass(frozen=True)
class Explore:
    """A clause of a line, in a place between fights."""

    clause: str
    match: Match
    asks: bool = False  # it waits for a yes
    line: Reading | None = None  # the whole line, unless this is the yes
    rest: tuple[str, ...] = ()  # each is read where the one before leaves off


@dataclass(frozen=True)
class Correct:
    """Take so many lines back, and do what was meant, on the same dice."""

    lines: int
    meant: Meaning


Meaning = Invoke | Choose | GiveDice | Teach | Dismiss | Inquire | Refuse | Clarify | Play | Explore | Correct
