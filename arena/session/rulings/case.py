"""One step of a line, with all that a ruling may ask about it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Act, How, Step
from arena.loading.files import shipped
from arena.session import preview

if TYPE_CHECKING:
    from ai.reader import Mention

FULL_LINE = 7  # words; a shorter line is a command, and is taken to the letter
SURELY_NOTHING = 0.7  # the reader's confidence in a line that declines a deed or dictates an outcome
_QUOTED = re.compile(r""""[^"]*"?|“[^”]*”?|(?<!\w)'\w.*'(?!\w)""")

Steps = tuple[Step, ...]


def pattern(name: str) -> re.Pattern[str]:
    return re.compile(shipped("rulings")[name], re.IGNORECASE | re.VERBOSE)


@dataclass(frozen=True)
class Case:
    reading: Reading
    at: int
    seen: Fight
    find: Callable[[str], list[Mention]]

    @property
    def step(self) -> Step:
        return self.reading.steps[self.at]

    @property
    def me(self) -> Fighter:
        return self.seen[self.seen.player]

    @property
    def doubt(self) -> str | None:
        return self.reading.unsure if self.reading.doubted == self.at else None

    @cached_property
    def text(self) -> str:
        """The step's own stretch of the line."""
        alone = len(self.reading.steps) == 1
        return (self.reading.text.strip() if alone else self.step.words.text).replace("’", "'")

    @cached_property
    def deed(self) -> str:
        """The same, without what is in quotation marks."""
        return _QUOTED.sub("", self.text)

    @property
    def full(self) -> bool:
        return len(self.text.split()) >= FULL_LINE

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.find(self.deed)

    def says(self, name: str) -> re.Match[str] | None:
        """Where the deed has one of the patterns of rulings.toml."""
        return pattern(name).search(self.deed)

    def named(self, kind: str) -> list[str]:
        return [mention.id for mention in self.mentions if mention.kind == kind]

    @property
    def destination(self) -> str | None:
        """The place that the line goes to, as opposed to one that it leaves."""
        places = (each for each in self.mentions if each.kind == "place")
        return next((each.id for each in places if pattern("towards").search(self.deed[: each.start])), None)

    @property
    def prop(self) -> Prop | None:
        return self.seen.props.get(self.step.prop or "")

    @property
    def target(self) -> Fighter | None:
        return self.seen.fighters.get(self.step.target or "")

    @property
    def aimless(self) -> bool:
        """Whether the line points at no foe, so that its target is only the reader's guess."""
        guessed = self.reading.assumed or self.doubt is not None
        return guessed and not (self.named("foe") or self.says("someone"))

    @cached_property
    def refused(self) -> str | None:
        """The code of the refusal that the step would meet as the line's first."""
        refusal = None if self.at else preview.refusal(self.seen, self.step)
        return refusal.code if refusal else None

    def instead(self, act: Act, target: str | None = None, **fields: Any) -> Step:
        """Another step, in the same words."""
        return Step(act, target, words=replace(self.step.words, text=self.text), **fields)

    def first_possible(self, *steps: Step) -> Steps | None:
        return next(((step,) for step in steps if not preview.refusal(self.seen, step)), None)

    def flourish(self) -> Step:
        """It is told, changes nothing and costs nothing."""
        return self.instead(Act.USE)

    def feat(self, place: str | None = None) -> Step:
        return self.instead(Act.USE, prop=self.step.prop, place=place, how=(How.FEAT,))


Ruling = Callable[[Case], Steps | None]
