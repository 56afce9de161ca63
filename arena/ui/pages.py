"""Printing a page of reference text, outside a game."""

import shutil
import textwrap
from collections.abc import Iterable

from arena.narration.lines import Line, harmless

NARROWEST, WIDEST = 20, 100


def print_page(lines: Iterable[Line]) -> None:
    width = max(NARROWEST, min(WIDEST, shutil.get_terminal_size().columns - 1))
    for line in lines:
        text = harmless(line.text)
        indent = " " * (len(text) - len(text.lstrip().removeprefix("- ")))
        print(
            textwrap.fill(
                text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
            )
        )
