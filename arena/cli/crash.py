"""An unexpected error: a few plain lines for the player, and a report for whoever mends it."""

import os
import platform
import sys
import time
import traceback
from importlib import metadata

from arena.loading.files import home
from arena.storage.files import write_whole
from arena.ui.streams import complain


def report(error: Exception, argv: list[str]) -> None:
    complain(f"Sorry: the game hit an error of its own ({type(error).__name__}: {str(error)[:200]}).")
    for note in getattr(error, "__notes__", ()):
        complain(note)
    path = home() / "crashes" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt"
    setting = f"villain-arena {_version()}, Python {platform.python_version()}, {sys.platform}"
    trace = "".join(traceback.format_exception(error, limit=-12))
    try:
        write_whole(path, f"{setting}\narena {' '.join(argv)}\n\n{trace}")
    except OSError as failure:
        complain(f"No report could be written in {path.parent}: {failure.strerror}.")
    else:
        complain(f"A report is in {path}")


def _version() -> str:
    try:
        return metadata.version("villain-arena")
    except metadata.PackageNotFoundError:
        return "(not installed)"
