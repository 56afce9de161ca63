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
from arena.narration import phrases
from arena.session import conversation, saving
from arena.session.game import Game, Options
from arena.session.session import GameSession
from arena.ui.console import Console
from benchmarks.speed.figures import Row, at_most, cpu

LONGEST_FIGHT = 40  # lines
SHORT_GAME = 18  # lines; ten times as many stay within the limit on rounds


def lines_of(seed: int, difficulty: str) -> list[str]:
    """What the `tactical` hero would type in the ballroom, to the end of the fight."""
    game, lines = Game(encounters.load("ballroom", seed=seed), Options(difficulty)), []
    conversation.start(game)
    while (need := game.fight.need) and len(lines) < LONGEST_FIGHT:
        if isinstance(need, Choice):
            line = need.options(game.fight)[0]
        elif game.dialogue.question:
            line = "1" if game.dialogue.question.unsure else "yes"
        else:
            step = tactics.choose(game.seen, game.fight.player, "tactical").step
            line = phrases.command(step, game.seen, game.fight.player)
        lines.append(line)
        conversation.submit(game, line)
    return lines


def _endless(seed: int) -> Game:
    """A ballroom where the named cannot fall."""
    scene = encounters.load("ballroom", seed=seed)
    for fighter in scene.fighters.values():
        fighter.sheet = replace(fighter.sheet, health=999)
    return Game(scene, Options())


def _long_game(seed: int) -> tuple[list[float], float]:
    """The cost of each line, and of opening the save that they leave."""
    session, console = GameSession(_endless(seed)), Console()
    session.start()

    def play(line: str) -> None:
        console.show(session.submit(line).parts)

    with redirect_stdout(StringIO()):
        costs = [cpu(play, ("taunt the queen", "taunt Grell")[n % 2]) for n in range(10 * SHORT_GAME)]
    if len(session.game.past) < len(costs):
        raise RuntimeError("some of the long game's lines were not played")
    return costs, cpu(saving.open_save, session.game.profile, session.saver.path, modes.prepare)


def length() -> Iterator[Row]:
    games, openings = zip(*[_long_game(seed) for seed in range(4)][1:], strict=True)  # the first imports
    early, late = (
        mean(cost for game in games for cost in game[at : at + SHORT_GAME]) for at in (0, 9 * SHORT_GAME)
    )
    yield at_most(1.2, "A line, in a game ten times as long", late, early, f"the first {SHORT_GAME} lines")
    playing = mean(map(sum, games))
    yield at_most(
        0.25, f"Opening the save of {10 * SHORT_GAME} lines", mean(openings), playing, "playing them"
    )
