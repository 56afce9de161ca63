"""An author's file as text, however it was saved."""

import codecs
import json
import stat
from pathlib import Path

from arena.loading.problems import ContentError, Message

MOST_BYTES = 1_000_000
NOT_TEXT = "this is not a plain text file. Save it as text, in UTF-8."
GUESSED = "this is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8."


def text_of(path: Path) -> tuple[str, tuple[Message, ...]]:
    """With a warning if the encoding had to be guessed."""
    text, warnings = _decode(path, _bytes(path))
    # Editors and joined files leave marks at the start of a line, and DOS one at the end.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _refusal(path, NOT_TEXT)
    return text, warnings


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
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32, with or without a mark
    try:
        return data.decode(encoding), ()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if not encoding.startswith("utf-8") or b"\0" in data:
        raise _refusal(path, NOT_TEXT)
    # Whatever is sound UTF-8 stays so: a file may have passed through two editors.
    codecs.register_error("arena.windows", _as_windows)
    return data.decode("utf-8", "arena.windows"), (Message(path, line, GUESSED, warning=True),)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
