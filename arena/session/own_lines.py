"""The game knows its own words: a manoeuvre typed as `hint` or `ideas` prints it is that very move."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ai.reader import Reading
from arena.engine.actions import manoeuvres
from arena.engine.actions.reach import visible_foes
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, How, Step
from arena.narration import effects, phrases
from arena.session import preview


def recognised(reading: Reading, seen: Fight) -> Reading:
    """The move that the line spells out, with any speech after a colon, or else the reading as it was."""
    deed, _, speech = reading.text.partition(': "')
    line = _plain(deed)
    for offered in () if seen.over else (*_candidates(line, seen), *_focused(reading)):
        if preview.refusal(seen, offered):
            continue
        step = preview.planned(seen, offered).step
        if _plain(phrases.command(step, seen, seen.player)) == line:
            words = replace(
                step.words, text=reading.text.strip(), verb=line.split()[0], speech=speech.strip('" ')
            )
            return Reading(reading.text, (replace(step, words=words),))
    return reading


def is_stock(step: Step, seen: Fight) -> bool:
    """Whether a manoeuvre's line opens with the game's own wording of it."""
    effect = effects.of(step, seen)
    return effect is not None and any(
        re.match(_pattern(each), _plain(step.words.text)) for each in effect.line
    )


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split()).strip("`.!")


def _candidates(line: str, seen: Fight) -> Iterator[Step]:
    """The manoeuvres and ploys that begin as the line does, and the attacks on a place that it names."""
    me = preview.on_turn(seen)
    for effect in seen.stage.offered:
        if any(re.match(_pattern(wording), line) for wording in effect.line):
            yield from manoeuvres.ways(seen, me, effect, visible_foes(seen, me))
    for ploy, wording in phrases.PLOY_LINES.items():
        if re.match(_pattern(wording), line):
            yield from (Step(Act.INTIMIDATE, foe.id, how=(ploy,)) for foe in visible_foes(seen, me))
    for zone in seen.stage.zones.values():
        if zone.name.lower() in line:
            yield from (
                Step(Act.STUNT, prop=p.id, place=zone.id) for p in seen.props.values() if p.zone == zone.id
            )
            yield from (Step(power.act, place=zone.id, power=power.id) for power in me.powers if power.big)


def _focused(reading: Reading) -> Iterator[Step]:
    """The plain deed, where "using focus" may have been read as an effect."""
    for step in reading.steps:
        if step.effect and step.how == (How.FOCUS,):
            yield replace(step, effect=None, sort=None)


def _pattern(wording: str) -> str:
    return ".*".join(map(re.escape, re.split(r"\{\w+\}(?:'s)?", wording.lower())))
