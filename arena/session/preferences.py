"""The player's choices that last between games."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from arena.loading.files import home
from arena.storage import files

FORMAT = 1
DETAILS = ("brief", "normal", "verbose")


@dataclass(frozen=True)
class Preferences:
    detail: str = "normal"
    coach: bool = True
    taught: dict[str, str] = field(default_factory=dict)


def _path() -> Path:
    return home() / "preferences.json"


def load() -> Preferences:
    """Whatever is missing or garbled takes its default."""
    try:
        stored = dict(json.loads(_path().read_bytes()))
        taught = {word: meaning for word, meaning in stored["taught"].items() if isinstance(meaning, str)}
        return Preferences(
            stored["detail"] if stored["detail"] in DETAILS else "normal", bool(stored["coach"]), taught
        )
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return Preferences()


def change(current: Preferences, **changes: Any) -> Preferences:
    """Store only what changed, since another game may have stored its own choices meanwhile."""

    def merged(_: str) -> str:
        stored = load()
        if "taught" in changes:
            changes["taught"] = stored.taught | changes["taught"]
        return json.dumps({"format": FORMAT, **asdict(replace(stored, **changes))}, indent=1)

    if "taught" in changes:
        changes["taught"] = current.taught | changes["taught"]
    with suppress(OSError):  # the choice still holds for this game
        files.update(_path(), merged)
    return replace(current, **changes)
