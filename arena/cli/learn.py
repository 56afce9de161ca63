"""`arena learn`: lessons, courses, drills and progress."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from arena.cli import BAD_CALL, options
from arena.engine import rulesets

if TYPE_CHECKING:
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
    from arena.loading import lessons
    from arena.ui.console import open_console
    from arena.ui.streams import complain

    console, word = open_console(plain=args.plain, json=args.json), (args.what or "").lower()
    if args.system and word != DRILL:
        complain(f"Name one thing to learn, such as `arena learn {args.system}`.")
        return BAD_CALL
    if args.auto and word == DRILL:
        complain("A drill has no --auto: its questions are for you.")
        return BAD_CALL
    if args.auto:
        for name in lessons.course(word) if word in rulesets.names() else [args.what or lessons.FIRST]:
            _take(console, name, args)
        return 0
    chosen = _opening(console, word, args)
    while chosen and chosen != DRILL:
        chosen = _onward(console, chosen) if _take(console, chosen, args) else None
    if chosen:
        from arena.modes import drills

        drills.run(console, args.system, options.seed(args))
    return 0


def _opening(console: Console, word: str, args: argparse.Namespace) -> str | None:
    from arena.game.coach import progress
    from arena.modes.lessons import courses

    if word in rulesets.names():
        if due := courses.due(word):
            return due
        console.show(progress.report(word))
        args.system = word
        return _pick(
            console, "You have finished this course", {DRILL: courses.DRILL} | courses.contents(word)
        )
    if word:
        return DRILL if word == DRILL else str(args.what)
    console.show(courses.report())
    return _pick(console, "What next?", courses.offers() | {DRILL: courses.DRILL})


def _take(console: Console, name: str, args: argparse.Namespace) -> bool:
    """Whether the lesson was seen through to its end."""
    from arena.game.game import Game, Options
    from arena.loading import lessons
    from arena.modes.lessons import Lesson
    from arena.ui.console import run as play
    from arena.ui.streams import complain

    lesson = Lesson(*lessons.load(name, complain), options.seed(args))
    play(Game(lesson.scene(), Options(auto=args.auto), lesson), console)
    return lesson.sitting.outcome is not None


def _onward(console: Console, name: str) -> str | None:
    from arena.modes.lessons import courses
    from arena.ui.console import JsonConsole

    if isinstance(console, JsonConsole):  # the lesson's `end` is the last record
        return None
    offers = courses.offers(after=name) | {DRILL: courses.DRILL}
    return _pick(console, "What next?", offers | {"": "Stop here"})


def _pick(console: Console, question: str, entries: dict[str, str]) -> str | None:
    chosen = console.pick(question, list(entries.values()))
    return None if chosen is None else list(entries)[chosen]
