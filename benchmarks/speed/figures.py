"""A row of the table, and the statistics behind it."""

from collections.abc import Callable, Sequence
from math import ceil
from time import process_time
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{0 if seconds >= 0.02 else 1 if seconds >= 0.001 else 3}f} ms"


def p99(samples: Sequence[float]) -> float:
    """By nearest rank, so it is one of the samples."""
    return sorted(samples)[ceil(0.99 * len(samples)) - 1]


def at_most(times: float, measure: str, ours: float, baseline: float, of: str) -> Row:
    ratio = ours / baseline
    return Row(
        measure, ms(ours), f"{ms(baseline)}, {of}", f"{ratio:.2f} times", f"at most {times}", ratio <= times
    )


def cpu(work: Callable[..., object], *args: object) -> float:
    start = process_time()
    work(*args)
    return process_time() - start
