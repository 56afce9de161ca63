"""The rows of the menus that choose a fight."""

from arena import rulesets
from arena.loading import files
from arena.modes.generator import RANDOM
from arena.ui.layout import pad

__all__ = ["RANDOM", "menu", "systems"]

TITLE_COLUMN = 24


def menu() -> dict[str, str]:
    """Each fight's title, ruleset and problem, by its id. Fights of one ruleset stand together."""
    rows = {name: files.card(path) for name, path in files.catalogue("encounters").items()}
    rank = {system: place for place, system in enumerate(rulesets.names())}
    rows = dict(sorted(rows.items(), key=lambda row: rank.get(row[1].rules, len(rank))))
    rows.setdefault(RANDOM, files.Card("A random fight", "any", "new each time, and fitted to your hero"))
    return {
        name: f"{pad(title, TITLE_COLUMN)} {system:<7} {blurb}".rstrip()
        for name, (title, system, blurb) in rows.items()
    }


def systems() -> dict[str, str]:
    """Each ruleset's title and the genre of its random fights."""
    return {
        system: f"{files.shipped(f'rules/{system}')['system']['title']}: {_genre(system)}"
        for system in rulesets.SHIPPED
    }


def _genre(system: str) -> str:
    return str(files.shipped(f"random/{system}")["genre"])
