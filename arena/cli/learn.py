"""`arena learn`: lessons, courses and progress."""

import argparse

from arena.cli import options
from arena.engine import rulesets


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="?", metavar="RULESET|LESSON", default="first")
    parser.add_argument("--auto", action="store_true", help="play the model answers")
    parser.add_argument("--seed", type=int, metavar="N", help="for the dice of unscripted fights")


def run(args: argparse.Namespace) -> int:
    from arena.game.game import Game, Options
    from arena.loading import lessons
    from arena.modes.lessons import Lesson
    from arena.ui import console

    for name in lessons.course(args.what) if args.what in rulesets.names() else [args.what]:
        lesson = Lesson(*lessons.load(name), options.seed(args))
        game = Game(lesson.scene(), Options(auto=args.auto), lesson)
        console.run(game, console.open_console(plain=args.plain, json=args.json))
    return 0
