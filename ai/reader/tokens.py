"""The unit that every layer of the reader works on."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple


class Voice(StrEnum):
    PLAIN = auto()
    QUOTED = auto()
    BRACKETED = auto()
    ROLL = auto()  # "using Charm + Deceit"


class Token(NamedTuple):
    """A word, a mark of punctuation, or a whole name."""

    text: str  # in lower case, with its spelling mended
    stem: str
    start: int = 0  # in the typed line
    end: int = 0
    voice: Voice = Voice.PLAIN
    kinds: tuple[str, ...] = ()  # such as @foe, @prop or @melee; the first is its mask
    ids: tuple[str, ...] = ()  # what it may name in the scene
    echoes: tuple[str, ...] = ()  # whose descriptions have this word: foe, ally, prop or place

    @property
    def mask(self) -> str:
        return self.kinds[0] if self.kinds else self.stem

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    def is_a(self, *kinds: str) -> bool:
        return any(kind in self.kinds for kind in kinds)


def named(tokens: Iterable[Token], *kinds: str) -> list[Token]:
    """The tokens that name something in the scene, of any of these kinds."""
    return [token for token in tokens if token.ids and token.is_a(*kinds)]


def typed(tokens: Sequence[Token], line: str) -> str:
    """The stretch of the line that these tokens came from."""
    return line[tokens[0].start : tokens[-1].end] if tokens else ""
