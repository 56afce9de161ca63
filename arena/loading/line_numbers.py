"""Where each value stands in a TOML text, which tomllib does not say."""

import re

from arena.loading.problems import Where
from arena.loading.spelling import as_key
from arena.loading.toml_errors import QUIET

TOKEN = rf"{QUIET}|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#\"']+"


class Lines:
    """The line of every key and list entry in a text that parses."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Where, int] = {}
        self._counts: dict[Where, int] = {}  # entries so far in each [[list]]
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in re.findall(TOKEN, text):
            if token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens = [*self._tokens, ("\n", line)][::-1]
        table: Where = ()
        while self._tokens:
            if self._next == "\n":
                self._tokens.pop()
            elif self._next == "[":
                table = self._heading()
            else:
                self._pair(table)

    def of(self, where: Where) -> int:
        """The line of this place, or of the nearest that holds it."""
        where = tuple(as_key(part) if isinstance(part, str) else part for part in where)
        holders = (where[:length] for length in range(len(where), 0, -1))
        return next((self._lines[holder] for holder in holders if holder in self._lines), 1)

    @property
    def _next(self) -> str:
        return self._tokens[-1][0]

    def _key(self, where: Where, end: str) -> Where:
        while self._next != end:
            token, line = self._tokens.pop()
            if token != ".":
                within = (self._counts[where] - 1,) if where in self._counts else ()
                where = (*where, *within, as_key(token.strip("\"'")))
                self._lines.setdefault(where, line)
        return where

    def _heading(self) -> Where:
        _, line = self._tokens.pop()
        listed = self._next == "["
        if listed:
            self._tokens.pop()
        where = self._key((), "]")
        while self._next == "]":
            self._tokens.pop()
        if listed:
            self._counts[where] = self._counts.get(where, 0) + 1
            where = (*where, self._counts[where] - 1)
        self._lines[where] = line
        return where

    def _pair(self, table: Where) -> None:
        where = self._key(table, "=")
        self._tokens.pop()
        self._value(where)

    def _value(self, where: Where) -> None:
        token, line = self._tokens.pop()
        self._lines[where] = line
        if token not in ("[", "{"):
            while self._next not in (",", "]", "}", "\n"):  # the rest of a float or a date
                self._tokens.pop()
            return
        entries = 0
        while self._next not in ("]", "}"):
            if self._next in (",", "\n"):
                self._tokens.pop()
            elif token == "{":
                self._pair(where)
            else:
                self._value((*where, entries))
                entries += 1
        self._tokens.pop()
