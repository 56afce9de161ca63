"""Options that several commands share."""

import argparse

from arena import rulesets
from arena.modes.starting import DIFFICULTIES, Start, new_game, new_seed
from arena.ui.streams import complain

ENCOUNTER = "a name from `arena list`, a file, or `random`"


def add_rules_and_hero(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", type=str.lower, choices=rulesets.names(), help="default: the encounter's own"
    )
    parser.add_argument("--hero", metavar="NAME|FILE", help="this hero in place of the encounter's")


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="no house rules")


def add_play(parser: argparse.ArgumentParser) -> None:
    add_rules_and_hero(parser)
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed and lines give the same game")
    add_strict(parser)
    parser.add_argument("--auto", action="store_true", help="the game plays the hero too")
    parser.add_argument("--own-dice", action="store_true", help="roll your hero's dice yourself")


def start(kind: str, name: str, args: argparse.Namespace) -> Start:
    """From the options of `add_play`."""
    return Start(
        kind, name, args.rules, args.hero, args.difficulty, args.seed, args.strict, args.auto, args.own_dice
    )


def play(start: Start, args: argparse.Namespace) -> int:
    from arena.ui import loop

    loop.run(new_game(start, warn=complain), loop.open_console(plain=args.plain, json=args.json))
    return 0


def seed(args: argparse.Namespace) -> int:
    given: int | None = args.seed
    return new_seed() if given is None else given
