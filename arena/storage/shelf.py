"""The folder of saves: their names, what each one is, and pruning. Nothing here opens a whole game."""

from __future__ import annotations

import json
import os
import re
import time
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from arena.loading.files import ContentError, home

FORMAT = 1
AUTOSAVES_KEPT = 30
LONGEST_NAME = 120  # bytes in a file's name
LONGEST_HEAD = 1 << 14
AUTO, PREVIOUS = ".auto-", ".previous"  # no name that a player gives has a dot
RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # by Windows
DAY = 24 * 60 * 60


class Card(NamedTuple):
    """What the first line of a save says of it."""

    path: Path
    written: float
    title: str = "(cannot be read)"
    finished: bool = False
    newer: bool = False

    @property
    def id(self) -> str:
        return name_of(self.path)

    @property
    def automatic(self) -> bool:
        return AUTO in self.path.stem

    def __str__(self) -> str:
        return f"{self.title} ({time.strftime('%Y-%m-%d %H:%M', time.localtime(self.written))})"


def folder() -> Path:
    return home() / "saves"


def name_of(path: Path) -> str:
    """What `arena resume` knows it by."""
    return unquote(path.stem) if path.parent == folder() else str(path)


def previous(path: Path) -> Path:
    return path.with_name(f"{path.stem}{PREVIOUS}{path.suffix}")


def _stem(name: str) -> str:
    """Lower-case ASCII but for its escapes, so that it means the same on every file system."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in letters).split()
    stem = quote("-".join(words))
    return f"{stem}_" if RESERVED.fullmatch(stem) else stem


def named(name: str) -> Path | None:
    """Where the save of this name belongs, if it will do as a name."""
    stem = _stem(name)
    return folder() / f"{stem}.json" if 0 < len(stem) <= LONGEST_NAME else None


def unused(name: str, automatic: bool) -> Path:
    stem = (named(name) or Path("game")).stem
    taken = [path.name.removeprefix(stem + AUTO).split(".")[0] for path in _files()] if automatic else []
    first = 1 + max((int(number) for number in taken if number.isdecimal()), default=0)
    paths = (folder() / f"{stem}{AUTO if automatic else '-'}{number}.json" for number in count(first))
    return next(path for path in paths if not (path.exists() or previous(path).exists()))


def _files() -> list[Path]:
    try:
        return list(folder().iterdir())
    except OSError:
        return []


def card(path: Path) -> Card:
    written = 0.0
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        written = path.stat().st_mtime
        with path.open("rb") as file:
            head = file.read(LONGEST_HEAD)
        text = head.decode(json.detect_encoding(head), "replace")
        if int(_value(text, "format")) > FORMAT:
            return Card(path, written, "(from a newer version)", newer=True)
        about = _value(text, "about")
        return Card(path, written, " ".join(str(about["title"]).split()), about["finished"] is True)
    return Card(path, written)


def _value(head: str, key: str) -> Any:
    after = head.partition(f'"{key}"')[2].lstrip().removeprefix(":").lstrip()
    return json.JSONDecoder(parse_float=str, parse_constant=str).raw_decode(after)[0]


def cards() -> list[Card]:
    """The latest first."""
    saves = (path for path in _files() if path.suffix == ".json" and not path.stem.endswith(PREVIOUS))
    found = (card(path) for path in saves if path.is_file() and not path.name.startswith("."))
    return sorted(found, key=lambda card: (card.written, card.id), reverse=True)


def to_continue() -> Card | None:
    """The latest game, unless it was played to its end."""
    latest = next((card for card in cards() if not card.newer), None)
    return latest if latest and not latest.finished else None


def look_up(name: str) -> Path | None:
    """The save of this name, as `arena list` shows it or as it was typed after `save`."""
    saves = {unquote(path.stem): path for path in _files() if path.suffix == ".json"}
    return saves.get(name.lower().removesuffix(".json")) or saves.get(unquote(_stem(name)))


def find(name: str | None) -> Path:
    """A save by its name or its path, or the latest."""
    if name is None:
        if saves := cards():
            return saves[0].path
        raise ContentError("There is no saved game yet. `arena` starts one.")
    given = Path(name) if os.path.exists(name) else None  # noqa: PTH110  Path.exists raises for a long name.
    is_path = Path(name).name != name or name.lower().endswith(".json")
    if path := (given if is_path else None) or look_up(name) or given:
        return path
    raise ContentError(f"{name[:200]}: no such save. `arena list` shows those there are.")


def prune() -> None:
    """Drop the autosaves past the limit, finished games first, and the drafts that killed games left."""
    autosaves = [card for card in cards() if card.automatic and not card.newer]
    older = sorted(autosaves[1:], key=lambda card: card.finished)
    for old in older[AUTOSAVES_KEPT - 1 :]:
        for path in (previous(old.path), old.path):
            path.unlink(missing_ok=True)
    for path in _files():
        if path.suffix == ".tmp" and path.name.startswith(".") and path.stat().st_mtime < time.time() - DAY:
            path.unlink(missing_ok=True)
