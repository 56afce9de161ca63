"""Arguments and wiring. Each command is a lazily imported module with `arguments` and `run`."""

import argparse
import gc
import os
import sys
from importlib import import_module

COMMANDS = {
    "play": "play one fight",
    "learn": "learn a rule system by playing it",
    "adventure": "play linked scenes",
    "resume": "go on with a saved game",
    "replay": "watch a saved game again",
    "rules": "look rules up",
    "odds": "exact odds for an attack",
    "read": "show how each line of standard input would be read",
    "simulate": "let the game play a fight many times",
    "check": "check content files",
    "new": "start an encounter or a hero file",
    "list": "list encounters, heroes, lessons, adventures and saves",
}
FRONT_DOOR = "door"
BAD_FILE, BAD_CALL, CRASHED, INTERRUPTED = 1, 2, 70, 130
GC_EVERY = 200_000  # new objects. Python's usual 700 spends a tenth of the start on finding no garbage.


def _output_options(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument("--plain", action="store_true", default=default, help="words only: no colour or bars")
    parser.add_argument("--json", action="store_true", default=default, help="one JSON object a line")


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arena",
        description="Type what your hero does, and fight villains who fight back. With no command: a menu.",
    )
    _output_options(parser, False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    wanted = next((word for word in argv if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == wanted:
            _output_options(command, argparse.SUPPRESS)
            import_module(f"{__name__}.{name}").arguments(command)
    return parser.parse_args(argv)


def dispatch(args: argparse.Namespace) -> int:
    status: int = import_module(f"{__name__}.{args.command or FRONT_DOOR}").run(args)
    return status


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    gc.set_threshold(GC_EVERY)
    try:
        return _run(parse(argv))
    except BrokenPipeError:
        # The reader has gone; keep Python from complaining when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        from arena.cli import crash

        crash.report(error, argv)
        return CRASHED


def _run(args: argparse.Namespace) -> int:
    from arena.loading.files import ContentError
    from arena.ui.streams import complain, prepare_streams

    prepare_streams()
    try:
        status = dispatch(args)
        sys.stdout.flush()
    except ContentError as error:
        complain(str(error))
        return BAD_FILE
    return status
