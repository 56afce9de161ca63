"""What the game says. Story, sums and teaching each keep to their own lines."""

import unicodedata
from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    HEADING = auto()
    STORY = auto()  # a paragraph
    SUMS = auto()  # the dice behind the paragraph before it
    TEACHING = auto()
    READING = auto()  # how a line was understood
    INFO = auto()  # an answer that costs nothing
    BOARD = auto()
    QUESTION = auto()
    WARNING = auto()
    TYPED = auto()  # the player's own line, in a transcript or a replay


class Line(NamedTuple):
    """Plain text, which the console wraps under its leading spaces. Backticks quote what can be typed."""

    kind: Kind
    text: str


def harmless(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs") else " " for c in text)
