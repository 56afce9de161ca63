"""Work that the first line would otherwise wait for, done while the player reads the scene."""

import gc
from importlib import import_module

from ai import reader
from arena.loading import rulebook
from arena.session.game import Game
from arena.session.saving import Saver

GC_IN_PLAY = 2000  # new objects between collections


def for_reading(game: Game) -> None:
    """The reader's weights, and the names in this scene."""
    reader.warm_up()
    game.mentions("me")


def for_playing(game: Game) -> None:
    """The coach's rules and the autosave's tools. It changes no game, and writes no file."""
    rulebook.rules_of(game.fight.stage.system)
    import_module("filelock")
    Saver(game).encode()
    # A prompt leaves garbage on every key, so collect often from now on, and skip what has just loaded.
    gc.freeze()
    gc.set_threshold(GC_IN_PLAY)
