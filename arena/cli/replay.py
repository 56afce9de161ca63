"""`arena replay`: watch a saved game again, from its log."""

import argparse
import sys
import time

from arena.cli.resume import arguments

__all__ = ["arguments", "run"]

LETTERS_A_SECOND = 150
LONGEST_PAUSE = 4.0


def run(args: argparse.Namespace) -> int:
    from arena.narration.lines import Kind, Line
    from arena.storage.profile import Profile
    from arena.ui import console, sitting

    game = sitting.open_save(Profile.default().saves.find(args.save)).game
    screen = console.open_console(plain=args.plain, json=args.json)
    paced = sys.stdout.isatty() and not args.json
    for typed, output in game.log:
        if typed and not args.json:
            print()
        # A board was drawn for the screen that the game was played on.
        shown = game.script.present([p for p in output if not (isinstance(p, Line) and p.kind is Kind.BOARD)])
        screen.show([Line(Kind.TYPED, typed), *shown] if typed else shown)
        if paced and output is not game.log[-1].output:
            letters = sum(len(part.text) for part in shown if isinstance(part, Line))
            time.sleep(min(LONGEST_PAUSE, letters / LETTERS_A_SECOND))
    return 0
