"""Stores trained weights: named arrays and lists of words, in one compressed file."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Arrays = Mapping[str, Any]

LEVELS = 127  # A matrix is stored as bytes, in this many steps either side of zero.
TABLE_ROWS = 10_000  # A matrix with more is only ever looked up, a few rows at a time.


class Table:
    """A large matrix that stays in bytes, at a quarter of the memory."""

    def __init__(self, levels: NDArray[np.int8], step: Floats) -> None:
        self._levels, self._step = levels, step

    def __getitem__(self, rows: Any) -> Floats:
        values: Floats = self._levels[rows] * self._step
        return values


class Lines:
    """A long list of words that stays in bytes until it is gone through."""

    def __init__(self, text: NDArray[np.uint8]) -> None:
        self._text = text

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.tobytes().decode().split("\n"))


class Vocabulary:
    """Finds features' rows by their hashes, in an eighth of the memory that a dict of their names takes."""

    def __init__(self, features: Iterable[str]) -> None:
        hashes = _hashes(features)
        self._rows = np.argsort(hashes).astype(np.int32)
        self._hashes = hashes[self._rows]

    def find(self, features: Iterable[str]) -> tuple[NDArray[np.bool_], NDArray[np.int32]]:
        """Which of these are known, and the rows of those that are."""
        wanted = _hashes(features)
        places = np.searchsorted(self._hashes, wanted)
        known = self._hashes.take(places, mode="clip") == wanted
        return known, self._rows[places[known]]


def _hashes(features: Iterable[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, features), np.int64)


def save(path: Path, arrays: Mapping[str, Floats | Iterable[str]]) -> None:
    stored: dict[str, Any] = {}
    for name, value in arrays.items():
        if not isinstance(value, np.ndarray):
            stored[name] = np.frombuffer("\n".join(value).encode(), np.uint8)
        elif value.ndim == 1:
            stored[name] = value.astype(np.float32)
        else:
            step = stored[f"{name}*"] = np.float32(np.abs(value).max() / LEVELS or 1)
            stored[name] = np.rint(value / step).astype(np.int8)
    path.parent.mkdir(exist_ok=True)
    np.savez_compressed(path, **stored)


def load(path: Path) -> dict[str, Any]:
    with np.load(path) as file:
        stored = dict(file)
    arrays: dict[str, Any] = {}
    for name, value in stored.items():
        if value.dtype == np.uint8:
            arrays[name] = Lines(value) if name.endswith("features") else list(Lines(value))
        elif value.dtype == np.int8:
            table = Table(value, stored[f"{name}*"])
            arrays[name] = table if len(value) > TABLE_ROWS else table[:]
        elif not name.endswith("*"):
            arrays[name] = value
    return arrays


def under(prefix: str, arrays: Arrays) -> dict[str, Any]:
    """The arrays named `prefix/...`, without the prefix."""
    return {name.split("/", 1)[1]: value for name, value in arrays.items() if name.startswith(f"{prefix}/")}


def softmax(scores: Floats) -> Floats:
    shares: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return result
