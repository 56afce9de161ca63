"""One player's folder: their saves, and small JSON files such as preferences and progress."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena.loading.files import home
from arena.storage import files
from arena.storage.folder import SaveFolder

Table = dict[str, Any]


@dataclass(frozen=True)
class Profile:
    folder: Path

    @classmethod
    def default(cls) -> Profile:
        """The profile of whoever runs the program."""
        return cls(home())

    @property
    def saves(self) -> SaveFolder:
        return SaveFolder(self.folder / "saves")

    def file(self, name: str, format: int) -> JsonFile:
        return JsonFile(self.folder / f"{name}.json", format)


class Unusable(Exception):
    """A file is unreadable, damaged or of a newer format. The text follows the file's name in a sentence."""


@dataclass(frozen=True)
class JsonFile:
    """A JSON object with a `format` number, which several games may change at once."""

    path: Path
    format: int

    def read(self) -> Table:
        """Its keys, or none if there is no file yet. Raises Unusable."""
        try:
            stored: Table = json.loads(self.path.read_bytes() or '{"format": 0}')
            if stored["format"] > self.format:
                raise Unusable("comes from a newer version of the game")
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Unusable(f"cannot be read ({error.strerror})") from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise Unusable("is damaged") from None
        return stored

    def update(self, change: Callable[[Table], Table]) -> None:
        """Replace the keys as they stand now with `change(keys)`. Raises Unusable or OSError."""
        with files.locked(self.path.parent):
            table = {"format": 0} | change(self.read()) | {"format": self.format}
            files.write_whole(self.path, json.dumps(table, indent=1))
