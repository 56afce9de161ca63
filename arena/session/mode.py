"""What surrounds a fight. The base class plays a lone fight; a lesson or an adventure overrides its hooks."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from arena.engine.state.events import End, Event
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Fate
from arena.engine.state.steps import Act
from arena.engine.state.tasks import Answer, Task
from arena.narration.board import board
from arena.narration.lines import Kind, Line, Question

if TYPE_CHECKING:
    from ai.reader import Reading
    from ai.reader.exploring import Match
    from ai.reader.exploring.surroundings import Surroundings
    from arena.session.context import Context
    from arena.session.game import Game
    from arena.session.reply import Record

PLAIN_GOAL = "Put every foe out of the fight, by blows or by words."
VERDICTS = {
    Ending.WON: "You won.",
    Ending.LOST: "You lost.",
    Ending.FLED: "You got away, and the fight is over.",
    Ending.SURRENDERED: "You gave up, and the fight is lost.",
    Ending.DRAW: "It is a draw.",
}


class Command(NamedTuple):
    names: tuple[str, ...]
    summary: str
    run: Callable[[Game, str], object]
    argument: str = ""  # how `help` shows it; a command without one must stand alone on its line
    accepts: Callable[[Context, str], bool] = lambda context, argument: True  # or else the line is prose
    pattern: str = ""  # other wordings of the whole line, as a regular expression


class Quiz(NamedTuple):
    """A question of the mode's own, which must be answered before play goes on."""

    question: Question
    answer: Command  # its argument is the whole line
    reminder: str  # for a line that is no answer


class Exploration(NamedTuple):
    """A place between fights, where a line is matched to the author's deeds and not planned by the rules."""

    surroundings: Surroundings
    outline: Callable[[Match], str]
    warning: Callable[[Match], Question | None]  # to be answered with a yes before it is done
    act: Callable[[Game, Match], None]


@dataclass(frozen=True)
class Offer:
    """What a mode adds to the meanings that a line can have."""

    commands: tuple[Command, ...] = ()  # they go before the game's own
    quiz: Quiz | None = None
    exploration: Exploration | None = None
    forbidden: Mapping[Act, str] = field(default_factory=dict)  # each with the reason
    closed: str = ""  # if nothing but commands is left, the reply to any other line
    heed: Callable[[Context, Reading], Reading] | None = None  # its own slant on a line


class About(NamedTuple):
    id: str  # its saves go by this
    title: str
    seed: int  # the one that `--seed` would take to play this again
    finished: bool  # there is nothing left to come back to
    teaching: bool = False  # so the coach keeps quiet
    stage: tuple[int, int] | None = None  # such as a lesson's step, and how many there are


class Control(Enum):
    PLAYER = auto()
    AI = auto()  # it makes the player's moves and choices too
    PAUSED = auto()  # the fight stands still until the mode lets it go on


@dataclass(frozen=True)
class Mode:
    """Its fields hold its content, and `game.now.story` what changes: both plain data, for undo and saves.

    `about`, `offer` and `control` change nothing, and may be called from any thread.
    """

    kind: ClassVar[str] = "fight"
    wire_name: ClassVar[str] = "fight"
    story_type: ClassVar[type | None] = None
    fight_end: ClassVar[str] = End.name  # what JSON calls the end of a fight

    @property
    def lone_fight(self) -> bool:
        return self.kind == Mode.kind

    def about(self, game: Game) -> About:
        return About(
            game.scene.stage.id, game.scene.stage.title, game.fight.seed, game.done or game.fight.over
        )

    def offer(self, game: Game) -> Offer:
        return Offer()

    def aim(self, game: Game) -> str:
        """What the player is here to do, where that is more than the fight's own goal."""
        return ""

    def control(self, game: Game) -> Control:
        return Control.AI if game.options.auto else Control.PLAYER

    def open(self, game: Game) -> None:
        """Start a new game, and run it up to the first prompt."""
        fight = game.fight
        game.say(Kind.HEADING, fight.stage.title)
        game.say(Kind.STORY, fight.stage.intro)
        game.say(Kind.INFO, f"Your goal: {fight.stage.goal.text if fight.stage.goal else PLAIN_GOAL}")
        game.say(Kind.READING, terms(game))
        if not game.options.auto:
            name = fight[fight.player].name
            game.say(Kind.INFO, f"You are {name}. Type what you do, in your own words, or `look` or `help`.")
        game.begin(fight)

    def resume(self, game: Game) -> None:
        """Show where a saved game stands, and change nothing."""
        fight, (typed, output) = game.fight, game.log[-1]
        game.say(Kind.HEADING, fight.stage.title)
        game.say(Kind.READING, terms(game))
        game.say(Kind.INFO, f"You are {fight[fight.player].name}. This is where you left off.")
        game.say(Kind.TYPED, typed or "")
        told = [
            part for part in output if isinstance(part, Line) and part.kind not in (Kind.BOARD, Kind.QUESTION)
        ]
        game.show(told[:-1] if told and told[-1].kind is Kind.HEADING else told)  # the last board's
        if not (fight.over or game.paused):
            game.show([board(game.seen)])

    def stage(self, game: Game, need: Task) -> Answer | None:
        """Scripted dice, or a villain's scripted move. None leaves them to the seed and the AI."""
        return None

    def happened(self, game: Game, events: Sequence[Event | Record]) -> None:
        """These events have just been told, or a `command` record says what the player has called for."""
        if any(isinstance(event, End) for event in events):
            game.done = game.options.auto
            if not game.done:
                game.say(Kind.INFO, afterwards(game.fight))

    def review(self, game: Game) -> None:
        """The opening or a typed line has been dealt with, and the prompt comes next."""


def terms(game: Game) -> str:
    parts = [f"{game.fight.rules.title} rules", game.options.difficulty, f"seed {game.mode.about(game).seed}"]
    if grade := game.fight.stage.grade:
        by = f" by {grade:+} grades" if game.preferences.detail == "verbose" else ""
        parts.append(f"we have scaled the foes{by} to suit this hero and difficulty (`rules arena.tiers`)")
    return " · ".join(parts)


def verdict(fight: Fight) -> str:
    """How it ended, in so many words. Empty while it goes on."""
    return VERDICTS[fight.ending] if fight.ending else ""


def afterwards(fight: Fight) -> str:
    """What is left to do once a lone fight is over."""
    me = fight[fight.player]
    if me.out or fight.ending is not Ending.WON:
        again = "`rematch` starts again on new dice, and `undo` takes back your last line. Or `quit`."
        return f"{verdict(fight)} {again}"
    hurt = [f for f in fight.fighters.values() if f.side is me.side and f.harm and f.out != Fate.KILLED]
    patient = max(hurt, key=lambda f: (fight.rules.dying(f), f is not me), default=None)
    heal = f"`heal {'myself' if patient is me else patient.name}`, " if patient else ""
    return f"You won. You can stay to `look` about, {heal}or `rest`. Then `rematch` for new dice, or `quit`."
