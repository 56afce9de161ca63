"""How near a line of talk is to an author's examples, and whom it names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ai import reader
from arena.engine.actions.reach import visible_foes
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter
from arena.loading.files import shipped

MOST_SENTENCES = 3
WORD_FOR_WORD = 0.75
CLEARLY = 0.05  # how much nearer to one thing than to another words must be


class Bars(NamedTuple):
    """The least similarity that counts. `python -m benchmarks.leverage` measures them."""

    known: float  # for an appeal to a fact that the player has learned
    appeal: float
    plainly: float  # for an appeal that the line might not be meant as
    question: float
    subject: float
    fact: float  # for a question to get one
    neighbour: float  # for a subject on which the author has written an answer
    worded: float  # for a sentence that has all of a gambit's words, perhaps by chance
    gambit: float  # for a line that has a gambit's subject, and not the rest of its words


WITH_ENCODER = Bars(0.32, 0.38, 0.42, 0.4, 0.55, 0.47, 0.49, 0.49, 0.72)
BY_WORDS = Bars(0.18, 0.2, 0.35, 0.42, 0.5, 0.42, 0.75, 0.25, 0.7)


def least() -> Bars:
    return WITH_ENCODER if reader.has_encoder() else BY_WORDS


def sayings_in(text: str, target: Fighter) -> list[str]:
    """The line without the listener's name or a "persuade him that", and then its last few sentences."""
    whole = pattern("framing").sub("", names_of(target).sub("", text))
    sentences = [
        part.strip(" ,") for part in re.findall(r'[^.!?:;"“”]+[.!?]?', whole) if len(part.split()) > 2
    ]
    return list(dict.fromkeys([whole.strip(' ,"“”'), *sentences[-MOST_SENTENCES:]]))


def nearest(sayings: Iterable[str], examples: Sequence[str]) -> float:
    return max(max(reader.similarity(saying, examples)) for saying in sayings)


def asks(sayings: Sequence[str], questions: Sequence[str]) -> float:
    """As `nearest`. Without the encoder only telling words count there, and "who are you?" has none."""
    near = nearest(sayings, questions)
    if reader.has_encoder():
        return near
    words = [re.findall(r"\w+", text.lower()) for text in (sayings[-1], *questions)]
    alike = max(SequenceMatcher(None, words[0], other).ratio() for other in words[1:])
    return max(near, alike) if alike >= WORD_FOR_WORD else near


def names_of(fighter: Fighter) -> re.Pattern[str]:
    words = [word for word in fighter.name.split() if word.lower() not in ("the", "of", "a")]
    names = sorted({fighter.name, *fighter.persona.aliases, *words}, key=lambda name: (-len(name), name))
    return re.compile(rf"\b(?:the )?(?:{'|'.join(map(re.escape, names))})\b", re.IGNORECASE)


def named_in(text: str, fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fight.fighters.values() if names_of(fighter).search(text)]


def spokesman(fight: Fight) -> Fighter | None:
    """Who answers for the other side, when nobody is addressed."""
    foes = visible_foes(fight, fight[fight.player])
    return min(foes, key=lambda foe: (foe.tier not in LEADERS, not foe.named), default=None)


def pattern(name: str) -> re.Pattern[str]:
    return re.compile(shipped("talk")["patterns"][name], re.IGNORECASE)
