"""The README's excerpt: a few lines played through the real game."""

import os
from itertools import takewhile
from tempfile import TemporaryDirectory
from unittest.mock import patch

from arena.engine.state.events import Attack
from arena.modes.starting import Start, new_game
from arena.narration.lines import Kind, Line
from arena.session.reply import Reply
from arena.session.session import GameSession
from arena.ui import layout
from arena.ui.console import cue
from arena.ui.drawing import draw

ENCOUNTER, SEEDS, WIDTH = "ballroom", range(1, 40), 96
LINES = (
    "Grell, when did she last pay you?",
    "I taunt Grell about his wages until he comes down here",
    "I cut the rope and drop the chandelier on him",
)


def markdown() -> str:
    seed, replies = played()
    shown = [list(draw(reply.parts, WIDTH)) for reply in replies]
    opening = [line for line in shown[0] if line.kind is Kind.STORY][:1] + shown[0][_last_heading(shown[0]) :]
    turns = [
        [Line(Kind.INFO, cue(before.prompt) + typed), *_own_part(lines)]
        for typed, before, lines in zip(LINES, replies, shown[1:], strict=False)
    ]
    texts = ("\n".join(block.text for block in layout.blocks(lines, WIDTH)) for lines in (opening, *turns))
    screen = "\n\n".join(text.strip("\n") for text in texts)
    caption = f"The first turn of `arena play {ENCOUNTER} --seed {seed}`, shortened:"
    return f"{caption}\n\n```text\n{screen}\n```\n"


def played() -> tuple[int, list[Reply]]:
    """The first seed on which the idea pays off, with the opening and the reply to each line."""
    for seed in SEEDS:
        with TemporaryDirectory() as home, patch.dict(os.environ, ARENA_HOME=home, ARENA_ENCODER="off"):
            session = GameSession(new_game(Start("fight", ENCOUNTER, seed=seed)), notes=False)
            replies = [session.start(), *map(session.submit, LINES)]
        blow = next((part for part in replies[-1].parts if isinstance(part, Attack)), None)
        if (
            blow
            and (blow.actor, blow.target, blow.step.prop) == ("wren", "grell", "chandelier")
            and blow.harm
        ):
            return seed, replies
    raise RuntimeError("The excerpt's lines no longer pay off on any seed.")


def _last_heading(lines: list[Line]) -> int:
    return max(at for at, line in enumerate(lines) if line.kind is Kind.HEADING)


def _own_part(lines: list[Line]) -> list[Line]:
    """Up to where someone else's paragraph starts."""
    story = next((at + 1 for at, line in enumerate(lines) if line.kind is Kind.STORY), len(lines))
    return lines[:story] + list(
        takewhile(lambda line: line.kind in (Kind.SUMS, Kind.TEACHING), lines[story:])
    )
