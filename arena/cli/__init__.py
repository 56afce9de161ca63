"""Arguments and wiring. Each command is a lazily imported module with `arguments` and `run`."""

import argparse
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from arena.ui.streams import OutputError, complain, standard_streams

COMMANDS = {
    "play": "play one fight",
    "learn": "learn a rule system by playing it",
    "adventure": "play linked scenes",
    "campaign": "play a run of seven stops, with a hero who grows",
    "resume": "go on with a saved game",
    "replay": "watch a saved game again",
    "serve": "play in a browser",
    "rules": "look rules up",
    "odds": "exact odds for an attack",
    "read": "show how the reader takes each line of standard input",
    "simulate": "let the game play a fight many times",
    "check": "check content files",
    "new": "start a fight, a hero, a lesson, an adventure or extras",
    "setup": "fetch the encoder that helps the game to read your words",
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
    """Run one command and return its exit status, as docs/cli.md lists them. It never exits the process."""
    argv = sys.argv[1:] if argv is None else argv
    with standard_streams(as_json="--json" in argv), _rare_collections():
        try:
            status = _run(argv)
            sys.stdout.flush()
        except BrokenPipeError:
            return 0
        except OutputError as error:
            complain(f"arena: the output cannot be written: {error}.")
            return BAD_FILE
        except KeyboardInterrupt:
            return INTERRUPTED
        except Exception as error:
            from arena.cli import crash

            crash.report(error, argv)
            return CRASHED
    return status


def _run(argv: list[str]) -> int:
    try:
        args = parse(argv)
    except SystemExit as stop:  # argparse has printed the help, or what is wrong with the call
        return BAD_CALL if stop.code else 0
    from arena.loading.problems import ContentError  # which `--help` need not wait for

    # The encoder's matrices are small, and more threads would only spin against the player's keys.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return dispatch(args)
    except ContentError as error:
        complain(str(error))
        return BAD_FILE


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Afterwards the collector is as the caller had it, whatever the game tuned."""
    threshold, frozen = gc.get_threshold(), gc.get_freeze_count()
    gc.set_threshold(GC_EVERY)
    try:
        yield
    finally:
        gc.set_threshold(*threshold)
        if gc.get_freeze_count() > frozen:
            gc.unfreeze()
