"""A step's own question, which needs no roll."""

from __future__ import annotations

import re

from ai import reader
from arena.loading.lessons.schema import QuestionSpec
from arena.loading.spelling import stem
from arena.modes import answers
from arena.narration.lines import Question

ARTICLES = ("a", "an", "the")


def posed(spec: QuestionSpec) -> Question:
    text = " ".join(spec.text.split())
    return Question.numbered(text, list(spec.options)) if spec.options else Question(text)


def form(spec: QuestionSpec) -> str:
    """What an answer looks like."""
    model = spec.answers[0]
    if spec.options:
        return "one of the options"
    return "a number" if _is_number(model) else "`yes` or `no`" if _is_yes_or_no(model) else "a few words"


def judge(spec: QuestionSpec, text: str) -> bool | None:
    """Whether the line is a right answer. None if it is no answer at all."""
    model = spec.answers[0]
    if spec.options:
        chosen = _chosen(spec.options, text)
        return None if chosen is None else chosen in spec.answers
    if _is_number(model):
        given = answers.number(text)
        return None if given is None else str(given) in spec.answers
    if _is_yes_or_no(model):
        said = reader.yes_or_no(text)
        return None if said is None else said == reader.yes_or_no(model)
    return any(_holds(text, answer) and _denies(text) == _denies(answer) for answer in spec.answers)


def _is_number(answer: str) -> bool:
    return bool(re.fullmatch(r"-?\d{1,9}", answer))


def _is_yes_or_no(answer: str) -> bool:
    return answer.lower() in ("yes", "no")


def _chosen(options: tuple[str, ...], text: str) -> str | None:
    """By its number, as it is listed, or else by words that fit no other."""
    places = {str(place): option for place, option in enumerate(options, 1)}
    whole = [option for option in options if _stems(option) == _stems(text)]
    fitting = whole or [option for option in options if _holds(text, option) or _holds(option, text)]
    sure = len(fitting) == 1 and _denies(text) == _denies(fitting[0])
    return places.get(text.strip(" .)")) or (fitting[0] if sure else None)


def _stems(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"\w+", text.lower()) if word not in ARTICLES}


def _holds(text: str, words: str) -> bool:
    return bool(_stems(words)) and _stems(words) <= _stems(text)


def _denies(text: str) -> bool:
    return bool(re.search(r"\b(?:not|never)\b|n['’]t\b", text.lower()))
