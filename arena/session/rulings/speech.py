"""Rulings on words."""

from __future__ import annotations

import re
from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.steps import SOCIAL, Act
from arena.session import gist, preview
from arena.session.rulings.case import Case, Ruling, Steps, pattern

UNMEETABLE = ("holds-nobody", "nobody-to-turn-on", "no-weapon-on-them", "part-of-them", "cannot-come")


def still_talking(case: Case, last: Reading | None) -> Reading:
    """Words that name nobody carry on with the foe who was last spoken to."""
    reading, step, spoken = case.reading, case.step, (*SOCIAL, Act.TALK)
    listener = (
        case.seen.fighters.get(last.steps[-1].target or "") if last and last.steps[-1].act in spoken else None
    )
    if listener not in case.seen.foes(case.me) or listener is None or step.target == listener.id:
        return reading
    only_speech = len(reading.steps) == 1 and step.words.speech.strip(".!?") == case.text.strip('"“”.!?')
    named = any(each.kind in ("foe", "ally") for each in case.find(case.text)) or pattern("calling").search(
        case.text
    )
    if not only_speech or step.act not in spoken or named or step.others:
        return reading
    options = (
        () if case.doubt == "target" else tuple(replace(each, target=listener.id) for each in reading.options)
    )
    unsure = reading.unsure if options else None
    return replace(
        reading, steps=(replace(step, target=listener.id),), options=options, unsure=unsure, assumed=True
    )


def question(case: Case) -> Steps | None:
    """To ask someone something is free, whatever the question is about."""
    step, said = case.step, case.step.words.speech or case.text
    called = pattern("honorific").match(said)
    if not (step.act in SOCIAL or (step.act is Act.ASK and called)) or case.says("pressing"):
        return None
    sentences = re.findall(r"[^.!?]+[.!?]*", said.strip('"“” '))
    asks = sentences and pattern("open_question").match(sentences[0]) and said.rstrip('"”').endswith("?")
    only_asks = asks and all("?" in each for each in sentences) and not pattern("rhetorical").search(said)
    if not (only_asks or case.says("reported_question")):
        return None
    unnamed = step.act is Act.ASK or case.target is None
    listener = gist.spokesman(case.seen) if unnamed else case.target
    talk = case.instead(Act.TALK, listener.id if listener else None)
    return (replace(talk, words=replace(talk.words, speech=said)) if step.act is Act.ASK else talk,)


def unmeetable(case: Case) -> Steps | None:
    """A plea for what the rules have no handle on is still a plea."""
    step = case.step
    unasked = step.sort in ("leave", "join") and not pattern(f"sort-{step.sort}").search(case.text)
    if step.act in SOCIAL and step.effect and case.full and (unasked or case.refused in UNMEETABLE):
        return case.first_possible(replace(step, effect=None, sort=None, place=None, item=None, others=()))
    return None


def on_the_way(case: Case) -> Steps | None:
    """One who goes somewhere and speaks from there does both."""
    step = case.step
    going = step.place and step.act in SOCIAL | {Act.TALK} and not step.effect and case.says("going")
    if not going or step.place not in case.named("place"):
        return None
    walk = replace(case.instead(Act.MOVE, place=step.place), words=replace(step.words, text="", speech=""))
    free = case.first_possible(walk) and not preview.planned(case.seen, walk).cost
    return (walk, replace(step, place=None)) if free else None


RULINGS: tuple[Ruling, ...] = (question, unmeetable, on_the_way)
