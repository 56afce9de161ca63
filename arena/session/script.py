"""What surrounds a fight. A lesson or an adventure overrides these; a lone fight needs little."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from arena.engine.state.events import End, Event
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Answer, Task
from arena.narration.board import board
from arena.narration.lines import Kind, Line

if TYPE_CHECKING:
    from ai.reader import Reading
    from arena.session.game import Game, Output


@dataclass(frozen=True)
class Script:
    """Its fields hold its content, and `game.now.story` what changes: both plain data, for undo and saves."""

    kind: ClassVar[str] = "fight"
    story_type: ClassVar[type | None] = None

    @property
    def lone_fight(self) -> bool:
        return self.kind == Script.kind

    def open(self, game: Game) -> None:
        fight = game.fight
        game.say(Kind.HEADING, fight.stage.title)
        game.say(Kind.STORY, fight.stage.intro)
        if fight.stage.goal:
            game.say(Kind.INFO, f"Your goal: {fight.stage.goal.text}")
        game.say(Kind.READING, self.terms(game))
        if not game.options.auto:
            name = fight[fight.player].name
            game.say(Kind.INFO, f"You are {name}. Type what you do, in your own words, or `look` or `help`.")
        game.begin(fight)

    def resume(self, game: Game) -> None:
        """Show where a saved game stands, and change nothing."""
        fight, (typed, output) = game.fight, game.log[-1]
        game.say(Kind.HEADING, fight.stage.title)
        game.say(Kind.READING, self.terms(game))
        game.say(Kind.INFO, f"You are {fight[fight.player].name}. This is where you left off.")
        game.say(Kind.TYPED, typed or "")
        stale = (Kind.BOARD,) if self.holds(game) else (Kind.BOARD, Kind.QUESTION)
        game.show(line for line in output if isinstance(line, Line) and line.kind not in stale)
        if not (fight.over or self.holds(game)):
            game.show(board(game.seen, *game.display))

    def terms(self, game: Game) -> str:
        return f"{game.fight.rules.title} rules · {game.options.difficulty} · seed {self.given_seed(game)}"

    def given_seed(self, game: Game) -> int:
        """The one that `--seed` would take to play this again."""
        return game.fight.seed

    def ask_again(self, game: Game, question: Reading) -> bool:
        """After a resume: put a waiting question again, if it was the script's own."""
        return False

    def label(self, game: Game) -> tuple[str, str]:
        """The id and the title that its saves go by."""
        return game.scene.stage.id, game.scene.stage.title

    def finished(self, game: Game) -> bool:
        """Whether the line just played left nothing to come back to."""
        return game.done or (self.lone_fight and game.fight.over)

    def hear(self, game: Game, text: str) -> bool:
        """Take a typed line for itself, before the commands and the reader."""
        return False

    def take(self, game: Game, step: Step) -> bool:
        """Take one of the player's steps for itself, in place of the rules."""
        return False

    def preview(self, game: Game, text: str) -> str | None:
        """For the toolbar: what it would make of a line that it would hear."""
        return None

    def holds(self, game: Game) -> bool:
        """Whether the fight must stand still until the script has had an answer of its own."""
        return False

    def drives(self, game: Game) -> bool:
        """Whether the AI makes the player's moves and choices just now."""
        return game.options.auto

    def review(self, game: Game) -> None:
        """The opening or a typed line has been dealt with, and the prompt comes next."""

    def present(self, output: list[Output]) -> list[Output]:
        """A reply as the console is to get it."""
        return output

    def teaching(self, game: Game) -> bool:
        """Whether the script is doing the teaching just now, so that the coach keeps quiet."""
        return False

    def stage(self, game: Game, need: Task) -> Answer | None:
        """A staged answer: scripted dice, or a villain's scripted move."""
        return None

    def happened(self, game: Game, events: list[Event]) -> None:
        """These events have just been told."""
        if any(isinstance(event, End) for event in events):
            game.done = game.options.auto
            if not game.done:
                game.say(Kind.INFO, afterwards(game.fight))


def afterwards(fight: Fight) -> str:
    """What is left to do once a lone fight is over."""
    me = fight[fight.player]
    if me.out or fight.ending != "won":
        return "`rematch` starts again on new dice, and `undo` takes back your last line. Or `quit`."
    hurt = [f for f in fight.fighters.values() if f.side is me.side and f.harm and f.out != Fate.KILLED]
    patient = max(hurt, key=lambda f: (fight.rules.dying(f), f is not me), default=None)
    heal = f"`heal {'myself' if patient is me else patient.name}`, " if patient else ""
    return f"You can stay to `look` about, {heal}or `rest`. Then `rematch` for new dice, or `quit`."
