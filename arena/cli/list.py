"""`arena list`: what there is to play."""

import argparse

from arena.game.saves import shelf
from arena.loading import files
from arena.narration.lines import harmless
from arena.ui.streams import print_json

FOLDERS = {"encounter": "encounters", "hero": "heroes", "lesson": "lessons", "adventure": "adventures"}


def arguments(parser: argparse.ArgumentParser) -> None:
    pass


def titles(folder: str) -> dict[str, str]:
    """A file that cannot be read is listed all the same, so that its owner finds out."""
    found = {}
    for name, path in files.catalogue(folder).items():
        try:
            table = files.read(path)
        except files.ContentError:
            table = {"title": "(cannot be read: run `arena check` on it)"}
        found[name] = str(table.get("title") or table.get("name") or name)
    return found


def run(args: argparse.Namespace) -> int:
    for kind, folder in (FOLDERS | {"save": "saves"}).items():
        entries = {card.id: str(card) for card in shelf.cards()} if kind == "save" else titles(folder)
        if entries and not args.json:
            print(folder.title())
        for name, title in entries.items():
            if args.json:
                print_json({"kind": kind, "id": name, "title": title})
            else:
                print(harmless(f"  {name:<22} {title}"))
    return 0
