"""The author's deed, or the attempt on an obstacle, that a clause means."""

from __future__ import annotations

import re
from functools import cached_property

from ai.reader.candidates import (
    Candidate,
    Matcher,
    stems,
    strengths,
)
from ai.reader.exploring import approaches
from ai.reader.exploring.matches import Match
from arena.engine.state.steps import SOCIAL, Step

TELL_ME = re.compile(r"\btell (?:me|us)\b", re.IGNORECASE)
SPEECH = 5  # telling words. So many dilute a line's likeness to any example


class Doing(Matcher):
    """Each guess gives a match, or None to leave the clause to the next."""

    @property
    def step(self) -> Step:
        return self.reading.steps[-1]

    @property
    def question(self) -> bool:
        return "?" in self.reading.text and not self.reading.tentative

    @cached_property
    def inquiring(self) -> bool:
        if self.question or TELL_ME.search(self.reading.text):
            return True
        return self.verb == "ask" and not (self.address and self.address.order)

    @cached_property
    def idea(self) -> approaches.Idea | None:
        return None if self.inquiring else approaches.idea(self)

    @cached_property
    def likest(self) -> tuple[Candidate | None, float]:
        """The deed that the line is most like in meaning, and how like."""
        return self.most_like(each for each in self.around.candidates if not each.topic)

    @property
    def surely(self) -> Candidate | None:
        like, near = self.likest
        return like if near >= strengths().sure and not (self.terse or self.inquiring) else None

    def doing(self) -> Match | None:
        """What the line plainly says. Likeness alone never starts a fight or ends the story."""
        firm = [] if self.inquiring else [deed for deed in self.deeds() if self.is_firm(deed)]
        if (like := self.surely) and (like in firm or not (like.fight or like.final)):
            return self._deed(like)
        if self.idea and self.idea.plain and self.idea.candidate and (not firm or self._adds_to(firm[0])):
            return self._deed(self.idea.candidate)
        if len(firm) > 1:
            return Match("which", self.reading, options=tuple(firm))
        return self._deed(firm[0]) if firm else None

    def _adds_to(self, deed: Candidate) -> bool:
        """Whether the line brings gear to a roll that the author wrote without it."""
        return deed.risky and not deed.fight and bool(self.means - stems(" ".join((deed.text, *deed.cues))))

    def in_vain(self) -> Match | None:
        idea = self.idea
        if idea and idea.plain and not idea.candidate and not self.surely:
            return Match("futile", self.reading, verb=idea.approach, obstacle=idea.obstacle)
        return None

    def guessing(self) -> Match | None:
        """The likeliest of what the line does not plainly say, to be confirmed."""
        (like, near), fitting = self.likest, [] if self.inquiring else self.deeds()
        if like and near >= strengths().likely:
            rhetorical = self.question and bool(like.examples) and not (like.final or self.terse)
            gear = any(s.kind == "item" and s.words & stems(like.text) for s in self.named)
            if rhetorical or (not self.inquiring and (like in fitting or gear or not self.terse)):
                return self._deed(like, weak=True)
        if self.idea and self.idea.candidate:
            return self._deed(self.idea.candidate, weak=not self.idea.plain)
        if fitting:
            return self._deed(fitting[0], weak=True)
        speech = len(self.words) >= SPEECH and not self.inquiring
        return self._deed(like, weak=True) if like and speech and near >= strengths().touching else None

    def _deed(self, deed: Candidate, weak: bool = False) -> Match:
        """With the want or fear that the words play on, and the item that they offer."""
        who, spoken = self.subject_of(deed), deed.approach and deed.acts & SOCIAL and not self.terse
        fact = self.fact(who, lore=False)[0] if who and spoken else None
        stake = self.first("item") if deed.approach == "bribe" else None
        return Match("deed", self.reading, deed, who, weak=weak, fact=fact, stake=stake)
