"""What a line means in a place. The reader gives its steps, and each is matched to what the place offers."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ai import reader
from ai.reader import Reading, Topic
from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL, Act, How, Step
from arena.loading.adventures import plot
from arena.loading.adventures.schema import Deed
from arena.loading.files import shipped
from arena.modes.adventures.story import Tale
from arena.modes.adventures.words import Subject, lent, listed, mended, named, stems, subjects, tokens
from arena.session import advice
from arena.session.scenes import for_reader

ANIMATE = ("person", "friend")
ECHO = 3  # so many of a topic's words raise it, however small they are
VIOLENT = PHYSICAL | {Act.GRAPPLE, Act.DISARM}
ASKED = {Topic.MAP: "map", Topic.HINT: "ideas", Topic.ODDS: "ideas"}
OF_THE_GAME = (Topic.RULES, Topic.HELP, Topic.INVENTORY, Topic.STATUS)


class Intent(NamedTuple):
    kind: str  # what `acting` is to do
    step: Step
    deed: Deed | None = None
    subject: Subject | None = None
    words: frozenset[str] = frozenset()


def hear(tale: Tale, text: str) -> tuple[Reading, list[str]]:
    """The reading, and the clauses to take in turn: each is understood where the one before has left off."""
    reading = _read(tale, text)
    clauses = list(dict.fromkeys(step.words.text for step in reading.steps))
    whole = len(clauses) < 2 or not all(clauses) or _as_listed(tale, text)
    return reading, [text] if whole else clauses


def _read(tale: Tale, text: str) -> Reading:
    return reader.read(text, for_reader(tale.game.seen), tale.game.memory)


def _as_listed(tale: Tale, text: str) -> Deed | None:
    said, deeds = tokens(text), plot.deeds(tale.spec, tale.state)
    return next((d for d in deeds if said in ([str(tale.place.deeds.index(d) + 1)], tokens(d.do))), None)


def understand(tale: Tale, text: str) -> Intent:
    reading = _read(tale, text)
    step = reading.steps[-1]
    if deed := _as_listed(tale, text):
        return Intent("deed", step, deed)
    line = _Line(tale, text, reading)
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
        line.groping,
    ):
        if intent := guess():
            return intent
    subject = line.first("person", "thing") or line.first("friend", "item", "detail")
    return Intent("puzzled", step, subject=subject, words=line.words)


@cache
def _alike(verb: str) -> frozenset[str]:
    groups = (stems(" ".join(group)) for group in shipped("adventuring")["alike"])
    return frozenset({verb}).union(*(group for group in groups if verb in group))


@cache
def _verbs() -> frozenset[str]:
    return stems(" ".join(verb for verb in reader.verbs() if " " not in verb)) | listed("keeping")


def _cues(deed: Deed) -> frozenset[str]:
    return stems(" ".join((deed.do, *deed.words))) - listed("talking")


class _Line:
    def __init__(self, tale: Tale, text: str, reading: Reading) -> None:
        self.tale, self.reading, self.step = tale, reading, reading.steps[-1]
        self.deeds, self.known = plot.deeds(tale.spec, tale.state), list(subjects(tale))
        spellings = [*(s.words for s in self.known), *(stems(deed.do) for deed in self.deeds)]
        self.said = tokens(text)
        self.words = mended(stems(text), frozenset().union(*spellings))
        self.verb = next((word for word in self.said if word not in listed("idle") | listed("leading")), "")
        self.named = named(self.words - listed("looking") - listed("talking"), self.known)
        if self.verb in _verbs() and len(self.words) > 1:  # "pick his pocket" does not name the lockpicks
            self.named = [s for s in self.named if s.kind != "item" or s.words & self.words - {self.verb}]
        self.question = "?" in text and not reading.tentative

    def first(self, *kinds: str) -> Subject | None:
        return next((subject for subject in self.named if not kinds or subject.kind in kinds), None)

    def says(self, name: str) -> bool:
        return not listed(name).isdisjoint(self.said)

    def looking(self) -> Intent | None:
        if self.reading.text.lower().strip(" .?!") in shipped("adventuring")["ways"]:
            return Intent("bearings", self.step)
        own = any(self.verb == tokens(deed.do)[0] and self._fit(deed) for deed in self.deeds)
        if self.verb not in listed("looking") or own:
            return None
        if self.said[-1] in ("me", "myself", "self"):
            return Intent("rules", Step(Act.ASK, self.tale.game.fight.player))
        if self.reading.topic in OF_THE_GAME and not self.named:
            return None
        return self._examining()

    def _examining(self) -> Intent:
        wanted = self.words - listed("looking") - listed("searching") - {"around", "round", "room"}
        kind = "examine" if self.named else "glance" if wanted else "look"
        return Intent(kind, self.step, subject=self.first(), words=wanted)

    def doing(self) -> Intent | None:
        if self.verb == "ask" or self.question:
            return None
        denied = self.says("denying")
        meant = (d for d in self.deeds if not d.topic and (not denied or listed("denying") & stems(d.do)))
        fits = [(self._fit(deed), deed) for deed in meant]
        best = max((fit for fit, _ in fits), default=0)
        chosen = [deed for fit, deed in fits if fit == best and best]
        if len(chosen) > 1:
            return Intent(
                "which", self.step, subject=next((s for s in self.known if s.id == chosen[0].on), None)
            )
        return Intent("deed", self.step, chosen[0]) if chosen else None

    def too_soon(self) -> Intent | None:
        facts = self.tale.state.facts
        for deed in self.tale.place.deeds if self.verb != "ask" else ():
            waiting = deed.barred and not deed.spent(facts) and facts.isdisjoint(deed.unless)
            if waiting and deed not in self.deeds and self.named and self._fit(deed):
                return Intent("barred", self.step, deed)
        return None

    def _fit(self, deed: Deed) -> int:
        """A deed needs its verb or its act, and a line that is not plainly about something else."""
        subject = next((s for s in self.known if s.id == deed.on), None)
        verb, nouns = tokens(deed.do)[0], stems(deed.do) | (subject.words if subject else frozenset())
        verbs = _alike(verb) | stems(" ".join(deed.words))
        by_act = self._acts_as(deed)
        about = (self.words & nouns) - {verb} - listed("looking")
        elsewhere = not about and any(
            s.kind != "item" or not by_act for s in self.named if not s.words & verbs
        )
        if subject and subject.kind in ANIMATE and not about - subject.words:
            verbs -= listed("talking")  # "talk to him" only opens a conversation
        if elsewhere or not (by_act or self.words & verbs):
            return 0
        strangers = self.words - verbs - _verbs() - listed("leading")
        if strangers and not (about or by_act):
            return 0
        return 2 * (verb in self.words) + 2 * bool(self.words & verbs) + by_act + len(about)

    def _acts_as(self, deed: Deed) -> bool:
        acts = {step.act for step in self.reading.steps}
        if self.reading.unsure == "act" and not (deed.fight and self.first("person")):
            return False
        if deed.roll and deed.opposed:
            return Act(deed.roll) in acts
        return bool(
            deed.fight and (Act.HIDE in acts if deed.hidden else acts & VIOLENT and Act.HIDE not in acts)
        )

    def mending(self) -> Intent | None:
        step = self.step
        sleepy = step.act is Act.REST or len(self.words) == 1
        if sleepy and self.says("sleeping") and not self.says("denying"):
            return Intent("sleep", step)
        care = step.order if step.act is Act.ORDER and step.order else step
        return Intent("rules", step) if care.act is Act.HEAL and not self.first("person") else None

    def handling(self) -> Intent | None:
        """Taking, giving and dropping the party's gear."""
        step, item, taking = self.step, self.first("item"), self.verb in listed("keeping")
        if item and taking and item is self.first():
            return Intent("keep", step, subject=item)
        for friend, thing in lent(self.tale) if taking or self.says("back") else ():
            if thing.words & self.words - {self.verb}:
                return Intent("reclaim", replace(step, target=friend), subject=thing)
        if item and self.verb in listed("dropping") and not self.first(*ANIMATE, "thing"):
            return Intent("drop", step, subject=item)
        if (
            item
            and (How.GIVE in step.how or self.verb in _alike(tokens("give")[0]))
            and not self.first("person")
        ):
            friends = [s.id for s in (*self.named, *self.known) if s.kind == "friend"]
            to = friends[0] if self.first("friend") or len(friends) == 1 else None
            return Intent("give", Step(Act.USE, to, item=item.id, how=(How.GIVE,)), subject=item)
        return None

    def going(self) -> Intent | None:
        moving = self.step.act in (Act.MOVE, Act.FLEE, Act.HIDE) or self.verb in listed("going")
        place = self.first("place")
        elsewhere = next((s for s in self.named if s.kind == "place" and s.id != self.tale.place.id), None)
        if (
            (self.says("talking") and self.verb not in listed("going"))
            or self.question
            or self.says("denying")
        ):
            return None
        if elsewhere and (moving or self.words - {"open"} <= elsewhere.words):
            return Intent("go", self.step, subject=elsewhere)
        if (moving or len(self.words) == 1) and (self.says("back") or self.says("leaving")):
            return Intent("back", self.step)
        if (
            moving
            and (self.verb in listed("going") or len(self.said) == 1)
            and not self.first(*ANIMATE, "thing")
        ):
            aimless = self.words <= listed("going") | listed("onward")
            return Intent("onward" if aimless else "go", self.step, subject=place)
        return None

    def talking(self) -> Intent | None:
        act, person = self.step.act, self.first(*ANIMATE)
        speaking = self.says("talking") or act in (Act.TALK, Act.ORDER, *SOCIAL)
        bare = len(self.said) <= 2 and act not in HOSTILE and self.verb not in listed("searching")
        if not (speaking or self.question or bare):
            return None
        deed, asked = self._topic(), self._addressed()
        if deed and asked and any(s.id == deed.on != asked.id and s.kind in ANIMATE for s in self.known):
            return Intent("greet", self.step, subject=asked, words=self.words)
        if deed and (speaking or self.question or self.words <= _cues(deed)):
            return Intent("deed", self.step, deed)
        if speaking or (person and self.words <= person.words):
            company = [s for s in self.known if s.kind == "person"]
            only = company[0] if len(company) == 1 else None
            rest = self.words - listed("talking") - (person.words if person else frozenset())
            return Intent("greet", self.step, subject=person or only, words=rest)
        return None

    def _addressed(self) -> Subject | None:
        """Osip, in "ask Osip about Grub"."""
        before = self.said[: self.said.index("about")] if "about" in self.said else []
        return next((s for s in self.named if s.kind in ANIMATE and not s.words.isdisjoint(before)), None)

    def _topic(self) -> Deed | None:
        """The one that the line touches most; of equals, one for the person named, and then a fresh one."""

        def fit(deed: Deed) -> tuple[int, bool, bool]:
            asked = next((s.words for s in self.known if s.id == deed.on), frozenset())
            hits = (self.words & _cues(deed)) - asked
            echoes = len(set(self.said) & set(tokens(deed.do)) - listed("talking") - {"the"}) >= ECHO
            return len(hits) + echoes, bool(asked & self.words), deed.do not in self.tale.story.heard

        return max((deed for deed in self.deeds if deed.topic and fit(deed)[0]), key=fit, default=None)

    def hinting(self) -> Intent | None:
        """A line that is nothing else may still bring a subject up, if talk is all that comes of it."""
        deed = self._topic()
        harmless = deed and not (deed.roll or deed.fight or deed.end or self.step.act in PHYSICAL)
        return Intent("deed", self.step, deed) if harmless else None

    def groping(self) -> Intent | None:
        """The stock verbs of a text adventure, where they find nothing to work on."""
        if self.named:
            return None
        if self.verb in listed("waiting"):
            return Intent("wait", self.step)
        if self.verb in listed("keeping") and self.says("everything"):
            return Intent("ideas", self.step)
        return (
            Intent("absent", self.step, words=self.words - {self.verb})
            if self.verb in listed("keeping")
            else None
        )

    def asking(self) -> Intent | None:
        topic = self.reading.topic
        if self.step.act is Act.SEARCH or self.verb in listed("searching"):
            return self._examining()
        if advice.asks_aim(self.reading) or (topic and self.says("wondering")):
            return Intent("hint", self.step)
        if topic in ASKED:
            return Intent(ASKED[topic], self.step)
        if topic is Topic.HELP:
            return Intent("ideas", self.step)
        if topic in OF_THE_GAME or (not self.named and advice.asks_term(self.tale.game.seen, self.reading)):
            return Intent("question", self.step)
        if self.named and (topic or self.words <= self.named[0].words):
            return self._examining()
        return Intent("look", self.step) if topic else None
