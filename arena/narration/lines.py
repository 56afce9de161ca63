"""What the game says. Story, sums and teaching each keep to their own lines."""

import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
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


class Figure(ABC):
    """Data that each front end draws in its own way, such as the board or the map."""

    @abstractmethod
    def words(self) -> list[Line]:
        """The same facts as sentences, for a screen reader, JSON and the log."""


class Option(NamedTuple):
    typed: str  # the line that chooses it
    label: str


YES_OR_NO = (Option("yes", "yes"), Option("no", "no"))


@dataclass(frozen=True)
class Question(Figure):
    text: str
    options: tuple[Option, ...] = ()
    closing: str = ""

    @classmethod
    def numbered(cls, text: str, labels: list[str], closing: str = "") -> "Question":
        return cls(text, tuple(Option(str(n), label) for n, label in enumerate(labels, 1)), closing)

    def parts(self) -> list[str]:
        """Options without a number, such as yes and no, are named in the text already."""
        listed = [f"{typed}) {label}" for typed, label in self.options if typed.isdecimal()]
        return [part for part in (self.text, *listed, self.closing) if part]

    def words(self) -> list[Line]:
        return [Line(Kind.QUESTION, "  ".join(self.parts()))]


@dataclass(frozen=True)
class Glossary(Figure):
    """Things to type, each with what it does."""

    entries: tuple[tuple[str, str], ...]

    def words(self) -> list[Line]:
        return [Line(Kind.INFO, "; ".join(f"`{term}`: {meaning}" for term, meaning in self.entries) + ".")]


def harmless(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs") else " " for c in text)
