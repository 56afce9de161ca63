"""Whom a clause speaks to, and the topic or the fact that it brings up."""

from __future__ import annotations

import re
from functools import cached_property

from ai.reader.exploring.addressing import called
from ai.reader.exploring.doing import Doing
from ai.reader.exploring.matcher import THEN_DOES
from ai.reader.exploring.matches import OF_THE_GAME, Match
from ai.reader.exploring.nearness import strengths
from ai.reader.exploring.surroundings import ANIMATE, Subject
from ai.reader.exploring.vocabulary import known_verbs, listed, remark_table, tokens
from ai.reader.reading import Topic
from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL, Act, How

IDENTITY = re.compile(r"who(?: is| are|['’]?s) (?!you)", re.IGNORECASE)
GREETING = re.compile(r"\b(?:good (?:day|morning|afternoon|evening)|hello|greet|introduce)", re.IGNORECASE)
SPOKEN, HARDLY = ("chat", "charm", "lie", "threat", "bribe"), 0.4
PRONOUNS = {"he": {"he", "him", "his"}, "she": {"she", "her"}}
VAGUE = ("question", "whether", "remark")
YOU = {"you", "your"}
THE_GAME, SURELY_THE_GAME = 0.6, 0.9  # that a line is a question to the game, by its wording
DISTINCT = 0.4  # that it is a remark of one kind, for a reply that would fit no other


class Talking(Doing):
    @cached_property
    def remark(self) -> str:
        """The kind of remark or gesture, by its ploy or else its wording. A doubtful one is vague."""
        table, how, narrated = remark_table(), self.step.how, self._narrated
        shares = {kind: self.remarks[kind] for kind in table if ("gesture" in table[kind]) == narrated}
        asking = "whether" if self.remarks["whether"] > self.remarks["question"] else "question"
        told = narrated or (
            THEN_DOES.match(self.reading.text) and not (self.points or self._quotes or self.inquires)
        )
        vague = "deed" if told else asking if self.inquires else "remark"
        kind = max(shares, key=shares.__getitem__)
        if kind in VAGUE or shares[kind] < DISTINCT * (sum(shares.values()) + self.remarks["game"] / 2):
            kind = vague
        if How.ACCEPT in how:
            return "agreement"
        if How.OFFER in how and kind in (vague, "whether", "plea", "claim"):
            return "offer"
        return "antic" if How.FLOURISH in how and kind == vague else kind

    @property
    def _narrated(self) -> bool:
        """Whether it tells what the hero does. The reading's act counts, beside the wording."""
        if How.FLOURISH in self.step.how or (self.question and not self.reading.tentative):
            return How.FLOURISH in self.step.how
        gestures = sum(self.remarks[kind] for kind, entry in remark_table().items() if "gesture" in entry)
        silent = self.step.act not in (Act.TALK, Act.NONE, Act.ORDER, *SOCIAL)
        if silent and self.said[:1] in (["i"], [self.verb]) and not (self.called or self.pronouns & YOU):
            return gestures + self.remarks["order"] >= HARDLY / 3  # "sit down" is for the hero to do
        return gestures >= (1 - self.remarks["game"]) / 2

    @property
    def spoken(self) -> bool:
        """Whether it is said to someone, in the hero's own words or told at second hand."""
        return "gesture" not in remark_table()[self.remark]

    @property
    def to_the_game(self) -> bool:
        """Where there is somebody to ask, it takes a plainer question to be the game's."""
        if self.called or self.pronouns & YOU:
            return self.remarks["game"] >= SURELY_THE_GAME and not self.called
        company = any(s.kind == "person" for s in self.around.subjects)
        return self.remarks["game"] >= (THE_GAME if company else THE_GAME / 2)

    @cached_property
    def called(self) -> Subject | None:
        return self.addressee or called(self.reading.text, self.around.subjects)

    @cached_property
    def listener(self) -> Subject | None:
        """Whoever is called or acted on, or was last spoken to, or lives here, or else a companion."""
        company = [s for s in self.around.subjects if s.kind in ANIMATE]
        company.sort(key=lambda s: (s.key != self.around.last, s.kind != "person"))
        named = [s for s in self.named if s.kind in ANIMATE]
        named.sort(
            key=lambda s: next((at for at, word in enumerate(self.said) if word in s.words), len(self.said))
        )
        direct = self.spoken and (self.said[:1] != ["i"] or self.pronouns & YOU) and not self.terse
        if direct or "about" in self.said:  # whoever is named is spoken of
            others = [
                s for s in company if s not in named and (s.kind == "person" or s.key == self.around.last)
            ]
            return self.called or next(iter(others or named or company), None)
        meant = [s for s in company if self.pronouns & PRONOUNS.get(s.pronoun, set())]
        if self.spoken and meant and self.said[2:3] in (["him"], ["her"]):  # "I offer her the goose"
            return self.called or next((s for s in meant if s not in named), meant[0])
        return self.called or next(iter(named or meant or company), None)

    def talking(self) -> Match | None:
        act, person = self.step.act, self.first(*ANIMATE)
        asked = self.called or self._meant_by_pronoun()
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
        if not asked and self.asks_someone_absent:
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
            who = asked or self.listener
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

    @property
    def asks_someone_absent(self) -> bool:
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
        worded, (like, near) = self.topic(topics), self.most_like(topics)
        to_the_game = self.reading.topic in OF_THE_GAME and not asked and self.to_the_game
        enough = bar.sure if to_the_game else bar.likely if worded or not asked else bar.touching
        if (asked or self.inquiring) and (told := self.told(asked, max(near, enough))):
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

    def told(self, asked: Subject | None, least: float) -> Match | None:
        """The fact that the line touches most, of whoever is asked, or else of anyone who lives here."""
        speakers = [asked] if asked else [s for s in self.around.subjects if s.kind == "person"]
        speakers.sort(key=lambda who: who is not self.listener)  # "what do you want?" touches them all alike
        if not asked and self.listener and self.listener.kind == "friend":
            speakers = [self.listener, *(s for s in self.around.subjects if s.kind in ANIMATE)]
        touched = [(who, *self.fact(who)) for who in speakers]
        who, fact, near = max(touched, key=lambda each: each[2], default=(None, None, 0.0))
        return Match("fact", self.reading, subject=who, fact=fact) if fact and near > least else None
