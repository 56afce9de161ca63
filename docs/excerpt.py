"""The README's excerpt: a few lines played through the real game, as a newcomer would see them."""

import os
from collections.abc import Iterator
from itertools import takewhile
from tempfile import TemporaryDirectory
from unittest.mock import patch

from arena.loading import encounters
from arena.narration.lines import Kind, Line
from arena.session.game import Game, Options
from arena.session.session import GameSession
from arena.ui import layout
from arena.ui.console import cue
from arena.ui.drawing import draw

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
    session = GameSession(Game(encounters.load(ENCOUNTER, seed=SEED), Options()))
    reply = session.start()
    shown = list(draw(reply.parts, WIDTH))
    yield [line for line in shown if line.kind is Kind.STORY][:1] + shown[_last_heading(shown) :]
    for typed in LINES:
        prompt = Line(Kind.INFO, cue(reply.prompt) + typed)
        reply = session.submit(typed)
        yield [prompt, *_own_part(list(draw(reply.parts, WIDTH)))]


def _last_heading(lines: list[Line]) -> int:
    return max(at for at, line in enumerate(lines) if line.kind is Kind.HEADING)


def _own_part(lines: list[Line]) -> list[Line]:
    """Up to where someone else's paragraph starts."""
    story = next((at + 1 for at, line in enumerate(lines) if line.kind is Kind.STORY), len(lines))
    return lines[:story] + list(
        takewhile(lambda line: line.kind in (Kind.SUMS, Kind.TEACHING), lines[story:])
    )
