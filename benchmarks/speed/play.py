"""The game's own work for a key and for a line, timed in this process."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from statistics import mean, median

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from ai import tactics
from arena.engine.state.tasks import Choice
from arena.loading import encounters
from arena.narration import phrases
from arena.session import conversation
from arena.session.game import Game, Options
from arena.session.session import GameSession
from arena.ui.assistant import Assistant
from arena.ui.console import Console
from benchmarks.speed.figures import Row, at_most, cpu, ms, p99

LONGEST_FIGHT = 40  # lines
SHORT_GAME = 18  # lines; ten times as many stay within the limit on rounds
KEY_BUDGET = 0.01
TYPED = (
    "I cut the rope and drop the chandelier on the guards",
    '"Your queen hasn\'t paid you in months, Captain. Walk away."',
    "kick him in the knee, then duck behind the banquet table",
    "could I get that axe off him?",
    "shoot teh imp with my crosbow",
    "Pip, keep the guards busy while I deal with the witch",
    "if Grell comes any closer I stab him",
    "I snatch a goblet from the table, fling the wine in Morwen's face and tell her nobody is having fun",
    "tear down the curtains and wrap them round the captain",
    "bandage Pip",
    "Wren takes a long breath, vaults up the steps of the dais, feints at the queen's staff with her dagger "
    "and then, when the old witch flinches, brings the sword round in a wide arc at her amulet",
    "look at the queen",
)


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


async def _type() -> tuple[list[float], list[float]]:
    """The cost of each key to the game, and to prompt_toolkit, which wants an event loop."""
    session, assistant = GameSession(_endless(0)), Assistant()
    session.start()
    session.warm_up()
    assistant.ready.set()
    with create_app_session(DummyInput(), DummyOutput()):
        app = PromptSession[str]().app

    def key() -> None:
        assistant.toolbar()
        assistant.lex_document(app.current_buffer.document)(0)

    keys, redraws = [], []
    with set_app(app):
        for line in TYPED:
            assistant.follow(session)
            for end in range(len(line)):
                app.current_buffer.text = line[: end + 1]
                keys.append(cpu(key))
                app.render_counter += 1
                redraws.append(cpu(app.renderer.render, app, app.layout))
            session.submit(line)
    return keys, redraws


def preview() -> Iterator[Row]:
    keys, redraws = asyncio.run(_type())
    baseline = f"99% in {ms(p99(redraws))}, redrawing a bare prompt"
    ours, worst = f"median {ms(median(keys))}", p99(keys)
    yield Row("Preview, per key", ours, baseline, f"99% in {ms(worst)}", "under 10 ms", worst < KEY_BUDGET)


def _costs_of_lines(seed: int) -> list[float]:
    session, console = GameSession(_endless(seed)), Console()
    session.start()

    def play(line: str) -> None:
        console.show(session.submit(line).parts)

    with redirect_stdout(StringIO()):
        costs = [cpu(play, ("taunt the queen", "taunt Grell")[n % 2]) for n in range(10 * SHORT_GAME)]
    if len(session.game.past) < len(costs):
        raise RuntimeError("some of the long game's lines were not played")
    return costs


def length() -> Iterator[Row]:
    games = [_costs_of_lines(seed) for seed in range(4)][1:]  # the first pays for imports
    early, late = (
        mean(cost for game in games for cost in game[at : at + SHORT_GAME]) for at in (0, 9 * SHORT_GAME)
    )
    yield at_most(2, "A line, in a game ten times as long", late, early, f"the first {SHORT_GAME} lines")
