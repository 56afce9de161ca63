"""The two linear models: one scores a line's labels, and one ranks what a line could refer to."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ai.reader.arrays import Arrays, Floats, softmax

DAMPING = 0.25  # A sum is divided by the number of its features to this power.

Evidence = Mapping[str, float]


class Linear:
    """Gives each label the sum of its weights for the features found."""

    def __init__(self, arrays: Arrays) -> None:
        self.labels: Sequence[str] = arrays["labels"]
        self._rows = {feature: row for row, feature in enumerate(arrays["features"])}
        self._weights: Floats = arrays["weights"]

    def scores(self, features: Iterable[str]) -> Floats:
        rows = [self._rows[feature] for feature in features if feature in self._rows]
        sums: Floats = self._weights[rows].sum(axis=0) / max(len(rows), 1) ** DAMPING
        return sums


class Ranker:
    """Gives each candidate its probability, from the weighted sum of the evidence for it."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights: dict[str, float] = dict(
            zip(arrays["features"], arrays["weights"].tolist(), strict=True)
        )

    def shares(self, candidates: Mapping[str, Evidence]) -> dict[str, float]:
        weight = self._weights.get
        sums = [
            sum(weight(name, 0) * value for name, value in found.items()) for found in candidates.values()
        ]
        return dict(zip(candidates, softmax(np.array(sums, np.float32)).tolist(), strict=True))
