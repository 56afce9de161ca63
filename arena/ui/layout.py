"""Lines to rows of the screen: wrapping at words, indents, and the gaps between paragraphs."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator

from wcwidth import wcswidth

from arena.narration.lines import Kind, Line, harmless

WIDEST = 100  # longer rows are hard to read, however wide the terminal
NARROWEST = 20
INDENTS = {Kind.SUMS: "    ", Kind.TEACHING: "    ", Kind.READING: "  "}
SET_APART = frozenset({Kind.HEADING, Kind.STORY, Kind.TYPED})
CLOSED_OFF = frozenset({Kind.STORY, Kind.SUMS, Kind.TEACHING, Kind.BOARD})
HANG = 2  # so that a wrapped roll is not taken for the next one
# A separator stays with the word before it, and a modifier with the word after.
WORDS = re.compile(r"( *)((?:[-+]\d+ (?=[^ ]{1,12}(?: |$)))?[^ ]+(?: ·)?)")

FUDGE = {"+": "plus", "0": "blank", "-": "minus"}
SPOKEN: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r"(?:\[[-0+]\])+"), lambda dice: " ".join(FUDGE[face] for face in dice[0][1::3]) + ","),
    (re.compile(r"\[(\d[\d ]*|NAME|N|(?:\w+\.[\w-]+(?:, )?)+)\]"), r"(\1)"),
    (re.compile(r"`([^`]*)`"), r'"\1"'),
    (re.compile(r",? ·"), ","),
    (re.compile(r"(?<=\w)\|(?=\w)"), " or "),
    (re.compile(r"−"), "-"),
)


def screen_width() -> int:
    return max(NARROWEST, min(WIDEST, shutil.get_terminal_size().columns - 1))


def columns(text: str) -> int:
    return wcswidth(harmless(text).replace("\n", " "))


def pad(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def wrap(text: str, width: int, hang: int = 0) -> Iterator[str]:
    """Rows under the text's own indent. `hang` sets the later ones further in."""
    depth, deepest = len(text) - len(text.lstrip(" ")), max(0, width - NARROWEST)
    indent, row = " " * min(depth + hang, deepest), " " * min(depth, deepest)
    used = len(row)
    for gap, word in WORDS.findall(text.lstrip(" ")):
        if row.strip() and used + len(gap) + columns(word) > width:
            yield row
            row, used, gap = indent, len(indent), ""
        row, used = row + gap, used + len(gap)
        for piece in word if used + columns(word) > width else (word,):  # a word wider than the screen
            if used + columns(piece) > width:
                yield row
                row, used = indent, len(indent)
            row, used = row + piece, used + columns(piece)
    yield row


def in_words(line: Line) -> Line:
    """Without the symbols that a screen reader would spell out. The story is left as it was written."""
    text = line.text
    for pattern, words in SPOKEN if line.kind not in (Kind.STORY, Kind.TYPED) else ():
        text = pattern.sub(words, text)
    return Line(line.kind, text)


def blocks(lines: Iterable[Line], width: int) -> Iterator[Line]:
    """Each line with its rows joined by line breaks, and an empty one wherever a gap belongs."""
    previous = None
    for kind, text in lines:
        after_story = previous in CLOSED_OFF and kind not in (previous, *INDENTS)
        if after_story or (previous and kind in SET_APART) or (kind is Kind.HEADING and not previous):
            yield Line(kind, "")
        paragraphs = harmless(f"> {text}" if kind is Kind.TYPED else text).split("\n")
        indent, hang = INDENTS.get(kind, ""), HANG if kind in (Kind.SUMS, Kind.BOARD) else 0
        yield Line(kind, "\n".join(row for part in paragraphs for row in wrap(indent + part, width, hang)))
        previous = kind


def print_page(lines: Iterable[Line]) -> None:
    """Reference text, outside a game."""
    for block in blocks(lines, screen_width()):
        print(block.text)
