"""A save file back into a game, or a clear account of why not."""

from __future__ import annotations

import gc
import json
import stat
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ai.reader import Reading
from arena import rulesets
from arena.engine.state.fight import Fight
from arena.loading.files import ContentError
from arena.session.game import Entry, Game, Moment, Options
from arena.session.script import Script
from arena.storage import checks, patches, shelf
from arena.storage.codec import Codec
from arena.storage.shapes import Misfit
from arena.storage.writing import MOST_BYTES, Writer, story_hint

MOST_DEPTH = 60
TOO_DEEP = f"it is nested more than {MOST_DEPTH} deep, the limit for a save."


class Damaged(ContentError):
    """The save is no use, but its previous copy may be."""


@dataclass(frozen=True)
class About:
    kind: str
    title: str
    finished: bool


@dataclass(frozen=True)
class _Frame:
    format: int
    about: About
    options: Options
    script: Any
    scene: Any
    now: dict[str, Any]
    log: list[Any]
    undo: list[Any]
    question: Reading | None = None


def read(path: Path, prepare: Callable[[str], None]) -> Writer:
    """The game, in a writer ready to save it again. `prepare` loads the classes of its kind of game."""
    collecting = gc.isenabled()
    gc.disable()  # it would search the growing heap again and again, and find nothing
    try:
        return _read(path, prepare)
    finally:
        if collecting:
            gc.enable()


def _read(path: Path, prepare: Callable[[str], None]) -> Writer:
    document = _document(path)
    for name in rulesets.names():
        rulesets.find(name)  # their tasks and events become known
    try:
        codec = Codec(checks.inspect)
        frame: _Frame = codec.decode(_Frame, document, "save")
        prepare(frame.about.kind)
        game = _game(frame, codec)
        checks.try_out(game)
    except Misfit as misfit:
        raise Damaged(f"{path}: this save is damaged: {misfit}.") from misfit
    writer = Writer(game)
    writer.prime(frame.log, frame.undo)
    return writer


def _game(frame: _Frame, codec: Codec) -> Game:
    script = codec.decode(Script, frame.script, "script")
    game = Game(codec.decode(Fight, frame.scene, "scene"), frame.options, script)
    log = codec.decode(list[Entry], frame.log, "log")

    def moment(data: Any, name: str) -> Moment:
        found: Moment = codec.decode(Moment, data, name)
        if not 0 <= found.logged <= len(log):
            raise Misfit("has lost part of its log")
        return replace(found, story=codec.decode(story_hint(script), found.story, f"{name}.story"))

    data, moments = frame.now, [moment(frame.now, "now")]
    if len(frame.undo) > len(log):
        raise Misfit("has more steps of undo than lines")
    for patch in reversed(frame.undo):
        data = patches.apply(data, patch)
        moments.append(moment(data, "undo"))
    game.restore(moments[::-1], log)
    game.question = frame.question
    return game


def _document(path: Path) -> dict[str, Any]:
    data = _bytes(path)
    try:
        document = json.loads(data, parse_constant=int)  # which refuses NaN and Infinity
    except RecursionError:
        raise Damaged(f"{path}: {TOO_DEEP}") from None
    except ValueError as error:
        if shelf.card(path).newer:
            raise _newer(path) from None
        raise Damaged(f"{path}: this save is cut short or garbled ({_cause(error, data)}).") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise Damaged(f'{path}: this is not a saved game: its "format" is missing, or no whole number.')
    if version > shelf.FORMAT:
        raise _newer(path)
    level = [document]
    for _ in range(MOST_DEPTH):
        inner = (part for node in level for part in (node.values() if type(node) is dict else node))
        level = [part for part in inner if type(part) in (dict, list)]
    if level:
        raise Damaged(f"{path}: {TOO_DEEP}")
    return dict(document)


def _cause(error: ValueError, data: bytes) -> str:
    if not data.strip():
        return "it is empty"
    if isinstance(error, json.JSONDecodeError):
        return f"it stops being JSON at line {error.lineno}, column {error.colno}"
    return "it is not UTF-8 text" if isinstance(error, UnicodeError) else "it holds an impossible number"


def _newer(path: Path) -> ContentError:
    return ContentError(f"{path}: a newer version of the game made this save. Upgrade to open it.")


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
