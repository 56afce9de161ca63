"""How like an author's examples a line is, and how like is enough."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ai import reader
from ai.reader.exploring.vocabulary import tokens

Key = TypeVar("Key")
NAMES = re.compile("(?:\\b(?:the|an?|my|his|her|your) )?\0(?: \0)*", re.IGNORECASE)


class Strengths(NamedTuple):
    """How like an example a line must be."""

    sure: float  # to be done without a question
    likely: float  # to be asked about
    touching: float  # to raise a topic or a fact

    @property
    def between(self) -> float:
        return (self.likely + self.sure) / 2


WITH_ENCODER, BY_WORDS = Strengths(0.7, 0.52, 0.42), Strengths(0.65, 0.45, 0.38)


def strengths() -> Strengths:
    return WITH_ENCODER if reader.has_encoder() else BY_WORDS


def nearest(text: str, examples: Mapping[Key, Sequence[str]]) -> tuple[Key | None, float]:
    """Whose examples the text is most like, and how like."""
    scores = {key: max(reader.similarity(text, lines)) for key, lines in examples.items() if lines}
    scores |= {key: 1.0 for key, lines in examples.items() if _spelling(text) in map(_spelling, lines)}
    return max(scores.items(), key=lambda pair: pair[1], default=(None, 0.0))


@lru_cache(maxsize=4096)
def _spelling(text: str) -> tuple[str, ...]:
    return tuple(tokens(text))


def renamed(text: str, names: frozenset[str], stand_in: str) -> str:
    """With one word in place of each run of these, and of the article before it."""
    marked = re.sub(r"\w+", lambda word: "\0" if names.intersection(tokens(word[0])) else word[0], text)
    return NAMES.sub(stand_in, marked)
