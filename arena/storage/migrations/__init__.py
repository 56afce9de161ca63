"""The chain that brings a save of any older format up to today's, one format at a time."""

from arena.storage.codec import DecodeError
from arena.storage.journal import Save
from arena.storage.migrations import to_2 as to_2

CHAIN = (to_2.step,)


def upgrade(save: Save, format: int) -> Save:
    """Raises DecodeError."""
    try:
        for step in CHAIN[format - 1 :]:
            save = step.apply(save)
    except (LookupError, TypeError, ValueError, AttributeError) as error:  # nothing has checked it yet
        raise DecodeError(f"is not as format {format} wrote it ({str(error)[:80]})") from error
    return save
