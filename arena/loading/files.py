"""Finding content and reading it as TOML."""

import os
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

import content
from arena import rulesets
from arena.loading.problems import ContentError as ContentError
from arena.loading.problems import Message
from arena.loading.spelling import advice, as_key, spelt

Table = dict[str, Any]

FOLDERS = {"encounter": "encounters", "hero": "heroes", "lesson": "lessons", "adventure": "adventures"}
UNREADABLE = "cannot be read: run `arena check` on it"


class Source(NamedTuple):
    text: str
    table: Table
    warnings: tuple[Message, ...]


class Card(NamedTuple):
    title: str
    rules: str
    blurb: str

    @property
    def label(self) -> str:
        return f"({UNREADABLE})" if self.blurb == UNREADABLE else self.title

    @property
    def summary(self) -> str:
        return f"{self.title}. {self.blurb}" if self.blurb else self.title


def home() -> Path:
    """The folder for saves, history and the player's own content."""
    if override := os.environ.get("ARENA_HOME"):
        return Path(os.path.expanduser(override))  # noqa: PTH111  Path.expanduser raises for an unknown user.
    return user_data_path("villain-arena", appauthor=False)


def catalogue(folder: str) -> dict[str, Path]:
    """The shipped files of a kind, such as "encounters", and the player's own, by id."""
    return {path.stem: path for root in (content.ROOT, home()) for path in within(root / folder)}


def within(folder: Path) -> list[Path]:
    """The content files in a folder, without the hidden ones that editors leave."""
    try:
        return sorted(p for p in folder.iterdir() if p.suffix.lower() == ".toml" and p.name[0] not in ".~")
    except OSError:
        return []


def find(folder: str, name: str) -> Path:
    """A file by its id or its path."""
    known = catalogue(folder)
    if name in known:
        return known[name]
    if os.path.isfile(name):  # noqa: PTH113  Path.is_file raises for a name that is too long.
        return Path(name)
    if found := known.get(spelt(name, known)):
        return found
    if name and os.path.exists(name):  # noqa: PTH110
        return Path(name)  # `read` will say what it is instead
    raise ContentError(f"{name}: no such file, and not one of the {folder}. {advice(name, known)}")


def source(path: Path) -> Source:
    if path.is_relative_to(content.ROOT):
        with suppress(OSError, ValueError, RecursionError):  # the slower way below says what is wrong
            text = path.read_text(encoding="utf-8")
            return Source(text, tomllib.loads(text), ())
    from arena.loading import decoding, toml_errors

    text, warnings = decoding.text_of(path)
    return Source(text, toml_errors.loads(path, text), warnings)


def read(path: Path) -> Table:
    return source(path).table


def card(path: Path) -> Card:
    """For a menu. A file that cannot be read is listed all the same, so that its owner finds out."""
    return _shipped_card(path) if path.is_relative_to(content.ROOT) else _card(path)


def _card(path: Path) -> Card:
    try:
        table = {as_key(key): value for key, value in read(path).items()}
    except ContentError:
        return Card(path.stem, "", UNREADABLE)
    title = table.get("title") or table.get("name") or path.stem
    blurbs = (text for key in ("blurb", "goal", "description") if isinstance(text := table.get(key), str))
    return Card(str(title), str(table.get("rules", rulesets.DEFAULT)), " ".join(next(blurbs, "").split()))


_shipped_card = cache(_card)


def title(path: Path) -> str:
    return card(path).label


def titles(folder: str) -> dict[str, str]:
    return {name: title(path) for name, path in catalogue(folder).items()}


@cache
def shipped(name: str) -> Table:
    """One of the game's own tables, such as "items" or "systems/dvv". Do not change what it returns."""
    return read(content.ROOT / f"{name}.toml")
