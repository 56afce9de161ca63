"""`arena setup`: fetches the reader's encoder. Nothing else in the game uses the network."""

import argparse

from ai.reader import pretrained
from arena.ui.streams import complain, print_json

NOT_THERE = 1


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"{pretrained.VARIABLE} names a folder to keep it in, or is `{pretrained.OFF}`."


def run(args: argparse.Namespace) -> int:
    if not args.json and pretrained.is_wanted():
        print(f"Fetching the reader's encoder, {pretrained.NAME} ({pretrained.MEGABYTES} MB).", flush=True)
    try:
        folder = pretrained.fetch(progress=not (args.json or args.plain))
    except pretrained.Unavailable as error:
        complain(f"{error} The game plays without it, with the built-in reader.")
        return NOT_THERE
    if args.json:
        print_json({"event": "setup", "encoder": str(folder)})
    else:
        print(f"The encoder is ready, in {folder}.")
    return 0
