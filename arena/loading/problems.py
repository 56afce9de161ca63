"""What is wrong with a file, and where."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from arena.loading.spelling import advice, as_key, quoted, spelt

Where = tuple[str | int, ...]  # keys and list positions, such as ("cast", 2, "tier")

EVERY = -1  # in a `Where`, for a fault of a whole list that no one entry is to blame for


class Problem(NamedTuple):
    """As a check reports it: what is wrong and the likely fix, at a place in the checked table."""

    where: Where
    text: str
    warning: bool = False
    at: Where = ()  # the place to point to, if not the one to blame

    def under(self, *outer: str | int) -> Problem:
        return self._replace(where=(*outer, *self.where), at=self.at and (*outer, *self.at))


class Message(NamedTuple):
    """As the author reads it."""

    path: Path
    line: int | None
    text: str
    warning: bool = False

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {'warning' if self.warning else 'error'}: {self.text}"


class ContentError(Exception):
    """A file is missing or wrong. Its text is for whoever wrote the file, one problem a line."""

    def __init__(self, *messages: Message | str) -> None:
        super().__init__("\n".join(map(str, messages)))
        self.messages = tuple(message for message in messages if isinstance(message, Message))


def unknown(
    where: Where, word: str | None, known: Collection[str], what: str, *, warning: bool = False
) -> Iterator[Problem]:
    """A problem, if `word` is given and is not one of the `known` ids. `what` reads like "a zone"."""
    if word is not None and word not in known:
        yield Problem(where, f"{quoted(word)} is not {what}. {advice(word, known)}", warning)


def misspelt(
    where: Where, word: str | None, known: Collection[str], what: str, *, warning: bool = False
) -> Iterator[Problem]:
    """The same for the game's own words, in which spaces, hyphens and underscores are all one."""
    yield from unknown(where, word and spelt(word, known), known, what, warning=warning)


def repeated(key: str, ids: Iterable[str]) -> Iterator[Problem]:
    """A problem for each entry of the list `key` whose id an earlier one has."""
    seen = set()
    for at, name in enumerate(ids):
        if as_key(name) in seen:
            yield Problem((key, at, "id"), f"the id {quoted(name)} is used twice in {key}. Change one.")
        seen.add(as_key(name))
