"""A save file of any known format as JSON values in today's format, or a clear account of why not."""

from __future__ import annotations

import json
import stat
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from arena.loading.files import ContentError
from arena.storage import migrations, patches
from arena.storage.codec import Codec, DecodeError
from arena.storage.folder import FORMAT, head_value, is_newer
from arena.storage.journal import CLOSING, MOST_BYTES, About, Save

MOST_DEPTH = 60
TOO_DEEP = f"it is nested more than {MOST_DEPTH} deep, the limit for a save."


class Damaged(ContentError):
    """The save is no use, but its previous copy may be."""


@dataclass(frozen=True)
class _Row:
    kept: tuple[int, int]
    snapshots: list[Any]
    log: list[Any]
    waiting: Any


def read(path: Path) -> Save:
    """Raises DecodeError, Damaged, or ContentError for a file that is not a save of this version's."""
    document = _document(path)
    about = Codec().decode(About, document.get("about"), "about")
    if document["format"] == FORMAT:
        return _replay(about, document)
    older = migrations.to_2.unpack(about, document) if document["format"] == 1 else _replay(about, document)
    return migrations.upgrade(older, document["format"])


def _replay(about: About, document: dict[str, Any]) -> Save:
    save, steps = Save(about, document.get("setup")), list[Any]()
    for row in Codec().decode(list[_Row], document.get("journal"), "journal"):
        if not (0 <= row.kept[0] <= len(steps) and 0 <= row.kept[1] <= len(save.log)):
            raise DecodeError("has lost a row of its journal")
        steps[row.kept[0] :], save.log[row.kept[1] :], save.waiting = row.snapshots, row.log, row.waiting
    if len(steps) > len(save.log) + 1:
        raise DecodeError("has more steps of undo than lines")
    save.patches = [step for step in steps if step is not None]
    save.snapshots = list(accumulate([None, *save.patches], patches.apply))[1:]
    return save


def _document(path: Path) -> dict[str, Any]:
    data = _bytes(path)
    if is_newer(data):
        raise ContentError(f"{path}: a newer version of the game made this save. Upgrade to open it.")
    try:
        document = _parse(data)
    except RecursionError:
        raise Damaged(f"{path}: {TOO_DEEP}") from None
    except ValueError as error:
        raise Damaged(f"{path}: this save is cut short or garbled ({_cause(error, data)}).") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise Damaged(f'{path}: this is not a saved game: its "format" is missing, or none that is known.')
    level = [document]
    for _ in range(MOST_DEPTH):
        inner = (part for node in level for part in (node.values() if type(node) is dict else node))
        level = [part for part in inner if type(part) in (dict, list)]
    if level:
        raise Damaged(f"{path}: {TOO_DEEP}")
    return dict(document)


def _parse(data: bytes) -> Any:
    """A row that was still being written lies past the header's `length`, and is left out."""
    try:
        return json.loads(data, parse_constant=int)  # which refuses NaN and Infinity
    except ValueError:
        if isinstance(length := head_value(data, "length"), int) and length <= len(data):
            with suppress(ValueError):
                return json.loads(data[:length] + CLOSING, parse_constant=int)
        raise


def _cause(error: ValueError, data: bytes) -> str:
    if not data.strip():
        return "it is empty"
    if isinstance(error, json.JSONDecodeError):
        return f"it stops being JSON at line {error.lineno}, column {error.colno}"
    return "it is not UTF-8 text" if isinstance(error, UnicodeError) else "it holds an impossible number"


def _bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a pipe could wait for ever
            raise ContentError(f"{path}: this is not a file. `arena list` shows the saves.")
        if status.st_size > MOST_BYTES:
            raise Damaged(f"{path}: it is larger than {MOST_BYTES // 10**6} MB, the limit for a save.")
        return path.read_bytes()
    except OSError as error:
        raise Damaged(f"{path}: it cannot be read: {error.strerror}.") from None
