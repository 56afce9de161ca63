"""Typing at the small scenes of this folder, by the published rules."""

from pathlib import Path

from arena.loading import encounters
from arena.session import preview
from arena.session.context import Context
from arena.session.describe import preview_of
from arena.session.meanings import Play
from tests.player import Player


def at(name, seed=1, rules=None):
    path = Path(__file__).parent / "scenes" / f"{name}.toml"
    return Player(encounters.load(str(path), seed=seed, strict=True, rules=rules))


def plans(player, line):
    """What Enter would play, without a question. Each step is planned after those before it."""
    meaning, seen, found = preview_of(line, Context(player.game)).meaning, player.game.seen, []
    assert isinstance(meaning, Play)
    for step in meaning.reading.steps:
        found.append(preview.planned(seen, step))
        seen = preview.after(seen, step)
    return found


def plan(player, line):
    return plans(player, line)[-1]
