"""What the game says. Story, sums and teaching each keep to their own lines."""

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    HEADING = auto()
    STORY = auto()  # a paragraph
    SUMS = auto()  # the dice behind the paragraph before it
    TEACHING = auto()
    READING = auto()  # how a line was understood
    INFO = auto()  # an answer that costs nothing
    QUESTION = auto()
    WARNING = auto()
    TYPED = auto()  # the player's own line, in a transcript or a replay


class Line(NamedTuple):
    """Plain text, never markup. The console wraps it, and continues under its leading spaces."""

    kind: Kind
    text: str
