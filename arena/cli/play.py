"""`arena play`: one fight."""

import argparse

from arena.cli import options
from arena.modes.starting import FIRST_FIGHT


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("encounter", nargs="?", default=FIRST_FIGHT, help=options.ENCOUNTER)
    options.add_play(parser)


def run(args: argparse.Namespace) -> int:
    return options.play(options.start("fight", args.encounter, args), args)
