"""The two linear models: one scores a line's labels, and one ranks what a line could refer to."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ai.reader.arrays import Arrays, Floats, Vocabulary, softmax

DAMPING = 0.25  # A sum is divided by the number of its features to this power.

Evidence = Mapping[str, float]


class Linear:
    """Gives each label the sum of its weights for the features found."""

    def __init__(self, arrays: Arrays) -> None:
        self.labels: Sequence[str] = arrays["labels"]
        self._features = Vocabulary(arrays["features"])
        self._weights: Floats = arrays["weights"]

    def scores(self, features: Iterable[str]) -> Floats:
        _, rows = self._features.find(features)
        sums: Floats = self._weights[rows].sum(axis=0) / max(len(rows), 1) ** DAMPING
        return sums


class Ranker:
    """Gives each candidate its probability, from the weighted sum of the evidence for it."""

    def __init__(self, arrays: Arrays) -> None:
        self._features = Vocabulary(arrays["features"])
        self._weights: Floats = arrays["weights"]

    def shares(self, candidates: Mapping[str, Evidence]) -> dict[str, float]:
        evidence = candidates.values()
        known, rows = self._features.find(name for found in evidence for name in found)
        values = np.array([value for found in evidence for value in found.values()])
        owners = np.repeat(range(len(evidence)), [len(found) for found in evidence])
        sums = np.bincount(owners[known], self._weights[rows] * values[known], len(evidence))
        return dict(zip(candidates, softmax(sums.astype(np.float32)).tolist(), strict=True))
