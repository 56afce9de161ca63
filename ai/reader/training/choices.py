"""Fits the rankers, on the labelled mentions and their true referents."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from ai.reader.encoder import Encoder
from ai.reader.evidence import NOTHING, Reference, for_people, for_things
from ai.reader.linear import Evidence
from ai.reader.scorer import NO_EFFECT, RANKERS
from ai.reader.training.corpus import remembering
from ai.reader.training.examples import Example
from ai.reader.training.fit_linear import Choice, fit_ranker
from arena.engine.state.steps import Act

SHRINKING = {"person": 0.15, "prop": 0.2, "place": 0.2}
LEAST_SEEN = 5
REMEMBERING = 0.5  # In play someone has nearly always been spoken of, and is not always the one meant.


def rankers(examples: Sequence[Example], encoder: Encoder | None) -> dict[str, Any]:
    chance = random.Random(0)
    choices: dict[str, list[Choice]] = {kind: [] for kind in RANKERS}
    for example in examples:
        for kind, choice in _choices(example, encoder, chance):
            choices[kind].append(choice)
    fitted = {kind: fit_ranker(choices[kind], SHRINKING[kind], LEAST_SEEN) for kind in RANKERS}
    return {f"{kind}/{name}": value for kind in RANKERS for name, value in fitted[kind].items()}


def _choices(
    example: Example, encoder: Encoder | None, chance: random.Random
) -> Iterator[tuple[str, Choice]]:
    line, label, scene = example.line, example.label, example.line.scene
    if line.copied or not (line.whole and label) or label.acts[0] is Act.NONE:
        return
    act, effect = label.acts[0], None if label.effects[0] == NO_EFFECT else label.effects[0]
    earlier = line.steps[: line.steps.index(label)] if len(line.steps) > 1 else ()
    last = next((who for step in reversed(earlier) for who in step.targets), line.last)

    def referring(last: str | None) -> Reference:
        span, memory = example.span(line.mentions), remembering(last, scene)
        return Reference(act, effect, example.words, span, example.whole, scene, memory, encoder)

    reference = referring(last)
    if not last and reference.form in ("named", "described") and chance.random() < REMEMBERING:
        reference = referring(chance.choice(scene.people).id)
    fair = set(label.targets) or {NOTHING}
    if fair <= {NOTHING, scene.me.id}:
        fair = {NOTHING, scene.me.id}
    yield from _choice("person", for_people(reference), fair)
    yield from _choice("prop", for_things(reference, scene.props), {label.prop or NOTHING})
    yield from _choice("place", for_things(reference, scene.places), {label.place or NOTHING})


def _choice(
    kind: str, candidates: Mapping[str, Evidence], fair: Collection[str]
) -> Iterator[tuple[str, Choice]]:
    if any(id in fair for id in candidates):
        yield kind, Choice(list(candidates.values()), [id in fair for id in candidates])
