"""Finding content, and reading a TOML file."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import content

Table = dict[str, Any]


class ContentError(Exception):
    """A file is missing or wrong. The message is for whoever wrote it."""


def home() -> Path:
    """The folder for saves, history and the player's own content."""
    if override := os.environ.get("ARENA_HOME"):
        return Path(override)
    from platformdirs import user_data_path

    return user_data_path("villain-arena", appauthor=False)


def catalogue(folder: str) -> dict[str, Path]:
    """The shipped files of a kind, such as "encounters", and the player's own, by id."""
    paths = [path for root in (content.ROOT, home()) for path in sorted((root / folder).glob("*.toml"))]
    return {path.stem: path for path in paths}


def find(folder: str, name: str) -> Path:
    """A file by its id or its path."""
    known = catalogue(folder)
    if name in known:
        return known[name]
    if Path(name).is_file():
        return Path(name)
    raise ContentError(f"{name}: no such file, and not one of the {folder}: {', '.join(known)}")


def read(path: Path) -> Table:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise ContentError(f"{path}: {error}") from None


@cache
def shipped(name: str) -> Table:
    """One of the game's own tables, such as "items" or "systems/dvv". Do not change what it returns."""
    return read(content.ROOT / f"{name}.toml")
