"""Lines whose meaning turns on the rules in play: a test, a luck roll, a hold, or a shot on the run."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, PHYSICAL, Act, How, Step, Wording
from arena.loading.files import shipped
from arena.session import preview

# "Roll Athletics", "test my Brawn", "an Academics check". The blank is the roll's name.
CALLS = (r"\b(?:roll|rolls|test|check)(?: (?:for|my|a|an))* ({0})\b", r"\b({0}) (?:check|test|roll)\b")
NAMING = r"\b(?:with|using|use|my) ({0})\b"
LUCK = re.compile(r"\bluck ?roll\b|\b(?:roll|test)(?: for| my)? (?:luck|fate)\b|^(?:i )?try my luck\W*$")
AIMLESS = (Act.MOVE, Act.NONE, Act.ASK, Act.WAIT, Act.TALK, Act.DEFEND)


def by_the_rules(reading: Reading, seen: Fight) -> Reading:
    """The reading as these rules take it. A test that the line calls for takes the place of its last step."""
    if seen.over:
        return reading
    if step := _test(reading, seen):
        sure = reading.steps[:-1] if not reading.unsure else ()
        before = tuple(each for each in sure if each.act in HOSTILE or (each.act is Act.MOVE and each.place))
        return Reading(reading.text, (*before, step))
    if step := _in_a_hold(reading, seen) or _paired(reading, seen):
        return Reading(reading.text, (step,))
    steps = tuple(_sparing_friends(step, seen) for step in reading.steps)
    reading = replace(reading, steps=steps)
    return reading if seen.rules.moves_after_attack else _on_the_run(reading)


def is_athletic(step: Step) -> bool:
    """Whether its verb is one of climbing, leaping or swinging."""
    return step.words.verb in _words("verbs", "feats")


@cache
def _words(*keys: str) -> tuple[str, ...]:
    entry = shipped("words/tests")
    for key in keys:
        entry = entry[key]
    return tuple(" ".join(phrase.split()) for phrase in str(entry).split(","))


def _any_of(names: tuple[str, ...]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _test(reading: Reading, seen: Fight) -> Step | None:
    line, last = " ".join(re.sub(r'"[^"]*"|“[^”]*”', "", reading.text).lower().split()), reading.steps[-1]
    words = Wording(reading.text.strip(), last.words.verb, thing=last.words.thing)
    if LUCK.search(line):
        return Step(Act.USE, how=(How.LUCK,), words=words)
    rules, skills = seen.rules, (*seen.rules.skills, *seen[seen.player].sheet.skills)
    names = _any_of((*skills, *rules.attributes, *_words("knowing"), *_words("doing")))
    recalls = re.search(rf"\b(?:{_any_of(_words('recalling'))})\b", line)
    patterns = (*CALLS, NAMING) if recalls or last.act is Act.MOVE else CALLS
    name = next((found[1] for call in patterns if (found := re.search(call.format(names), line))), None)
    test = Step(
        Act.USE,
        skill=last.skill or (name if name in skills else None),
        attribute=last.attribute or (name if name in rules.attributes else None),
        words=words,
    )
    about = next((step.target for step in reversed(reading.steps) if step.target), None)
    recall = replace(test, target=None if reading.assumed else about, how=(How.RECALL,))
    if recalls and (name or re.match(r"(?:i )?(?:try to |attempt to )?$", line[: recalls.start()])):
        return recall
    feat = replace(test, prop=last.prop, place=last.place or _described(line, seen), how=(How.FEAT,))
    if name is None:
        athletic = last.act is Act.MOVE and is_athletic(last)
        feat = replace(feat, act=Act.MOVE)
        return feat if athletic and len(reading.steps) == 1 and _is_no_walk(line, seen, last) else None
    if not _is_bare(reading, seen):
        return None
    if act := next((act for act in (Act.HIDE, Act.SEARCH) if name in _words("acts", act)), None):
        return replace(test, act=act, target=recall.target if act is Act.SEARCH else None)
    return recall if name in _words("knowing") else feat


def _is_bare(reading: Reading, seen: Fight) -> bool:
    """Whether the line holds no ordinary deed that the roll could be for."""
    last = reading.steps[-1]
    if reading.unsure == "act" or last.act in AIMLESS:
        return True
    if last.act is Act.SEARCH:
        return not any(foe.hidden for foe in seen.foes(seen[seen.player]))
    if last.act is Act.USE:
        return not (last.prop or last.item or last.effect)
    return last.act in (Act.ESCAPE, Act.STUNT) and (reading.assumed or bool(preview.refusal(seen, last)))


def _is_no_walk(line: str, seen: Fight, move: Step) -> bool:
    """Whether it is a leap over something, and not just a lively way of going to a place that it names."""
    if refusal := preview.refusal(seen, move):
        return refusal.code in ("already-there", "say-where", "nowhere-else", "no-movement")
    plan = preview.planned(seen, move)
    if not (plan.walk or plan.cost):
        return True
    zone = seen.stage.zones.get(move.place or "")
    return zone is not None and not any(
        name.lower().split()[-1] in line for name in (zone.name, *zone.aliases)
    )


def _described(line: str, seen: Fight) -> str | None:
    """A neighbouring zone whose description has the line's last word, as a balcony's has its railing."""
    thing = re.findall(r"\w+", line)[-1:]
    zones = (seen.stage.zones[zone] for zone in seen.stage.zones[seen[seen.player].zone].next_to)
    return next((z.id for z in zones if set(thing) & set(re.findall(r"\w+", z.description.lower()))), None)


def _on_the_run(reading: Reading) -> Reading:
    """An attack that a move is to follow is made on the move."""
    steps = list(reading.steps)
    for at, (step, following) in enumerate(pairwise(reading.steps)):
        if step.act in PHYSICAL and following.act is Act.MOVE and not step.trigger:
            steps[at] = replace(step, how=(*step.how, How.MOVING))
    return replace(reading, steps=tuple(steps))


def _in_a_hold(reading: Reading, seen: Fight) -> Step | None:
    """What a holder does with the held is beyond doubt."""
    step, *more = reading.steps
    held = step.act is Act.GRAPPLE and step.target and seen[step.target].holder == seen.player
    if more or not held or (step.effect and {How.DRAG, How.POSTURE, How.RAISE}.isdisjoint(step.how)):
        return None
    return replace(step, effect=None, sort=None) if How.RAISE in step.how else step


def _paired(reading: Reading, seen: Fight) -> Step | None:
    """The one deed of "Robustness + Intimidate", where the skill is spelled as a verb."""
    deeds = [step for step in reading.steps if step.act not in (Act.ASK, Act.NONE)]
    if not (deeds and seen.rules.attributes) or len({(step.act, step.target) for step in deeds}) > 1:
        return None
    pair = rf"\b({_any_of(seen.rules.attributes)}) ?\+ ?{deeds[0].act}\b"
    whom = reading.unsure == "target" and reading.steps[reading.doubted] is deeds[0]
    found = None if whom else re.search(pair, reading.text.lower())
    return replace(deeds[0], attribute=found[1]) if found else None


def _sparing_friends(step: Step, seen: Fight) -> Step:
    """An attack that waits for a friend to act is not on that friend."""
    watched, held = step.trigger and step.trigger.who, step.order
    if not (watched and held and held.act in HOSTILE and held.target == watched):
        return step
    friendly = seen[watched].side is seen[seen.player].side
    return replace(step, target=None, order=replace(held, target=None)) if friendly else step
