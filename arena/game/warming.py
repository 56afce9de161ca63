"""Work that the first line would otherwise wait for, done while the player reads the scene."""

from importlib import import_module

from ai import reader
from arena.game.game import Game
from arena.game.saves.writing import Writer
from arena.game.scenes import for_reader
from arena.loading import rulebook


def for_reading(game: Game) -> None:
    """The reader's weights, and the names in this scene."""
    reader.warm_up()
    reader.mentions("me", for_reader(game.seen))


def for_playing(game: Game) -> None:
    """The coach's rules and the autosave's tools. It changes nothing, and writes nothing."""
    rulebook.rules_of(game.fight.stage.system)
    import_module("filelock")
    Writer(game).parts(finished=False)
