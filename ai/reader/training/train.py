"""Trains every model, in order: the linear ones, and then each strength's network and rankers."""

from collections.abc import Sequence
from typing import Any

from ai.reader.arrays import Arrays, softmax
from ai.reader.clauses import Clause
from ai.reader.features import features
from ai.reader.linear import Linear
from ai.reader.scorer import LINEAR_HEADS, given
from ai.reader.training.borrowing import varied
from ai.reader.training.corpus import Line
from ai.reader.training.examples import Example, parsed, parted
from ai.reader.training.fit_linear import Recipe, fit
from ai.reader.training.heads import HEADS, fair_labels, labels_of, targets

ROUGH = Recipe(epochs=2, dropout=0.3, least_seen=4)
RECIPES = {
    "act": Recipe(epochs=12, dropout=0.65, least_seen=5),
    "effect": Recipe(epochs=14, dropout=0.6, least_seen=4),
    "topic": Recipe(epochs=20, dropout=0.6, least_seen=3),
    "sort": Recipe(epochs=30, dropout=0.6, least_seen=2),
}


def examples_of(lines: Sequence[Line], known: frozenset[str]) -> list[Example]:
    """No label says where two deeds part, so a model of the lines with one deed finds the place."""
    every = [parsed(line, known) for line in varied(lines, known)]
    single = [example for example in every if example.label]
    rough = Linear(_linear(single, "act", ROUGH))

    def acts(clauses: Sequence[Clause]) -> dict[str, float]:
        return dict(zip(rough.labels, softmax(rough.scores(features(clauses, True))).tolist(), strict=True))

    return single + [part for example in every if not example.label for part in parted(example, acts)]


def common(examples: Sequence[Example], known: frozenset[str]) -> dict[str, Any]:
    """What both strengths share."""
    arrays: dict[str, Any] = {"known": sorted(known)}
    for head in LINEAR_HEADS:
        arrays |= prefixed(head, _linear(examples, head, RECIPES[head]))
    return arrays


def labels(examples: Sequence[Example]) -> dict[str, list[str]]:
    return {head: labels_of(examples, head) for head in HEADS}


def prefixed(prefix: str, arrays: Arrays) -> dict[str, Any]:
    return {f"{prefix}/{name}": value for name, value in arrays.items()}


def _linear(examples: Sequence[Example], head: str, recipe: Recipe) -> Arrays:
    examples = [example for example in examples if fair_labels(example, head)]
    rows = []
    for example in examples:
        act = example.label.acts[0] if example.label and head == "effect" else None
        rows.append([*features(example.clauses, example.line.scene.fighting), *given(act)])
    names = labels_of(examples, head)
    return fit(rows, targets(examples, head, names), names, recipe)
