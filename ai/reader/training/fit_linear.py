"""Fits the linear models: a softmax by Adagrad with dropout over its features, and a ranker by L-BFGS.

scikit-learn has no feature dropout, nor examples with several fair labels, nor lists of candidates.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from ai.reader.arrays import Arrays, softmax
from ai.reader.linear import DAMPING, Evidence
from ai.reader.training.heads import FIRST, Targets

BATCH = 64
RATE = 0.2
RARITY = 0.5  # the power of a feature's rarity that scales it
LEAST_WEIGHT = 0.08  # Smaller ones are dropped, which shrinks the file.
CROSSED = 12
FAR_OUT = 30  # A score this much lower leaves a label no probability.


@dataclass(frozen=True)
class Recipe:
    epochs: int
    dropout: float
    least_seen: int


class Choice(NamedTuple):
    candidates: Sequence[Evidence]
    fair: Sequence[bool]


def fit(rows: Sequence[Sequence[str]], targets: Targets, labels: Sequence[str], recipe: Recipe) -> Arrays:
    seen = Counter(feature for row in rows for feature in row)
    names = sorted(feature for feature, count in seen.items() if count >= recipe.least_seen)
    rarity = np.log1p([len(rows) / seen[name] for name in names])
    emphasis = (rarity / rarity.mean()) ** RARITY  # Rare words say more, so they learn faster.
    inputs = _matrix([dict.fromkeys(row, 1) for row in rows], names)
    counts = np.diff(inputs.indptr)
    inputs.data *= emphasis[inputs.indices] / np.repeat(counts, counts) ** DAMPING
    weights = _descend(inputs, targets, recipe) * emphasis[:, None]
    weights -= np.median(weights, axis=1, keepdims=True)  # A softmax ignores this, and more weights become 0.
    weights[np.abs(weights) < LEAST_WEIGHT] = 0
    return {"labels": labels, "features": names, "weights": weights.astype(np.float32)}


def fit_ranker(choices: Sequence[Choice], shrinking: float, least_seen: int = 3) -> Arrays:
    """The weights under which the fair candidates are likeliest, less `shrinking` times their squares."""
    seen = Counter(name for choice in choices for name in set().union(*choice.candidates))
    names = sorted(name for name, count in seen.items() if count >= least_seen)
    inputs = _matrix([found for choice in choices for found in choice.candidates], names)
    fair = np.concatenate([choice.fair for choice in choices])
    sizes = [len(choice.candidates) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    # A feature that crosses two words is seen seldom, and is trusted less than one that any line may have.
    penalty = np.array([shrinking * (CROSSED if "×" in name else 1) for name in names])

    def loss(weights: Any) -> tuple[float, Any]:
        scores = inputs @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
        every, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * fair, starts)
        slope = inputs.T @ (odds / np.repeat(every, sizes) - odds * fair / np.repeat(right, sizes))
        return np.log(every / right).sum() + penalty @ weights**2, slope + 2 * penalty * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 200})
    return {"features": names, "weights": best.x.astype(np.float32)}


def _matrix(rows: Sequence[Evidence], names: Sequence[str]) -> Any:
    column = {name: at for at, name in enumerate(names)}
    columns = [[column[name] for name in row if name in column] for row in rows]
    values = [value for row in rows for name, value in row.items() if name in column]
    places = [at for row in columns for at in row]
    return csr_matrix(
        (values, places, np.cumsum([0, *map(len, columns)])), (len(rows), len(names)), np.float32
    )


def _descend(inputs: Any, targets: Targets, recipe: Recipe) -> Any:
    chance = np.random.default_rng(0)
    weights = np.zeros((inputs.shape[1], targets.fair.shape[1]), np.float32)
    squares = weights + 1e-3
    for _ in range(recipe.epochs):
        for rows in np.array_split(chance.permutation(inputs.shape[0]), max(inputs.shape[0] // BATCH, 1)):
            batch = inputs[rows]
            kept = batch.data * (chance.random(batch.nnz) >= recipe.dropout) / (1 - recipe.dropout)
            used, columns = np.unique(batch.indices, return_inverse=True)
            batch = csr_matrix((kept, columns, batch.indptr), (len(rows), len(used)), dtype=np.float32)
            sums = batch @ weights[used] - FAR_OUT * targets.barred[rows]
            fair = softmax(sums - 10 * FAR_OUT * (1 - targets.fair[rows]))
            slope = batch.T @ (softmax(sums) - FIRST * targets.first[rows] - (1 - FIRST) * fair)
            squares[used] += slope * slope
            weights[used] -= RATE * slope / np.sqrt(squares[used])
    return weights
