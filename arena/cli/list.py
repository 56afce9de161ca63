"""`arena list`: what there is to play."""

import argparse

from arena.loading import files
from arena.narration.lines import harmless
from arena.storage.profile import Profile
from arena.ui.streams import print_json


def arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    saves = {info.id: str(info) for info in Profile.default().saves.list()}
    for kind, folder in (files.FOLDERS | {"save": "saves"}).items():
        entries = saves if kind == "save" else files.titles(folder)
        if entries and not args.json:
            print(folder.title())
        for name, title in entries.items():
            if args.json:
                print_json({"kind": kind, "id": name, "title": title})
            else:
                print(harmless(f"  {name:<22} {title}"))
    return 0
