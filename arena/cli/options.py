"""Options that several commands share."""

from __future__ import annotations

import argparse
import random
from typing import TYPE_CHECKING

from arena import rulesets
from arena.ui.streams import complain

if TYPE_CHECKING:
    from arena.loading.encounters import Setup

DIFFICULTIES = ("easy", "normal", "hard")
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


def setup(args: argparse.Namespace) -> Setup:
    """From the options of `add_play`."""
    return {"rules": args.rules, "strict": args.strict, "seed": seed(args), "warn": complain}


def seed(args: argparse.Namespace) -> int:
    given: int | None = args.seed
    return random.randrange(1_000_000) if given is None else given
