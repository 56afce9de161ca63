"""Lines to rows of the screen: wrapping at words, indents, and the gaps between paragraphs."""

import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator

from arena.narration.lines import Kind, Line, harmless

WIDEST = 100  # longer rows are hard to read, however wide the terminal
INDENTS = {Kind.SUMS: "    ", Kind.TEACHING: "    ", Kind.READING: "  "}
SET_APART = frozenset({Kind.HEADING, Kind.STORY, Kind.TYPED})


def screen_width() -> int:
    """Asked anew for each reply, so that a resize is followed."""
    return max(20, min(WIDEST, shutil.get_terminal_size().columns - 1))


def columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def wrap(text: str, width: int) -> Iterator[str]:
    indent = " " * min(len(text) - len(text.lstrip(" ")), width - 20)
    row = indent
    for gap, word in re.findall(r"( *)([^ ]+)", text.lstrip(" ")):
        if row != indent and columns(row + gap + word) > width:
            yield row
            row, gap = indent, ""
        row += gap
        for letter in word if columns(row + word) > width else (word,):  # a word wider than the screen
            if columns(row + letter) > width:
                yield row
                row = indent
            row += letter
    yield row


def rows(lines: Iterable[Line], width: int) -> Iterator[Line]:
    previous = None
    for kind, text in lines:
        after_story = previous in (Kind.STORY, Kind.SUMS, Kind.BOARD) and kind not in (previous, *INDENTS)
        if after_story or (previous and kind in SET_APART) or (kind is Kind.HEADING and not previous):
            yield Line(kind, "")
        for paragraph in harmless(f"> {text}" if kind is Kind.TYPED else text).split("\n"):
            yield from (Line(kind, row) for row in wrap(INDENTS.get(kind, "") + paragraph, width))
        previous = kind


def print_page(lines: Iterable[Line]) -> None:
    """Reference text, outside a game."""
    for row in rows(lines, screen_width()):
        print(row.text)
