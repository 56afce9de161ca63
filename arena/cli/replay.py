"""`arena replay`: watch a saved game again, from its log."""

import argparse
import sys
import time

from arena.cli.resume import arguments

__all__ = ["arguments", "run"]

LETTERS_A_SECOND = 150
LONGEST_PAUSE = 4.0


def run(args: argparse.Namespace) -> int:
    from arena import modes
    from arena.narration.lines import Kind, Line
    from arena.session.saving import open_save
    from arena.session.session import GameSession
    from arena.storage.profile import Profile
    from arena.ui import loop

    profile = Profile.default()
    session = GameSession(open_save(profile, profile.saves.find(args.save), modes.prepare))
    screen = loop.open_console(plain=args.plain, json=args.json)
    pause = 0.0
    for parts in session.replay():
        if sys.stdout.isatty() and not args.json:
            time.sleep(pause)
        lines = [part for part in parts if isinstance(part, Line)]
        if lines and lines[0].kind is Kind.TYPED and not args.json:
            print()
        screen.show(parts)
        pause = min(LONGEST_PAUSE, sum(len(line.text) for line in lines) / LETTERS_A_SECOND)
    return 0
