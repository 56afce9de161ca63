"""Text to steps: reads a typed line as a game master would, offline and deterministically.

The layers, in order, are tidy, names, clauses, grammar, scorer and binding; docs/reader.md describes them.
"""

from ai.reader.conversation import answer, correct, teaching, yes_or_no
from ai.reader.reader import Mention, mentions, read, warm_up
from ai.reader.reading import LONGEST_LINE, LineTooLong, Reading, Topic
from ai.reader.scene import Memory, Person, Scene, Thing
from ai.reader.words import verbs

__all__ = [
    "LONGEST_LINE",
    "LineTooLong",
    "Memory",
    "Mention",
    "Person",
    "Reading",
    "Scene",
    "Thing",
    "Topic",
    "answer",
    "correct",
    "mentions",
    "read",
    "teaching",
    "verbs",
    "warm_up",
    "yes_or_no",
]
