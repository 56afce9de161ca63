"""The player's choices that last between games."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from arena.loading.spelling import spelt
from arena.storage.profile import JsonFile, Profile, Table, Unusable

DETAILS = ("brief", "normal", "verbose")


@dataclass(frozen=True)
class Preferences:
    detail: str = "normal"
    coach: bool = True
    taught: dict[str, str] = field(default_factory=dict)
    offered_encoder: bool = False
    trouble: str = ""  # why the stored ones are not in use


def _file(profile: Profile) -> JsonFile:
    return profile.file("preferences", format=1)


def _parse(stored: Table) -> Preferences:
    detail, taught = spelt(str(stored.get("detail")), DETAILS), stored.get("taught")
    words = taught.items() if isinstance(taught, dict) else ()
    meanings = {word: meaning for word, meaning in words if isinstance(meaning, str)}
    coach, offered = bool(stored.get("coach", True)), bool(stored.get("offered_encoder"))
    return Preferences(detail if detail in DETAILS else "normal", coach, meanings, offered)


def load(profile: Profile) -> Preferences:
    """Whatever is missing or garbled takes its default."""
    try:
        return _parse(_file(profile).read())
    except Unusable as why:
        return Preferences(
            trouble=f"Your preferences.json {why}, so it is left alone and the defaults apply."
        )


def change(profile: Profile, current: Preferences, **changes: Any) -> Preferences:
    """Store only what changed, since another game may have stored its own choices. `taught` is added to."""

    def changed(old: Preferences) -> Preferences:
        return replace(old, **changes | {"taught": old.taught | changes.get("taught", {})})

    def table(stored: Table) -> Table:
        new = changed(_parse(stored))
        offered = {"offered_encoder": True} if new.offered_encoder else {}
        return {"detail": new.detail, "coach": new.coach, "taught": new.taught, **offered}

    with suppress(OSError, Unusable):  # the choice still holds for this game
        _file(profile).update(table)
    return changed(current)
