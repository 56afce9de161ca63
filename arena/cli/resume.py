"""`arena resume`: go on with a saved game."""

import argparse
import sys

from arena.cli import BAD_FILE, parse


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", nargs="?", help="a name from `arena list`, or a file; the latest by default")


def run(args: argparse.Namespace) -> int:
    from arena.narration.lines import Kind, Line
    from arena.session.saving import HasPrevious
    from arena.storage.profile import Profile
    from arena.ui import console, sitting

    screen = console.open_console(plain=args.plain, json=args.json)
    try:
        kept = sitting.open_save(Profile.default().saves.find(args.save))
    except HasPrevious as offer:
        if args.json or not (sys.stdin and sys.stdin.isatty()):  # piped lines were meant for the other game
            raise
        screen.show([Line(Kind.WARNING, offer.damage)])
        if screen.pick("Its previous copy is sound.", ["Go on from the previous copy", "Leave"]) != 0:
            return BAD_FILE
        kept = sitting.open_save(offer.path)
    game = console.run(kept, screen)
    if game.script.kind == "lesson":
        from arena.cli import learn

        learn.go_on(screen, learn.what_next(screen, game), parse(["learn"]))
    return 0
