"""Fits a softmax model by Adagrad, with dropout over its features.

scikit-learn has no feature dropout, nor examples with several fair labels, and both are worth having here.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from ai.reader.scorer import Linear

BATCH = 64
UNIT = 0.02  # Weights are stored as whole multiples of this.


class Example(NamedTuple):
    features: Sequence[str]
    labels: Sequence[str]  # all are fair, and the first counts double


@dataclass(frozen=True)
class Recipe:
    epochs: int
    rate: float
    dropout: float
    damping: float
    least_seen: int
    least_weight: int  # in units; smaller weights are dropped
    rarity: float = 0.0  # the power of a feature's rarity that scales it


def fit(examples: Sequence[Example], labels: Sequence[str], recipe: Recipe) -> Linear:
    seen = Counter(feature for example in examples for feature in example.features)
    names = sorted(feature for feature, count in seen.items() if count >= recipe.least_seen)
    rarity = np.log1p([len(examples) / seen[name] for name in names])
    emphasis = (rarity / rarity.mean()) ** recipe.rarity  # Rare words say more, so they learn faster.
    inputs = _inputs(examples, names, recipe.damping)
    inputs.data *= emphasis[inputs.indices]
    weights = _descend(inputs, _targets(examples, labels), recipe) * emphasis[:, None]
    weights -= np.median(weights, axis=1, keepdims=True)  # A softmax ignores this, and more weights become 0.
    rows = {}
    for name, row in zip(names, np.rint(weights / UNIT).astype(int).tolist(), strict=True):
        rows[name] = " ".join(f"{at}:{w}" for at, w in enumerate(row) if abs(w) >= recipe.least_weight)
    return Linear([str(label) for label in labels], rows, UNIT, recipe.damping)


def _inputs(examples: Sequence[Example], names: Sequence[str], damping: float) -> Any:
    column = {name: at for at, name in enumerate(names)}
    rows = [[column[name] for name in example.features if name in column] for example in examples]
    values = [len(row) ** -damping for row in rows for _ in row]
    starts = np.cumsum([0, *map(len, rows)])
    return csr_matrix((values, np.concatenate(rows), starts), (len(rows), len(names)), dtype=np.float32)


def _targets(examples: Sequence[Example], labels: Sequence[str]) -> Any:
    counts = [[[e.labels[0], *e.labels].count(label) for label in labels] for e in examples]
    targets = np.array(counts, dtype=np.float32)
    return targets / targets.sum(axis=1, keepdims=True)


def _descend(inputs: Any, targets: Any, recipe: Recipe) -> Any:
    chance = np.random.default_rng(0)
    weights = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
    squares = weights + 1e-3
    for _ in range(recipe.epochs):
        for rows in np.array_split(chance.permutation(len(targets)), max(len(targets) // BATCH, 1)):
            batch = inputs[rows]
            kept = batch.data * (chance.random(batch.nnz) >= recipe.dropout) / (1 - recipe.dropout)
            used, columns = np.unique(batch.indices, return_inverse=True)
            batch = csr_matrix((kept, columns, batch.indptr), (len(rows), len(used)), dtype=np.float32)
            sums = batch @ weights[used]
            shares = np.exp(sums - sums.max(axis=1, keepdims=True))
            slope = batch.T @ (shares / shares.sum(axis=1, keepdims=True) - targets[rows])
            squares[used] += slope * slope
            weights[used] -= recipe.rate * slope / np.sqrt(squares[used])
    return weights
