"""What the server will not do, and how it says so. docs/browser.md lists these figures."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

LARGEST_REQUEST = 1 << 15  # bytes, which holds the longest line in any script
MOST_PASTED = 10  # lines


class Refused(Exception):
    """Its text is for the player."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Limits:
    """All but `idle` bind only a public server. A rate is so many a minute, and a third of that at once."""

    visitors: int = 100
    storage: int = 20_000_000  # bytes of saves, for each visitor
    lines: int = 90  # a rate, which starting and opening games count towards
    requests: int = 900  # a rate, of previews and all else
    preview_rest: int = 500  # milliseconds that the page waits between previews
    idle: float = 15 * 60  # seconds, after which a game leaves memory


class Allowance:
    """A token bucket."""

    def __init__(self, a_minute: int, what: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._what, self._clock = a_minute, what, clock
        self._left, self._at = a_minute / 3, clock()
        self._lock = threading.Lock()

    def spend(self, count: int = 1) -> None:
        """Raises Refused, and then spends nothing."""
        with self._lock:
            now = self._clock()
            self._left = min(self._rate / 3, self._left + (now - self._at) * self._rate / 60)
            self._at = now
            if self._left < count:
                raise Refused(
                    HTTPStatus.TOO_MANY_REQUESTS,
                    f"This server takes {self._rate} {self._what} a minute from each player. "
                    "Wait a moment, and try again.",
                )
            self._left -= count
