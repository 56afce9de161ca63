"""The teacher: what is said before, during and after each step, and the learner's own words for it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from arena.engine.state.events import End
from arena.engine.state.fight import Fight
from arena.engine.state.tasks import Answer, Task, Throw
from arena.loading import rulebook
from arena.loading.lessons.schema import StepSpec
from arena.modes.lessons.calls import Call
from arena.modes.lessons.runner import Runner
from arena.narration import reference, sums
from arena.narration.lines import Kind
from arena.session import advice, commands, conversation, interrupts
from arena.session.coach import progress
from arena.session.game import Game, Output
from arena.session.records import of_event

PASSED, SKIPPED = "passed", "skipped"
WORDS = {
    "hint": r"(a |another |give me a )?hints?|(i['’]?m |i am )?stuck|what (now|(do|should) i do)",
    "skip": r"skip( (it|this|step|this step|the step|ahead))?|next( step)?",
    "retry": r"(retry|restart|reset|rematch|start again|start over)( (the |this )?step)?",
    "task": r"task|goal|lesson|repeat|what(['’]s| is) (the|my) (task|goal)",
}
OWN_WORDS = "In a lesson: `task` repeats it, `hint` helps, `retry` restarts the step and `skip` moves on."
STAGED = "Where a step says “staged dice”, we have set them to make its point."
ASTRAY = "This step may be out of reach from here. `retry` sets it up again, or `undo` or `skip`."


@dataclass
class Jottings:
    """What undo and saves should leave alone."""

    hints: Counter[int] = field(default_factory=Counter)
    reviewed: Fight | None = None
    astray: bool = False  # no known answer works from there


@dataclass(frozen=True)
class Lesson(Runner):
    kind: ClassVar = "lesson"
    wire_name: ClassVar = "lesson"

    @cached_property
    def jottings(self) -> Jottings:
        return Jottings()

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
        game.say(
            Kind.HEADING, f"Step {number + 1} of {len(self.spec.steps)}{' · staged dice' * bool(step.dice)}"
        )
        if not step.fresh and (again or not self.can_enter(game.now, number)):
            self.set_up(game, number)
            game.say(Kind.READING, "Whatever just happened, the scene is now reset to suit this step.")
        game.say_prose(Kind.STORY, step.story)
        if step.free:
            stage = self.scene(number).stage
            game.say(Kind.STORY, stage.intro)
            game.say(Kind.INFO, f"Your goal: {stage.goal.text}" if stage.goal else "")
        game.say_prose(Kind.TEACHING, step.teach)
        game.say(Kind.READING, _standing(step))
        game.say(Kind.READING, "Nothing is staged: real dice, real foes." if step.free else "")
        if step.dice and not any(earlier.dice for earlier in self.spec.steps[:number]):
            game.say(Kind.READING, STAGED)
        self.jottings.reviewed = None
        self.enter(game, number)

    def _move_on(self, game: Game, skipping: bool = False) -> None:
        step, place = self.step(game), game.now.story
        game.question = None
        game.show([{"event": "step", "step": place.step + 1, "outcome": SKIPPED if skipping else PASSED}])
        if skipping:
            self.note(game, skipped=place.skipped + 1)
            game.say(Kind.INFO, f"Skipped. One way was {_quoted(step.model)}." if step.model else "Skipped.")
        else:
            game.say(Kind.INFO, "Step done." if step.task and not step.free else "")
            game.say_prose(Kind.TEACHING, step.after)
        if place.step + 1 < len(self.spec.steps):
            self._present(game, place.step + 1, again=skipping)
            return
        outcome = SKIPPED if game.now.story.skipped else PASSED
        self.note(game, over=True)
        game.say(Kind.HEADING, "Lesson passed" if outcome == PASSED else "Lesson over, with steps skipped")
        game.say_prose(Kind.STORY, self.spec.outro)
        game.show([{"event": "end", "outcome": outcome, "lesson": self.name, "rounds": game.fight.round}])
        game.done = True
        if not game.options.auto:
            progress.record_lesson(game.profile, self.name, outcome)

    def present(self, output: list[Output]) -> list[Output]:
        """In JSON a lesson has one `end`, its own."""
        return [of_event(part) | {"event": "fight_end"} if isinstance(part, End) else part for part in output]

    def review(self, game: Game) -> None:
        while not game.done:
            if game.now.story.calling and (call := self.call(game)):
                game.say(Kind.QUESTION, call.question)
                if not game.options.auto:
                    return
                self._type(game, call.solution)
            elif self.reached(game):
                self._move_on(game)
            elif game.options.auto:
                self._demonstrate(game)
            else:
                self._remind(game)
                return

    def _remind(self, game: Game) -> None:
        """After each line that leaves the step open: the task, and a way out if it has been spoilt."""
        step, jottings = self.step(game), self.jottings
        last, jottings.reviewed = jottings.reviewed, game.fight
        if last is None:
            jottings.astray = False
            self._task(game)
        elif not (step.free or game.question):
            if last is not game.fight:
                jottings.astray = not self.way_on(game.now)
            game.say(Kind.QUESTION, step.task and f"Still to do: {step.task}")
            game.say(Kind.WARNING, ASTRAY if jottings.astray else "")

    def _demonstrate(self, game: Game) -> None:
        step = self.step(game)
        self._task(game)
        for line in step.model:
            if not self.reached(game):
                interrupts.ask(game)
                self._type(game, line)
            while game.now.story.calling and (call := self.call(game)):
                game.say(Kind.QUESTION, call.question)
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

    def teaching(self, game: Game) -> bool:
        return not (game.now.story and self.step(game).free)

    def preview(self, game: Game, text: str) -> str | None:
        if word := _word(text):
            return f"{word}: a lesson's command"
        return "Answer the question above" if game.now.story.calling else None

    def hear(self, game: Game, text: str) -> bool:
        word = _word(text)
        call = self.call(game) if game.now.story.calling else None
        found = commands.find(game, text)
        if word == "retry":
            self._present(game, game.now.story.step, again=True)
        elif call and (word or not found):
            self._hear_call(game, call, word, text)
        elif word == "skip":
            self._move_on(game, skipping=True)
        elif word == "hint":
            self._hint(game)
        elif word == "task":
            game.say_prose(Kind.TEACHING, self.step(game).teach)
            if self.step(game).free:  # any other step repeats its task after every line
                self._task(game)
        elif found and found[0].names[0] == "help":
            found[0].run(game, found[1])
            game.say(Kind.INFO, OWN_WORDS)
        else:
            return super().hear(game, text)
        return True

    def _task(self, game: Game) -> None:
        task = self.step(game).task
        game.say(Kind.QUESTION, task and f"Your task: {task}")

    def _hint(self, game: Game) -> None:
        """The step's hints one by one, and then an answer that works from here."""
        step, given = self.step(game), self.jottings.hints
        given[game.now.story.step] += 1
        way = self.way_on(game.now)
        self.jottings.astray = not (way or step.free)
        if self.jottings.astray:
            game.say(Kind.INFO, "I see no way on from here.")
        elif hints := step.hints[given[game.now.story.step] - 1 :]:
            game.say(Kind.INFO, f"{hints[0]} (`hint` again says more.)")
        elif way:
            game.say(Kind.INFO, f"Type {_quoted(way)}.")
        else:
            advice.hint(game)

    def _hear_call(self, game: Game, call: Call, word: str | None, text: str) -> None:
        if word == "skip":
            self._settle(game, call, None)
        elif word:
            rule = rulebook.rule(call.spec.rule)
            game.say(Kind.INFO, rule.brief if rule else "")
        elif (right := call.judge(text)) is None:
            game.say(Kind.WARNING, f"First the question: answer with {call.form}, or `hint` or `skip`.")
        else:
            self._settle(game, call, right)

    def _settle(self, game: Game, call: Call, right: bool | None) -> None:
        game.show([{"event": "call", "rule": call.spec.rule, "answer": call.answer, "right": right}])
        if right is not None and not game.options.auto:
            progress.record_answer(game.profile, call.spec.rule, right)
        if right:
            game.say(Kind.INFO, f"Right: {call.solution}.")
        else:
            opening = "The answer is" if right is None else "Not quite. The answer is"
            game.say(Kind.TEACHING, f"{opening} {call.solution}. {call.filled(call.spec.explain)}".strip())
            game.show(sums.why(call.event, call.fight))
        self.note(game, calling=False, called=(*game.now.story.called, call.place))
        game.run()


def _word(text: str) -> str | None:
    typed = " ".join(text.lower().split()).strip("/.!?`")
    return next((word for word, forms in WORDS.items() if re.fullmatch(forms, typed)), None)


def _quoted(lines: tuple[str, ...]) -> str:
    return ", then ".join(f"`{line}`" for line in lines)


def _standing(step: StepSpec) -> str:
    """Whose rules these are, so that nobody learns ours as the author's."""
    kinds: dict[str, list[str]] = {}
    for rule in filter(None, map(rulebook.rule, step.rules)):
        kinds.setdefault(reference.standing(rule), []).append(rule.id)
    return " · ".join(f"{', '.join(ids)}: {kind}" for kind, ids in kinds.items())
