"""An author's file as text, however it was saved."""

import re
import stat
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from arena.loading.problems import ContentError, Message

MOST_BYTES = 1_000_000
UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
ENCODINGS = [*UNICODE, "cp1252", "latin_1"]  # Latin-1 takes the five bytes that Windows-1252 lacks
NOT_TEXT = "this is not a plain text file. Save it as text, in UTF-8."
GUESSED = "this is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8."


def text_of(path: Path) -> tuple[str, tuple[Message, ...]]:
    """With a warning, at the first letter in doubt, if the encoding had to be guessed."""
    readings = from_bytes(_bytes(path), cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # Sound UTF-8 comes first, since the library takes some that is rich in symbols for Windows-1252.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8" or "\0" in _clean(str(reading)))
    text = _clean(str(best))
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _refusal(path, NOT_TEXT)
    if best.encoding in UNICODE:
        return text, ()
    line = next((number for number, line in enumerate(text.split("\n"), 1) if not line.isascii()), None)
    return text, (Message(path, line, GUESSED, warning=True),)


def _clean(text: str) -> str:
    """Editors and joined files leave marks at the start of a line, and DOS one at the end."""
    return re.sub("\r\n?", "\n", re.sub("\ufeff|^ï»¿", "", text)).rstrip("\x1a\0")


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
