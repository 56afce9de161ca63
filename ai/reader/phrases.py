"""Finds listed phrases among tokens. docs/reader.md describes how a phrase is written."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile
from typing import Generic, TypeVar

from ai.reader.tokens import Token

T = TypeVar("T")

GAP = "*"
LONGEST_GAP = 4
LINE_END = "$"


@dataclass(frozen=True, slots=True)
class Match(Generic[T]):
    places: tuple[int, ...]  # of the tokens that the phrase spells out
    phrase: str
    meanings: tuple[T, ...]

    @property
    def start(self) -> int:
        return self.places[0]

    @property
    def end(self) -> int:
        return self.places[-1] + 1


class Phrasebook(Generic[T]):
    """Phrases and their meanings. Any form of a word matches, and `skipped` words may stand in between."""

    def __init__(
        self, entries: Iterable[tuple[str, T]], stem: Callable[[str], str], skipped: frozenset[str]
    ) -> None:
        self._skipped = skipped
        self._by_first: dict[str, dict[tuple[str, ...], tuple[str, list[T]]]] = defaultdict(dict)
        for entry, meaning in entries:
            for words in product(*(word.split("/") for word in entry.split())):
                pattern = tuple(word if word[0] == "@" else stem(word) for word in words)
                _, meanings = self._by_first[pattern[0]].setdefault(pattern, (" ".join(words), []))
                if meaning not in meanings:
                    meanings.append(meaning)

    def phrases(self) -> Iterator[str]:
        return (phrase for patterns in self._by_first.values() for phrase, _ in patterns.values())

    def has_word(self, stem: str) -> bool:
        return (stem,) in self._by_first.get(stem, ())

    def opens_a_phrase(self, stem: str) -> bool:
        return stem in self._by_first

    def at(self, tokens: Sequence[Token], start: int) -> Match[T] | None:
        """The fullest phrase that begins at this token; of equals, the most literal."""
        best, best_rank = None, (0, 0)
        for key in (tokens[start].stem, *tokens[start].kinds):
            for pattern, (phrase, meanings) in self._by_first.get(key, {}).items():
                places = self._follow(pattern[1:], tokens, start + 1)
                if places is None:
                    continue
                rank = (len(pattern) - pattern.count(GAP), -phrase.count("@") - phrase.count(GAP))
                if rank > best_rank:
                    best, best_rank = Match((start, *places), phrase, tuple(meanings)), rank
        return best

    def find(self, tokens: Sequence[Token]) -> list[Match[T]]:
        """Every phrase from left to right. No phrase begins on a word that an earlier one has used."""
        found: list[Match[T]] = []
        used: set[int] = set()
        for start in range(len(tokens)):
            if start not in used and (match := self.at(tokens, start)):
                found.append(match)
                used.update(match.places)
        return found

    def meanings(self, tokens: Sequence[Token]) -> list[T]:
        return [meaning for match in self.find(tokens) for meaning in match.meanings]

    def _follow(self, pattern: tuple[str, ...], tokens: Sequence[Token], at: int) -> tuple[int, ...] | None:
        if not pattern:
            return ()
        wanted, rest = pattern[0], pattern[1:]
        if wanted == LINE_END:
            return None if any(tokens[place].is_word for place in range(at, len(tokens))) else ()
        if wanted == GAP:
            room = len(list(takewhile(lambda token: token.text != "with", tokens[at : at + LONGEST_GAP])))
            tries = (self._follow(rest, tokens, at + gap) for gap in range(room + 1))
            return next((places for places in tries if places is not None), None)
        for place in range(at, len(tokens)):
            token = tokens[place]
            if wanted == token.stem or wanted in token.kinds:
                places = self._follow(rest, tokens, place + 1)
                if places is not None:
                    return (place, *places)
            if token.text not in self._skipped:
                break
        return None
