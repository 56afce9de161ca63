"""`arena adventure`: linked scenes."""

import argparse

from arena.cli import options
from arena.modes.starting import FIRST_ADVENTURE


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure", nargs="?", default=FIRST_ADVENTURE, metavar="NAME", help="from `arena list`, or a file"
    )
    options.add_play(parser)


def run(args: argparse.Namespace) -> int:
    return options.play(options.start("adventure", args.adventure, args), args)
