"""What each head of the models is to learn from an example."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ai.reader.arrays import Floats
from ai.reader.deeds import FREE
from ai.reader.manner import open_ploys
from ai.reader.training.examples import Example
from arena.engine.state.steps import Act, How

MANNERS = {"drive": (How.FORCE, How.FINESSE), "arms": (How.ARMED, How.UNARMED)}
HEADS = ("act", "effect", "topic", "sort", "ploy", *MANNERS)
FIRST = 0.35  # The share of the loss that wants the likeliest label. The rest is content with any fair one.


class Targets(NamedTuple):
    """A row for each example and a column for each label. A row of zeros teaches nothing."""

    fair: Floats
    first: Floats
    barred: Floats


def fair_labels(example: Example, head: str) -> Sequence[str]:
    label = example.label
    if label is None or (head != "act" and not example.line.whole):
        return ()
    match head:
        case "act":
            return label.acts
        case "effect":
            return () if label.acts[0] in FREE else label.effects
        case "topic":
            return label.topics
        case "sort":
            owners = [effect for effect in label.effects if effect in ("alter", "demand")]
            return [f"{owner}:{sort}" for owner in owners[:1] for sort in label.sorts]
        case "ploy":
            ends = [None if end == "-" else end for end in label.effects]
            ploys = {ploy for act in label.acts for end in ends for ploy in open_ploys(act, end)}
            return [how for how in label.how if how in ploys] or ["-"] * bool(ploys)
    if label.acts[0] in (Act.STRIKE, Act.GRAPPLE, Act.DISARM):
        return [how for how in label.how if how in MANNERS[head]] or ["-"]
    return ()


def labels_of(examples: Iterable[Example], head: str) -> list[str]:
    return sorted({str(label) for example in examples for label in fair_labels(example, head)})


def targets(examples: Sequence[Example], head: str, labels: Sequence[str]) -> Targets:
    fair, first, barred = np.zeros((3, len(examples), len(labels)), np.float32)
    for row, example in enumerate(examples):
        if columns := [labels.index(label) for label in fair_labels(example, head)]:
            fair[row, columns] = first[row, columns[0]] = 1
        if head == "act" and example.line.scene.fighting and not example.line.whole:
            barred[row, labels.index(Act.TALK)] = 1  # Whoever labelled these had no `talk` to choose.
    return Targets(fair, first, barred * (1 - fair))
