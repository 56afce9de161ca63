"""One step over the real game: its scene, its staging and its goal. Nothing here speaks to the learner."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from arena.engine.actions.attempts import Attempt
from arena.engine.state.events import End, Event
from arena.engine.state.fight import Fight
from arena.engine.state.tasks import Answer, Choice, Decision, Task, Throw, keyed_dice
from arena.loading import encounters
from arena.loading.lessons.records import Pattern
from arena.loading.lessons.schema import LessonFile, SceneSpec, StepSpec
from arena.modes import generator
from arena.modes.lessons import calls, patterns, staging, tasks
from arena.narration.narrator import Told
from arena.session import conversation
from arena.session.game import Dialogue, Game, Moment, Options
from arena.session.mode import About, Control, Mode, Offer
from arena.session.reply import Record

MOST_TRIED = 3  # answers, in looking for a way on
END, NO = "end turn", "no"
CLASSROOM = {"cast": [{"id": "learner", "name": "Learner", "side": "hero"}]}  # for a lesson that is all words
FIGHT_ENDS: tuple[Pattern, ...] = ({"event": End.name},)


@dataclass(frozen=True)
class Position:
    """Where the learner is. The tuples hold places in the step's own lists."""

    step: int = 0
    met: tuple[int, ...] = ()
    dice: tuple[int, ...] = ()
    moves: tuple[int, ...] = ()
    called: tuple[int, ...] = ()
    calling: bool = False
    skipped: int = 0  # steps
    over: bool = False
    missed: tuple[str, ...] = ()  # the rule behind each call of this step that was not right
    failed: bool = False  # an exam


@dataclass(frozen=True)
class Runner(Mode):
    """On its own it rehearses: it plays model answers out of sight, to see where they lead."""

    story_type: ClassVar = Position

    name: str
    spec: LessonFile
    seed: int = 0  # of the free fights; scripted scenes are the same for everyone

    def about(self, game: Game) -> About:
        free = game.now.story is not None and self.step(game).free and not self.step(game).exam
        stage = game.now.story and (game.now.story.step + 1, len(self.spec.steps))
        return About(self.name, self.spec.title, game.fight.seed, game.done, teaching=not free, stage=stage)

    def offer(self, game: Game) -> Offer:
        return Offer(heed=partial(tasks.as_meant, self.step(game)))

    def step(self, game: Game) -> StepSpec:
        return self.spec.steps[int(game.now.story.step)]

    def scene(self, number: int = 0) -> Fight:
        """The first that is set up, from this step on."""
        lesson = self.spec
        step = next((step for step in lesson.steps[number:] if step.fresh), lesson.steps[number])
        seed = self.seed if step.free else 0
        if step.exam and not step.scene:
            return generator.load(generator.RANDOM, rules=lesson.rules, strict=lesson.strict, seed=seed)
        scene = lesson.scenes[step.scene] if step.scene else SceneSpec.from_table(CLASSROOM)
        titled = scene.replace(title=scene.title or lesson.title)
        return encounters.build(
            titled, self.name, rules=lesson.rules, strict=lesson.strict_in(scene), seed=seed
        )

    def note(self, game: Game, **changes: Any) -> None:
        if (place := replace(game.now.story, **changes)) != game.now.story:
            game.change(story=place)

    def enter(self, game: Game, number: int) -> None:
        """Start a step, and run the fight up to the learner's first line."""
        before = game.now.story or Position()
        game.change(story=Position(number, skipped=before.skipped, failed=before.failed), queue=())
        if self.spec.steps[number].fresh:
            game.change(told=Told(passages=game.now.told.passages, heard=game.now.told.heard))
            game.begin(self.scene(number))
        else:
            game.run()

    # The goal.

    def goal(self, game: Game) -> Sequence[Pattern]:
        return self.step(game).goal or FIGHT_ENDS

    def _ticked(self, game: Game, records: Iterable[Record]) -> tuple[int, ...]:
        return patterns.tick(self.goal(game), game.now.story.met, records)

    def met(self, game: Game) -> tuple[int, ...]:
        """The places of the goal's patterns that are met, counting what has not been told yet."""
        records = [patterns.record_of(event) for event in game.untold]
        if isinstance(need := game.fight.need, Choice):
            records.append({"event": "question", "who": need.who})
        return self._ticked(game, records)

    def reached(self, game: Game) -> bool:
        """Whether the goal is met, and the move that met it has had all its dice."""
        step, called = self.step(game), len(game.now.story.called)
        if not step.played:
            return step.question is None or called > 0
        done = len(self.met(game)) == len(self.goal(game)) or 0 < step.exam <= called
        return done and not isinstance(game.fight.need, Throw)

    def happened(self, game: Game, events: Sequence[Event | Record]) -> None:
        records = (patterns.record_of(event) if isinstance(event, Event) else event for event in events)
        self.note(game, met=self._ticked(game, records))

    # The staging.

    def control(self, game: Game) -> Control:
        step = self.step(game)
        if game.now.story.calling or not step.played or self.reached(game):
            return Control.PAUSED
        return Control.AI if step.exam or (game.options.auto and step.free) else Control.PLAYER

    def call(self, game: Game) -> calls.Call | None:
        return calls.upcoming(game.fight, self.step(game), game.now.story.dice, game.now.story.called)

    def stage(self, game: Game, need: Task) -> Answer | None:
        step, place, fight = self.step(game), game.now.story, game.fight
        answer: Answer | None = None
        if isinstance(need, Attempt) and self._is_off_task(game, need):
            answer = keyed_dice(replace(fight, seed=self.seed), need)
        elif isinstance(need, Throw):
            answer, used = staging.dice(fight, need, step.dice, place.dice)
            self.note(game, dice=used)
        elif not step.free and isinstance(need, Decision | Choice) and need.who != fight.player:
            if isinstance(need, Decision):
                answer, used = staging.move(fight, need, step, place.moves)
            else:
                answer, used = staging.choice(fight, need, step, place.moves)
            self.note(game, moves=used)
        return answer

    def _is_off_task(self, game: Game, attempt: Attempt) -> bool:
        step = self.step(game)
        own = attempt.plan.actor == game.fight.player
        return bool(own and step.dice and step.answers) and not tasks.is_staged(game, attempt, step)

    # Rehearsal.

    def _stand_in(self, game: Game, now: Moment) -> tuple[Runner, Game]:
        runner, trial = Runner(self.name, self.spec, self.seed), game.at(now)
        trial.mode, trial.options, trial.dialogue, trial.done = runner, Options(auto=True), Dialogue(), False
        return runner, trial

    def recite(self, game: Game, lines: Sequence[str]) -> bool:
        """Type these lines until the goal is met, and say whether it is."""
        for line in lines:
            if not self.reached(game):
                conversation.hear(game, line)
        return self.reached(game)

    def way_on(self, game: Game) -> tuple[str, ...] | None:
        """Enough of a known answer that it still meets the goal, if need be around a turn's end."""
        answers = self.step(game).answers
        ways = [answer[-n:] for answer in answers[:MOST_TRIED] for n in range(1, len(answer) + 1)]
        for model in answers[:1]:
            ways += [(*model, END), (NO if isinstance(game.fight.need, Choice) else END, *model)]
        for lines in dict.fromkeys(ways):
            runner, trial = self._stand_in(game, game.now)
            if runner.recite(trial, lines):
                return lines
        return None

    def can_enter(self, game: Game, number: int) -> bool:
        """Whether a step's model answer works after what the learner made of the steps before it."""
        runner, trial = self._stand_in(game, game.now)
        runner.enter(trial, number)
        return runner.recite(trial, self.spec.steps[number].model)

    def set_up(self, game: Game, number: int) -> None:
        """Put the fight where the model answers leave it, just before a step that has no scene of its own."""
        start = max(n for n in range(number) if self.spec.steps[n].fresh)
        runner, trial = self._stand_in(game, Moment(game.fight))
        for earlier in range(start, number):
            runner.enter(trial, earlier)
            runner.recite(trial, self.spec.steps[earlier].model)
        now = trial.now
        rolls = game.now.rolls or now.rolls  # `why` explains the dice that the learner saw
        game.change(fight=now.fight, told=now.told, foe=now.foe, friend=now.friend, rolls=rolls, reading=None)
