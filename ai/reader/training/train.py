"""Trains the scorer. Whatever is tuned on its output is tuned on scenes that it has not seen."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ai.reader.clauses import Clause, split
from ai.reader.deeds import Judge, evidence
from ai.reader.features import features
from ai.reader.parse import marked
from ai.reader.scene import Person, Scene
from ai.reader.scorer import Linear, LinearScorer
from ai.reader.training.corpus import Line, known_stems
from ai.reader.training.fit import Example, Recipe, fit
from arena.engine.state.steps import Act

FOLDS = 5
ACTS = Recipe(epochs=12, rate=0.2, dropout=0.7, damping=0.25, least_seen=4, least_weight=4, rarity=0.5)
JOINTS = Recipe(epochs=30, rate=0.1, dropout=0.2, damping=0, least_seen=3, least_weight=1)
SHARPNESSES = [step / 10 for step in range(5, 16)]
NOWHERE = Scene(Person("nobody-at-all", "Zzyzx", friend=True, tier="hero"), ())
UNTRAINED = Linear(("one", "two"), {}, 1)


@dataclass(frozen=True)
class Parsed:
    line: Line
    clauses: list[Clause]
    examples: list[Example]  # for a line with one deed: in its own scene, and in one where no name is known


@dataclass(frozen=True)
class Trained:
    scorer: LinearScorer
    held_out: list[tuple[LinearScorer, list[Line]]]  # each fold's scorer, and the lines that it never saw


def train(lines: Sequence[Line]) -> Trained:
    known = known_stems(lines)
    parsed = [_parsed(line, known) for line in lines]
    sources = sorted({line.source for line in lines})
    folds = []
    for fold in range(FOLDS):
        left_out = sources[fold::FOLDS]
        model = _act_model([entry for entry in parsed if entry.line.source not in left_out])
        folds.append((model, [entry for entry in parsed if entry.line.source in left_out]))
    sharpness = min(SHARPNESSES, key=lambda by: sum(_surprise(_sharpened(m, by), rest) for m, rest in folds))
    scorers = [(LinearScorer(known, _sharpened(model, sharpness), UNTRAINED), rest) for model, rest in folds]
    joints = [example for scorer, rest in scorers for entry in rest for example in _joints(entry, scorer)]
    joint_model = fit(joints, UNTRAINED.labels, JOINTS)
    return Trained(
        LinearScorer(known, _sharpened(_act_model(parsed), sharpness), joint_model),
        [(replace(scorer, joint_model=joint_model), [e.line for e in rest]) for scorer, rest in scorers],
    )


def _parsed(line: Line, known: frozenset[str]) -> Parsed:
    own, foreign = (split(marked(line.text, scene, known)) for scene in (line.scene, NOWHERE))
    acts = line.deeds[0]
    # The scorer sees "could I trip him?" as "trip him", which is no example of a question.
    if len(line.deeds) > 1 or (Act.ASK in acts and any(clause.frame for clause in own)):
        return Parsed(line, own, [])
    return Parsed(line, own, [Example(features(c, line.scene.fighting), acts) for c in (own, foreign)])


def _act_model(parsed: Sequence[Parsed]) -> Linear:
    return fit([example for entry in parsed for example in entry.examples], tuple(Act), ACTS)


def _sharpened(model: Linear, by: float) -> Linear:
    return replace(model, unit=model.unit * by)


def _surprise(model: Linear, parsed: Sequence[Parsed]) -> float:
    """The log loss, which is least when the probabilities are calibrated."""
    examples = [example for entry in parsed for example in entry.examples[:1]]
    shares = ((model.probabilities(example.features), example.labels) for example in examples)
    return -sum(math.log(sum(share[label] for label in labels) + 1e-9) for share, labels in shares)


def _joints(entry: Parsed, scorer: LinearScorer) -> Iterator[Example]:
    judge = Judge(scorer, entry.line.scene)
    whole = judge.deed(entry.clauses)
    deeds = entry.line.deeds
    for first, second in judge.splits(whole):
        right = len(deeds) > 1 and first.act in deeds[0] and second.act in deeds[-1]
        if right or len(deeds) == 1:
            yield Example(evidence(whole, first, second), ["two" if right else "one"])
