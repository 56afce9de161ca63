"""The README's excerpt: a few lines played through the real game, as a newcomer would see them."""

import os
from collections.abc import Iterator
from itertools import takewhile
from tempfile import TemporaryDirectory
from unittest.mock import patch

from arena.loading import encounters
from arena.narration.lines import Kind, Line
from arena.session import conversation
from arena.session.coach.notes import Coach
from arena.session.game import Display, Game, Options
from arena.ui import layout
from arena.ui.console import cue

ENCOUNTER, SEED, WIDTH = "ballroom", 15, 96
LINES = (
    "I cut the rope and drop the chandelier on the guards",
    "could I get that axe off Grell?",
    '"Your queen hasn\'t paid you in months, Captain. Walk away."',
)


def markdown() -> str:
    with TemporaryDirectory() as home, patch.dict(os.environ, ARENA_HOME=home):  # nobody's own preferences
        replies = ["\n".join(block.text for block in layout.blocks(reply, WIDTH)) for reply in _replies()]
    screen = "\n\n".join(reply.strip("\n") for reply in replies)
    caption = f"The first turn of `arena play {ENCOUNTER} --seed {SEED}`, with the opening shortened:"
    return f"{caption}\n\n```text\n{screen}\n```\n"


def _replies() -> Iterator[list[Line]]:
    game, coach = Game(encounters.load(ENCOUNTER, seed=SEED), Options()), Coach()
    game.display = Display(WIDTH)
    opening = coach.annotate(game, conversation.start(game))
    shown = [part for part in opening if isinstance(part, Line)]
    yield [line for line in shown if line.kind is Kind.STORY][:1] + shown[_last_heading(shown) :]
    for typed in LINES:
        prompt = Line(Kind.INFO, cue(game) + typed)
        reply = coach.annotate(game, conversation.submit(game, typed))
        yield [prompt, *_own_part([part for part in reply if isinstance(part, Line)])]


def _last_heading(lines: list[Line]) -> int:
    return max(at for at, line in enumerate(lines) if line.kind is Kind.HEADING)


def _own_part(lines: list[Line]) -> list[Line]:
    """Up to where someone else's paragraph starts."""
    story = next((at + 1 for at, line in enumerate(lines) if line.kind is Kind.STORY), len(lines))
    return lines[:story] + list(
        takewhile(lambda line: line.kind in (Kind.SUMS, Kind.TEACHING), lines[story:])
    )
