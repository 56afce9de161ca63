"""Ways to play: lessons, adventures, the campaign, drills, random fights and simulation."""

from importlib import import_module

MODULES = {
    "lesson": "arena.modes.lessons",
    "adventure": "arena.modes.adventures.adventure",
    "campaign": "arena.modes.campaign.campaign",
}


def prepare(kind: str) -> None:
    """Import the classes that a save of this kind of game holds."""
    if kind in MODULES:
        import_module(MODULES[kind])
