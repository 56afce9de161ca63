"""An author's file as text, however it was saved."""

import re
import stat
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from arena.loading.problems import ContentError, Message

MOST_BYTES = 1_000_000
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
STRAY_BYTE = re.compile("[\udc80-\udcff]")  # what `surrogateescape` makes of one that is not UTF-8
NOT_TEXT = "this is not a plain text file. Save it as text, in UTF-8."
GUESSED = "this is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8."


def text_of(path: Path) -> tuple[str, tuple[Message, ...]]:
    """With a warning, at the first letter in doubt, if the encoding had to be guessed."""
    data = _bytes(path)
    text = _clean(data.decode("utf-8", "surrogateescape"))
    if "\0" in text:  # as in any TOML in UTF-16 or UTF-32
        wide = from_bytes(data, cp_isolation=WIDE, threshold=inf, preemptive_behaviour=False)
        text = next((sound for each in wide if "\0" not in (sound := _clean(str(each)))), text)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _refusal(path, NOT_TEXT)
    if not (stray := STRAY_BYTE.search(text)):
        return text, ()
    warning = Message(path, text.count("\n", 0, stray.start()) + 1, GUESSED, warning=True)
    return STRAY_BYTE.sub(_as_windows, text), (warning,)


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _clean(text: str) -> str:
    """Editors and joined files leave marks at the start of a line, and DOS one at the end."""
    return re.sub("\r\n?", "\n", text.replace("\ufeff", "")).rstrip("\x1a\0")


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
