"""`arena new`: start a hero from a few questions, or any other content from a commented file."""

import argparse
import os
from itertools import count
from pathlib import Path

import content
from arena.cli.interview import Interview
from arena.loading import extras, files, hero_text
from arena.loading.files import ContentError
from arena.loading.spelling import as_key, slug
from arena.ui.streams import print_json

USUAL_NAMES = {
    "encounter": "my-fight",
    "lesson": "my-lesson",
    "adventure": "my-adventure",
    "extras": "my-extras",
}
PLAYED_BY = {"encounter": "play", "hero": "play ballroom --hero", "lesson": "learn", "adventure": "adventure"}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=(*PLAYED_BY, "extras"), type=str.lower)
    parser.add_argument(
        "where",
        nargs="?",
        metavar="NAME|FILE",
        help="a name in your own folder, or a path that ends in .toml",
    )


def run(args: argparse.Namespace) -> int:
    folder = files.FOLDERS.get(args.kind, extras.FOLDER)
    asked = _asked_for(folder, args.where) if args.where else None  # refused before any question
    talk = Interview(args.json)
    if args.kind == "hero":
        hero = talk.hero()
        name, text = hero["id"], hero_text.as_toml(hero)
    else:
        template = content.ROOT / "templates" / f"{args.kind}.toml"
        name, text = USUAL_NAMES[args.kind], template.read_text(encoding="utf-8")
    path = (
        asked
        if asked and asked.suffix.lower() == ".toml"
        else _free(asked or files.home() / folder, folder, name)
    )
    try:
        _write(path, text)
    except OSError as error:
        if args.kind == "hero":
            talk.say(f"Your hero, to save by hand:\n\n{text}")
        raise ContentError(f"{path}: it cannot be written: {error.strerror}.") from None
    handle = path.stem if files.catalogue(folder).get(path.stem) == path else str(path)
    handle = f'"{handle}"' if " " in handle else handle
    talk.say(f"Wrote {path}")
    if args.kind in PLAYED_BY:
        talk.say(f"  Play:            arena {PLAYED_BY[args.kind]} {handle}")
    talk.say(f"  After an edit:   arena check {handle}")
    if args.json:
        print_json({"kind": args.kind, "id": path.stem, "file": str(path)})
    return 0


def _asked_for(folder: str, where: str) -> Path:
    """A file that is not there yet, or a folder to put one in."""
    path = Path(where)
    if where == path.name and path.suffix.lower() != ".toml":
        path = files.home() / folder / f"{slug(where)}.toml"
    elif os.path.isdir(path) or where.endswith(("/", os.sep)):  # noqa: PTH112  Path's raises on a long name.
        return path
    elif path.suffix.lower() != ".toml":
        path = path.with_name(f"{path.name}.toml")
    if os.path.lexists(path):
        raise ContentError(f"{path} is there already, and was left as it is. Choose another name.")
    return path


def _free(place: Path, folder: str, name: str) -> Path:
    """A new file in `place`, which does not hide a shipped one either."""
    taken = {*map(as_key, files.catalogue(folder)), *(as_key(path.stem) for path in files.within(place))}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return place / f"{next(free for free in names if as_key(free) not in taken)}.toml"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except OSError:
        path.unlink()  # half a file would only puzzle
        raise
