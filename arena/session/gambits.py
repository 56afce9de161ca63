"""Whether a line is one of the ideas that the scene's author saw coming."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.conditions import Whom
from arena.engine.state.effects import Effect, Gambit
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, Act, Step, Wording
from arena.loading.spelling import stem
from arena.narration import phrases
from arena.session import preview
from arena.session.likeness import CLEARLY, least, named_in, names_of, nearest, pattern
from arena.session.own_lines import is_stock
from arena.session.questions import OUT_OF_REACH
from arena.session.rulings.case import Steps

GAP = r"(?: \w+){0,4} "  # between the words of a phrase


def foreseen(reading: Reading, seen: Fight) -> Reading:
    """The reading with a gambit in place of the step that says it, or else of the whole line."""
    if seen.over or not seen.stage.gambits or _does_nothing(reading):
        return reading
    if is_stock(reading.steps[-1], seen):  # the game's own wording means what the game offered
        return reading
    steps, settled = reading.steps, Reading(reading.text, reading.steps, tentative=reading.tentative)
    for at, step in enumerate(steps if len(steps) > 1 else ()):
        others_hold = not (reading.unsure and reading.doubted != at)
        if others_hold and (found := _gambit(step.words, [step], seen)):
            before = [each for each in steps[:at] if each.act is not Act.MOVE]  # it goes where it must
            return replace(settled, steps=(*before, *found, *steps[at + 1 :]))
    whole = steps[0].words if len(steps) == 1 else Wording(reading.text.strip(), steps[0].words.verb)
    found = _gambit(whole, steps, seen)
    return replace(settled, steps=found) if found else reading


def _does_nothing(reading: Reading) -> bool:
    """A question or a refusal may name an idea without trying it."""
    acts, text = {step.act for step in reading.steps}, reading.text
    asks = "?" in text or (Act.ASK in acts and pattern("question").search(text))
    refuses = acts == {Act.NONE} and pattern("denial").search(text)
    return bool(refuses or (asks and acts <= {Act.ASK, Act.TALK, Act.NONE}))


def _gambit(words: Wording, read: Sequence[Step], seen: Fight) -> Steps | None:
    """The nearest that can be tried. It must be nearer than the game's own name for what was read."""
    said = " ".join(_stems(words.text))
    deeds, scores = [step.order or step for step in read if step.is_deed], {}
    looks = all(step.act is Act.ASK for step in read)  # "read the will aloud" is more than a look
    for effect, gambit in seen.stage.gambits.items():
        subject, *others = (_has(said, group) for group in gambit.words)
        if not subject or effect.key in seen.gambits:
            continue
        own_line = any(_has(said, re.sub(r"\{\w+\}|,", "", line)) for line in effect.line)
        worded = own_line or (all(others) and bool(others or not looks))
        if not (worded or (words.full and not looks)):
            continue
        near = _near(words.text, (*effect.line, *gambit.examples), seen)
        other_act = all(step.act not in effect.acts for step in deeds)
        bar = (least().worded + CLEARLY * other_act) * words.full if worded else least().gambit
        if near >= bar:
            rivals = [step for step in deeds if step.act in HOSTILE or step.effect or not worded]
            names = [phrases.command(step, seen, seen.player) for step in rivals if step.act is not Act.NONE]
            if near + (CLEARLY if worded else -CLEARLY) >= (_near(words.text, names, seen) if names else 0):
                scores[effect] = near + CLEARLY * worded
    tries = (_tried(effect, words, read, seen) for effect in sorted(scores, key=lambda each: -scores[each]))
    return next(filter(None, tries), None)


def _near(text: str, examples: Sequence[str], seen: Fight) -> float:
    """Names are left out, since any two lines that share one are alike."""
    texts = [text, *examples]
    for names in map(names_of, seen.fighters.values()):
        texts = [names.sub("them", each) for each in texts]
    return nearest(texts[:1], texts[1:])


def _stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"\w+", text.lower())]


def _has(said: str, group: str) -> bool:
    """Whether the line has one of the group's phrases: "blow the flame out" has "blow out"."""
    likely = (stems for stems in map(_stems, group.split(",")) if stems and stems[0] in said)
    return any(re.search(rf"\b{GAP.join(stems)}\b", said) for stems in likely)


def _tried(effect: Effect, words: Wording, read: Sequence[Step], seen: Fight) -> Steps | None:
    """The hero's steps to bring it off, or their order to the ally whom the line calls on."""
    gambit = seen.stage.gambits[effect]
    target = _target(gambit, words.text, seen)
    if (gambit.targets and not target) or (gambit.prop and seen.props[gambit.prop].spent):
        return None
    act = next((step.act for step in read if step.act in effect.acts), effect.acts[0])
    beside = seen[target].zone if target and effect.changes[0].to is Whom.PLACE else None
    place = gambit.place or (beside if target else gambit.at)
    own = Wording(words.text, words.verb, words.speech, effect.means)
    step = Step(act, target, prop=gambit.prop, place=place, words=own, effect=effect.id, sort=effect.sort)
    if read[0].act is Act.ORDER and read[0].target in [f.id for f in seen.friends(seen[seen.player])]:
        errand = replace(step, words=Wording(thing=effect.means))
        order = Step(Act.ORDER, read[0].target, order=errand, words=words)
        return None if preview.refusal(seen, order) else (order,)
    if not (refusal := preview.refusal(seen, step)):
        return (step,)
    walk = Step(Act.MOVE, place=gambit.at or (seen[target].zone if target else place))
    return (walk, step) if refusal.code in OUT_OF_REACH and not preview.refusal(seen, walk) else None


def _target(gambit: Gambit, text: str, seen: Fight) -> str | None:
    """Of those whom it works on, one whom the line names, or else the first who is still there."""
    there = [seen[who] for who in gambit.targets if who in seen.fighters and not seen[who].out]
    named = named_in(text, seen)
    return next((each.id for each in sorted(there, key=lambda each: each not in named)), None)
