"""What a line means between fights: one of the author's candidates, or a stock verb of a text adventure."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from ai.reader.candidates import (
    ANIMATE,
    Candidate,
    Matcher,
    Subject,
    Surroundings,
    alike,
    as_listed,
    known_verbs,
    listed,
    stems,
    tokens,
)
from ai.reader.reading import Reading, Topic
from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL, Act, How, Step
from arena.loading import rule_search
from arena.loading.files import shipped

Kind = Literal[
    "deed", "barred", "which", "go", "onward", "back", "sleep", "rules", "keep", "reclaim", "give",
    "drop", "greet", "wait", "question", "examine", "glance", "look", "bearings", "hint", "map", "ideas",
    "absent", "puzzled",
]  # fmt: skip
WEIGHTY = ("deed", "go", "onward", "back", "sleep", "keep", "rules")  # worth a yes when put as a question
LOOKS = ("question", "examine", "glance", "look", "bearings", "hint", "map", "ideas")  # these are no deeds
FRUITLESS = ("absent", "puzzled")

ASKED: dict[Topic, Kind] = {
    Topic.PLACE: "map",
    Topic.GOAL: "hint",
    Topic.ADVICE: "ideas",
    Topic.ODDS: "ideas",
}
OF_THE_GAME = (Topic.RULE, Topic.HELP, Topic.GEAR, Topic.HEALTH, Topic.SHEET, Topic.WHY)
AIM = re.compile(
    r"\b(?:(?:i|we|to) win(?: this| the)?(?: fight)?\W*$|(?:my|our|the) (?:goal|objective|mission)\b)",
    re.IGNORECASE,
)


class Match(NamedTuple):
    kind: Kind
    reading: Reading
    candidate: Candidate | None = None
    subject: Subject | None = None
    words: frozenset[str] = frozenset()  # those that named nothing

    @property
    def step(self) -> Step:
        return self.reading.steps[-1]

    @property
    def definite(self) -> bool:
        """Whether it is a deed with all that it needs, and so worth taking a line back for."""
        return self.kind in (*WEIGHTY, "reclaim", "give") and bool(self.subject or self.kind != "go")


def clauses(line: Reading, around: Surroundings) -> list[str]:
    """The parts of a line to take in turn. There is at least one."""
    parts = list(dict.fromkeys(step.words.text for step in line.steps))
    return (
        [line.text] if len(parts) < 2 or not all(parts) or as_listed(line.text, around.candidates) else parts
    )


def match(clause: Reading, around: Surroundings) -> Match:
    if candidate := as_listed(clause.text, around.candidates):
        return Match("deed", clause, candidate)
    line = _Guesses(clause, around)
    for guess in (
        line.looking,
        line.doing,
        line.too_soon,
        line.mending,
        line.handling,
        line.going,
        line.talking,
        line.asking,
        line.hinting,
        line.idling,
    ):
        if found := guess():
            return found
    subject = line.first("person", "thing") or line.first("friend", "item", "detail")
    return Match("puzzled", clause, subject=subject, words=line.words)


def corrections(text: str, last: str) -> list[str]:
    """For "no, I meant the lamp" after "take the rope": "the lamp" and "take the lamp". Otherwise none."""
    from ai.reader import tidy, words  # late, like the reader's other layers

    said = [token for token in tidy.tokenize(text) if token.is_word]
    opening = words.book("replies", "corrections").at(said, 0) if said else None
    if not opening or opening.end == len(said):
        return []
    if "bare" in opening.meanings and not text[said[0].end :].startswith(","):  # "no thanks"
        return []
    meant = text[said[opening.end].start :]
    verb = next(
        (word for word in tokens(last) if word in known_verbs() | listed("going") | listed("talking")), ""
    )
    return [meant, f"{verb} {meant}"] if stems(meant) else []


def asks_aim(reading: Reading) -> bool:
    return reading.topic not in (None, Topic.ODDS) and bool(AIM.search(reading.text))


def asks_term(reading: Reading, system: str) -> bool:
    """Whatever is in the scene goes before a rule of the same name."""
    step = reading.steps[-1]
    named = step.target or step.prop or step.place or step.item
    return step.act is Act.ASK and not named and rule_search.defined(reading.text, system)


class _Guesses(Matcher):
    """Each guess gives a match, or None to leave the clause to the next."""

    @property
    def step(self) -> Step:
        return self.reading.steps[-1]

    @property
    def question(self) -> bool:
        return "?" in self.reading.text and not self.reading.tentative

    def _as(self, step: Step) -> Reading:
        return Reading(self.reading.text, (step,))

    def looking(self) -> Match | None:
        if self.reading.text.lower().strip(" .?!") in shipped("adventuring")["ways"]:
            return Match("bearings", self.reading)
        own = any(self.verb == tokens(each.text)[0] and self.fit(each) for each in self.around.candidates)
        if self.verb not in listed("looking") or own:
            return None
        if self.said[-1] in ("me", "myself", "self"):
            return Match("rules", self._as(Step(Act.ASK, self.around.hero)))
        if self.reading.topic in OF_THE_GAME and not self.named:
            return None
        return self._examining()

    def _examining(self) -> Match:
        wanted = self.words - listed("looking") - listed("searching") - {"around", "round", "room"}
        kind: Kind = "examine" if self.named else "glance" if wanted else "look"
        return Match(kind, self.reading, subject=self.first(), words=wanted)

    def doing(self) -> Match | None:
        chosen = [] if self.verb == "ask" or self.question else self.deeds()
        if len(chosen) > 1:
            return Match("which", self.reading)
        return Match("deed", self.reading, chosen[0]) if chosen else None

    def too_soon(self) -> Match | None:
        barred = filter(self.fit, self.around.barred if self.named and self.verb != "ask" else ())
        return next((Match("barred", self.reading, candidate) for candidate in barred), None)

    def mending(self) -> Match | None:
        step = self.step
        sleepy = step.act is Act.REST or len(self.words) == 1
        if sleepy and self.says("sleeping") and not self.says("denying"):
            return Match("sleep", self.reading)
        care = step.order if step.act is Act.ORDER and step.order else step
        return Match("rules", self.reading) if care.act is Act.HEAL and not self.first("person") else None

    def handling(self) -> Match | None:
        """Taking, giving and dropping the party's gear."""
        step, item, taking = self.step, self.first("item"), self.verb in listed("keeping")
        if item and taking and item is self.first():
            return Match("keep", self.reading, subject=item)
        for friend, thing in self.around.lent if taking or self.says("back") else ():
            if thing.words & self.words - {self.verb}:
                return Match("reclaim", self._as(replace(step, target=friend)), subject=thing)
        if item and self.verb in listed("dropping") and not self.first(*ANIMATE, "thing"):
            return Match("drop", self.reading, subject=item)
        if (
            item
            and (How.GIVE in step.how or self.verb in alike(tokens("give")[0]))
            and not self.first("person")
        ):
            friends = [s.id for s in (*self.named, *self.around.subjects) if s.kind == "friend"]
            to = friends[0] if self.first("friend") or len(friends) == 1 else None
            return Match("give", self._as(Step(Act.USE, to, item=item.id, how=(How.GIVE,))), subject=item)
        return None

    def going(self) -> Match | None:
        moving = self.step.act in (Act.MOVE, Act.FLEE, Act.HIDE) or self.verb in listed("going")
        place = self.first("place")
        elsewhere = next((s for s in self.named if s.kind == "place" and s.id != self.around.place), None)
        if (
            (self.says("talking") and self.verb not in listed("going"))
            or self.question
            or self.says("denying")
        ):
            return None
        if elsewhere and (moving or self.words - {"open"} <= elsewhere.words):
            return Match("go", self.reading, subject=elsewhere)
        if (moving or len(self.words) == 1) and (self.says("back") or self.says("leaving")):
            return Match("back", self.reading)
        if (
            moving
            and (self.verb in listed("going") or len(self.said) == 1)
            and not self.first(*ANIMATE, "thing")
        ):
            aimless = self.words <= listed("going") | listed("onward")
            return Match("onward" if aimless else "go", self.reading, subject=place)
        return None

    def talking(self) -> Match | None:
        act, person = self.step.act, self.first(*ANIMATE)
        speaking = self.says("talking") or act in (Act.TALK, Act.ORDER, *SOCIAL)
        bare = len(self.said) <= 2 and act not in HOSTILE and self.verb not in listed("searching")
        if not (speaking or self.question or bare):
            return None
        deed, asked = self.topic(), self._addressed()
        if (
            deed
            and asked
            and any(s.id == deed.about != asked.id and s.kind in ANIMATE for s in self.around.subjects)
        ):
            return Match("greet", self.reading, subject=asked, words=self.words)
        if deed and (speaking or self.question or self.only_names(deed)):
            return Match("deed", self.reading, deed)
        if speaking or (person and self.words <= person.words):
            company = [s for s in self.around.subjects if s.kind == "person"]
            only = company[0] if len(company) == 1 else None
            rest = self.words - listed("talking") - (person.words if person else frozenset())
            return Match("greet", self.reading, subject=person or only, words=rest)
        return None

    def _addressed(self) -> Subject | None:
        """Osip, in "ask Osip about Grub"."""
        before = self.said[: self.said.index("about")] if "about" in self.said else []
        return next((s for s in self.named if s.kind in ANIMATE and not s.words.isdisjoint(before)), None)

    def hinting(self) -> Match | None:
        """A line that is nothing else may still bring a subject up, if talk is all that comes of it."""
        deed = self.topic()
        harmless = deed and not (deed.risky or self.step.act in PHYSICAL)
        return Match("deed", self.reading, deed) if harmless else None

    def idling(self) -> Match | None:
        """The stock verbs of a text adventure, where they find nothing to work on."""
        if self.named:
            return None
        if self.verb in listed("waiting"):
            return Match("wait", self.reading)
        if self.verb in listed("keeping") and self.says("everything"):
            return Match("ideas", self.reading)
        return (
            Match("absent", self.reading, words=self.words - {self.verb})
            if self.verb in listed("keeping")
            else None
        )

    def asking(self) -> Match | None:
        topic = self.reading.topic
        if self.step.act is Act.SEARCH or self.verb in listed("searching"):
            return self._examining()
        if asks_aim(self.reading) or (topic and self.says("wondering")):
            return Match("hint", self.reading)
        if topic in ASKED:
            return Match(ASKED[topic], self.reading)
        if topic is Topic.HELP:
            return Match("ideas", self.reading)
        if topic in OF_THE_GAME or (not self.named and asks_term(self.reading, self.around.system)):
            return Match("question", self.reading)
        if self.named and (topic or self.words <= self.named[0].words):
            return self._examining()
        return Match("look", self.reading) if topic else None
