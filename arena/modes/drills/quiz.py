"""Putting a drill's questions to the learner, and marking the answers."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Protocol

from arena import rulesets
from arena.loading import rulebook
from arena.modes import answers
from arena.modes.drills.questions import Question, Recipe, pose, recipes
from arena.narration import grammar, reference
from arena.narration.lines import Kind, Line
from arena.session.answers.rules import of_the_rules
from arena.session.coach import progress
from arena.session.coach.progress import Mark, Progress
from arena.session.interpret import is_question
from arena.session.reply import Output
from arena.storage.profile import Profile

LENGTH = 5
NOTHING_MET = (
    "A drill asks about the rules that you have met, and there are none of its kind yet. Try {lesson}."
)
NEED = (Mark.USED, Mark.SEEN, Mark.ANSWERED)  # among rules that are missed equally often


class Console(Protocol):
    def show(self, output: Iterable[Output]) -> None: ...

    def prompt(self, cue: str) -> str | None: ...


def choose(system: str | None, known: Progress, chance: Random) -> list[Recipe]:
    """Only rules that have been met: those most often missed, then those never answered.

    Where they are few, those with numbers of their own come round again.
    """
    pool = [r for r in recipes() if system in (None, r.system) and known.mark(r.rule) is not Mark.UNSEEN]
    pool.sort(key=lambda r: (-known.missed(r.rule), NEED.index(known.mark(r.rule)), chance.random()))
    return [*pool, *(recipe for recipe in pool if recipe.numbers)][:LENGTH]


def run(console: Console, profile: Profile, system: str | None = None, seed: int = 0) -> tuple[int, int]:
    """Ask the questions, on one system or on any. Returns how many were right, and how many were answered."""
    chance, known = Random(f"drill {seed}"), progress.load(profile)
    questions = [pose(recipe, chance) for recipe in choose(system, known, chance)]
    intro = f"{grammar.counted(len(questions), 'questions')}. `skip` shows an answer, and `quit` stops."
    none = NOTHING_MET.format(lesson=f"`arena learn {system or 'first'}`")
    console.show([Line(Kind.HEADING, "Drill"), Line(Kind.INFO, intro if questions else none)])
    if known.trouble:
        console.show([Line(Kind.WARNING, known.trouble)])
    results, kept = [], True
    for number, question in enumerate(questions, 1):
        title = rulesets.find(question.rule.partition(".")[0]).title
        console.show([Line(Kind.HEADING, f"Question {number}: {title}"), Line(Kind.QUESTION, question.text)])
        given = _hear(console, question)
        if given is None:
            break
        results.append(given == question.answer)
        kept &= progress.record_answer(profile, question.rule, results[-1])
        console.show(_marked(question, given))
    if not (kept or known.trouble):
        console.show(
            [
                Line(
                    Kind.WARNING,
                    f"Your answers were not kept: {progress.file(profile).path} cannot be written.",
                )
            ]
        )
    if results:
        again = "" if all(results) else " The next drill starts with the rules that you missed."
        console.show([Line(Kind.HEADING, f"You got {sum(results)} of {len(results)}.{again}")])
    return sum(results), len(results)


def _hear(console: Console, question: Question) -> int | str | None:
    """An answer, "" for a skip, or None if the player leaves."""
    understand = answers.verdict if isinstance(question.answer, str) else answers.number
    while (line := console.prompt("> ")) is not None:
        word = line.strip(" .!").lower()
        if word in ("quit", "exit", "q", "stop"):
            break
        if word in ("skip", "pass", "idk", "i don't know", "no idea"):
            return ""
        if word in ("hint", "help", "?") and (rule := rulebook.rule(question.rule)):
            console.show([Line(Kind.TEACHING, f"{rule.title}: {rule.brief}")])
        elif is_question(line):
            console.show(_answered(line, question.rule.partition(".")[0]))
        elif (given := understand(word)) is not None:
            return given
        else:
            wanted = "`hit`, `miss` or `tie`" if isinstance(question.answer, str) else "one number"
            console.show([Line(Kind.WARNING, f"Answer with {wanted}. Or `hint`, `skip` or `quit`.")])
    return None


def _answered(text: str, system: str) -> list[Output]:
    """A drill has no fight, so only the rules can be asked about."""
    if found := of_the_rules(text, system):
        return [{"event": "answer", "topic": "rule"}, *found, Line(Kind.QUESTION, "And your answer?")]
    return [
        Line(
            Kind.INFO,
            "I know no rule on that. In a drill you can ask about any rule, as in `what if we tie?`.",
        )
    ]


def _marked(question: Question, given: int | str) -> list[Output]:
    correct, rule = given == question.answer, rulebook.rule(question.rule)
    record = {"event": "answer", "rules": [question.rule], "answer": question.answer, "correct": correct}
    if correct:
        return [record, Line(Kind.INFO, f"Right. {question.why}")]
    opening = f"{'' if given == '' else 'Not quite. '}The answer is {question.answer}."
    taught = [Line(Kind.TEACHING, f"{rule.title} ({reference.standing(rule)}): {rule.brief}")] if rule else []
    return [record, Line(Kind.INFO, f"{opening} {question.why}"), *taught]
