"""Standard input and output that survive any locale, any text, and being closed or full."""

import codecs
import errno
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TextIO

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


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(ASCII.get(letter, letter) for letter in error.object[error.start : error.end])
    bare = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return "".join(bare).encode("ascii", "replace").decode(), error.end


codecs.register_error("arena.ascii", _in_ascii)


class OutputError(Exception):
    """Standard output cannot be written. Its text is the system's reason."""


class _Output:
    """An output whose failures can be told from any other file's. One not `needed` fails in silence."""

    def __init__(self, stream: TextIO, needed: bool) -> None:
        self._stream, self._needed = stream, needed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            _drop_unwritten(self._stream)
            if self._needed:
                closed = isinstance(error, ConnectionError) or error.errno == errno.EINVAL  # as on Windows
                raise BrokenPipeError if closed else OutputError(error.strerror or error) from error


def _drop_unwritten(stream: TextIO) -> None:
    """Or else Python would try it again on the way out, and complain."""
    with (
        suppress(OSError),
        io.FileIO(os.devnull, "w") as null,
        io.FileIO(os.dup(stream.fileno()), "w") as real,
    ):
        os.dup2(null.fileno(), stream.fileno())
        stream.flush()
        os.dup2(real.fileno(), stream.fileno())


@contextmanager
def standard_streams(as_json: bool) -> Iterator[None]:
    """Set the three streams up for one command, and put them back afterwards.

    Pipes, files and JSON are UTF-8. A terminal keeps its encoding, and gets ASCII for a symbol that it lacks.
    A stream that was never open is the null device. Printing raises `BrokenPipeError` if the reader has gone,
    and `OutputError` for any other failure.
    """
    with ExitStack() as undo:
        for name in ("stdin", "stdout", "stderr"):
            reads, stream = name == "stdin", getattr(sys, name)
            undo.callback(setattr, sys, name, stream)
            if stream is None:
                stream = undo.enter_context(open(os.devnull, "r" if reads else "w"))  # noqa: PTH123
            if isinstance(stream, io.TextIOWrapper) and not stream.closed:
                undo.callback(_recode, stream, stream.encoding, stream.errors)
                encoding = stream.encoding if stream.isatty() and not as_json else "utf-8"
                _recode(stream, encoding, "replace" if reads else "arena.ascii")
            setattr(sys, name, stream if reads else _Output(stream, needed=name == "stdout"))
        yield


def _recode(stream: io.TextIOWrapper, encoding: str, errors: str | None) -> None:
    with suppress(OSError):  # an input cannot change once part of it is read
        stream.reconfigure(encoding=encoding, errors=errors)


def complain(message: str) -> None:
    from arena.narration.lines import harmless  # `--help` need not wait for it

    print(harmless(message), file=sys.stderr)


def print_json(record: object) -> None:
    print(json.dumps(record), flush=True)


def read_line(limit: int) -> str | None:
    """A line of standard input, cut just past the limit. None at the end of input, or on Ctrl-C."""
    try:
        line = rest = sys.stdin.readline(limit + 3)
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
    except KeyboardInterrupt:
        return None
    return line.rstrip("\r\n").removeprefix("\ufeff") if line else None
