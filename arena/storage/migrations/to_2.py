"""Format 1 to format 2. Kinds of table go by the class names that format 1 wrote: see `format_1.json`."""

from itertools import accumulate, pairwise
from typing import Any

from arena.storage import patches
from arena.storage.codec import TAG, Codec, DecodeError
from arena.storage.journal import About, Save
from arena.storage.migrations.migration import Migration, Table

STORIES = {"lesson": "Place", "adventure": "Story"}

step = Migration(old_format=1)
step.rename("Setup", script="mode")


def unpack(about: About, document: dict[str, Any]) -> Save:
    """Format 1 held the present snapshot, and patches that led back from it."""
    log, undo = (Codec().decode(list[Any], document.get(key), key) for key in ("log", "undo"))
    if len(undo) > len(log):
        raise DecodeError("has more steps of undo than lines")
    snapshots = list(accumulate([document.get("now"), *reversed(undo)], patches.apply))[::-1]
    snapshots = Codec().decode(list[Table], snapshots, "now")  # which copies each
    for earlier, snapshot in pairwise([Table(), *snapshots]):
        # Two lines that read alike were told apart only by a patch that replaced the whole reading.
        same = snapshot.get("reading") is earlier.get("reading")
        snapshot["reading_at"] = earlier.get("reading_at" if same else "logged", 0)
        if about.kind in STORIES and isinstance(snapshot.get("story"), dict):
            snapshot["story"] = {TAG: STORIES[about.kind], **snapshot["story"]}
    setup = {key: document.get(key) for key in ("options", "script", "scene")}
    return Save(about, setup, snapshots, log, {"question": document.get("question")})
