"""All that decides what a line means."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from ai.reader import Memory, Reading, Scene
from arena.engine.flow.turns import Turn
from arena.engine.state.tasks import Choice
from arena.narration.lines import Question
from arena.session import bargains, gist, interrupts, questions
from arena.session.chapter_lines import by_the_rules
from arena.session.gambits import foreseen
from arena.session.game import Game
from arena.session.own_lines import recognised
from arena.session.reply import Awaited, Prompt
from arena.session.rulings import ruled
from arena.session.scenes import for_reader
from arena.session.sheet_lines import by_the_sheet
from arena.session.sizes import sized

if TYPE_CHECKING:
    from ai.reader import Mention


class Reader(Protocol):
    """What a game asks of whatever reads its lines. The `ai.reader` module is one."""

    def read(self, text: str, scene: Scene, memory: Memory, /) -> Reading: ...

    def mentions(self, text: str, scene: Scene, /) -> list[Mention]: ...

    def answer(self, text: str, pending: Reading, scene: Scene, /) -> Reading | None: ...

    def correct(self, text: str, previous: Reading, scene: Scene, memory: Memory, /) -> Reading | None: ...

    def warm_up(self, scene: Scene, /) -> None: ...


class Context:
    """A game as it stood at one prompt. Later play does not change it, so any thread may read it."""

    def __init__(self, game: Game) -> None:
        self._game = game.at(game.now)
        self.reader, self.saves, self.memory = game.reader, game.profile.saves, game.memory
        self.seen = game.seen
        self.scene = for_reader(self.seen)
        self.offer = game.mode.offer(self._game)
        self.pending = game.dialogue.question
        self.last = game.dialogue.unplayed or game.now.reading  # for `again` and corrections
        self.lines_to_correct = 0 if game.dialogue.unplayed else _lines_since_reading(game)
        self._earlier = game.past[-self.lines_to_correct] if self.lines_to_correct else game.now

    def read(self, text: str) -> Reading:
        reading = recognised(self.reader.read(text, self.scene, self.memory), self.seen)
        reading = by_the_sheet(by_the_rules(reading, self.seen), self.seen)
        return self.ruled(foreseen(reading, self.seen))

    def ruled(self, reading: Reading) -> Reading:
        return sized(ruled(reading, self.seen, self.mentions, self._game.now.reading), self.seen)

    def judged(self, reading: Reading) -> Reading:
        """With the gist of its words, which may touch a fact that the heroes have yet to learn."""
        return gist.judged(reading, self._game.fight, self._game.now.reading)

    def reply_to_deal(self, text: str) -> Reading | None:
        return bargains.reply_to_deal(text, self._game.fight)

    def mentions(self, text: str) -> list[Mention]:
        return self.reader.mentions(text, self.scene)

    @cached_property
    def before_last(self) -> Context:
        """Where the last deed was typed, which is where its correction is played."""
        return Context(self._game.at(self._earlier))

    @cached_property
    def interruption(self) -> interrupts.Interruption | None:
        return interrupts.waiting(self._game)

    @cached_property
    def prompt(self) -> Prompt:
        seen, (kind, question) = self.seen, self._awaited()
        me, need = seen[seen.player], seen.need
        on_turn = isinstance(need, Turn)
        midturn = on_turn and bool(me.acted) and kind is Awaited.MOVE
        choices = tuple(need.options(self._game.fight)) if isinstance(need, Choice) else ()
        return Prompt(kind, question, seen.round, me.id, me.actions if on_turn else 0, midturn, choices)

    def _awaited(self) -> tuple[Awaited, Question | None]:
        if self.offer.quiz:
            return Awaited.ANSWER, self.offer.quiz.question
        if stop := self.interruption:
            return Awaited.DICE if stop.dice else Awaited.CHOICE, stop.question
        return (
            (Awaited.CLARIFICATION, questions.pose(self, self.pending))
            if self.pending
            else (Awaited.MOVE, None)
        )


def _lines_since_reading(game: Game) -> int:
    """The line that played the last deed, and those after it, such as its dice."""
    deed = game.now.reading_at, game.now.reading
    earlier = (
        n for n, moment in enumerate(reversed(game.past), 1) if (moment.reading_at, moment.reading) != deed
    )
    return next(earlier, 0) if game.now.reading else 0
