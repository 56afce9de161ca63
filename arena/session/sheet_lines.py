"""Lines that name something on the hero's own sheet: a weapon, a power that helps, or a status."""

from __future__ import annotations

import re
from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import HOSTILE, Act, Step
from arena.loading.files import shipped
from arena.loading.spelling import stem
from arena.narration.grammar import bare


def by_the_sheet(reading: Reading, seen: Fight) -> Reading:
    """The reading, with the power or the status that the line names in place of its last step."""
    last = reading.steps[-1]
    line = _stems(re.sub(r'"[^"]*"|“[^”]*”', "", reading.text))
    for_another = last.order or (last.act is Act.ORDER and last.target)
    if (
        last.act is Act.ASK
        or for_another
        or last.trigger
        or "?" in reading.text
        or _has(line, *_words("declining"))
    ):
        return reading
    if not (step := _riddance(line, seen) or _power(line, reading, seen)):
        return replace(reading, steps=tuple(_as_wielded(each, seen[seen.player]) for each in reading.steps))
    before = () if reading.unsure else reading.steps[:-1]
    return Reading(reading.text, (*before, replace(step, words=replace(last.words, thing=""))))


def _as_wielded(step: Step, me: Fighter) -> Step:
    """A plain attack with a weapon that works only from afar is a shot, whatever the weapon is called."""
    item = me.item(step.item) if step.act is Act.STRIKE and not step.effect else None
    afar = item and "ranged" in item.tags and "melee" not in item.tags
    return (
        replace(step, act=Act.SHOOT) if afar and _has(_stems(step.words.verb), *_words("attacking")) else step
    )


def _stems(text: str) -> str:
    return " ".join(map(stem, re.findall(r"\w+", text.lower().replace("’", "'"))))


def _has(line: str, *phrases: str) -> bool:
    return any(f" {_stems(phrase)} " in f" {line} " for phrase in phrases)


def _words(key: str) -> list[str]:
    return str(shipped("words/sheets")[key]).split(",")


def _riddance(line: str, seen: Fight) -> Step | None:
    """Snares and flames are left to the reader. Only "shake off" may name a status that no roll would end."""
    borne = seen[seen.player].conditions
    if _has(line, *_words("ridding")):
        for status in borne:
            if status.can_be_shaken_off and (_has(line, status.name) or line.endswith(" it off")):
                return Step(Act.ESCAPE, sort=status.id)
    for status in (*borne, *seen.stage.conditions.values()) if _has(line, "shake off") else ():
        if not (status.roots or status.burns) and _has(line, f"shake off {status.name}"):
            return Step(Act.ESCAPE, sort=status.id)
    return None


def _power(line: str, reading: Reading, seen: Fight) -> Step | None:
    me, last = seen[seen.player], reading.steps[-1]
    if any(step.power for step in reading.steps[:-1]):
        return None
    for power in me.powers:
        if power.act in HOSTILE or not (power.summons or power.act is Act.HEAL):
            continue
        called = seen.stage.reserves.get(power.summons or "")
        summoning = called and _has(line, bare(called.name)) and _has(line, *_words("summoning"))
        if summoning or _has(line, bare(power.name), *power.aliases):
            friends = (f.id for f in seen.friends(me) if _has(line, bare(f.name), *f.persona.aliases))
            myself = me.id if _has(line, "me", "myself") else None
            patient = next(
                friends, myself or (None if reading.assumed or last.target == me.id else last.target)
            )
            return Step(power.act, patient if power.act is Act.HEAL else None, power=power.id)
    return None
