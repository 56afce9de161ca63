"""Options that several commands share."""

import argparse
import random

from arena.engine import rulesets

DIFFICULTIES = ("easy", "normal", "hard")


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", type=str.lower, choices=rulesets.names(), help="default: the encounter's own"
    )


def add_play(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument("--hero", metavar="NAME|FILE", help="play this hero in place of the encounter's")
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed and lines give the same game")
    parser.add_argument("--strict", action="store_true", help="no house rules")
    parser.add_argument("--auto", action="store_true", help="the game plays the hero too")
    parser.add_argument("--own-dice", action="store_true", help="roll your hero's dice yourself")


def seed(args: argparse.Namespace) -> int:
    given: int | None = args.seed
    return random.randrange(1_000_000) if given is None else given
