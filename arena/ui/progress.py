"""One line on standard error that says how a long wait is going, and is wiped when it ends."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

PATIENCE = 0.4  # seconds before the line first shows, and between its changes


@contextmanager
def shown(words: Callable[[], str], *, plain: bool) -> Iterator[None]:
    """`words` is called on another thread. Pipes, dumb terminals and screen readers get nothing."""
    if plain or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield
        return
    over = Event()

    def follow() -> None:
        width = 0
        while not over.wait(PATIENCE):
            line = words().ljust(width)
            width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)

    thread = Thread(target=follow, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
