"""The text of a save: a header of fixed length, the setup, and a journal that gains a row with each line."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from arena.storage.folder import FORMAT

MOST_BYTES = 20_000_000
HEADER_BYTES = 1024
LONGEST_TITLE = 150  # so that it fits in the header, however it is escaped
CLOSING = b"\n]}\n"
FORGOTTEN = b"null"


@dataclass(frozen=True)
class About:
    """What menus show of a save."""

    kind: str
    title: str
    finished: bool


@dataclass
class Save:
    """A game, still encoded. Its last snapshot is the present, and a forgotten line of its log is None."""

    about: About
    setup: Any
    snapshots: list[Any] = field(default_factory=list)
    log: list[Any] = field(default_factory=list)
    waiting: Any = None
    patches: list[Any] | None = None  # that made each snapshot, unless a migration has changed them


def _text(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")


def header(about: About, length: int) -> bytes:
    """`length` is where the last whole row ends."""
    shown = _text(asdict(about) | {"title": about.title[:LONGEST_TITLE]})
    return (b'{"format":%d,"length":%d,"about":%s,' % (FORMAT, length, shown)).ljust(HEADER_BYTES - 1) + b"\n"


class EncodedList:
    """The JSON text of each item of a list that changes only at its end. No item is encoded twice."""

    def __init__(self) -> None:
        self._items: list[object] = []
        self.texts: list[bytes] = []
        self.kept = 0  # how many are the same as at the journal's last row

    def follow(self, items: Sequence[object], encode: Callable[[int], object]) -> None:
        """Catch up with the list. `encode` takes an index."""
        same = min(len(items), len(self._items))
        while same and items[same - 1] is not self._items[same - 1]:
            same -= 1
        self.kept = min(self.kept, same)
        del self._items[same:], self.texts[same:]
        for at in range(same, len(items)):
            self.texts.append(_text(encode(at)))
            self._items.append(items[at])


class Journal:
    """`snapshots` holds a patch from each snapshot to the next, and `whole_snapshot` encodes one by index."""

    def __init__(self, whole_snapshot: Callable[[int], object]) -> None:
        self.about = About("", "", False)
        self.setup: object = None
        self.waiting: object = None
        self.snapshots, self.log = EncodedList(), EncodedList()
        self._whole_snapshot = whole_snapshot

    def next_row(self) -> bytes:
        """What has changed since the last call, to follow the rows before it."""
        kept = self.snapshots.kept, self.log.kept
        self.snapshots.kept, self.log.kept = len(self.snapshots.texts), len(self.log.texts)
        return b",\n" + self._row(kept, self.snapshots.texts[kept[0] :], self.log.texts[kept[1] :])

    def _row(self, kept: tuple[int, int], snapshots: list[bytes], log: list[bytes]) -> bytes:
        parts = _text(kept), b",\n".join(snapshots), b",\n".join(log), _text(self.waiting)
        return b'{"kept":%s,"snapshots":[%s],"log":[%s],"waiting":%s}' % parts

    def whole(self) -> tuple[bytes, int]:
        """The whole file, and how many snapshots it leaves out.

        Past the limit it forgets its oldest steps of undo, and then its oldest lines. It frees a quarter
        of its room, so that many more rows can be appended before it is written whole again.
        """
        snapshots, log = list(self.snapshots.texts), list(self.log.texts)
        text = self._file(snapshots, log)
        if len(text) <= MOST_BYTES:
            return text, 0
        excess = len(text) + len(snapshots[0]) - MOST_BYTES * 3 // 4
        for texts, least in ((snapshots, 2), (log, 1)):
            for at in range(len(texts) - least):
                if excess > 0:
                    excess, texts[at] = excess - len(texts[at]) + len(FORGOTTEN), FORGOTTEN
        first = snapshots.count(FORGOTTEN)
        snapshots[first] = _text([self._whole_snapshot(first)])
        return self._file(snapshots, log), first

    def _file(self, snapshots: list[bytes], log: list[bytes]) -> bytes:
        body = b'"setup":%s,\n"journal":[\n%s' % (_text(self.setup), self._row((0, 0), snapshots, log))
        return header(self.about, HEADER_BYTES + len(body)) + body + CLOSING
