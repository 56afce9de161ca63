"""`arena play`: one fight."""

import argparse

from arena.cli import options

FIRST_FIGHT = "ballroom"


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("encounter", nargs="?", default=FIRST_FIGHT, help=options.ENCOUNTER)
    options.add_play(parser)


def run(args: argparse.Namespace) -> int:
    from arena.modes import generator
    from arena.session.game import Game, Options
    from arena.ui import loop

    scene = generator.load(args.encounter, hero=args.hero, difficulty=args.difficulty, **options.setup(args))
    game = Game(scene, Options(args.difficulty, args.auto, args.own_dice))
    loop.run(game, loop.open_console(plain=args.plain, json=args.json))
    return 0
