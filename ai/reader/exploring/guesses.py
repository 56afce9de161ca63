"""The stock verbs of a text adventure, and the order in which a clause's meanings are tried."""

from __future__ import annotations

import re
from dataclasses import replace

from ai.reader.exploring import approaches
from ai.reader.exploring.matcher import PROSE
from ai.reader.exploring.matches import OF_THE_GAME, Kind, Match
from ai.reader.exploring.nearness import strengths
from ai.reader.exploring.surroundings import ANIMATE, Subject
from ai.reader.exploring.talking import Talking
from ai.reader.exploring.vocabulary import alike, is_direction, listed, stems, stock_verb, tokens
from ai.reader.reading import Reading, Topic
from arena.engine.state.steps import HOSTILE, Act, How, Step
from arena.loading import rule_search
from arena.loading.files import shipped
from arena.loading.spelling import stem

ASKED: dict[Topic, Kind] = {
    Topic.PLACE: "map",
    Topic.GOAL: "hint",
    Topic.ADVICE: "choices",
    Topic.ODDS: "choices",
}
LIKELY_KIND = 0.35
STEPS_OUT = re.compile(
    r"\b(?:step|walk|head)s? (?:out|into the (?:street|lane|road|night|open))", re.IGNORECASE
)
AIM = re.compile(
    r"\b(?:(?:i|we|to) win(?: this| the)?(?: fight)?\W*$|(?:my|our|the) (?:goal|objective|mission)\b)",
    re.IGNORECASE,
)


def asks_aim(reading: Reading) -> bool:
    return reading.topic not in (None, Topic.ODDS) and bool(AIM.search(reading.text))


def asks_term(reading: Reading, system: str) -> bool:
    """Whatever is in the scene goes before a rule of the same name: "the mob", but not "a mob"."""
    step, indefinite = reading.steps[-1], {"a", "an"} & set(reading.text.lower().split())
    named = (step.target or step.prop or step.place or step.item) and not indefinite
    return step.act is Act.ASK and not named and rule_search.defined(reading.text, system)


class Guesses(Talking):
    def _as(self, step: Step) -> Reading:
        return Reading(self.reading.text, (step,))

    def best(self) -> Match:
        """A command goes by its verb. Prose goes by its kind of idea, and by its verb only last."""
        plain = (self.looking, self.gathering, self.doing, self.too_soon, self.mending, self.handling)
        if self.prose:
            rest = [self.pressing_on, self.setting_off, self.peering, self.venturing, self.in_vain]
            rest += [self.talking, self.asking, self.guessing, self.hinting, self.fiddling, self.going]
        else:
            rest = [self.pressing_on, self.in_vain, self.boarding, self.fiddling, self.going, self.talking]
            rest += [self.asking, self.guessing, self.hinting, self.setting_off]
        for guess in (*plain, *rest, self.idling, self.improvising):
            if found := guess():
                return found
        subject = self.first("person", "thing") or self.first("friend", "detail") or self.first("item")
        idle = self.kinds["idle"] >= LIKELY_KIND * (1 if self.step.act in HOSTILE else 2 / 3)
        return Match("flourish" if idle else "puzzled", self.reading, subject=subject, words=self.words)

    def venturing(self) -> Match | None:
        """A deed or an idea goes before the talk or the stock verb that the same words could be."""
        talk = self.inquiring or self.kinds["chat"] >= LIKELY_KIND or "ask" in self.said
        idle = self.kinds["idle"] >= 2 * LIKELY_KIND
        sure = self.likest[1] >= strengths().sure and not self.says("wondering")
        return self.guessing() if sure or not (talk or idle) else None

    def peering(self) -> Match | None:
        least = LIKELY_KIND / 2 if self.says("looking") else 2 * LIKELY_KIND
        idle = not (self.inquires or self.address or self.says("talking") or self.idea)
        reads = self.first("thing", "detail") and stem("read") in self.said[1:] and not self.inquires
        return self._examining() if reads or (idle and self.kinds["look"] >= least) else None

    def setting_off(self) -> Match | None:
        """For "we take the road toward the hut", and "I tuck her under my arm and step outside"."""
        further = (place for place in self.around.beyond if place.words & self.words)
        place = self._elsewhere() or max(further, key=lambda p: len(p.words & self.words), default=None)
        least = LIKELY_KIND / 2 if place or self.says("leaving") else 2 * LIKELY_KIND
        least = 0 if self.step.act is Act.MOVE and STEPS_OUT.search(self.reading.text) else least
        if self.kinds["go"] < least or self.inquires or self.says("denying"):
            return None
        rival = self.likest[1] >= strengths().likely or (self.idea and self.idea.candidate)
        if rival and (self.kinds["go"] < 2 * LIKELY_KIND or self.says("inviting")):
            return None
        if place:
            return Match("go", self.reading, subject=place)
        if self.says("leaving") or self.says("back"):
            return Match("back", self.reading)
        return None if self.first("thing") else Match("onward", self.reading)

    def boarding(self) -> Match | None:
        """For "jump on the trampoline", where that is a way out."""
        place = self._elsewhere() if self.verb in listed("boarding") and not self.first("thing") else None
        return Match("go", self.reading, subject=place) if place else None

    def improvising(self) -> Match | None:
        """What is left is offered as a deed on the thing that it names, as an attempt, or as a fight."""
        if self.inquires or self.kinds["idle"] >= LIKELY_KIND * (1 if self.prose else 2):
            return None
        scenery = [s for s in self.named if s.kind in ("thing", "detail") and len(self.said) >= PROSE]
        about = (
            deed
            for deed in self.around.candidates
            if not (deed.topic or deed.final or Act.HIDE in deed.acts)
            and any(s.id == deed.about or s.words & self.words & stems(deed.text) for s in scenery)
        )
        if deed := next(about, None) or approaches.last_resort(self):
            return self._deed(deed, weak=True)
        return self._picks_a_fight(LIKELY_KIND / 2) if self.points else None

    def looking(self) -> Match | None:
        if self.reading.text.lower().strip(" .?!") in shipped("adventuring")["ways"]:
            return Match("bearings", self.reading)
        own = any(self.verb == tokens(each.text)[0] and self.fit(each) for each in self.around.candidates)
        if self.verb not in listed("looking") or own or (self.prose and self.said[0] in listed("pointing")):
            return None
        if self.said[-1] in ("me", "myself", "self"):
            return Match(
                "examine", self.reading, subject=Subject.called("friend", self.around.hero, "yourself", ())
            )
        if self.reading.topic in OF_THE_GAME and not (self.named or self.points):
            return None
        return self._examining()

    def gathering(self) -> Match | None:
        """For "take all", and "take all except the rope", whose `words` are the exceptions."""
        at = next((n for n, word in enumerate(self.said) if word in listed("excepting")), len(self.said))
        wanted = set(self.said[:at]) - {self.verb}
        vague = wanted - listed("idle") <= listed("everything") | {"up"}
        if self.verb in listed("keeping") and wanted & listed("everything") and vague:
            return Match("gather", self.reading, words=frozenset(self.said[at + 1 :]))
        return None

    def _examining(self) -> Match:
        wanted = (
            self.words
            - listed("looking")
            - listed("searching")
            - listed("everything")
            - {"around", "round", "room"}
        )
        kind: Kind = "examine" if self.named else "glance" if wanted else "look"
        seen = self.first()
        if seen and seen.kind == "place" and seen.id != self.around.place:  # what shows of it from here
            seen = self.first("detail") or seen
        return Match(kind, self.reading, subject=seen, words=wanted)

    def fiddling(self) -> Match | None:
        """A stock verb, where it opens the line and nothing better comes of it."""
        verb, before = stock_verb(self.verb), self.said[: self.said.index(self.verb)] if self.verb else []
        opens = set(before) <= listed("hailing") | listed("leading") | listed("trying")
        if not (verb and opens) or self.question or self.surely:
            return None
        better = self.likest[1] >= strengths().likely or (self.idea and self.idea.candidate)
        if better and (not self.terse or self.first("item")) and len(self.words) > 1:
            return None
        if any(self.subject_of(deed) in self.named for deed in self.deeds() if not deed.risky):
            return None
        if self.verb in listed("going") | stems("open") and self._elsewhere() and not self.first("thing"):
            return None
        rest = self.words - self.means - {self.verb}
        subject = next((s for s in self.named if s.kind != "place" and s.words & rest), None)
        return Match("fiddle", self.reading, subject=subject, words=rest, verb=verb)

    def too_soon(self) -> Match | None:
        barred = filter(self.fit, self.around.barred if self.named and self.verb != "ask" else ())
        return next((Match("barred", self.reading, candidate) for candidate in barred), None)

    def mending(self) -> Match | None:
        step = self.step
        sleepy = (step.act is Act.REST and not self.points) or len(self.words) == 1
        if sleepy and self.says("sleeping") and not self.says("denying"):
            return Match("sleep", self.reading)
        if self.prose and not self.around.hurt:
            return None
        care = step.order if step.act is Act.ORDER and step.order else step
        return (
            Match("rules", self.reading)
            if care.act is Act.HEAL and not self.first("person", "detail")
            else None
        )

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

    def pressing_on(self) -> Match | None:
        after = self.said[self.said.index(self.verb) + 1 :] if self.verb in listed("pressing") else []
        return (
            Match("onward", self.reading)
            if after[:1] == ["on"] and not (self._elsewhere() or self.first("item"))
            else None
        )

    def _elsewhere(self) -> Subject | None:
        return next((s for s in self.named if s.kind == "place" and s.id != self.around.place), None)

    def going(self) -> Match | None:
        moving = self.step.act in (Act.MOVE, Act.FLEE, Act.HIDE) and not self.prose
        staying = self.prose and self.step.act is not Act.MOVE and self.kinds["go"] < LIKELY_KIND / 2
        moving = moving or (self.verb in listed("going") and not staying)
        place = self.first("place")
        elsewhere = self._elsewhere()
        if (
            (self.says("talking") and self.verb not in listed("going"))
            or self.question
            or self.says("denying")
        ):
            return None
        if elsewhere and (moving or self.words - {"open"} <= elsewhere.words):
            return Match("go", self.reading, subject=elsewhere)
        if is_direction(self.reading.text) and not self.named:
            return Match("go", self.reading)
        leaving = self.says("back") or (self.says("leaving") and not self.first(*ANIMATE))
        if (moving or len(self.words) == 1) and leaving and not (place and "to" in self.said):
            return Match("back", self.reading)
        if (
            moving
            and not (place and self.prose)
            and (self.verb in listed("going") or (len(self.said) == 1 and self.step.words.verb))
            and not self.first(*ANIMATE, "thing")
        ):
            aimless = self.words <= listed("going") | listed("onward") or self.verb in stems("cross")
            if self.first("detail") and not (aimless or place):
                return None
            return Match("onward" if aimless else "go", self.reading, subject=place)
        return None

    def idling(self) -> Match | None:
        """The stock verbs of a text adventure, where they find nothing to work on."""
        if self.named or (len(self.words) > 1 and self.kinds["idle"] >= LIKELY_KIND):
            return None
        if self.verb in listed("waiting"):
            return Match("wait", self.reading)
        return (
            Match("absent", self.reading, words=self.words - {self.verb})
            if self.verb in listed("keeping")
            else None
        )

    def asking(self) -> Match | None:
        topic = None if self.said[:1] == ["i"] and self.verb in listed("handing") else self.reading.topic
        if self.step.act is Act.SEARCH or self.verb in listed("searching"):
            return self._examining()
        if asks_aim(self.reading) or (topic and self.says("wondering")):
            return Match("hint", self.reading)
        if topic in ASKED:
            return Match(ASKED[topic], self.reading)
        if topic is Topic.HELP:
            return Match("choices", self.reading)
        if topic in OF_THE_GAME and self.first("thing", "detail") and not self.first("friend", "item"):
            return self._examining()
        if topic in OF_THE_GAME or (not self.named and asks_term(self.reading, self.around.system)):
            return Match("question", self.reading)
        if self.named and (topic or self.words <= self.named[0].words):
            return self._examining()
        return Match("look", self.reading) if topic else None
