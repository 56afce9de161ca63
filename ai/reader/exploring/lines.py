"""A whole line: its clauses, what it refuses, whom it gives an order to, and what it corrects."""

from __future__ import annotations

import re

from ai.reader.exploring import approaches
from ai.reader.exploring.addressing import Address, address, without_refusals
from ai.reader.exploring.guesses import Guesses
from ai.reader.exploring.matcher import as_listed
from ai.reader.exploring.matches import FRUITLESS, LOOKS, Match
from ai.reader.exploring.nearness import strengths
from ai.reader.exploring.replying import Replying
from ai.reader.exploring.surroundings import ANIMATE, Subject, Surroundings
from ai.reader.exploring.vocabulary import alike, is_direction, known_verbs, listed, stems, stock_verb, tokens
from ai.reader.reading import Reading
from arena.engine.state.steps import Act, Step

OBJECT = re.compile(r"(?:i )?(\w+) (?:(?:at|in|under|behind) )?(it|him|her)\b", re.IGNORECASE)
ANSWERED = ("aside", "remark")
FULL_STOP = re.compile(r"[.;]\s+|,? then ", re.IGNORECASE)


def _handles(verb: str) -> bool:
    """Whether it is a text adventure's verb for something that can be pointed at."""
    handling = listed("looking") | listed("searching") | listed("keeping") | listed("dropping")
    return verb in handling | alike(tokens("give")[0]) | stems("show open") or bool(stock_verb(verb))


def spelled_out(text: str, around: Surroundings, last: str | None) -> str:
    """With the "it" of "take it" replaced by the name of what was last spoken of, if that is still here."""
    found = OBJECT.match(text)
    subject = next((s for s in around.subjects if s.key == last and s.kind != "place"), None)
    if not (found and subject and _handles(tokens(found[1])[0])) or as_listed(text, around.candidates):
        return text
    pronoun, after = found[2].lower(), text[found.end() :]
    if pronoun == "it":
        fits = subject.kind not in ANIMATE or not stems(after)  # "give it to Osip" is not about Osip
    else:
        owning = pronoun == "her" and tokens(after)[:1] not in ([], ["the"], ["a"], ["my"])
        fits = subject.pronoun == {"him": "he", "her": "she"}[pronoun] and not owning
    return text[: found.start(2)] + subject.name + after if fits else text


def _is_command(text: str) -> bool:
    said = tokens(text)
    return bool(said) and (_handles(said[0]) or is_direction(text))


def clauses(line: Reading, around: Surroundings) -> list[str]:
    """The parts of a line to take in turn. There is at least one."""
    if len(commands := FULL_STOP.split(line.text)) > 1 and all(map(_is_command, commands)):
        return commands
    steps = {step.words.text: step for step in line.steps}
    spoken = address(line.text, around.subjects)
    if len(steps) < 2 or not all(steps) or spoken or without_refusals(line.text) is not None:
        return [line.text]
    first, *later = (match(Reading(text, (step,)), around) for text, step in steps.items())
    if first.kind in ANSWERED:  # and the rest is part of the same speech, unless it is plainly a deed
        apart = any(each.definite and not each.weak for each in later) and first.kind != "remark"
        return list(steps) if apart and match(line, around).kind != "aside" else [line.text]
    by_itself = not first.weak and first.kind not in (
        *FRUITLESS,
        "fiddle",
        "flourish",
        "greet",
        "which",
        "wait",
    )
    wholes = ("deed", "examine", "go", "back", "flourish", *ANSWERED)
    whole = as_listed(line.text, around.candidates) or match(line, around).kind in (
        ("aside",) if by_itself and not first.definite else () if by_itself else wholes
    )
    return [line.text] if whole else list(steps)


def match(clause: Reading, around: Surroundings) -> Match:
    if candidate := as_listed(clause.text, around.candidates):
        found = Match("deed", clause, candidate)
    else:
        spoken = address(clause.text, around.subjects)
        found = Replying(clause, around, spoken).instead_of(_to_the_letter(clause, around, spoken))
    hearer = found.candidate and next((s for s in around.subjects if s.id == found.candidate.about), None)
    return found._replace(subject=found.subject or hearer)  # the next line may be for them too


def _to_the_letter(clause: Reading, around: Surroundings, spoken: Address | None) -> Match:
    if (rest := without_refusals(clause.text)) is not None:
        return _refusing(clause, rest, around)
    if spoken and spoken.order and spoken.who.kind == "friend":
        return _ordering(clause, spoken.who, spoken.rest, around)
    return Guesses(clause, around, spoken).best()


def _reworded(text: str, step: Step | None = None) -> Reading:
    return Reading(text, (step or Step(Act.NONE),))


def _refusing(clause: Reading, rest: str, around: Surroundings) -> Match:
    """Whatever else the line plainly says is done, and what it refuses is not."""
    if stems(rest) and (other := match(_reworded(rest), around)).definite and not other.weak:
        return other
    line = Guesses(clause, around)
    fitting = max(
        around.candidates, key=lambda each: len(line.words & stems(" ".join(each.cues))), default=None
    )
    named = fitting and line.words & stems(" ".join((fitting.text, *fitting.cues)))
    return Match("declined", clause, fitting if named else None)


def _ordering(clause: Reading, friend: Subject, rest: str, around: Surroundings) -> Match:
    """A deed that was written for this companion, or else anything that the hero could do, done by them."""
    if without_refusals(rest) is not None:
        return Match("declined", clause)
    whole = Guesses(clause, around)
    own = [
        c for c in around.candidates if c.by == friend.id or (not c.topic and friend.words & stems(c.text))
    ]
    line = Guesses(_reworded(rest, clause.steps[-1].order), around._replace(candidates=tuple(own)))
    for deed in own:
        meant = line.most_like([deed])[1] >= strengths().touching
        if line.fit(deed) or (deed.by and (meant or any(each.id == deed.about for each in line.named))):
            return Match(
                "deed", clause, deed, weak=deed.risky and not (deed.by or meant or line.is_firm(deed))
            )
    if found := whole.mending():
        return found
    others = tuple(each for each in around.candidates if each.by is None)
    found = Guesses(line.reading, around._replace(candidates=others)).best()
    fighting = found.candidate and found.candidate.fight and not found.weak
    gift = approaches.gift(line, friend.id, attempting=bool(found.candidate and found.candidate.approach))
    if gift and found.kind not in LOOKS and not fighting:
        return Match("deed", clause, gift)
    if found.kind == "deed" and found.candidate:
        return found._replace(helper=friend, weak=found.weak or found.candidate.final)
    if found.kind in (*LOOKS, "barred", "futile", "reclaim", "which"):
        return found
    if found.kind == "go" and found.subject:
        return found._replace(weak=True)  # the party keeps together, so the hero would go too
    attempts = (attempt for obstacle in around.obstacles for attempt in obstacle.attempts)
    theirs = [deed for deed in (*own, *attempts) if deed.by == friend.id]
    if theirs and found.subject is None and found.kind not in ("wait", "fiddle", "flourish"):
        return Match("deed", clause, theirs[0], weak=True)
    return whole.handling() or Match("puzzled", clause, subject=found.subject, helper=friend)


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
