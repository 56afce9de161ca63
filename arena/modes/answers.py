"""A learner's answer to a question on the rules, in a lesson or a drill. None means that it is no answer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from ai import reader
from arena.narration import grammar

NOUGHTS = dict.fromkeys(("none", "no", "nothing", "miss", "misses"), 0)
VERDICTS = {
    "hit": r"hits?|succe\w+|pass\w*|lands?|works?|connects?|(?:gets?|got) (?:me|him|her|them|through)",
    "miss": r"miss\w*|fail\w*|dodge[sd]?",
    "tie": r"tied?|ties|draw|neither",
}

CONCLUDING = re.compile(r"=|\b(?:so|is|makes|equals|gives|comes to|therefore)\b")

_Answer = TypeVar("_Answer")


def number(text: str, words: Mapping[str, int] | None = None) -> int | None:
    """The conclusion, so that the working may be shown. `words` stand for numbers."""
    parts = CONCLUDING.split(re.sub(r"−|\bminus ?", "-", text.lower()))
    return next((found for part in reversed(parts) if (found := _number(part, words)) is not None), None)


def _number(text: str, words: Mapping[str, int] | None) -> int | None:
    if figures := re.findall(r"-?\b\d{1,9}(?!\d)", text):
        return _only(map(int, figures))
    if (spelled := grammar.read_number(text)) is not None:
        return spelled
    known = {**NOUGHTS, **(words or {})}
    return _only(known[word] for word in re.findall(r"\w+", text) if word in known)


def verdict(text: str) -> str | None:
    text = text.lower()
    if re.match(r"hit (him|her|them|it|the)\b", text):  # a deed, from someone who missed the question
        return None
    said = [name for name, words in VERDICTS.items() if re.search(rf"\b({words})\b", text)]
    if said in (["hit"], ["miss"]) and re.search(r"\bnot\b|n['’]t\b|\bno hit", text):
        return "miss" if said == ["hit"] else "hit"
    return _only(said) if said else {True: "hit", False: "miss", None: None}[reader.yes_or_no(text)]


def _only(guesses: Iterable[_Answer]) -> _Answer | None:
    """To give two answers is to give none."""
    distinct = set(guesses)
    return distinct.pop() if len(distinct) == 1 else None
