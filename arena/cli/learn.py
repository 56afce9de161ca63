"""`arena learn`: lessons, courses, drills and progress."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from arena import rulesets
from arena.cli import BAD_CALL, options
from arena.modes import starting
from arena.storage.profile import Profile

if TYPE_CHECKING:
    from arena.session.game import Game
    from arena.ui.console import Console

DRILL = "drill"


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what",
        nargs="?",
        metavar="RULESET|LESSON|drill",
        help="a ruleset's next lesson, a lesson from `arena list` or a file; with none, your progress",
    )
    parser.add_argument(
        "system", nargs="?", type=str.lower, choices=rulesets.names(), help="after drill: its ruleset"
    )
    parser.add_argument("--auto", action="store_true", help="play the model answers, and record no progress")
    parser.add_argument("--seed", type=int, metavar="N", help="for the dice of unscripted fights and drills")


def run(args: argparse.Namespace) -> int:
    from arena.loading.lessons import library
    from arena.ui.loop import open_console
    from arena.ui.streams import complain

    console, word = open_console(plain=args.plain, json=args.json), (args.what or "").lower()
    if args.system and word != DRILL:
        complain(f"Name one thing to learn, such as `arena learn {args.system}`.")
        return BAD_CALL
    if args.auto and word == DRILL:
        complain("A drill has no --auto: its questions are for you.")
        return BAD_CALL
    if args.auto:
        for name in library.course(word) if word in rulesets.names() else [args.what or library.FIRST]:
            _take(console, name, args)
        return 0
    go_on(console, _opening(console, word, args), args)
    return 0


def go_on(console: Console, chosen: str | None, args: argparse.Namespace) -> None:
    """Take this lesson or a drill, and then whatever the learner picks next."""
    while chosen and chosen != DRILL:
        chosen = what_next(console, _take(console, chosen, args))
    if chosen:
        from arena.modes.drills import quiz

        quiz.run(console, Profile.default(), args.system, options.seed(args))


def _opening(console: Console, word: str, args: argparse.Namespace) -> str | None:
    from arena.modes.lessons import courses
    from arena.session.coach import progress

    if word in rulesets.names():
        if due := courses.due(Profile.default(), word):
            return due
        console.show(progress.report(Profile.default(), word))
        args.system = word
        return console.choose(
            "You have finished this course", {DRILL: courses.DRILL} | courses.contents(word)
        )
    if word:
        return DRILL if word == DRILL else str(args.what)
    console.show(courses.report(Profile.default()))
    return console.choose("What next?", courses.offers(Profile.default()) | {DRILL: courses.DRILL})


def _take(console: Console, name: str, args: argparse.Namespace) -> Game:
    from arena.ui.loop import run as play
    from arena.ui.streams import complain

    start = starting.Start("lesson", name, seed=args.seed, auto=args.auto)
    return play(starting.new_game(start, warn=complain), console)


def what_next(console: Console, game: Game) -> str | None:
    """The learner's choice, if the game was a lesson and they saw it through."""
    from arena.modes.lessons import courses
    from arena.ui.console import JsonConsole

    offers = starting.sequels(game)
    if offers is None or isinstance(console, JsonConsole):  # there the lesson's `end` is the last record
        return None
    return console.choose("What next?", offers | {DRILL: courses.DRILL, "": "Stop here"})
