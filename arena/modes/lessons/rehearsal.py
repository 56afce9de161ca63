"""For `arena check`: playing a lesson's model answers, to find what its steps wait for in vain."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.state.tasks import Answer, Task
from arena.loading.lessons import library, names
from arena.loading.lessons.schema import LessonFile, StepSpec
from arena.loading.problems import Problem, unknown
from arena.modes.lessons.runner import Runner
from arena.session import commands
from arena.session.conversation import ASK
from arena.session.game import Game, Options

WATCH = "`arena learn FILE --auto --json` shows what happens."


class Rehearsal(Runner):
    def stage(self, game: Game, need: Task) -> Answer | None:
        """Each call is ticked off where a lesson would put it."""
        while call := self.call(game):
            self.note(game, called=(*game.now.story.called, call.place))
        return super().stage(game, need)


def problems(spec: LessonFile) -> Iterator[Problem]:
    """The lesson must have no other errors. After a step that fails, the rest of its scene is passed over."""
    runner = Rehearsal("", library.self_contained(spec))
    game, astray = Game(runner.scene(), Options(auto=True), runner), False
    for number, step in enumerate(runner.spec.steps):
        found = list(_commands(step))
        astray = bool(found) or step.free or (astray and not step.fresh)
        if not astray:
            runner.enter(game, number)
        if step.played and not astray:
            astray = not runner.recite(game, step.model)
            found += _unmet(step, runner.met(game)) if astray else _unused(step, game)
        yield from (problem.under("steps", number) for problem in found)


def _commands(step: StepSpec) -> Iterator[Problem]:
    known = [ASK, *(command.names[0] for command in commands.COMMANDS)]
    for at, pattern in enumerate(step.goal):
        for name in names.wanted(pattern.get("name", [])):
            yield from unknown(("goal", at, "name"), name, known, "a command's first name")


def _unmet(step: StepSpec, met: tuple[int, ...]) -> Iterator[Problem]:
    way = "the model answer" if step.model else "the staging"
    for at in range(len(step.goal)):
        if at not in met:
            yield Problem(("goal", at), f"{way} does not meet this goal. {WATCH}")


def _unused(step: StepSpec, game: Game) -> Iterator[Problem]:
    """Only warnings, since another answer than the model's may lead there."""
    for at in range(len(step.calls)):
        if at not in game.now.story.called:
            yield Problem(("calls", at, "on"), f"this question is never put. {WATCH}", warning=True)
    for at, move in enumerate(step.moves):
        if move.choose and at not in game.now.story.moves:
            yield Problem(("moves", at, "choose"), f"this choice is never offered. {WATCH}", warning=True)
