"""What can be wrong in a lesson: goals that nothing could meet, and names that lead nowhere."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from arena import rulesets
from arena.engine.actions.attempts import Contested
from arena.engine.state.tasks import Throw
from arena.loading import files, rulebook, scene_checks
from arena.loading.lessons import names, records
from arena.loading.parsing import examine
from arena.loading.problems import EVERY, Problem, Where, misspelt, unknown
from arena.loading.schema import EncounterFile, EncounterSpec
from arena.loading.spelling import quoted, spelt

if TYPE_CHECKING:
    from arena.loading.lessons.schema import CallSpec, DieSpec, LessonFile, QuestionSpec, StepSpec

PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
ACTION, DEFENCE = "action", "defence"


def roll_name(throw: type[Throw], place: int) -> str:
    """A lesson's name for a roll: "action" and "defence" in a contest, else "damage" and so on."""
    name = throw.name.removeprefix("roll_").replace("_", "-")
    return (DEFENCE if place else ACTION) if issubclass(throw, Contested) else name


@cache
def _rolls() -> list[str]:
    return sorted({roll_name(throw, place) for throw in records.kinds(Throw) for place in (0, 1)})


def _rules(where: Where, ids: Iterable[str]) -> Iterator[Problem]:
    for rule in ids:
        if not rulebook.rule(rule):
            yield from unknown(where, rule, *names.everywhere()["rule"])


def die(spec: DieSpec) -> Iterator[Problem]:
    yield from unknown(("roll",), spec.roll, _rolls(), "a kind of roll")
    if sum(way is not None for way in (spec.faces, spec.score, spec.total, spec.margin)) != 1:
        yield Problem((), "staged dice need just one of faces, score, total and margin.")
    elif spec.margin is not None and spec.roll != ACTION:
        yield Problem(("margin",), "only an action has a margin. Write score or total.")


def call(spec: CallSpec) -> Iterator[Problem]:
    yield from names.keys(("on",), spec.on)
    yield from _rules(("rule",), [spec.rule])
    yield from names.path(("ask",), spec.ask, spec.on)
    for key in ("text", "explain"):
        for written in PLACEHOLDER.findall(getattr(spec, key)):
            yield from names.path((key,), written, spec.on)


def question(spec: QuestionSpec) -> Iterator[Problem]:
    yield from _rules(("rule",), [spec.rule] if spec.rule else [])
    if not spec.answers:
        yield Problem(("answers",), 'a question needs a right answer: answers = ["3"], say.')
    for at, answer in enumerate(spec.answers if spec.options else ()):
        if answer not in spec.options:
            yield Problem(
                ("answers", at), f"{quoted(answer)} is not among the options. Write it as it is there."
            )


def step(spec: StepSpec) -> Iterator[Problem]:
    yield from _rules(("rules",), spec.rules)
    for at, pattern in enumerate(spec.goal):
        yield from names.keys(("goal", at), pattern)
    if spec.scene and spec.encounter:
        yield Problem(("encounter",), "a step has a scene or an encounter. Delete one.")
    elif spec.encounter:
        yield from misspelt(("encounter",), spec.encounter, files.catalogue("encounters"), "an encounter")
    yield from _kind_of_step(spec)


def _kind_of_step(spec: StepSpec) -> Iterator[Problem]:
    """A step is a question, an exam, a free fight, a scripted one or an explanation, and never two."""
    if spec.question and (spec.played or spec.task):
        yield Problem(("question",), "a question takes a step of its own. Start another [[steps]] for it.")
    elif spec.exam and (spec.calls or not spec.free):
        yield Problem(("exam",), "an exam is a free fight with its own questions. Delete calls and free.")
    elif spec.free:
        for key in ("goal", "dice", "moves", "answers"):
            if getattr(spec, key):
                yield Problem((key,), f"a free fight is unscripted. Delete {key}, or free.")
        if not spec.fresh:
            yield Problem(
                ("scene",), "a free fight needs its own scene or encounter. Name one.", at=("free",)
            )
    elif not spec.goal and (_is_staged(spec) or not (spec.story or spec.teach or spec.question)):
        yield Problem(("goal",), 'goal is missing. Write goal = { event = "attack" }, say, or free = true.')
    elif spec.task and not spec.model:
        yield Problem(("answers",), 'a task needs a model answer: answers = ["hit him"], say.')
    elif spec.answers and not spec.task:
        yield Problem(("task",), "task is missing. Say in a line what the learner is to do.")


def _is_staged(spec: StepSpec) -> bool:
    return any((spec.task, spec.answers, spec.dice, spec.moves, spec.calls, spec.ai))


def lesson(spec: LessonFile) -> Iterator[Problem]:
    yield from unknown(("rules",), spec.rules, rulesets.names(), "a ruleset")
    if not spec.steps:
        yield Problem(("steps", EVERY), "there are no steps. Add one under [[steps]].")
    staged: bool | None = None  # whether a known scene is set; None before the first
    for at, entry in enumerate(spec.steps):
        yield from unknown(("steps", at, "scene"), entry.scene, spec.scenes, "one of the [scenes]")
        if entry.played and not (entry.fresh or staged):
            first = (
                f"the first step{' that is played' if at else ''} needs a scene. Name one of the [scenes]."
            )
            later = "nobody knows how a free fight ends. Give this step a scene."
            yield Problem(("steps", at, "scene"), first if staged is None else later)
        if entry.played or entry.fresh:
            staged = not entry.free
    for key, scene in spec.scenes.items():
        yield from (problem.under("scenes", key) for problem in scene_checks.same_rules(scene, spec.rules))


def ids(spec: LessonFile) -> Iterator[Problem]:
    """Each id in a step, against the scene that the step is played in."""
    if spec.rules not in rulesets.names():
        return
    everywhere, known = names.everywhere(), names.Names()
    for at, entry in enumerate(spec.steps):
        if entry.fresh:
            scene = _scene(spec, entry)
            known = names.in_scene(scene, spec.rules, spec.strict_in(scene)) if scene else {}
            if not scene and _encounter(entry):
                text = f"{quoted(entry.encounter or '')} has errors of its own. Run `arena check` on it."
                yield Problem(("steps", at, "encounter"), text)
        yield from (problem.under("steps", at) for problem in _ids(entry, everywhere | known))


def _encounter(step: StepSpec) -> Path | None:
    known = files.catalogue("encounters") if step.encounter else {}
    return known.get(spelt(step.encounter or "", known))


def _scene(spec: LessonFile, step: StepSpec) -> EncounterSpec | None:
    if path := _encounter(step):
        return examine(EncounterFile, path, thorough=False)[0]
    return spec.scenes.get(step.scene or "")


def _ids(step: StepSpec, known: names.Names) -> Iterator[Problem]:
    for at, goal in enumerate(step.goal):
        yield from names.values(("goal", at), goal, known)
    for at, asked in enumerate(step.calls):
        yield from names.values(("calls", at, "on"), asked.on, known)
    named: list[tuple[Where, str, str | None]] = [(("ai", at), "who", who) for at, who in enumerate(step.ai)]
    named += [(("dice", at, "who"), "who", staged.who) for at, staged in enumerate(step.dice)]
    for at, move in enumerate(step.moves):
        for key in ("who", "target", "others", "prop", "place", "item", "power"):
            named += [(("moves", at, key), key, name) for name in records.listed(getattr(move, key))]
    for where, key, name in named:
        if (kind := records.BY_KEY[key]) in known:
            yield from unknown(where, name, *known[kind])
