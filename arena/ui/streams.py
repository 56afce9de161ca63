"""Standard input and output that survive any locale, and any text."""

import codecs
import io
import json
import sys
import unicodedata

from arena.narration.lines import harmless

ASCII = {"●": "*", "○": "-", "·": "|", "×": "x", "−": "-", "–": "-", "—": "--", "…": "...", "→": "->"}
ASCII |= {
    "“": '"',
    "”": '"',
    "‘": "'",
    "’": "'",
    "█": "#",
    "░": ".",
    "─": "-",
    "│": "|",
    "├": "+",
    "└": "+",
    "±": "+/-",
}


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


def complain(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def print_json(record: object) -> None:
    print(json.dumps(record), flush=True)


def read_line(limit: int) -> str | None:
    """A line of standard input, cut just past the limit. None at the end of input, or on Ctrl-C."""
    try:
        line = rest = sys.stdin.readline(limit + 3) if sys.stdin else ""
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
    except KeyboardInterrupt:
        return None
    return line.rstrip("\r\n").removeprefix("\ufeff") if line else None
