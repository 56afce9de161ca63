"""Keeps the encoder's vectors between trainings, for the rankers."""

import pickle
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from ai.reader.encoder import Encoder, Encoding

BATCH = 12  # texts


class CachingEncoder(Encoder):
    def __init__(self, folder: Path, cache: Path) -> None:
        super().__init__(folder)
        self._cache = cache
        self._kept: dict[tuple[str, ...], list[np.ndarray]] = {}
        self._saved = 0
        if cache.exists():
            with cache.open("rb") as file:
                while file.peek(1):
                    self._kept |= pickle.load(file)
            self._saved = len(self._kept)

    def encode_all(self, texts: Sequence[tuple[str, ...]]) -> list[Encoding]:
        self.prepare(texts)
        return [Encoding(*(part.astype(np.float32) for part in self._kept[words])) for words in texts]

    def prepare(self, texts: Iterable[tuple[str, ...]]) -> None:
        """Encodes in batches, which is twice as fast."""
        new = [words for words in dict.fromkeys(texts) if words not in self._kept]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            for words, encoding in zip(batch, super().encode_all(batch), strict=True):
                self._kept[words] = [part.astype(np.float16) for part in encoding]

    def save(self) -> None:
        self._cache.parent.mkdir(parents=True, exist_ok=True)
        with self._cache.open("ab") as file:
            pickle.dump(dict(list(self._kept.items())[self._saved :]), file)
        self._saved = len(self._kept)
