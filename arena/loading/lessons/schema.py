"""The shape of a lesson file, format 1. docs/lessons.md has every key."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, StrictBool

from arena import rulesets
from arena.engine.dice.rolls import MOST_DICE
from arena.engine.state.steps import Cue, How
from arena.loading.lessons import checks, records
from arena.loading.model import (
    ANY_CASE,
    FEW,
    ONE_OR_MORE,
    Format,
    Id,
    Ids,
    Model,
    Name,
    SomeAct,
    Word,
    at_most,
    between,
)
from arena.loading.problems import Problem
from arena.loading.schema import EncounterSpec, under_its_rules
from arena.loading.spelling import as_key

MOST_LINES = 20  # in one answer
MOST_CALLS = 50  # in one exam

Pattern = Annotated[records.Pattern, AfterValidator(records.tidied)]
Score = Annotated[int, between(-1000, 1000)]
Texts = Annotated[tuple[str, ...], FEW, ONE_OR_MORE]
Answer = Annotated[tuple[Name, ...], at_most(MOST_LINES), ONE_OR_MORE]


def _in_words(answers: object) -> object:
    """An author may write `answers = 3` or `answers = [true]`."""
    if isinstance(answers, list | tuple):
        return [_in_words(answer) for answer in answers]
    if isinstance(answers, bool):
        return "yes" if answers else "no"
    return str(answers) if isinstance(answers, int) else answers


Worded = Annotated[tuple[Name, ...], FEW, ONE_OR_MORE, BeforeValidator(_in_words)]


class SceneSpec(EncounterSpec):
    needs_foes: ClassVar = False

    title: Name = ""
    strict: StrictBool | None = None


class DieSpec(Model):
    """How one fighter's dice fall on one kind of roll."""

    who: Id | None = None
    roll: Id = "action"
    faces: Annotated[tuple[Score, ...], at_most(MOST_DICE)] | None = None
    score: Score | None = None
    total: Score | None = None
    margin: Score | None = None

    def problems(self) -> Iterable[Problem]:
        return checks.die(self)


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
    effect: Id | None = None
    sort: Id | None = None
    how: Annotated[tuple[Annotated[How, ANY_CASE], ...], FEW, ONE_OR_MORE] = ()
    until: Annotated[Cue, ANY_CASE] | None = None

    def problems(self) -> Iterable[Problem]:
        if (self.act is None) == (self.choose is None):
            yield Problem(("act",), 'a move needs act or choose, and not both. Write act = "strike", say.')


class CallSpec(Model):
    """A question, put when the dice have fallen and before their result is told."""

    on: Pattern
    ask: Annotated[Name, AfterValidator(as_key)]
    text: str
    rule: Word
    explain: str = ""

    def problems(self) -> Iterable[Problem]:
        return checks.call(self)


class QuestionSpec(Model):
    """A question that needs no roll."""

    text: str
    answers: Worded
    options: Worded = ()
    explain: str = ""
    rule: Word | None = None

    def problems(self) -> Iterable[Problem]:
        return checks.question(self)


class StepSpec(Model):
    scene: Id | None = None
    encounter: Name | None = None
    story: str = ""
    teach: str = ""
    rules: Annotated[tuple[Word, ...], FEW, ONE_OR_MORE] = ()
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
    question: QuestionSpec | None = None
    exam: Annotated[int, between(0, MOST_CALLS)] = 0  # the results to call

    @classmethod
    def tidied(cls, value: Any) -> Any:
        table = super().tidied(value)
        return {"free": True} | table if isinstance(table, dict) and table.get("exam") else table

    @property
    def played(self) -> bool:
        """Whether the fight moves in it. Otherwise it only explains, or asks its question."""
        return bool(self.goal or self.free)

    @property
    def fresh(self) -> bool:
        """Whether it sets up a scene of its own."""
        return bool(self.scene or self.encounter or self.exam)

    @property
    def model(self) -> tuple[str, ...]:
        return self.answers[0] if self.answers else ()

    def problems(self) -> Iterable[Problem]:
        return checks.step(self)


class LessonFile(Model):
    format: Format
    title: Name
    rules: Word = rulesets.DEFAULT
    strict: StrictBool = False
    intro: str = ""
    outro: str = ""
    scenes: dict[Id, SceneSpec] = {}
    steps: Annotated[tuple[StepSpec, ...], FEW]

    @classmethod
    def tidied(cls, value: Any) -> Any:
        return under_its_rules(super().tidied(value), "scenes")

    def strict_in(self, scene: EncounterSpec) -> bool:
        own = scene.strict if isinstance(scene, SceneSpec) else None
        return self.strict if own is None else own

    def problems(self) -> Iterable[Problem]:
        return checks.lesson(self)

    def slow_problems(self) -> Iterable[Problem]:
        return checks.ids(self)
