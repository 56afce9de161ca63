"""What a clause names in a place, and how well it fits each of the author's deeds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from ai import reader
from ai.reader.exploring.addressing import Address
from ai.reader.exploring.nearness import Key, nearest, renamed, strengths
from ai.reader.exploring.surroundings import ANIMATE, Candidate, Subject, Surroundings
from ai.reader.exploring.vocabulary import (
    alike,
    known_verbs,
    listed,
    mended,
    remark_table,
    stems,
    stock_verb,
    tokens,
)
from ai.reader.reading import Reading
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import Act, How
from arena.loading.files import shipped

ASKING = re.compile(r"^(?:i )?ask about ", re.IGNORECASE)  # common to all topics, so no sign of any one
TELL_ME = re.compile(r"\btell (?:me|us)\b", re.IGNORECASE)
THEN_DOES = re.compile(r"^\W*I (?!am|was|ask|say|wonder|mean|need|want|think|have|do)\w+ ")
ECHO = 3  # so many of a topic's words raise it, however small they are
PROSE = 5  # words. A shorter line is a command, whose first word says most
PHRASE_ENDS = re.compile(r'(?<=[.!?])\s+|[,;:"“”]')
SHORTEST_PHRASE, MOST_PHRASES = 3, 3  # in words, and in a line, that are compared apart from the whole
A_PART = 0.08  # what a phrase's likeness loses, beside the whole line's
ANYBODY = "Boris"  # as in the examples of remarks
WARLIKE = 0.3  # that a line is a blow or an ambush, by its kind of idea


def _cues(candidate: Candidate) -> frozenset[str]:
    return stems(" ".join((candidate.text, *candidate.cues))) - listed("talking")


def as_listed(text: str, candidates: Sequence[Candidate]) -> Candidate | None:
    """The one whose number or very words these are."""
    said = tokens(text)
    return next((each for each in candidates if said in ([str(each.number)], tokens(each.text))), None)


class Matcher:
    """One clause, set against the subjects and the candidates of a place."""

    def __init__(self, reading: Reading, around: Surroundings, address: Address | None = None) -> None:
        self.address, self.addressee = address, address.who if address else None
        self.reading, self.around, self.said = reading, around, tokens(reading.text)
        spellings = [*(s.words for s in around.subjects), *(stems(each.text) for each in around.candidates)]
        self.words = mended(stems(reading.text), frozenset().union(*spellings))
        self.verb = next((word for word in self.said if word not in listed("idle") | listed("leading")), "")
        self.named = self._named(self.words - listed("looking") - listed("talking"))

    def _named(self, words: frozenset[str]) -> list[Subject]:
        """Those named most fully come first."""
        named = [subject for subject in self.around.subjects if subject.words & words]
        if (
            self.verb in known_verbs() and len(self.words) > 1
        ):  # "pick his pocket" does not name the lockpicks
            named = [s for s in named if s.kind != "item" or s.words & self.words - {self.verb}]
        own = words - stems(" ".join(re.findall(r"(\w+)['’]s\b", self.reading.text)))  # "the chief's paper"
        return sorted(
            named, key=lambda s: (len(s.words & own), any(n <= words for n in s.names)), reverse=True
        )

    def first(self, *kinds: str) -> Subject | None:
        return next((subject for subject in self.named if not kinds or subject.kind in kinds), None)

    @cached_property
    def means(self) -> frozenset[str]:
        """The words for gear that something is done with: "sword", in "pry it open with my sword"."""
        at = next((n for n, word in enumerate(self.said) if word in listed("using")), len(self.said))
        gear = (subject.words for subject in self.named if subject.kind == "item")
        return frozenset().union(*gear).intersection(self.said[at:])

    @cached_property
    def terse(self) -> bool:
        """A verb and some names. Its likeness to an example would come from the names alone."""
        return bool(self.named) and len(self.words.difference(*(each.words for each in self.named))) < 2

    @property
    def question(self) -> bool:
        text = self.reading.text
        return "?" in text and not (self.reading.tentative or THEN_DOES.search(text.rpartition("?")[2]))

    @cached_property
    def inquires(self) -> bool:
        """Whether it has the form of a question."""
        if self.question or TELL_ME.search(self.reading.text):
            return True
        return self.verb == "ask" and not (self.address and self.address.order)

    @property
    def prose(self) -> bool:
        return len(self.said) >= PROSE and not self.terse

    @cached_property
    def kinds(self) -> dict[str, float]:
        """How likely it is to be each kind of idea, by its wording alone."""
        return reader.idea_kinds(self.reading.text)

    @cached_property
    def remarks(self) -> dict[str, float]:
        """How likely it is to be each kind of remark or gesture, the likeliest first."""
        whole = (name for s in self.named if s.kind in ANIMATE for name in s.names if name <= self.words)
        return reader.remark_kinds(renamed(self.reading.text, frozenset().union(*whole), ANYBODY))

    @cached_property
    def small_talk(self) -> float:
        """How likely it is to be meant for its own sake, and not to get anything done."""
        idle = sum(self.remarks[kind] for kind, entry in remark_table().items() if "sways" not in entry)
        return 1 if How.FLOURISH in self.reading.steps[-1].how and len(self.reading.steps) == 1 else idle

    @cached_property
    def pronouns(self) -> frozenset[str]:
        """Those for someone. Stems would take "here" for "her"."""
        return frozenset(shipped("adventuring")["pointing"]) & set(
            re.findall(r"\w+", self.reading.text.lower())
        )

    @property
    def points(self) -> bool:
        return bool(self.pronouns)

    def nearest(
        self, examples: Mapping[Key, Sequence[str]], nameless: bool = False
    ) -> tuple[Key | None, float]:
        """Whose examples the line, or a phrase of it, is most like. A name that it calls is left out.

        With `nameless`, so are all that it names, on both sides: two lines about one thing are always alike.
        """
        whole = ASKING.sub("", self.address.rest if self.address else self.reading.text)
        if nameless and (
            names := frozenset().union(*(s.words for s in self.named if s is not self.addressee))
        ):
            whole = renamed(whole, names, "it")
            examples = {
                key: [renamed(each, names, "it") for each in lines] for key, lines in examples.items()
            }
        phrases = [each.strip() for each in PHRASE_ENDS.split(whole) if len(each.split()) >= SHORTEST_PHRASE]
        parts = (nearest(phrase, examples) for phrase in phrases[-MOST_PHRASES:] if phrase != whole)
        found = (nearest(whole, examples), *((key, near - A_PART) for key, near in parts))
        return max(found, key=lambda pair: pair[1])

    def says(self, name: str) -> bool:
        return not listed(name).isdisjoint(self.said)

    def subject_of(self, candidate: Candidate) -> Subject | None:
        return next((subject for subject in self.around.subjects if subject.id == candidate.about), None)

    def deeds(self) -> list[Candidate]:
        """Those that fit best, topics aside. Several means a tie."""
        denied = self.says("denying")
        meant = (
            c
            for c in self.around.candidates
            if not c.topic and (not denied or listed("denying") & stems(c.text))
        )
        fits = [(self.fit(candidate), candidate) for candidate in meant]
        best = max((fit for fit, _ in fits), default=0)
        return [candidate for fit, candidate in fits if fit == best and best]

    def fit(self, candidate: Candidate) -> int:
        """0 unless the line has the candidate's verb or its act, and is not plainly about something else."""
        subject = self.subject_of(candidate)
        verb, nouns = tokens(candidate.text)[0], stems(candidate.text)
        people = (s for s in self.around.subjects if s is subject or (s.kind == "person" and s.words & nouns))
        nouns = nouns.union(*(each.words for each in people))
        verbs = alike(verb) | stems(" ".join(candidate.cues))
        by_act = self._acts_as(candidate)
        about = (self.words & nouns) - {verb} - listed("looking")
        elsewhere = not about and any(
            s.kind != "item" or not (by_act or s.words & self.means)
            for s in self.named
            if not s.words & verbs
        )
        if subject and subject.kind in ANIMATE and not about - subject.words:
            verbs -= listed("talking")  # "talk to him" only opens a conversation
        if elsewhere or not (by_act or self.words & verbs):
            return 0
        strangers = self.words - verbs - known_verbs() - listed("leading") - self.means
        if strangers and not (about or by_act):
            return 0
        return 2 * (verb in self.words) + 2 * bool(self.words & verbs) + by_act + len(about)

    def is_firm(self, candidate: Candidate) -> bool:
        """Whether a line that `fit`s says so plainly enough for what is at stake."""
        subject, (verb, *_) = self.subject_of(candidate), tokens(candidate.text)
        own, cues = alike(verb), stems(" ".join(candidate.cues))
        nouns, name = stems(candidate.text) - {verb}, subject.words if subject else frozenset()
        others = self.words - {self.verb}
        strangers = others - own - cues - nouns - name - listed("leading")
        if candidate.final:
            enough = others & cues or 2 * len(others & nouns) >= len(nouns)
            return self.verb in own | cues and bool(enough) and not strangers
        if (candidate.fight and Act.HIDE in candidate.acts) and self.says("passing"):
            return False  # to sneak past is not to creep up
        if candidate.fight:
            blows = own | (frozenset() if Act.HIDE in candidate.acts else listed("violent"))
            warlike = not self.prose or self.kinds["fight"] + self.kinds["ambush"] >= WARLIKE
            said = self.verb in blows or (self.words & blows and self._acts_as(candidate) and warlike)
            aimed = not others or others & (nouns | name) or self.points
            return bool((said and aimed) or (self.verb in cues and others and not strangers))
        hits = self.words & (own | cues | nouns - name)
        if candidate.risky:
            plain = self.verb in own | cues and (others & (nouns | name) or self.points)
            return bool(plain and (hits - {self.verb} or not strangers)) or (
                len(hits) > 1 and self.verb not in known_verbs()
            )
        if self.verb not in {verb} | cues and strangers and not others & (nouns | cues):
            return False  # to offer him something is not to give yourself up
        return self.verb in own | cues or len(hits) > 1 or not (stock_verb(self.verb) or strangers)

    def most_like(self, candidates: Iterable[Candidate]) -> tuple[Candidate | None, float]:
        """A topic may be raised in passing, but a deed must be like the whole line."""
        examples = {each: (ASKING.sub("", each.text), *each.examples) for each in candidates}
        if all(each.topic and not each.risky for each in examples):
            return self.nearest(examples)
        return nearest(
            ASKING.sub("", self.address.rest if self.address and self.inquires else self.reading.text),
            examples,
        )

    def fact(self, who: Subject, lore: bool = True) -> tuple[Fact | None, float]:
        """The one of their facts that the line touches most, if it touches any."""
        text = self.address.rest if self.address else self.reading.text
        facts = {fact: (fact.text, *fact.cues) for fact in who.facts if lore or fact.kind != "lore"}
        fact, near = self.nearest(facts) if stems(text) or "?" in text else (None, 0.0)
        return (fact, near) if near >= strengths().touching else (None, 0.0)

    def _acts_as(self, candidate: Candidate) -> bool:
        acts = {step.act for step in self.reading.steps}
        if self.reading.unsure == "act" and not (candidate.fight and self.first("person")):
            return False
        too_stealthy = candidate.fight and Act.HIDE in acts - candidate.acts
        return bool(acts & candidate.acts) and not too_stealthy

    def topic(self, topics: Iterable[Candidate]) -> Candidate | None:
        """The one that the line touches most; of equals, one for the person named, and then a fresh one."""

        def fit(candidate: Candidate) -> tuple[int, bool, bool]:
            asked = subject.words if (subject := self.subject_of(candidate)) else frozenset()
            hits = (self.words & _cues(candidate)) - asked
            echoes = len(set(self.said) & set(tokens(candidate.text)) - listed("talking") - {"the"}) >= ECHO
            return len(hits) + echoes, bool(asked & self.words), not candidate.heard

        return max((each for each in topics if fit(each)[0]), key=fit, default=None)

    def only_names(self, candidate: Candidate) -> bool:
        """Whether the line has no word but the candidate's own."""
        return self.words <= _cues(candidate)
