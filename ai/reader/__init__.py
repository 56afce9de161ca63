"""Text to steps: reads a typed line as a game master would, offline and deterministically.

The layers, in order, are tidy, names, clauses, grammar, scorer and binding; docs/reader.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ai.reader.reading import LONGEST_LINE, LineTooLong, Reading, Topic
from ai.reader.scene import Effect, Memory, Person, Scene, Thing

if TYPE_CHECKING:
    from ai.reader.conversation import answer, correct, picked, restated, teaching, yes_or_no
    from ai.reader.kinds import idea_kinds, question_kinds, remark_kinds, rule_subjects
    from ai.reader.meaning import has_encoder, similarity
    from ai.reader.reader import Mention, mentions, read, warm_up
    from ai.reader.words import verbs
else:

    def __getattr__(name):
        """The layers load on first use, behind the prompt: call `reader.read`, and do not import `read`."""
        for module in ("words", "reader", "conversation", "meaning", "kinds") if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "LONGEST_LINE",
    "Effect",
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
    "has_encoder",
    "idea_kinds",
    "mentions",
    "picked",
    "question_kinds",
    "read",
    "remark_kinds",
    "restated",
    "rule_subjects",
    "similarity",
    "teaching",
    "verbs",
    "warm_up",
    "yes_or_no",
]
