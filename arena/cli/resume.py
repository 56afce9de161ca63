"""`arena resume`: go on with a saved game."""

import argparse
import sys

from arena.cli import BAD_FILE, parse


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", nargs="?", help="a name from `arena list`, or a file; the latest by default")


def run(args: argparse.Namespace) -> int:
    from arena import modes
    from arena.narration.lines import Kind, Line
    from arena.session.saving import HasPrevious, open_save
    from arena.storage.profile import Profile
    from arena.ui import loop

    profile = Profile.default()
    screen = loop.open_console(plain=args.plain, json=args.json)
    try:
        kept = open_save(profile, profile.saves.find(args.save), modes.prepare)
    except HasPrevious as offer:
        if args.json or not (sys.stdin and sys.stdin.isatty()):  # piped lines were meant for the other game
            raise
        screen.show([Line(Kind.WARNING, offer.damage)])
        if screen.pick("Its previous copy is sound.", ["Go on from the previous copy", "Leave"]) != 0:
            return BAD_FILE
        kept = open_save(profile, offer.path, modes.prepare)
    game = loop.run(kept, screen)
    if game.mode.kind == "lesson":
        from arena.cli import learn

        learn.go_on(screen, learn.what_next(screen, game), parse(["learn"]))
    return 0
