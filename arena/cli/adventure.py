"""`arena adventure`: linked scenes."""

import argparse

from arena.cli import options

FIRST_ADVENTURE = "late-koschei"


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure", nargs="?", default=FIRST_ADVENTURE, metavar="NAME", help="from `arena list`, or a file"
    )
    options.add_play(parser)


def run(args: argparse.Namespace) -> int:
    from arena.modes.adventures.adventure import load
    from arena.session.game import Game, Options
    from arena.ui import loop

    adventure = load(args.adventure, hero=args.hero, **options.setup(args))
    game = Game(adventure.scene(), Options(args.difficulty, args.auto, args.own_dice), adventure)
    loop.run(game, loop.open_console(plain=args.plain, json=args.json))
    return 0
