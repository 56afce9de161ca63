"""Finding content, and reading a TOML file however it was saved."""

import codecs
import os
import stat
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import content
from arena.loading.problems import ContentError, Message
from arena.loading.spelling import advice, spelt

__all__ = [
    "ContentError",
    "Source",
    "Table",
    "catalogue",
    "find",
    "home",
    "read",
    "shipped",
    "source",
    "within",
]

Table = dict[str, Any]

MOST_BYTES = 1_000_000
MARKS = {  # the longer ones first, since they begin like the shorter
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = "this is not a plain text file. Save it as text, in UTF-8."
GUESSED = "this is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8."


class Source(NamedTuple):
    text: str
    table: Table
    warnings: tuple[Message, ...]


def home() -> Path:
    """The folder for saves, history and the player's own content."""
    if override := os.environ.get("ARENA_HOME"):
        return Path(override)
    from platformdirs import user_data_path

    return user_data_path("villain-arena", appauthor=False)


def catalogue(folder: str) -> dict[str, Path]:
    """The shipped files of a kind, such as "encounters", and the player's own, by id."""
    return {path.stem: path for root in (content.ROOT, home()) for path in within(root / folder)}


def within(folder: Path) -> list[Path]:
    """The content files in a folder, without the hidden ones that editors leave."""
    try:
        return sorted(p for p in folder.iterdir() if p.suffix.lower() == ".toml" and p.name[0] not in ".~")
    except OSError:
        return []


def find(folder: str, name: str) -> Path:
    """A file by its id or its path."""
    known = catalogue(folder)
    if name in known:
        return known[name]
    if os.path.isfile(name):  # noqa: PTH113  Path.is_file raises for a name that is too long.
        return Path(name)
    if found := known.get(spelt(name, known)):
        return found
    if name and os.path.exists(name):  # noqa: PTH110
        return Path(name)  # `read` will say what it is instead
    raise ContentError(f"{name}: no such file, and not one of the {folder}. {advice(name, known)}")


def source(path: Path) -> Source:
    if path.is_relative_to(content.ROOT):
        with suppress(OSError, ValueError, RecursionError):  # the slower way below says what is wrong
            text = path.read_text(encoding="utf-8")
            return Source(text, tomllib.loads(text), ())
    from arena.loading import syntax

    text, warnings = _decode(path, _bytes(path))
    # Editors and joined files leave marks at the start of a line, and DOS one at the end.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _refusal(path, NOT_TEXT)
    return Source(text, syntax.loads(path, text), warnings)


def read(path: Path) -> Table:
    return source(path).table


@cache
def shipped(name: str) -> Table:
    """One of the game's own tables, such as "items" or "systems/dvv". Do not change what it returns."""
    return read(content.ROOT / f"{name}.toml")


def _refusal(path: Path, text: str) -> ContentError:
    return ContentError(Message(path, None, text))


def _bytes(path: Path) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # opening a pipe or a device could wait for ever
            kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise _refusal(path, f"this is {kind}. Name a .toml file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise _refusal(path, f"it cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise _refusal(path, "it is larger than 1 MB, the limit for a content file.")
    return data


def _decode(path: Path, data: bytes) -> tuple[str, tuple[Message, ...]]:
    encoding = next((name for mark, name in MARKS.items() if data.startswith(mark)), None)
    if not encoding and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8"), ()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if encoding or b"\0" in data:
        raise _refusal(path, NOT_TEXT)
    # Whatever is sound UTF-8 stays so: a file may have passed through two editors.
    codecs.register_error("arena.windows", _as_windows)
    return data.decode("utf-8", "arena.windows"), (Message(path, line, GUESSED, warning=True),)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
