"""What the player's words offer, and their yes or no to the other side's terms."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ai import reader
from ai.reader import Reading
from arena.engine.actions import terms
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter
from arena.engine.state.steps import GOLD, MERCY, SOCIAL, Act, Gist, How, Step, Subject, Wording
from arena.loading.files import shipped
from arena.narration.retelling import speech_in
from arena.session.likeness import CLEARLY, least, named_in, names_of, nearest, pattern, spokesman

REPLIES = (Subject.ACCEPT, Subject.DECLINE)


def reply_to_deal(text: str, fight: Fight) -> Reading | None:
    """A yes or a no to the deal that is on the table."""
    plain, foe = text.replace("’", "'").strip('"“”'), terms.proposer(fight)
    verdicts = {True: "accept", False: "decline"}
    said = next((verdict for verdict, name in verdicts.items() if pattern(name).fullmatch(plain)), None)
    if (verdict := reader.yes_or_no(text) if said is None else said) is None:
        return None
    if foe is None and said is not None and (paid := _price_met(Wording(text, speech=text), fight, ())):
        return Reading(text, (paid,)) if said else _reply(text, fight[paid.target or ""], Subject.DECLINE)
    if foe is None and plain.lower() not in ("accept", "accept the deal"):  # those get the rules' refusal
        return None
    return _reply(text, foe, verdicts[verdict])


def accepted(step: Step, fight: Fight) -> Step:
    """An acceptance is of the deal on the table, or else of a price. With neither, the rules refuse it."""
    foe = terms.proposer(fight)
    paid = None if foe else _price_met(step.words, fight, named_in(step.words.text, fight))
    return paid or Step(
        Act.TALK, foe.id if foe else None, words=step.words, gist=Gist(subject=Subject.ACCEPT)
    )


def _price_met(words: Wording, fight: Fight, named: Sequence[Fighter]) -> Step | None:
    """The offer of what a foe has just asked for. A follower is to leave in return."""
    foe = min(terms.hagglers(fight), key=lambda foe: foe not in named, default=None)
    if foe is None or (want := terms.price(fight, foe)) is None:
        return None
    step = Step(Act.PERSUADE, foe.id, how=(How.OFFER, How.ACCEPT), words=words, gist=Gist(want.id))
    leaves = foe.tier not in LEADERS and "demand.leave" in fight.stage.effects
    return replace(step, effect="demand", sort="leave") if leaves else step


def _reply(text: str, foe: Fighter | None, verdict: str) -> Reading:
    return Reading(text, (Step(Act.TALK, foe.id if foe else None, gist=Gist(subject=Subject(verdict))),))


def answer_to_deal(reading: Reading, fight: Fight) -> Reading | None:
    """Words for one who has just offered a deal, which open with a yes or a no in any wording."""
    foe, text = terms.proposer(fight), reading.text
    spoken = all(
        step.act in (*SOCIAL, Act.TALK, Act.NONE) and step.gist.subject not in REPLIES and not step.how
        for step in reading.steps
    )
    if (
        not (foe and spoken)
        or "?" in text
        or any(f.id != foe.id for f in named_in(text, fight) if f in fight.foes(fight[fight.player]))
    ):
        return None
    opening = re.split(r"[.!;]|\bbut\b", names_of(foe).sub("", speech_in(text) or text))[0].strip(' ,"“')
    yes, no = (nearest([opening], shipped("talk")["replies"][verdict]) for verdict in REPLIES)
    if yes >= max(least().subject, no + CLEARLY) and not pattern("denial").search(opening):
        return _reply(text, foe, Subject.ACCEPT)
    refuses = no >= max(least().subject, yes + CLEARLY) and all(s.act not in SOCIAL for s in reading.steps)
    return _reply(text, foe, Subject.DECLINE) if refuses else None


def offered(step: Step, text: str, hero: Fighter) -> str | None:
    """What would change hands: an item, gold or mercy."""
    text = text.replace("’", "'")
    if giving := How.OFFER in step.how or pattern("giving").search(text):
        for item in hero.items:
            names = "|".join(map(re.escape, (item.name, *item.aliases)))
            found = re.search(rf"\b(?:my|our|this|these) (?:\w+ )?(?:{names})\b", text, re.IGNORECASE)
            if found and not pattern("putting_by").search(text[: found.start()]):
                return item.id
    if giving and pattern(GOLD).search(text):
        return GOLD
    return MERCY if pattern(MERCY).search(text) else None


def surrender_on_terms(reading: Reading, fight: Fight) -> Step | None:
    text, acts = reading.text.replace("’", "'"), {step.act for step in reading.steps}
    if fight.over or not (pattern("surrender").search(text) and pattern("condition").search(text)):
        return None
    if not acts.isdisjoint((Act.ASK, Act.NONE, Act.DECEIVE)):
        return None
    me, named = fight[fight.player], named_in(text, fight)
    foe = next((each for each in named if each in fight.foes(me)), None) or spokesman(fight)
    friends = tuple(each.id for each in named if each in fight.friends(me))
    words = Wording(reading.text, speech=reading.text)
    return Step(Act.PERSUADE, foe.id, friends, words=words, effect="demand", sort="terms") if foe else None
