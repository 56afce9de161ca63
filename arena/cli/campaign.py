"""`arena campaign`: a run of linked fights."""

import argparse
from dataclasses import replace

from arena.cli import BAD_CALL, BAD_FILE, options
from arena.modes.starting import CAMPAIGN, daily_seed
from arena.ui.streams import complain, print_json


def arguments(parser: argparse.ArgumentParser) -> None:
    options.add_play(parser)
    parser.add_argument("--rank", type=int, default=1, metavar="N", help="a win opens the next (1)")
    parser.add_argument("--daily", action="store_true", help="the seed of the day")
    parser.add_argument("--record", action="store_true", help="show past heroes and the villains met")


def run(args: argparse.Namespace) -> int:
    if args.record:
        return _show_record(args)
    if args.daily and args.seed is not None:
        complain("arena campaign: --daily is a seed already, so leave out --seed.")
        return BAD_CALL
    start = options.start(CAMPAIGN, CAMPAIGN, args)
    return options.play(replace(start, rank=args.rank, seed=daily_seed() if args.daily else args.seed), args)


def _show_record(args: argparse.Namespace) -> int:
    from arena.modes.campaign import record
    from arena.storage.profile import Profile
    from arena.ui.console import Console

    found = record.load(Profile.default())
    if found.trouble:
        complain(found.trouble)
        return BAD_FILE
    if args.json:
        print_json(record.as_table(found))
    else:
        Console(args.plain).show([found])
    return 0
