"""Turns the lines into examples, and fits the linear models and the blends on them."""

from collections.abc import Sequence
from typing import Any

from ai.reader.arrays import Arrays, softmax
from ai.reader.clauses import Clause
from ai.reader.features import features
from ai.reader.linear import Linear
from ai.reader.scorer import LINEAR_HEADS, Scorer, given
from ai.reader.training.borrowing import varied
from ai.reader.training.corpus import Line
from ai.reader.training.examples import Example, parsed, parted
from ai.reader.training.fit_linear import Choice, Recipe, fit, fit_ranker
from ai.reader.training.heads import HEADS, fair_labels, labels_of, targets
from arena.engine.state.steps import Act

BLEND_SHRINKING = 2
ROUGH = Recipe(epochs=2, dropout=0.3, least_seen=4)
RECIPES = {
    "act": Recipe(epochs=10, dropout=0.6, least_seen=8),
    "effect": Recipe(epochs=12, dropout=0.6, least_seen=7),
    "topic": Recipe(epochs=20, dropout=0.6, least_seen=4),
    "sort": Recipe(epochs=30, dropout=0.6, least_seen=3),
    "ploy": Recipe(epochs=12, dropout=0.6, least_seen=8),
}


def examples_of(lines: Sequence[Line], known: frozenset[str]) -> list[Example]:
    """No label says where two deeds part, so a model of the lines with one deed finds the place."""
    every = [parsed(line, known) for line in varied(lines, known)]
    single = [example for example in every if example.label]
    rough = Linear(_linear(single, "act", ROUGH))

    def acts(clauses: Sequence[Clause]) -> dict[str, float]:
        return dict(zip(rough.labels, softmax(rough.scores(features(clauses, True))).tolist(), strict=True))

    return single + [part for example in every if not example.label for part in parted(example, acts)]


def linears(examples: Sequence[Example]) -> dict[str, Any]:
    fitted = {head: _linear(examples, head, RECIPES[head]) for head in LINEAR_HEADS}
    return {name: value for head in fitted for name, value in prefixed(head, fitted[head]).items()}


def blends(unseen: Sequence[Example], scorer: Scorer) -> dict[str, Any]:
    """What each model's scores should count for, going by examples that none of them was trained on."""
    choices: dict[str, list[Choice]] = {head: [] for head in HEADS}
    for example in unseen:
        view = scorer.view(example.clauses, example.line.scene.fighting)
        for head in HEADS:
            if any(fair := [label in fair_labels(example, head) for label in scorer.labels[head]]):
                scores = view.scores(head, _settled_act(example, head)).T.tolist()
                choices[head].append(
                    Choice([{str(at): x for at, x in enumerate(row)} for row in scores], fair)
                )
    return {f"blend/{head}": fit_ranker(choices[head], BLEND_SHRINKING)["weights"] for head in HEADS}


def prefixed(prefix: str, arrays: Arrays) -> dict[str, Any]:
    return {f"{prefix}/{name}": value for name, value in arrays.items()}


def _linear(examples: Sequence[Example], head: str, recipe: Recipe) -> Arrays:
    examples = [example for example in examples if fair_labels(example, head)]
    rows = [[*features(e.clauses, e.line.scene.fighting), *given(_settled_act(e, head))] for e in examples]
    names = labels_of(examples, head)
    return fit(rows, targets(examples, head, names), names, recipe)


def _settled_act(example: Example, head: str) -> Act | None:
    return example.label.acts[0] if example.label and head == "effect" else None
