"""Whom a clause speaks to, and the topic or the fact that it brings up."""

from __future__ import annotations

import re

from ai.reader.candidates import (
    ANIMATE,
    Subject,
    known_verbs,
    listed,
    strengths,
    tokens,
)
from ai.reader.exploring.doing import Doing
from ai.reader.exploring.matches import OF_THE_GAME, Match
from ai.reader.reading import Topic
from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL, Act

IDENTITY = re.compile(r"who(?: is| are|['’]?s) (?!you)", re.IGNORECASE)
GREETING = re.compile(r"\b(?:good (?:day|morning|afternoon|evening)|hello|greet|introduce)", re.IGNORECASE)
SPOKEN, HARDLY = ("chat", "charm", "lie", "threat", "bribe"), 0.4


class Talking(Doing):
    def talking(self) -> Match | None:
        act, person = self.step.act, self.first(*ANIMATE)
        asked = self.addressee or self._meant_by_pronoun()
        narrated = (
            self.said[:1] == ["i"] and sum(self.kinds[kind] for kind in SPOKEN) < HARDLY and not self._quotes
        )
        speaking = (
            bool(asked) or self.says("talking") or (act in (Act.TALK, Act.ORDER, *SOCIAL) and not narrated)
        )
        if not asked and (who := self.first()) and IDENTITY.match(self.reading.text) and self.terse:
            return Match("examine", self.reading, subject=who)
        bare = len(self.said) <= 2 and act not in HOSTILE and self.verb not in listed("searching")
        if not (speaking or self.question or bare):
            return None
        if not asked and self._asks_someone_absent():
            return Match("greet", self.reading)
        if self.idea and self.idea.candidate and not self.terse:
            return self.guessing()
        if self.first("item") and not self.inquiring and (found := self.guessing()):
            return found
        found = self._raised(asked) if speaking or self.question else self._named_topic()
        has_matter = bool(self.words - listed("talking") - (person.words if person else frozenset()))
        if found := found or (self.guessing() if has_matter and (speaking or self.question) else None):
            return found
        if (
            asked
            or self._of_another
            or (speaking and not self.reading.topic)
            or (person and self.words <= person.words)
        ):
            who = asked or self._listener(person)
            rest = self.words - listed("talking") - listed("hailing") - (who.words if who else frozenset())
            greets = GREETING.search(self.reading.text) and not self.inquires
            words = frozenset() if greets else rest or frozenset({"?"} if self.question else ())
            matter = next((s for s in self.named if s.kind in ("thing", "detail") and s.words & rest), None)
            return Match("greet", self.reading, subject=who, words=words, stake=matter)
        return None

    @property
    def _of_another(self) -> bool:
        """ "Does that hurt?" is for whoever is here, since the game could only speak of the party."""
        company = any(s.kind == "person" for s in self.around.subjects)
        ours = self.first("friend", "item") or self.says("ourselves")
        return company and self.question and self.reading.topic in (Topic.HEALTH, Topic.INTENT) and not ours

    @property
    def _quotes(self) -> bool:
        return any(mark in self.reading.text for mark in '"“:')

    def _listener(self, named: Subject | None) -> Subject | None:
        """Whoever is named to no other purpose, or was last spoken to, or else the first who lives here."""
        company = [s for s in self.around.subjects if s.kind == "person"]
        spoken_of = "about" in self.said or not listed("pointing").isdisjoint(self.said)
        if named and not (
            spoken_of and set(company) - {named} and (named.kind == "friend" or "about" in self.said)
        ):
            return named
        others = [s for s in company if s is not named]
        return next((s for s in others if s.key == self.around.last), next(iter(others), named))

    def hinting(self) -> Match | None:
        """A line that is nothing else may still bring a topic up, if talk is all that comes of it."""
        if self.step.act in PHYSICAL or self.means or (self.named and self.verb in known_verbs()):
            return None
        topics = [each for each in self.around.candidates if each.topic and not each.risky]
        like, near = self.most_like(topics)
        if like and near >= strengths().sure and self.verb not in listed("keeping"):
            return Match("deed", self.reading, like)
        if topic := self.topic(topics):
            return Match(
                "deed", self.reading, topic, weak=not self.only_names(topic) and near < strengths().touching
            )
        return None

    def _asks_someone_absent(self) -> bool:
        """Osip, in "ask Osip about the goose", where there is no Osip."""
        between = (
            self.said[1 : self.said.index("about")] if self.verb == "ask" and "about" in self.said else []
        )
        names = set(between) - listed("idle") - {"ask", "around", "more"}
        return len(names) == 1 and not any(
            s.words & self.words & names for s in self.named if s.kind in ANIMATE
        )

    def _meant_by_pronoun(self) -> Subject | None:
        """Whom "ask her" is put to, if only one person here is a she."""
        at = self.said.index(self.verb) + 1 if self.verb in listed("talking") else len(self.said)
        pronoun = {"her": "she", "him": "he"}.get("".join(self.said[at : at + 1]))
        fitting = [s for s in self.around.subjects if s.kind == "person" and s.pronoun == pronoun]
        return fitting[0] if len(fitting) == 1 else None

    def _named_topic(self) -> Match | None:
        """A word or two that are a topic's own, such as "errand"."""
        topic = self.topic(each for each in self.around.candidates if each.topic)
        return Match("deed", self.reading, topic) if topic and self.only_names(topic) else None

    def _raised(self, asked: Subject | None) -> Match | None:
        """The topic or the fact that the line brings up. Nobody answers what was put to another."""
        rest, bar = self.address.rest if self.address else "", strengths()
        if self.address and not (tokens(rest) and set(tokens(rest)) - listed("talking") - listed("hailing")):
            return None
        others = {s.id for s in self.around.subjects if s.kind in ANIMATE and asked and s is not asked}
        topics = [each for each in self.around.candidates if each.topic and each.about not in others]
        worded, (like, near) = self.topic(topics), self.most_like(topics, rest)
        to_the_game = self.reading.topic in OF_THE_GAME and not asked
        enough = bar.sure if to_the_game else bar.likely if worded or not asked else bar.touching
        if (asked or self.inquiring) and (told := self._told(asked, max(near, enough))):
            return told
        if like and near >= bar.sure:
            return Match("deed", self.reading, like)
        if worded:
            return Match("deed", self.reading, worded, weak=worded.risky and not self.only_names(worded))
        if like and near >= bar.likely and not to_the_game:
            return Match("deed", self.reading, like, weak=like.risky)
        if like and near >= bar.touching and self.inquiring and not (to_the_game or asked):
            return Match("deed", self.reading, like, weak=True)
        return None

    def _told(self, asked: Subject | None, least: float) -> Match | None:
        """The fact that the line touches most, of whoever is asked, or else of anyone who lives here."""
        speakers = [asked] if asked else [s for s in self.around.subjects if s.kind == "person"]
        touched = [(who, *self.fact(who)) for who in speakers]
        who, fact, near = max(touched, key=lambda each: each[2], default=(None, None, 0.0))
        return Match("fact", self.reading, subject=who, fact=fact) if fact and near > least else None
