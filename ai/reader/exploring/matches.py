"""What a line in a place can turn out to mean."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ai.reader.exploring.surroundings import Aside, Candidate, Obstacle, Subject
from ai.reader.reading import Reading, Topic
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import Step

Kind = Literal[
    "deed", "barred", "which", "go", "onward", "back", "sleep", "rules", "keep", "reclaim", "give",
    "drop", "greet", "wait", "question", "examine", "glance", "look", "bearings", "hint", "map",
    "choices", "fact", "declined", "fiddle", "futile", "absent", "puzzled", "gather",
    "flourish", "aside", "remark", "gone",
]  # fmt: skip
WEIGHTY = ("deed", "go", "onward", "back", "sleep", "keep", "rules")  # worth a yes when put as a question
LOOKS = ("question", "examine", "glance", "look", "bearings", "hint", "map", "choices")  # no deeds
FRUITLESS = ("futile", "absent", "puzzled", "gone")
# Only stock words answer these.
UNANSWERED = (*FRUITLESS, "flourish", "fiddle", "glance", "greet", "wait", "drop", "give")
OF_THE_GAME = (
    Topic.RULE,
    Topic.HELP,
    Topic.GEAR,
    Topic.HEALTH,
    Topic.SHEET,
    Topic.WHY,
    Topic.RECAP,
    Topic.PROSPECTS,
    Topic.INTENT,
)


class Match(NamedTuple):
    kind: Kind
    reading: Reading
    candidate: Candidate | None = None
    subject: Subject | None = None
    words: frozenset[str] = frozenset()  # those that named nothing
    weak: bool = False  # a guess, to be confirmed before it is done
    helper: Subject | None = None  # the companion who was told to do it
    fact: Fact | None = None  # the one of the subject's that the words touch
    stake: Subject | None = None  # the item that is offered as a bribe, or the thing that is spoken of
    verb: str = ""  # a stock verb, or an approach that cannot work
    obstacle: Obstacle | None = None
    options: tuple[Candidate, ...] = ()  # that fit equally
    aside: Aside | None = None
    remark: str = ""  # the kind of remark or gesture that it is, if it is nothing more
    listener: Subject | None = None  # who would answer that

    @property
    def step(self) -> Step:
        return self.reading.steps[-1]

    @property
    def definite(self) -> bool:
        """Whether it is a deed with all that it needs, and so worth taking a line back for."""
        return self.kind in (*WEIGHTY, "reclaim", "give") and bool(self.subject or self.kind != "go")
