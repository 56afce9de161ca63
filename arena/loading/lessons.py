"""The shape of a lesson file, format 1, and the order of a course. docs/lessons.md has every key."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from arena.engine import rulesets
from arena.engine.dice import MOST_DICE
from arena.engine.steps import Cue, How
from arena.loading import files, lesson_checks
from arena.loading.model import ANY_CASE, Format, Id, Model, Name, Word, between
from arena.loading.parsing import Warn, parse
from arena.loading.problems import Problem
from arena.loading.schema import FEW, EncounterFile, EncounterSpec, Ids, SomeAct
from arena.loading.spelling import as_key, as_word

FOLDER = "lessons"
FIRST = "first"
MOST_LINES = 20  # in one answer

ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)

Pattern = dict[str, Any]
Score = Annotated[int, between(-1000, 1000)]
Texts = Annotated[tuple[str, ...], FEW, ONE_OR_MORE]
Answer = Annotated[tuple[Name, ...], Field(max_length=MOST_LINES), ONE_OR_MORE]


class SceneSpec(EncounterSpec):
    needs_foes: ClassVar = False

    title: Name = ""
    strict: StrictBool | None = None


class DieSpec(Model):
    """How one fighter's dice fall on one kind of roll."""

    who: Id | None = None
    roll: Id = "action"
    faces: Annotated[tuple[Score, ...], Field(max_length=MOST_DICE)] | None = None
    score: Score | None = None
    total: Score | None = None
    margin: Score | None = None

    def problems(self) -> Iterable[Problem]:
        return lesson_checks.die(self)


class MoveSpec(Model):
    """A step for someone other than the learner, or their answer to a choice."""

    who: Id
    act: SomeAct | None = None
    choose: Word | None = None
    target: Id | None = None
    others: Ids = ()
    prop: Id | None = None
    place: Id | None = None
    item: Id | None = None
    power: Id | None = None
    how: Annotated[tuple[Annotated[How, ANY_CASE], ...], FEW, ONE_OR_MORE] = ()
    until: Annotated[Cue, ANY_CASE] | None = None

    def problems(self) -> Iterable[Problem]:
        if (self.act is None) == (self.choose is None):
            yield Problem(("act",), 'a move needs act or choose, and not both. Write act = "strike", say.')


class CallSpec(Model):
    """A question, put when the dice have fallen and before their result is told."""

    on: Pattern
    ask: Name
    text: str
    rule: Name
    explain: str = ""

    def problems(self) -> Iterable[Problem]:
        return lesson_checks.call(self)


class StepSpec(Model):
    scene: Id | None = None
    encounter: Name | None = None
    story: str = ""
    teach: str = ""
    rules: Texts = ()
    task: str = ""
    goal: Annotated[tuple[Pattern, ...], FEW, ONE_OR_MORE] = ()
    dice: Annotated[tuple[DieSpec, ...], FEW] = ()
    moves: Annotated[tuple[MoveSpec, ...], FEW] = ()
    ai: Ids = ()
    calls: Annotated[tuple[CallSpec, ...], FEW] = ()
    hints: Texts = ()
    answers: Annotated[tuple[Answer, ...], FEW] = ()
    after: str = ""
    free: StrictBool = False

    @property
    def fresh(self) -> bool:
        """Whether it sets up a scene of its own."""
        return bool(self.scene or self.encounter)

    @property
    def model(self) -> tuple[str, ...]:
        return self.answers[0] if self.answers else ()

    def problems(self) -> Iterable[Problem]:
        return lesson_checks.step(self)


class LessonFile(Model):
    format: Format
    title: Name
    rules: Word = rulesets.DEFAULT
    strict: StrictBool = False
    intro: str = ""
    outro: str = ""
    scenes: dict[Id, SceneSpec] = Field(default_factory=dict)
    steps: Annotated[tuple[StepSpec, ...], FEW]

    @model_validator(mode="before")
    @classmethod
    def _share_rules(cls, value: Any) -> Any:
        """Scenes are checked under the lesson's ruleset."""
        table = {as_key(key): entry for key, entry in value.items()} if isinstance(value, dict) else {}
        system, scenes = as_word(str(table.get("rules"))), table.get("scenes")
        if system not in rulesets.names() or not isinstance(scenes, dict):
            return value
        shared = {name: {"rules": system} | s if isinstance(s, dict) else s for name, s in scenes.items()}
        return table | {"scenes": shared}

    def problems(self) -> Iterable[Problem]:
        return lesson_checks.lesson(self)


def load(name: str, warn: Warn | None = None) -> tuple[str, LessonFile]:
    """A lesson's id and content, from its id or its path."""
    path = files.find(FOLDER, name)
    return path.stem, _self_contained(parse(LessonFile, path, warn))


def _self_contained(lesson: LessonFile) -> LessonFile:
    """Each encounter that a step names becomes one of the lesson's scenes, so a save needs no other file."""
    scenes, steps = dict(lesson.scenes), list(lesson.steps)
    for at, step in enumerate(steps):
        if step.encounter:
            spec = parse(EncounterFile, files.find("encounters", step.encounter))
            key = f"encounter-of-step-{at + 1}"
            own: dict[str, Any] = {name: value for name, value in spec if name in SceneSpec.model_fields}
            own["rules"] = lesson.rules
            scenes[key] = SceneSpec.model_construct(**own)
            steps[at] = step.model_copy(update={"scene": key, "encounter": None})
    return lesson.model_copy(update={"scenes": scenes, "steps": tuple(steps)})


def course(system: str) -> list[str]:
    """The ids of a ruleset's lessons: those named `RULESET-...`, in the order of their numbers."""
    names = [name for name in files.catalogue(FOLDER) if name.startswith(f"{system}-")]
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name))
