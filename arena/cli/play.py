"""`arena play`: one fight."""

import argparse

from arena.cli import options

FIRST_FIGHT = "ballroom"


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "encounter", nargs="?", default=FIRST_FIGHT, help="a name from `arena list`, a file, or `random`"
    )
    options.add_play(parser)


def run(args: argparse.Namespace) -> int:
    from arena.game.game import Game, Options
    from arena.modes import generator
    from arena.ui import console
    from arena.ui.streams import complain

    scene = generator.load(
        args.encounter,
        rules=args.rules,
        hero=args.hero,
        strict=args.strict,
        seed=options.seed(args),
        difficulty=args.difficulty,
        warn=complain,
    )
    game = Game(scene, Options(args.difficulty, args.auto, args.own_dice))
    console.run(game, console.open_console(plain=args.plain, json=args.json))
    return 0
