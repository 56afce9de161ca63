"""Calling the result: the dice have fallen, and the learner says what they mean before the game does."""

from __future__ import annotations

import re
from typing import NamedTuple

from ai import reader
from arena.engine.flow import rounds
from arena.engine.state.events import Check, Event
from arena.engine.state.fight import Fight
from arena.engine.state.tasks import Throw
from arena.loading.lessons.checks import PLACEHOLDER
from arena.loading.lessons.schema import CallSpec, StepSpec
from arena.modes import answers
from arena.modes.answers import VERDICTS
from arena.modes.lessons import exams, patterns, staging
from arena.narration.lines import Option, Question
from arena.session.reply import Record
from arena.session.scenes import for_reader

OF_A_TEST = {"hit": "success", "miss": "failure"}
LADDER = range(-10, 11)


class Call(NamedTuple):
    place: int
    spec: CallSpec
    event: Event
    record: Record
    fight: Fight  # once the dice have done their work

    @property
    def question(self) -> Question:
        options = tuple(Option(word, word) for word in re.findall(r"`(\w+)`", self.form))
        return Question(f"Call it. {self.filled(self.spec.text)}", options)

    @property
    def answer(self) -> object:
        return patterns.at(self.record, self.spec.ask)

    @property
    def solution(self) -> str:
        worded = _worded(self.answer, self.fight)
        return OF_A_TEST.get(worded, worded) if isinstance(self.event, Check) else worded

    @property
    def form(self) -> str:
        """What an answer looks like."""
        if isinstance(self.answer, bool):
            return "`yes` or `no`"
        if self.answer in tuple(VERDICTS) and isinstance(self.event, Check):
            return "`success` or `failure`"
        if self.answer in tuple(VERDICTS):
            return (
                "`hit` or `miss`" if self.fight.rules.bare(0, 0).ties != "tie" else "`hit`, `miss` or `tie`"
            )
        return "a number" if isinstance(self.answer, int) else "a name or a word"

    def filled(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda found: _worded(patterns.at(self.record, found[1]), self.fight), text)

    def judge(self, text: str) -> bool | None:
        """Whether the line is the right answer. None if it is no answer at all."""
        text, answer = text.lower(), self.answer
        if isinstance(answer, bool):
            given: object = reader.yes_or_no(text)
        elif isinstance(answer, int):
            ladder = {word.lower(): n for n in reversed(LADDER) if (word := self.fight.rules.word(n))}
            given = answers.number(text, ladder)
        elif answer in tuple(VERDICTS):
            given = answers.verdict(text)
        elif answer in tuple(self.fight.fighters):
            named = (
                m.id for m in reader.mentions(text, for_reader(self.fight)) if m.id in self.fight.fighters
            )
            given = self.fight.player if re.match(r"(i|me)\b", text) else next(named, None)
        else:
            return self.solution.lower() in text
        return None if given is None else given == answer


def upcoming(fight: Fight, step: StepSpec, used: staging.Used, asked: tuple[int, ...]) -> Call | None:
    """The first question still to be put about the dice that are about to be thrown."""
    if len(asked) >= (step.exam or len(step.calls)):
        return None
    while isinstance(throw := fight.need, Throw):
        thrown, used = staging.dice(fight, throw, step.dice, used)
        fight, events = rounds.advance(fight, thrown)
        for event in events:
            record = patterns.record_of(event)
            for place, spec in exams.questions(event, fight) if step.exam else enumerate(step.calls):
                fits = patterns.matches(spec.on, record) and patterns.at(record, spec.ask) is not None
                if fits and place not in asked:
                    return Call(place, spec, event, record, fight)
    return None


def _worded(value: object, fight: Fight) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case str() if value in fight.fighters:
            return fight[value].name
        case {"label": label, "value": int(bonus)}:
            return f"{bonus:+} {label}"
        case list():
            return ", ".join(_worded(each, fight) for each in value)
    return "nothing" if value is None else str(value)
