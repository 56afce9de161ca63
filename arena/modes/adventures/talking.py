"""Talk between fights that is none of the author's deeds: greetings, facts, shrugs and refusals."""

from __future__ import annotations

import re

from ai.reader.exploring import Match
from arena.engine.state.talk_events import Learned, Said
from arena.loading.files import shipped
from arena.modes.adventures import telling
from arena.modes.adventures.story import Playthrough
from arena.narration.grammar import capital
from arena.narration.lines import Kind

SELDOM = 3  # One shrug in so many is in their own words, which would not bear repeating.
ASKS = re.compile(r"\?|\b(?:ask|about|tell (?:me|us))\b|^(?:wh|how)", re.IGNORECASE)


def greet(play: Playthrough, match: Match) -> None:
    """Whoever is spoken to answers, if only to shrug."""
    who = match.subject
    people = [person for person in play.place.people if person.holds(play.state.facts)]
    if who is None:
        names = ", or ".join(f"`talk to {person.name}`" for person in people)
        play.game.say(Kind.WARNING, f"To whom? {names}." if people else "Nobody here answers.")
        telling.offer(play, "Or:", [deed for deed in telling.fresh(play) if deed.topic])
        return
    everyone = (*people, *(person for place in play.spec.places for person in place.people))
    person = next((person for person in everyone if person.id == who.id), None)
    remark = match.words and not ASKS.search(match.reading.text)
    own = person and (person.shrug if match.words else person in people and person.greeting)
    stale = match.words and not remark and telling.times_told(play, f"shrug {who.id}") % SELDOM
    if remark or (own and not stale):
        telling.prose(
            play, telling.stock(play, "heard").format(It=capital(who.name)) if remark else own or ""
        )
        play.game.show([{"event": Said.name, "who": who.id, "fact": None}])
    else:
        play.game.report(Said(who.id, tone="shrug" if match.words else "greeting"))
    if match.stake:
        telling.prose(play, f"You look at {match.stake.name} for yourself. {match.stake.description}")
    every = [deed for deed in telling.shown(play) if deed.on == who.id]
    telling.offer(play, "You could:", telling.fresh(play, who.id) or ([] if match.words else every))
    if who.kind == "friend" and not (every or match.words):
        telling.hint(play)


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
