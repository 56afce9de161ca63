"""Pasted text as lines to play: each row is one, unless it only continues a wrapped paragraph."""

import re
from itertools import pairwise

from arena.narration.lines import harmless
from arena.session.commands import COMMANDS

NARROWEST_WRAP = 40
UNFINISHED = re.compile(r"(,|\b(an?|the|and|then|my|his|their|at|to|of|with))$", re.IGNORECASE)


def lines(text: str) -> list[str]:
    paragraphs = re.split(r"\n\s*\n", harmless(re.sub(r"\r\n?", "\n", text)))
    return [line for paragraph in paragraphs for line in _unwrapped(paragraph)]


def _unwrapped(paragraph: str) -> list[str]:
    """A paragraph is wrapped if no row had room for the next one's first word."""
    rows = [row for row in paragraph.split("\n") if row.strip()]
    if len(rows) < 2:
        return rows
    width, names = max(map(len, rows)), {name for command in COMMANDS for name in command.names}
    full = all(len(f"{row} {below.split()[0]}") > width for row, below in pairwise(rows))
    wrapped = full and len(rows[0]) >= NARROWEST_WRAP and rows[-1].strip().lower() not in names
    found = [rows[0].strip()]
    for row, below in pairwise(rows):
        indented = below.startswith(" ") and not rows[0].startswith(" ")
        if wrapped or indented or UNFINISHED.search(row.rstrip()):
            found[-1] += f" {below.strip()}"
        else:
            found.append(below.strip())
    return found
