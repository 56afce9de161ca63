"""The folder of saves: their names, what each one is, and pruning. Nothing here opens a whole game."""

from __future__ import annotations

import json
import os
import re
import sys
import time
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from arena.loading.files import ContentError

FORMAT = 2
AUTOSAVES_KEPT = 30
LONGEST_NAME = 220  # bytes, which leaves room for the endings in a file name of 255
LONGEST_HEAD = 1 << 14
AUTO, PREVIOUS = ".auto-", ".previous"  # no name that a player gives has a dot
RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # by Windows
DAY = 24 * 60 * 60


class SaveInfo(NamedTuple):
    """What the first line of a save says of it."""

    path: Path
    id: str
    written: float
    title: str = "(cannot be read)"
    finished: bool = False
    newer: bool = False

    @property
    def automatic(self) -> bool:
        return AUTO in self.path.stem

    def __str__(self) -> str:
        return f"{self.title} ({time.strftime('%Y-%m-%d %H:%M', time.localtime(self.written))})"


def previous(path: Path) -> Path:
    return path.with_name(f"{path.stem}{PREVIOUS}{path.suffix}")


def head_value(data: bytes, key: str) -> Any:
    """The value of a key near the start of a save, which need not be whole. None if it is not there."""
    with suppress(ValueError, RecursionError):
        head = data[:LONGEST_HEAD].decode(json.detect_encoding(data), "replace")
        after = head.partition(f'"{key}"')[2].lstrip().removeprefix(":").lstrip()
        return json.JSONDecoder().raw_decode(after)[0]
    return None


def is_newer(data: bytes) -> bool:
    return isinstance(version := head_value(data, "format"), int) and version > FORMAT


def _folded(name: str) -> str:
    """The same for every spelling that a file system might take for one name."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _stem(name: str) -> str:
    letters = (c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in _folded(name))
    stem = "-".join("".join(letters).split())
    stem = stem if sys.getfilesystemencoding() == "utf-8" else quote(stem)
    return f"{stem}_" if RESERVED.fullmatch(stem) else stem


@dataclass(frozen=True)
class SaveFolder:
    path: Path

    def name_of(self, path: Path) -> str:
        """What `arena resume` knows a save by."""
        return unquote(path.stem) if path.parent == self.path else str(path)

    def path_for(self, name: str) -> Path | None:
        """Where the save of this name belongs, if it will do as a name."""
        stem = _stem(name)
        fits = 0 < len(stem.encode()) <= LONGEST_NAME
        return (self.look_up(unquote(stem)) or self.path / f"{stem}.json") if fits else None

    def unused(self, name: str, automatic: bool) -> Path:
        stem = (self.path_for(name) or Path("game")).stem
        taken = [path.name.removeprefix(stem + AUTO).split(".")[0] for path in self._files() if automatic]
        first = 1 + max((int(number) for number in taken if number.isdecimal()), default=0)
        paths = (self.path / f"{stem}{AUTO if automatic else '-'}{number}.json" for number in count(first))
        return next(path for path in paths if not (path.exists() or previous(path).exists()))

    def _files(self) -> Sequence[Path]:
        try:
            return list(self.path.iterdir())
        except OSError:
            return []

    def info(self, path: Path) -> SaveInfo:
        info = SaveInfo(path, self.name_of(path), 0.0)
        with suppress(OSError, TypeError, KeyError):
            info = info._replace(written=path.stat().st_mtime)
            with path.open("rb") as file:
                head = file.read(LONGEST_HEAD)
            if is_newer(head):
                return info._replace(title="(from a newer version)", newer=True)
            about = head_value(head, "about")
            return info._replace(
                title=" ".join(str(about["title"]).split()), finished=about["finished"] is True
            )
        return info

    def list(self) -> Sequence[SaveInfo]:
        """The latest first."""
        saves = (
            path for path in self._files() if path.suffix == ".json" and not path.stem.endswith(PREVIOUS)
        )
        found = (self.info(path) for path in saves if path.is_file() and not path.name.startswith("."))
        return sorted(found, key=lambda info: (info.written, info.id), reverse=True)

    def to_continue(self) -> SaveInfo | None:
        """The latest game, unless it was played to its end."""
        latest = next((info for info in self.list() if not info.newer), None)
        return latest if latest and not latest.finished else None

    def look_up(self, name: str) -> Path | None:
        """The save of this name, as `arena list` shows it or as it was typed after `save`."""
        saves = {_folded(self.name_of(path)): path for path in self._files() if path.suffix == ".json"}
        return saves.get(_folded(name).removesuffix(".json")) or saves.get(_folded(unquote(_stem(name))))

    def find(self, name: str | None) -> Path:
        """A save by its name or its path, or the latest. Raises ContentError."""
        if name is None:
            if saves := self.list():
                return saves[0].path
            raise ContentError("There is no saved game yet. `arena` starts one.")
        given = Path(name) if os.path.exists(name) else None  # noqa: PTH110  Path.exists raises for a long name.
        is_path = Path(name).name != name or name.lower().endswith(".json")
        if path := (given if is_path else None) or self.look_up(name) or given:
            return path
        raise ContentError(f"{name[:200]}: no such save. `arena list` shows those there are.")

    def prune(self) -> None:
        """Drop the autosaves past the limit, finished games first, and the drafts that killed games left."""
        autosaves = [info for info in self.list() if info.automatic and not info.newer]
        for old in sorted(autosaves[1:], key=lambda info: info.finished)[AUTOSAVES_KEPT - 1 :]:
            for path in (previous(old.path), old.path):
                path.unlink(missing_ok=True)
        for path in self._files():
            if path.match(".*.tmp") and path.stat().st_mtime < time.time() - DAY:
                path.unlink(missing_ok=True)
