"""`arena read`: how each line would be read as a fight's first. It plays nothing."""

import argparse

from ai import reader
from ai.reader import pretrained
from arena.cli import options
from arena.engine.state.steps import Act, Step
from arena.modes import generator
from arena.narration.lines import harmless
from arena.session import preview, records
from arena.session.context import Context
from arena.session.game import Game, Options
from arena.session.interpret import reading_of
from arena.session.preferences import Preferences
from arena.ui.streams import complain, print_json, read_line


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("encounter", help=options.ENCOUNTER)
    options.add_rules_and_hero(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="which random fight (0)")


def run(args: argparse.Namespace) -> int:
    game = Game(generator.load(args.encounter, rules=args.rules, hero=args.hero, seed=args.seed), Options())
    game.preferences = Preferences()  # no taught words, so that it reads the same for everyone
    context = Context(game)
    seen = context.seen
    while (line := read_line(reader.LONGEST_LINE)) is not None:
        try:
            reading = reading_of(line, context)
        except reader.LineTooLong as error:
            complain(str(error))
            reading = reader.Reading(line[: reader.LONGEST_LINE], (Step(Act.NONE),))
        if notice := pretrained.notice():
            complain(notice)
        if args.json:
            print_json(records.of_reading(reading, seen))
        else:
            doubt = f" (would ask about the {reading.unsure})" if reading.unsure else ""
            print(harmless(f"{reading.text}\n  {preview.outline_all(seen, reading)}{doubt}"), flush=True)
    return 0
