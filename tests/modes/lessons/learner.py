"""A learner at the keyboard."""

from functools import cache

from arena.engine.state.events import Event
from arena.loading.lessons import library
from arena.modes.lessons import Lesson
from arena.session import conversation
from arena.session.game import Game, Options
from tests.player import Player

load = cache(library.load)


class Learner(Player):
    def __init__(self, name, seed=1, **options):
        self.lesson = Lesson(*load(str(name)), seed)
        self.game = Game(self.lesson.scene(), Options(**options), self.lesson)
        self.output = conversation.start(self.game)
        self.all = list(self.output)

    def types(self, *lines):
        for line in lines:
            super().types(line)
            self.all += self.output
        return self.text

    def says(self, *lines):
        """Types the lines within one step, and calls every result rightly."""
        start = self.step
        for line in lines:
            self.calls()
            if self.step == start and not self.game.done:
                self.types(line)
        self.calls()

    def calls(self):
        while self.game.now.story.calling and not self.game.done:
            call = self.lesson.call(self.game)
            assert call.judge(call.solution), f"{call.solution!r} is not taken as the answer"
            self.types(call.solution)

    @property
    def step(self):
        return self.game.now.story.step

    def records(self, name):
        return [part for part in self.all if isinstance(part, dict) and part["event"] == name]

    @property
    def cited(self):
        """The rules behind the events of the scripted steps."""
        rules, steps = set(), iter(self.lesson.spec.steps)
        step = next(steps)
        for part in self.all:
            if isinstance(part, Event) and not step.free:
                rules.update(part.rules)
            elif isinstance(part, dict) and part["event"] == "step":
                step = next(steps, step)
        return rules
