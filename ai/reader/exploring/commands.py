"""An author's exact commands, such as "take/pull sock", and how closely a clause says one."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from ai.reader.exploring.matcher import Matcher
from ai.reader.exploring.matches import UNANSWERED, Match
from ai.reader.exploring.surroundings import Aside, Subject
from ai.reader.exploring.talking import Talking
from ai.reader.exploring.vocabulary import alike, listed, stems, synonyms, tokens
from arena.engine.state.steps import Act

REACH = 4  # words after its verb, among which a command's noun must stand
BRIEF = 6  # words. In a longer line, a command that starts a fight may be there by chance
FIRST_DEED = re.compile(
    r"I (\w+) (?:(?:up|on|at|in|into|to|under) )?(.+?)(?: (?:and|for|from|in|into|off|on|to|with)\b.*)?"
)


class Fit(IntEnum):
    NONE = 0
    INSIDE = 1  # its verb and a noun are somewhere in the line
    DONE = 2  # and the hero does it
    EXACT = 3  # and the line says nothing else


class Command(NamedTuple):
    verbs: frozenset[str]
    others: frozenset[str]  # that mean much the same
    nouns: frozenset[str]  # any one will do
    best: Fit = Fit.EXACT
    also: frozenset[str] = frozenset()  # one of these must be in the line as well


@lru_cache(maxsize=4096)
def written(text: str) -> Command:
    phrase, _, also = text.partition("+")
    verbs, _, nouns = phrase.strip().partition(" ")
    own = frozenset(tokens(verbs))
    return Command(own, frozenset().union(*map(synonyms, own)), stems(nouns), also=frozenset(tokens(also)))


@lru_cache(maxsize=4096)
def implied(cue: str) -> Command | None:
    """ "take sock", by "I take the sock off the bell"."""
    if not (found := FIRST_DEED.fullmatch(cue)) or not stems(found[2]):
        return None
    verb = _as_searching(tokens(cue))[1]
    return Command(frozenset({verb}), alike(verb), stems(found[2]), Fit.DONE)


def fit(line: Matcher, command: Command, owner: str | None) -> tuple[Fit, int, bool]:
    """With what settles a tie: how early its noun comes, and whether the verb is its very own."""
    said = _as_searching(line.said)
    fits = (
        (*_fit_at(line, said, at, command, owner), word in command.verbs)
        for at, word in enumerate(said)
        if word in command.verbs or word in command.others
        if not command.also or command.also.intersection(said)
    )
    return max(fits, default=(Fit.NONE, 0, False))


def _as_searching(said: list[str]) -> list[str]:
    """To look under a thing is to search it."""
    return [
        "search" if word in listed("looking") and after in listed("beneath") else word
        for word, after in zip(said, [*said[1:], ""], strict=False)
    ]


def _fit_at(line: Matcher, said: list[str], at: int, command: Command, owner: str | None) -> tuple[Fit, int]:
    opens = set(said[:at]) <= listed("hailing") | listed("leading") | listed("trying") | _addressee(line)
    placed = Fit.DONE if opens or said[at - 1] in ("and", "then", "i") else Fit.INSIDE
    if not command.nouns:
        return placed if command.also or (opens and not line.named) else Fit.NONE, -REACH
    after = said[at + 1 :] if command.also else said[at + 1 : at + 1 + REACH]
    near = next((n for n, word in enumerate(after) if word in command.nouns), None)
    if near is None:  # but "drink ale" will do for "drink beer", where one detail has both names
        kin = opens and line.terse and any(s.kind == "detail" and s.words & command.nouns for s in line.named)
        return Fit.DONE if kin and command.best is Fit.EXACT else Fit.NONE, -REACH
    expected = (s.words for s in line.named if s.kind == "item" or s.id == owner or s.words & command.nouns)
    known = command.nouns.union(listed("particles"), {line.said[at]}, _addressee(line), *expected)
    if command.best is not Fit.EXACT:  # nobody wrote it for other words
        return command.best if opens and line.words <= command.nouns | listed("particles") | {
            line.said[at]
        } else Fit.NONE, -near
    return Fit.EXACT if opens and line.words <= known else placed, -near


def _addressee(line: Matcher) -> frozenset[str]:
    return line.addressee.words | listed("bidding") | {"tell", "the"} if line.addressee else frozenset()


class Commanding(Talking):
    """Each guess gives something better than what was `found`, or None."""

    @cached_property
    def ordered(self) -> Subject | None:
        """The companion who is told to do it."""
        told = self.address and self.address.order and self.address.who.kind == "friend"
        return self.addressee if told else None

    def _written_deed(self, found: Match) -> Match | None:
        """One whose `commands` the line has. What is to be said may stand anywhere, even in a question."""
        fits = {
            deed: max(fit(self, written(each), deed.about) for each in deed.commands)
            for deed in self.around.candidates
            if deed.commands and deed.by in (None, self.ordered and self.ordered.id)
        }
        deed = max(fits, key=fits.__getitem__, default=None)
        if not deed or found.kind == "declined":
            return None
        how, spoken = fits[deed][0], Act.PERSUADE in deed.acts and (self.points or not self.inquires)
        if self.addressee and not self.ordered and not (spoken and self.addressee.id == deed.about):
            return None
        if not (how and spoken) and (how < Fit.DONE or self.inquires or self.says("denying")):
            return None
        rival = found.candidate and not (found.weak or found.candidate.approach or found.candidate.topic)
        if rival and found.candidate is deed:
            return found
        if rival and how < Fit.EXACT:
            return None
        certain = (
            deed.rolled or how is Fit.EXACT or not (deed.final or (deed.fight and len(self.said) > BRIEF))
        )
        return self._deed(deed, weak=not certain)._replace(helper=None if deed.by else self.ordered)

    @cached_property
    def commanded_aside(self) -> tuple[Aside | None, Fit]:
        bare = self.address and not self.address.rest  # "count sheep" may be no call to the Count of Sheep
        if self.inquires or self.says("denying") or (self.called and not (self.ordered or bare)):
            return None, Fit.NONE
        fits = [
            (fit(self, command, aside.on), aside)
            for aside in filter(self._suits_the_doer, self.around.asides)
            for command in (*map(written, aside.commands), *map(implied, aside.cues))
            if command
        ]
        best = max(fits, key=lambda pair: (pair[0][0], bool(pair[1].by), pair[0]), default=None)
        return (best[1], best[0][0]) if best else (None, Fit.NONE)

    def _suits_the_doer(self, aside: Aside) -> bool:
        if not self.ordered:
            return not aside.by
        return self.ordered.id in (aside.by, aside.on) or not (aside.by or aside.of_the_hero)

    def _exact_aside(self, found: Match) -> Match | None:
        """Or the manner of a journey: "drive the truck north"."""
        aside, how = self.commanded_aside
        if aside and how is Fit.EXACT:
            return self._answered(aside)
        journey = found.kind == "go" and found.subject and found.subject.id != self.around.place
        return found._replace(aside=aside) if aside and aside.commands and how and journey else None

    def _written_aside(self, found: Match) -> Match | None:
        """It goes before stock words, and before a guess at what a few words mean."""
        aside, how = self.commanded_aside
        nowhere = found.kind == "go" and not (found.subject and found.subject.id != self.around.place)
        surface = found.kind == "examine" and self.says("beneath") and not self.first("thing")
        poor = found.kind in UNANSWERED or nowhere or surface or (found.weak and not self.prose)
        return self._answered(aside) if aside and how >= Fit.DONE and poor else None

    def _answered(self, aside: Aside) -> Match:
        return Match("aside", self.reading, subject=self._owner(aside) or self.first(), aside=aside)

    def _owner(self, aside: Aside) -> Subject | None:
        return next((subject for subject in self.around.subjects if subject.id == aside.on), None)
