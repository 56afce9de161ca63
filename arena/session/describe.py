"""A line's meaning in a few words, for the preview."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import assert_never

from ai.reader import LONGEST_LINE, Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step
from arena.narration.refusals import reason
from arena.session import preview
from arena.session.context import Context
from arena.session.interpret import deeds_of, interpret
from arena.session.meanings import (
    Choose,
    Clarify,
    Correct,
    Dismiss,
    Explore,
    GiveDice,
    Inquire,
    Invoke,
    Meaning,
    Play,
    Refuse,
    Teach,
)


@dataclass(frozen=True)
class Preview:
    meaning: Meaning  # the very one that Enter would carry out
    text: str
    steps: tuple[Step, ...] = ()  # the deeds in it, with what the rules would fill in


def preview_of(text: str, context: Context) -> Preview:
    meaning = interpret(text, context)
    too_long = len(text) > LONGEST_LINE
    return Preview(
        meaning,
        f"too long: the limit is {LONGEST_LINE:,} characters" if too_long else _words(meaning, context),
        _steps(meaning, context),
    )


def _steps(meaning: Meaning, context: Context) -> tuple[Step, ...]:
    match meaning:
        case Play(reading) | Clarify(reading) | Refuse(reading):
            return tuple(preview.exact(context.seen, step) for step in deeds_of(reading))
        case Explore(match=match):
            return (match.step,)
        case Correct(meant=meant):
            return _steps(meant, context.before_last)
    return ()


def _words(meaning: Meaning, context: Context) -> str:
    seen = context.seen
    match meaning:
        case Invoke(command):
            return f"{command.names[0]}: {command.summary or 'a command'}"
        case Choose(option, then):
            answer = f"answer: {seen[option].name if option in seen.fighters else option}"
            return f"{answer}, then {preview.outline_all(seen, context.read(then))}" if then else answer
        case GiveDice(faces):
            return f"your dice: {' '.join(map(str, faces)) or 'left to me'}"
        case Teach(word, sense):
            return f"teach me that “{word}” means “{sense}”"
        case Dismiss(text):
            return text
        case Inquire(reading):
            return "a question, which costs nothing" if any(s.act is Act.ASK for s in reading.steps) else "…"
        case Refuse(reading, why):
            return (
                why if isinstance(why, str) else f"{preview.outline(seen, reading.steps[0])} · {reason(why)}"
            )
        case Clarify(reading):
            return preview.outline_all(seen, reading) + (
                " · not sure, so I will ask" if reading.unsure else " · I will ask first"
            )
        case Play(reading):
            return _outline(seen, replace(reading, steps=deeds_of(reading)))
        case Explore(match=match, asks=asks, rest=rest):
            assert context.offer.exploration
            outline = ", then ".join([context.offer.exploration.outline(match), *rest])
            return f"{outline} · I will ask first" if asks else outline
        case Correct(lines, meant):
            words = _words(meant, context.before_last)
            return f"take that back, then: {words}" if lines else words
    assert_never(meaning)


def _outline(seen: Fight, reading: Reading) -> str:
    refusal = preview.refusal(seen, reading.steps[0]) if len(reading.steps) == 1 else None
    return preview.outline_all(seen, reading) + (f" · {reason(refusal)}" if refusal else "")
