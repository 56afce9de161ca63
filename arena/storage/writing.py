"""A game as the text of a save. Each line is encoded once, so a long game costs little more than a short."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.session.game import Entry, Game, Moment, Options
from arena.session.script import Script
from arena.storage import patches, shelf
from arena.storage.codec import Codec
from arena.storage.shapes import Fields

MOST_BYTES = 20_000_000
SLACK = 100_000  # for the frame, and for what forgotten lines leave in the log
FORGOTTEN = b'{"typed":null,"output":[]},\n'


def _text(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")


class _Rows:
    """The text of a JSON list that changes only at its end, and the object that each row was made from."""

    def __init__(self) -> None:
        self.sources: list[object] = []
        self.ends = [0]
        self.text = bytearray()
        self.first = 0  # the rows before it no longer fit in a save

    def keep(self, sources: Sequence[object]) -> int:
        """Drop the rows that undo has made stale, and return how many are left."""
        kept = min(len(sources), len(self.sources))
        while kept and sources[kept - 1] is not self.sources[kept - 1]:
            kept -= 1
        del self.sources[kept:], self.text[self.ends[kept] :], self.ends[kept + 1 :]
        self.first = min(self.first, kept)
        return kept

    def add(self, source: object, data: object) -> None:
        self.sources.append(source)
        self.text += _text(data) + b",\n"
        self.ends.append(len(self.text))

    @property
    def size(self) -> int:
        return len(self.text) - self.ends[self.first]

    def rows(self) -> memoryview:
        return memoryview(self.text)[self.ends[self.first] : -2]


class Writer:
    def __init__(self, game: Game) -> None:
        self.game, self._codec = game, Codec()
        self._log, self._undo = _Rows(), _Rows()
        self._content = b""

    def prime(self, log: Iterable[object], undo: Iterable[object]) -> None:
        """Take the rows of the save that the game came from, and not make them all again."""
        for entry, row in zip(self.game.log, log, strict=True):
            self._log.add(entry, row)
        for moment, row in zip(self._later(), undo, strict=True):
            self._undo.add(moment, row)

    def _later(self) -> list[Moment]:
        """The moment after each one in the past."""
        return [*self.game.past[1:], self.game.settled] if self.game.past else []

    def parts(self, finished: bool) -> list[bytes | memoryview]:
        """The text, in pieces that hold only until the next call."""
        game, encode = self.game, self._codec.encode
        self._codec.age()
        self._content = self._content or _members(
            options=encode(Options, game.options),
            script=encode(Script, game.script),
            scene=encode(Fight, game.scene),
        )
        about = {"kind": game.script.kind, "title": _title(game, finished), "finished": finished}
        head = b'{"format":%d,%s' % (shelf.FORMAT, _members(about=about))
        now = _members(now=self._moment(game.settled), question=encode(Reading | None, game.question))
        for entry in game.log[self._log.keep(game.log) :]:
            self._log.add(entry, encode(Entry, entry))
        later = self._later()
        for at in range(self._undo.keep(later), len(later)):
            self._undo.add(later[at], self._way_back(later[at], game.past[at]))
        self._fit(MOST_BYTES - SLACK - len(self._content) - len(now))
        log: list[bytes | memoryview] = [
            b'"log":[\n',
            FORGOTTEN * self._log.first,
            self._log.rows(),
            b"\n],\n",
        ]
        return [head, self._content, now, *log, b'"undo":[\n', self._undo.rows(), b"\n]}\n"]

    def _moment(self, moment: Moment) -> Fields:
        story = self._codec.encode(story_hint(self.game.script), moment.story)
        return Fields(self._codec.encode(Moment, replace(moment, story=None)), story=story)

    def _way_back(self, later: Moment, earlier: Moment) -> Any:
        back = self._moment(earlier)
        patch = patches.between(self._moment(later), back)
        if earlier.reading is not later.reading and earlier.reading:
            patch["reading"] = [back["reading"]]  # a correction must tell a line from its twin
        return patch

    def _fit(self, room: int) -> None:
        """Past the limit, a save forgets its oldest steps of undo, and then its oldest lines."""
        for rows in (self._undo, self._log):
            while rows.first < len(rows.sources) - 1 and self._size() > room:
                rows.first += 1

    def _size(self) -> int:
        return self._undo.size + self._log.size + len(FORGOTTEN) * self._log.first


def story_hint(script: Script) -> Any:
    return script.story_type | None if script.story_type else Any


def _members(**members: object) -> bytes:
    return b"".join(b'"%s":%s,\n' % (key.encode(), _text(data)) for key, data in members.items())


def _title(game: Game, finished: bool) -> str:
    fight, kind = game.settled.fight, game.script.kind
    state = "finished" if finished else f"round {fight.round}" if fight.round and not fight.over else ""
    names = (game.script.label(game)[1], fight.stage.title)
    parts = (*names, fight[fight.player].name if game.script.lone_fight else kind, state)
    return ", ".join(part for part in dict.fromkeys(parts) if part)
