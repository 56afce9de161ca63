"""The teacher: what is said before, during and after each step, and the learner's own words for it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from arena.engine.state.tasks import Answer, Task, Throw
from arena.loading import rulebook
from arena.loading.lessons.schema import QuestionSpec, StepSpec
from arena.modes.lessons import exams, plain_questions
from arena.modes.lessons.calls import Call
from arena.modes.lessons.runner import Runner
from arena.narration import reference, sums
from arena.narration.lines import Kind, Question
from arena.session import advice, commands, conversation
from arena.session.coach import progress
from arena.session.game import Game
from arena.session.mode import Command, Offer, Quiz

TASK_GIVEN = "task given"
PASSED, SKIPPED, FAILED = "passed", "skipped", "failed"
CLOSINGS = {
    PASSED: "Lesson passed",
    SKIPPED: "Lesson over, with steps skipped",
    FAILED: "Not passed this time",
}
WORDS = {
    "hint": r"(a |another |give me a )?hints?|(i['’]?m |i am )?stuck|what (now|(do|should) i do)",
    "skip": r"skip( (it|this|step|this step|the step|ahead))?|next( step)?",
    "retry": r"(retry|restart|reset|rematch|start again|start over)( (the |this )?step)?",
    "task": r"task|goal|lesson|repeat|what(['’]s| is) (the|my) (task|goal)",
}
OWN_WORDS = "Stuck? `hint` helps, `task` says what to do, `retry` restarts the step and `skip` moves on."
STAGED = "Where a step says “staged dice”, we have set them to make its point."
ASTRAY = "This step may be out of reach from here. `retry` sets it up again, or `undo` or `skip`."


@dataclass(frozen=True)
class Lesson(Runner):
    kind: ClassVar = "lesson"
    wire_name: ClassVar = "lesson"
    fight_end: ClassVar = "fight_end"  # its one `end` is its own

    def aim(self, game: Game) -> str:
        task = self.step(game).task
        return task and f"Your task: {task}"

    def open(self, game: Game) -> None:
        game.say(Kind.HEADING, self.spec.title)
        game.say(Kind.READING, f"A lesson in {game.fight.rules.title} rules")
        game.say_prose(Kind.STORY, self.spec.intro)
        if not game.options.auto:
            game.say(Kind.INFO, OWN_WORDS)
        self._present(game, 0)

    def resume(self, game: Game) -> None:
        super().resume(game)
        if game.now.story.over:
            game.done = True
        elif not game.now.story.calling:
            self._task(game)

    def _present(self, game: Game, number: int, again: bool = False) -> None:
        step = self.spec.steps[number]
        staged = " · staged dice" if step.dice else ""
        game.say(Kind.HEADING, f"Step {number + 1} of {len(self.spec.steps)}{staged}")
        if step.played and not step.fresh and (again or not self.can_enter(game, number)):
            self.set_up(game, number)
            game.say(Kind.READING, "Whatever just happened, the scene is now reset to suit this step.")
        game.say_prose(Kind.STORY, step.story)
        if step.free:
            stage = self.scene(number).stage
            game.say(Kind.STORY, stage.intro)
            game.say(Kind.INFO, f"Your goal: {stage.goal.text}" if stage.goal and not step.exam else "")
        game.say_prose(Kind.TEACHING, step.teach)
        game.say(Kind.READING, _standing(step))
        if step.exam:
            scene = self.scene(number)
            game.say(Kind.READING, f"The story calls {scene[scene.player].name} “you”.")
        game.say(Kind.READING, "Nothing is staged: real dice, real foes." if step.free else "")
        if step.dice and not any(earlier.dice for earlier in self.spec.steps[:number]):
            game.say(Kind.READING, STAGED)
        game.remember(question=None)
        _jot(game, TASK_GIVEN, 0)
        self.enter(game, number)

    def _move_on(self, game: Game, skipping: bool = False) -> None:
        step, place = self.step(game), game.now.story
        failing = bool(step.exam) and not skipping and not exams.passed(len(place.called), place.missed)
        outcome = SKIPPED if skipping else FAILED if failing else PASSED
        game.show([{"event": "step", "step": place.step + 1, "outcome": outcome}])
        if step.exam and place.called:
            game.show([{"event": "exam", "asked": len(place.called), "missed": list(place.missed)}])
            game.show(exams.report(len(place.called), place.missed, self.spec.rules))
        self.note(game, failed=place.failed or failing)
        if skipping:
            self.note(game, skipped=place.skipped + 1)
            game.say(Kind.INFO, f"Skipped. One way was {_quoted(step.model)}." if step.model else "Skipped.")
        else:
            game.say(Kind.INFO, "Step done." if step.task and not step.free else "")
            game.say_prose(Kind.TEACHING, step.after)
        if place.step + 1 < len(self.spec.steps):
            self._present(game, place.step + 1, again=skipping)
            return
        outcome = FAILED if game.now.story.failed else SKIPPED if game.now.story.skipped else PASSED
        self.note(game, over=True)
        game.say(Kind.HEADING, CLOSINGS[outcome])
        game.say_prose(Kind.STORY, self.spec.outro if outcome != FAILED else "")
        game.show([{"event": "end", "outcome": outcome, "lesson": self.name, "rounds": game.fight.round}])
        game.done = True
        if not game.options.auto:
            progress.record_lesson(game.profile, self.name, outcome)

    def review(self, game: Game) -> None:
        while not game.done:
            if game.now.story.calling and (call := self.call(game)):
                game.show([call.question])
                if not game.options.auto:
                    return
                self._type(game, call.solution)
            elif self.reached(game):
                self._move_on(game)
            elif question := self.step(game).question:
                game.show([plain_questions.posed(question)])
                if not game.options.auto:
                    return
                game.say(Kind.TYPED, question.answers[0])
                self._mark(game, question, True)
            elif game.options.auto:
                self._demonstrate(game)
            else:
                self._remind(game)
                return

    def _remind(self, game: Game) -> None:
        """After each line that leaves the step open: the task, and a way out if it has been spoilt."""
        step = self.step(game)
        if not game.dialogue.notes.get(TASK_GIVEN):
            _jot(game, TASK_GIVEN, 1)
            self._task(game)
        elif not (step.free or game.dialogue.question):
            game.say(Kind.QUESTION, step.task and f"Still to do: {step.task}")
            game.say(Kind.WARNING, "" if self.way_on(game) else ASTRAY)

    def _demonstrate(self, game: Game) -> None:
        step = self.step(game)
        self._task(game)
        for line in step.model:
            if not self.reached(game):
                conversation.interrupt(game)
                self._type(game, line)
            while game.now.story.calling and (call := self.call(game)):
                game.show([call.question])
                self._type(game, call.solution)
        if not self.reached(game):
            game.say(Kind.WARNING, "The model answer does not meet this step's goal.")
            self._move_on(game, skipping=True)

    def _type(self, game: Game, line: str) -> None:
        game.say(Kind.TYPED, line)
        if game.now.story.calling and (call := self.call(game)):
            self._settle(game, call, True)
        else:
            conversation.hear(game, line)

    def stage(self, game: Game, need: Task) -> Answer | None:
        if isinstance(need, Throw) and self.call(game):
            self.note(game, calling=True)
            return None
        return super().stage(game, need)

    # The learner's words.

    def offer(self, game: Game) -> Offer:
        runs: dict[str, Callable[[Game], None]] = {
            "hint": self._hint,
            "skip": self._skip,
            "retry": self._retry,
            "task": self._repeat,
        }
        quiz = None
        if game.now.story.calling and (call := self.call(game)):
            remind = partial(_recall_rule, call)
            runs |= {"hint": remind, "task": remind, "skip": lambda game: self._settle(game, call, None)}
            quiz = _quiz(call.question, call.form, call.judge, lambda game, so: self._settle(game, call, so))
        elif (question := self.step(game).question) and not self.reached(game):
            runs |= {
                "hint": partial(self._hint_at, question),
                "skip": lambda game: self._mark(game, question, None),
            }
            quiz = _quiz(
                plain_questions.posed(question),
                plain_questions.form(question),
                partial(plain_questions.judge, question),
                lambda game, so: self._mark(game, question, so),
            )
        own = (_command(word, run) for word, run in runs.items())
        return Offer((*own, commands.HELP._replace(run=_help)), quiz, heed=super().offer(game).heed)

    def _skip(self, game: Game) -> None:
        self._move_on(game, skipping=True)

    def _retry(self, game: Game) -> None:
        self._present(game, game.now.story.step, again=True)

    def _repeat(self, game: Game) -> None:
        game.say_prose(Kind.TEACHING, self.step(game).teach)
        if self.step(game).free or game.dialogue.question:  # otherwise it is repeated after every line
            self._task(game)

    def _task(self, game: Game) -> None:
        task = self.step(game).task
        game.say(Kind.QUESTION, task and f"Your task: {task}")

    def _hint(self, game: Game) -> None:
        """The step's hints one by one, and then an answer that works from here."""
        step, way, given = self.step(game), self.way_on(game), _count_hint(game)
        if not (way or step.free):
            game.say(Kind.INFO, "I see no way on from here.")
        elif hints := step.hints[given:]:
            game.say(Kind.INFO, f"{hints[0]} (`hint` again says more.)")
        elif way:
            game.say(Kind.INFO, f"Type {_quoted(way)}.")
        else:
            advice.hint(game)

    def _settle(self, game: Game, call: Call, right: bool | None) -> None:
        _verdict(game, right, call.spec.rule, call.answer, call.solution, call.filled(call.spec.explain))
        if not right:
            game.show(sums.why(call.event, call.fight))
            self.note(game, missed=(*game.now.story.missed, call.spec.rule))
        self.note(game, calling=False, called=(*game.now.story.called, call.place))
        game.run()

    def _mark(self, game: Game, question: QuestionSpec, right: bool | None) -> None:
        _verdict(game, right, question.rule, question.answers[0], question.answers[0], question.explain)
        self.note(game, called=(0,))

    def _hint_at(self, question: QuestionSpec, game: Game) -> None:
        rule = rulebook.rule(question.rule or "")
        hints = [*self.step(game).hints, *([rule.brief] if rule else []), "`skip` shows the answer."]
        game.say(Kind.INFO, hints[min(_count_hint(game), len(hints) - 1)])


def _verdict(
    game: Game, right: bool | None, rule: str | None, answer: object, solution: str, why: str
) -> None:
    """`right` is None for a question that was skipped."""
    game.show([{"event": "call", "rule": rule, "answer": answer, "right": right}])
    if rule and right is not None and not game.options.auto:
        progress.record_answer(game.profile, rule, right)
    if right:
        game.say(Kind.INFO, f"Right: {solution}.")
    else:
        opening = "The answer is" if right is None else "Not quite. The answer is"
        game.say_prose(Kind.TEACHING, f"{opening} {solution}. {why}")


def _quiz(
    question: Question,
    form: str,
    judge: Callable[[str], bool | None],
    settle: Callable[[Game, bool | None], None],
) -> Quiz:
    answer = Command(
        ("answer",),
        "your call",
        lambda game, text: settle(game, judge(text)),
        accepts=lambda _, text: judge(text) is not None,
    )
    return Quiz(question, answer, f"First the question: answer with {form}, or `hint` or `skip`.")


def _count_hint(game: Game) -> int:
    """Note one more hint in this step, and give the number before it."""
    key = f"hints in step {game.now.story.step + 1}"
    given = game.dialogue.notes.get(key, 0)
    _jot(game, key, given + 1)
    return given


def _command(word: str, run: Callable[[Game], None]) -> Command:
    return Command((word,), "a lesson's command", lambda game, _: run(game), pattern=WORDS[word])


def _help(game: Game, argument: str) -> None:
    commands.HELP.run(game, argument)
    game.say(Kind.INFO, OWN_WORDS)


def _recall_rule(call: Call, game: Game) -> None:
    rule = rulebook.rule(call.spec.rule)
    game.say(Kind.INFO, rule.brief if rule else "")


def _jot(game: Game, key: str, count: int) -> None:
    game.remember(notes=game.dialogue.notes | {key: count})


def _quoted(lines: tuple[str, ...]) -> str:
    return ", then ".join(f"`{line}`" for line in lines)


def _standing(step: StepSpec) -> str:
    """Whose rules these are, so that nobody learns ours as the author's."""
    kinds: dict[str, list[str]] = {}
    for rule in filter(None, map(rulebook.rule, step.rules)):
        kinds.setdefault(reference.standing(rule), []).append(rule.id)
    return " · ".join(f"{', '.join(ids)}: {kind}" for kind, ids in kinds.items())
