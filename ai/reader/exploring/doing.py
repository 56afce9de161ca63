"""The author's deed, or the attempt on an obstacle, that a clause means."""

from __future__ import annotations

from functools import cached_property

from ai.reader.exploring import approaches
from ai.reader.exploring.matcher import WARLIKE, Matcher
from ai.reader.exploring.matches import Match
from ai.reader.exploring.nearness import strengths
from ai.reader.exploring.surroundings import ANIMATE, Candidate
from ai.reader.exploring.vocabulary import stems
from arena.engine.state.steps import SOCIAL, Act, Step

A_SHARED_WORD, MOST_SHARED = 0.07, 3  # what each after the first adds to a likeness, and how many count
PEACEABLE = 0.15  # what a fight's likeness loses, where the line has no fight in it
SURELY_WARLIKE = 0.45
SPEECH = 5  # telling words. So many dilute a line's likeness to any example


class Doing(Matcher):
    """Each guess gives a match, or None to leave the clause to the next."""

    @property
    def step(self) -> Step:
        return self.reading.steps[-1]

    @property
    def inquiring(self) -> bool:
        """Whether it wants an answer. "Why not go home?" may be an argument."""
        return self.inquires and not (self.idea and self.idea.plain and self.prose)

    @cached_property
    def idea(self) -> approaches.Idea | None:
        return approaches.idea(self)

    @cached_property
    def likest(self) -> tuple[Candidate | None, float]:
        """The deed that the line is most like, and how like."""
        scores = {each: self._likeness(each) for each in self.around.candidates if not each.topic}
        return max(scores.items(), key=lambda pair: pair[1], default=(None, 0.0))

    def _likeness(self, deed: Candidate) -> float:
        """In meaning. A long line dilutes that, so the words that it shares with the deed count too."""
        near = self.most_like([deed])[1]
        if deed.fight and not self._warlike(deed):
            return near - PEACEABLE
        if near >= strengths().touching and self._only_by_name(deed):
            return min(near, strengths().likely) - PEACEABLE
        names = frozenset().union(*(s.words for s in self.named if s.kind in ANIMATE))
        shared = self.words & stems(" ".join((deed.text, *deed.cues, *deed.examples))) - names
        return near + A_SHARED_WORD * min(len(shared) - 1, MOST_SHARED) * (self.prose and len(shared) > 1)

    def _only_by_name(self, deed: Candidate) -> bool:
        """To wrap the egg up is much like breaking it, until the egg is left out of both."""
        if not (self.named and self.prose) or deed.fight or self.fit(deed):
            return False
        return (
            self.nearest({deed: (deed.text, *deed.examples)}, nameless=True)[1]
            < strengths().touching - A_SHARED_WORD
        )

    def _warlike(self, deed: Candidate) -> bool:
        kinds = ("fight", "ambush", *(("stealth",) if Act.HIDE in deed.acts else ()))
        worded = self.verb in stems(" ".join(deed.cues)) and bool(self.words & stems(deed.text))
        return (
            deed.rolled
            or worded
            or self.says("violent")
            or sum(self.kinds[kind] for kind in kinds) >= WARLIKE
        )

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
            return self._deed(self._rival(self.idea) or self.idea.candidate)
        if len(firm) > 1:
            return Match("which", self.reading, options=tuple(firm))
        return self._deed(firm[0]) if firm else None

    def _rival(self, idea: approaches.Idea) -> Candidate | None:
        """The author's own deed, where the line is an idea of just that sort."""
        like, near = self.likest
        alike = like and like.acts & idea.candidate.acts if idea.candidate else False
        fitting = like and alike and like.rolled and near >= strengths().likely + PEACEABLE / 2
        return like if fitting else None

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
        (like, near), bar = self.likest, strengths()
        fitting = [] if self.inquiring else [d for d in self.deeds() if not d.fight or self._warlike(d)]
        if like and near >= bar.likely:
            rhetorical = (
                self.question
                and bool(like.examples)
                and not (self.terse or (like.final and (near < bar.sure or self.says("wondering"))))
            )
            gear = any(s.kind == "item" and s.words & stems(like.text) for s in self.named)
            if rhetorical or (not self.inquiring and (like in fitting or gear or not self.terse)):
                return self._deed(like, weak=rhetorical or not self._borne_out(like, near, fitting))
        on_a_thing = self.idea and self.idea.candidate and not (self.points or self.first("person"))
        if not on_a_thing and (fight := self._picks_a_fight(SURELY_WARLIKE)):
            return fight
        if self.idea and self.idea.candidate and (self.idea.obstacle.words & self.words or not fitting):
            return self._deed(self.idea.candidate, weak=not self.idea.plain)
        if fitting:
            return self._deed(fitting[0], weak=True)
        speech = len(self.words) >= SPEECH and not self.inquiring and self.kinds["idle"] < WARLIKE
        return self._deed(like, weak=True) if like and speech and near >= bar.touching else None

    def _borne_out(self, deed: Candidate, near: float, fitting: list[Candidate]) -> bool:
        """Whether a likely deed has a second sign to show for it, and so needs no question."""
        if deed.fight or deed.final or (self.terse and deed.risky):
            return False
        rival = self.idea and self.idea.candidate and not deed.acts & self.idea.candidate.acts
        return deed in fitting or (near >= strengths().between and not rival)

    def _picks_a_fight(self, least: float) -> Match | None:
        stealthy = self.kinds["ambush"] > self.kinds["fight"]
        fights = [d for d in self.around.candidates if d.fight and not d.rolled]
        fight = min(fights, key=lambda d: (Act.HIDE in d.acts) != stealthy, default=None)
        warlike = self.kinds["fight"] + self.kinds["ambush"] >= least and not self.inquiring
        aimed = self.points or not self.named or (fight and self.subject_of(fight) in self.named)
        return self._deed(fight, weak=True) if fight and warlike and aimed else None

    def _deed(self, deed: Candidate, weak: bool = False) -> Match:
        """With the want or fear that the words play on, and the item that they offer."""
        who, spoken = self.subject_of(deed), deed.approach and deed.acts & SOCIAL and not self.terse
        fact, near = self.fact(who, lore=False) if who and spoken else (None, 0.0)
        fact = fact if near >= strengths().likely else None
        stake = self.first("item") if deed.approach == "bribe" else None
        return Match("deed", self.reading, deed, who, weak=weak, fact=fact, stake=stake)
