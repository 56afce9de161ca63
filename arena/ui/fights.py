"""The rows of the menu that chooses a fight."""

from arena.modes import starting
from arena.modes.generator import RANDOM
from arena.ui.layout import pad

__all__ = ["RANDOM", "menu"]

TITLE_COLUMN = 24


def menu() -> dict[str, str]:
    """Each fight's title, ruleset and problem, by its id. Fights of one ruleset stand together."""
    return {
        name: f"{pad(title, TITLE_COLUMN)} {system:<7} {blurb}".rstrip()
        for name, (title, system, blurb) in starting.fights().items()
    }
