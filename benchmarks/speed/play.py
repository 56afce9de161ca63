"""The game's own work for a line and for a save, timed in this process."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from statistics import mean

from ai import tactics
from arena import modes
from arena.engine.state.tasks import Choice
from arena.loading import encounters
from arena.modes.starting import Start, new_game
from arena.narration import phrases
from arena.session import conversation, saving
from arena.session.game import Game, Options
from arena.session.session import GameSession
from arena.ui.console import Console
from benchmarks.speed.figures import Row, at_most, cpu

SHORT_GAME = 18  # lines; ten times as many stay within the limit on rounds


def lines_of(difficulty: str, count: int) -> list[str]:
    """What the `tactical` hero would type in the ballroom from seed 0, with a rematch after each fight."""
    game, lines = new_game(Start("fight", "ballroom", difficulty=difficulty, seed=0)), list[str]()
    conversation.start(game)
    while len(lines) < count:
        if (need := game.fight.need) is None:
            line = "rematch"
        elif isinstance(need, Choice):
            line = need.options(game.fight)[0]
        elif game.dialogue.question:
            line = "1" if game.dialogue.question.unsure else "yes"
        elif game.dialogue.unplayed is None or lines[-1] in ("end turn", "rematch"):
            step = tactics.choose(game.seen, game.fight.player, "tactical").step
            line = phrases.command(step, game.seen, game.fight.player)
        else:
            line = "end turn"  # the last line was refused
        lines.append(line)
        conversation.submit(game, line)
    return lines


def _endless(seed: int) -> Game:
    """A ballroom where the named cannot fall."""
    scene = encounters.load("ballroom", seed=seed)
    for fighter in scene.fighters.values():
        fighter.sheet = replace(fighter.sheet, health=999)
    return Game(scene, Options())


def _long_game(seed: int, lines: int) -> tuple[list[float], float]:
    """The cost of each line, and of opening the save that they leave."""
    session, console = GameSession(_endless(seed)), Console()
    session.start()

    def play(line: str) -> None:
        console.show(session.submit(line).parts)
        if session.game.dialogue.question:  # A foe who has grown wise makes the odds long enough to ask.
            console.show(session.submit("yes").parts)

    with redirect_stdout(StringIO()):
        costs = [cpu(play, ("taunt the queen", "taunt Grell")[n % 2]) for n in range(lines)]
    if len(session.game.past) < len(costs):
        raise RuntimeError("some of the long game's lines were not played")
    return costs, cpu(saving.open_save, session.game.profile, session.saver.path, modes.prepare)


def length() -> Iterator[Row]:
    _long_game(0, SHORT_GAME)  # it pays for imports
    games, openings = zip(*(_long_game(seed, 10 * SHORT_GAME) for seed in (1, 2)), strict=True)
    early, late = (
        mean(cost for game in games for cost in game[at : at + SHORT_GAME]) for at in (0, 9 * SHORT_GAME)
    )
    yield at_most(1.2, "A line, in a game ten times as long", late, early, f"the first {SHORT_GAME} lines")
    playing = mean(map(sum, games))
    yield at_most(
        0.25, f"Opening the save of {10 * SHORT_GAME} lines", mean(openings), playing, "playing them"
    )
