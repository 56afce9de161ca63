"""`arena` alone: the front door."""

import argparse
import os
import sys
from collections.abc import Callable

from ai.reader import pretrained
from arena.cli import dispatch, parse
from arena.modes import starting
from arena.session import preferences
from arena.storage.profile import Profile
from arena.ui import fights
from arena.ui.console import Console
from arena.ui.loop import open_console


def run(args: argparse.Namespace) -> int:
    console = open_console(plain=args.plain, json=args.json)
    if not args.json and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        _offer_the_encoder(console, args.plain)
    doors: dict[str, Callable[[], list[str] | None]] = {
        "Fight now: The Midnight Ball": lambda: ["play", starting.FIRST_FIGHT],
        "Learn to play: lessons and your progress": lambda: ["learn"],
        "Choose a fight and a hero": lambda: _choose_fight(console),
        "Adventure: an evening's story, with fights in it": lambda: _choose_adventure(console),
        "Campaign: seven stops, a hero who grows, and villains who remember": lambda: _choose_run(console),
    }
    if latest := Profile.default().saves.to_continue():
        doors = {f"Continue: {latest}": lambda: ["resume", str(latest.path)], **doors}
    chosen = console.pick("Villain Arena", list(doors))
    command = None if chosen is None else list(doors.values())[chosen]()
    if command is None:
        return 0
    return dispatch(parse([*command, *(flag for flag in ("--plain", "--json") if getattr(args, flag[2:]))]))


def _offer_the_encoder(console: Console, plain: bool) -> None:
    """Once for each player, and only to someone at a keyboard."""
    profile = Profile.default()
    chosen = preferences.load(profile)
    if chosen.offered_encoder or chosen.trouble or os.environ.get(pretrained.VARIABLE):
        return
    preferences.change(profile, chosen, offered_encoder=True)
    title = "The game reads your words better with a small language model, which then runs on this computer."
    options = [
        f"Download it now ({pretrained.MEGABYTES} MB)",
        "Play without it (`arena setup` gets it later)",
    ]
    if pretrained.is_wanted() and console.pick(title, options) == 0:
        dispatch(parse(["setup", *(["--plain"] if plain else [])]))


def _choose_fight(console: Console) -> list[str] | None:
    encounter = console.choose("Which fight?", fights.menu())
    if encounter is None:
        return None
    command = ["play", encounter]
    if encounter == fights.RANDOM:
        if (rules := console.choose("Under which rules?", starting.systems())) is None:
            return None
        command += ["--rules", rules]
    return _with_hero(console, command, "The fight's own hero")


def _choose_adventure(console: Console) -> list[str] | None:
    listed = {name: card.summary for name, card in starting.adventures().items()}
    adventure = console.choose("Which adventure?", listed)
    return _with_hero(console, ["adventure", adventure], "The adventure's own hero") if adventure else None


def _choose_run(console: Console) -> list[str] | None:
    ranks = {f"--rank={number}": f"A new run. {label}" for number, label in starting.ranks().items()}
    others = {"--daily": "The run of the day", "--record": "Past heroes, and the villains met"}
    option = console.choose("Which run?", ranks | others)
    if option is None or option in others:
        return ["campaign", option] if option else None
    if (rules := console.choose("Under which rules?", starting.systems())) is None:
        return None
    return _with_hero(console, ["campaign", option, "--rules", rules], "Whoever the seed picks")


def _with_hero(console: Console, command: list[str], usual: str) -> list[str] | None:
    listed = {name: card.summary for name, card in starting.heroes().items()}
    hero = console.choose("As whom?", {"": usual, **listed})
    return None if hero is None else [*command, *(["--hero", hero] if hero else [])]
