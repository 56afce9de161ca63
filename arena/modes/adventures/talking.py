"""Talk between fights that is none of the author's deeds: greetings, remarks, asides, facts and refusals."""

from __future__ import annotations

from functools import lru_cache

from ai.reader.exploring import Match
from ai.reader.exploring.surroundings import Subject
from ai.reader.exploring.vocabulary import remark_table
from arena.engine.state.talk_events import Learned, Said
from arena.loading.adventures import plot
from arena.loading.adventures.schema import Aside
from arena.loading.files import shipped
from arena.modes.adventures import course, telling, voices
from arena.modes.adventures.story import Playthrough
from arena.narration.grammar import capital
from arena.narration.lines import Kind


def greet(play: Playthrough, match: Match) -> None:
    """Whoever is spoken to answers, if only to shrug."""
    who = match.subject
    if who is None:
        people = [person for person in play.place.people if person.holds(play.state.facts)]
        names = ", or ".join(f"`talk to {person.name}`" for person in people)
        play.game.say(Kind.WARNING, f"To whom? {names}." if people else "Nobody here answers.")
        telling.offer(play, "Or:", [deed for deed in telling.fresh(play) if deed.topic])
        return
    kind = "question" if match.words else "greeting"
    _speak(play, who, kind)
    every = [deed for deed in telling.shown(play) if deed.on == who.id]
    telling.offer(play, "You could:", telling.fresh(play, who.id) or ([] if match.words else every))
    if who.kind == "friend" and not (every or match.words):
        telling.hint(play)


def reply(play: Playthrough, match: Match) -> None:
    """A remark is answered by its kind. A gesture is told back first."""
    who, kind, entry = match.subject, match.remark, remark_table()[match.remark]
    assert who
    if "gesture" in entry and (told := telling.retold(play, match)):
        telling.prose(play, getattr(told, entry["gesture"]))
    _speak(play, who, kind)
    if (matter := match.stake) and matter.description and kind in ("question", "whether"):
        telling.prose(play, f"You look at {matter.name} for yourself. {matter.description}")
    if kind == "greeting" or "asks" in entry:
        telling.offer(play, "You could:", telling.fresh(play, who.id))


def _speak(play: Playthrough, who: Subject, kind: str) -> None:
    """With no words, the narrator finds some that suit their nature."""
    if words := voices.reply(play, kind, who):
        telling.prose(play, words)
        _note_speaker(play, who.id)
    else:
        play.game.report(Said(who.id, tone="greeting" if kind == "greeting" else "shrug"))


def _note_speaker(play: Playthrough, who: str) -> None:
    play.game.show([{"event": Said.name, "who": who, "fact": None}])


def asides(play: Playthrough) -> list[Aside]:
    """The author's own, the place's replies, and each topic that has nothing left to gain, to hear again."""
    facts, here = play.state.facts, plot.at_hand(play.spec, play.state)
    spent = (d for d in play.place.deeds if d.topic and not d.roll and d.holds(facts) and d.spent(facts))
    again = (Aside(cues=(d.do, *d.cues), text=d.text, on=d.on) for d in spent if d.on in here)
    return [
        *plot.asides(play.spec, play.state),
        *(_as_aside(*each) for each in play.place.replies.items()),
        *again,
    ]


@lru_cache(maxsize=1024)
def _as_aside(command: str, text: str) -> Aside:
    return Aside(commands=(command,), text=text)


def aside(play: Playthrough, match: Match) -> None:
    assert match.aside
    meant = asides(play)[match.aside.number]
    if meant.on and meant.on in play.game.fight.fighters:
        _note_speaker(play, meant.on)
    if meant.possible(play.state.facts) and (meant.gain or meant.rest):
        course.enact(play, meant, about=meant.on)
    else:
        telling.prose(play, meant.text)
        about = match.subject if match.subject and match.subject.kind == "thing" else None
        telling.offer(play, "You could:", telling.fresh(play, about.id) if about else [])


def answer(play: Playthrough, match: Match) -> None:
    """A question has touched one of someone's facts."""
    who, fact = match.subject, match.fact
    assert who and fact
    play.game.report(Said(who.id, fact.id))
    learn(play, who.id, fact.id, fact.text)


def learn(play: Playthrough, who: str, fact: str, text: str) -> None:
    if not play.knows(who, fact):
        before = telling.fresh(play)
        play.note(learned=(*play.story.learned, (who, fact)))
        play.game.report(Learned(who, fact, text))
        telling.offer(play, "You could:", [deed for deed in telling.fresh(play) if deed not in before])


def decline(play: Playthrough, match: Match) -> None:
    own = match.candidate and play.place.choices[match.candidate.number - 1].declined
    telling.prose(play, own or shipped("adventuring")["replies"]["declined"])


def notes(play: Playthrough) -> None:
    rows = [
        f"  {capital(who.name)}: {fact.text}"
        for who in play.spec.characters
        for fact in who.facts
        if play.knows(who.id, fact.id)
    ]
    for row in ["You have learned:", *rows] if rows else ["Nothing yet. Ask people about themselves."]:
        play.game.say(Kind.INFO, row)
