"""Standard input and output that survive any locale, and any text."""

import codecs
import io
import json
import sys
import unicodedata

ASCII = {"●": "*", "○": "-", "·": "|", "×": "x", "−": "-", "–": "-", "—": "--", "…": "...", "→": "->"}
ASCII |= {"“": '"', "”": '"', "‘": "'", "’": "'", "█": "#", "░": ".", "─": "-", "│": "|", "±": "+/-"}


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(ASCII.get(letter, letter) for letter in error.object[error.start : error.end])
    bare = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return "".join(bare).encode("ascii", "replace").decode(), error.end


def prepare_streams() -> None:
    """An output that cannot encode a symbol gets ASCII for it, and undecodable input is no crash."""
    codecs.register_error("arena.spell", _spell)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "arena.spell"), (sys.stderr, "arena.spell")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def harmless(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs") else " " for c in text)


def complain(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def print_json(record: object) -> None:
    print(json.dumps(record), flush=True)
