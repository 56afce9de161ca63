"""The cues that tell one question from another, and the sentences that answer them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from arena.loading.files import Table, shipped
from arena.narration.grammar import sentence
from arena.narration.lines import Kind, Line
from arena.session.reply import Output

Answer = Sequence[Output]  # empty where there is none to give


def table(name: str) -> Table:
    found: Table = shipped("answers")[name]
    return found


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern.replace(chr(10), '')})(?!\w)")


def find(pattern: str, text: str) -> re.Match[str] | None:
    """Whole words only, in any case, with or without apostrophes."""
    return _compiled(pattern).search(re.sub("['’]", "", text.lower()))


def cued(text: str, *cues: str) -> bool:
    """Whether the text has any of these cues."""
    return any(find(table("cues")[cue], text) for cue in cues)


def phrase(key: str, **slots: object) -> str:
    return str(table("says")[key]).format_map(slots)


def told(*sentences: str) -> list[Line]:
    """These as one paragraph, without the empty ones."""
    text = " ".join(sentence(each) for each in sentences if each)
    return [Line(Kind.INFO, text)] if text else []
