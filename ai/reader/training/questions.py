"""Fits the model of kinds of question, at both strengths: python -m ai.reader.training.questions

Its examples are questions.toml, and the labelled lines, whose topics narrow a line down to a few kinds.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from platformdirs import user_cache_path
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from ai.reader import arrays, pretrained, questions
from ai.reader.arrays import Arrays, Floats, softmax
from ai.reader.linear import DAMPING
from ai.reader.scene import Person, Scene, Thing
from ai.reader.scorer import BUILT_IN, WITH_ENCODER
from ai.reader.tokens import Token
from ai.reader.training import corpus
from ai.reader.training.cache import CachingEncoder
from arena.engine.state.steps import Act
from arena.loading import rulebook

KINDS = tomllib.loads((corpus.FOLDER / "questions.toml").read_text(encoding="utf-8"))
LEAST_SEEN = 2
SHRINKING = {BUILT_IN: 0.08, WITH_ENCODER: 0.35}  # at which the shares are as sure as they are right
MEANING = 4  # what the encoder's vector is scaled by, beside the words
LABELLED = 0.4  # what a labelled line counts for, beside an example
FAR_OUT = 1e4  # A score this much lower leaves a kind no probability.
OF_A_TERM = ("explain {}", "how does {} work", "what does {} mean", "is there a rule for {}", "what is {}")
STATUSES = "stunned prone weakened blinded poisoned burning snared slick"
SCORES = """agility stealth charm melee robustness persuasion occult athletics ranged brawn swords
intelligence insight endure sensibility legerdemain brawl perception"""
TERMS = {"@status": STATUSES.split(), "@score": SCORES.split()}


def _things(names: str) -> tuple[Thing, ...]:
    return tuple(Thing(name, name) for name in names.split())


SCENE = Scene(
    Person("wren", "Wren", True, "hero", items=_things("sword bow potion rope dagger pistol")),
    (
        Person("pip", "Pip", True, "lieutenant", pronoun="he"),
        Person("nell", "Nell", True, "lieutenant", pronoun="she"),
        Person("grell", "Grell", False, "lieutenant", pronoun="he", items=_things("axe key")),
        Person("queen", "the queen", False, "boss", pronoun="she", items=_things("amulet")),
        Person("guards", "the guards", False, "mob", count=6),
        Person("imp", "the imp", False, "minion"),
    ),
    props=_things("chandelier fountain barrel curtains lever brazier"),
    places=_things("balcony dais cellar stairs hall"),
)


class Example(NamedTuple):
    words: Sequence[Token]
    fair: Sequence[str]
    weight: float


def written() -> Iterator[tuple[str, str]]:
    """Each kind with each of its examples."""
    for kind, entry in KINDS.items():
        yield from ((kind, line.strip()) for line in re.split(r"[|\n]", entry["lines"].strip()))


def examples() -> Iterator[Example]:
    for kind, text in written():
        yield Example(questions.words_of(text, SCENE, TERMS), [kind], 1)
    for rule in rulebook.rules_of():
        for name, form in zip((rule.title, *rule.words), cycle(OF_A_TERM)):
            yield Example(questions.words_of(form.format(name), SCENE, TERMS), ["rule"], LABELLED / 2)
    for line in corpus.whole_lines(corpus.FOLDER / "labelled"):
        if len(line.steps) == 1 and (fair := _fair(line.steps[0], line.text)):
            yield Example(questions.words_of(line.text, line.scene, TERMS), fair, LABELLED)


def _fair(label: corpus.Label, text: str) -> list[str]:
    if label.topics:
        return [kind for kind, entry in KINDS.items() if set(label.topics) & set(entry["topics"].split())]
    if label.acts == (Act.NONE,):
        return ["unknown"]
    if "?" not in text or {Act.ASK, Act.NONE} & set(label.acts):
        return []
    return ["talk"] if label.acts[0] is Act.TALK else ["talk", "deed"]


def fit(lines: Sequence[Example], meanings: Floats, shrinking: float) -> Arrays:
    """A softmax under which each line's fair kinds are likeliest. `meanings` may have no columns."""
    rows = [questions.features(line.words) for line in lines]
    seen = Counter(feature for row in rows for feature in row)
    names = sorted(feature for feature, count in seen.items() if count >= LEAST_SEEN)
    column = {name: at for at, name in enumerate(names)}
    found = [[column[name] for name in row if name in column] for row in rows]
    values = [len(row) ** -DAMPING for row in found for _ in row]
    inputs = csr_matrix((values, np.concatenate(found), np.cumsum([0, *map(len, found)])), dtype=np.float32)
    unfair = FAR_OUT * np.array([[kind not in line.fair for kind in KINDS] for line in lines], np.float32)
    counts = np.array([line.weight for line in lines], np.float32)

    def loss(flat: Any) -> tuple[float, Any]:
        weights = flat.astype(np.float32).reshape(-1, len(KINDS))
        scores = inputs @ weights[: len(names)] + MEANING * meanings @ weights[len(names) :]
        shares = softmax(scores)
        errors = (shares - softmax(scores - unfair)) * counts[:, None]
        slope = np.concatenate([inputs.T @ errors, MEANING * meanings.T @ errors])
        cost = -counts @ np.log((shares * (unfair == 0)).sum(axis=1) + 1e-12)
        return cost + shrinking * flat @ flat, slope.ravel() + 2 * shrinking * flat

    start = np.zeros((len(names) + meanings.shape[1]) * len(KINDS))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60, "maxcor": 5})
    weights = best.x.astype(np.float32).reshape(-1, len(KINDS))
    meaning = {"meaning": MEANING * weights[len(names) :]} if meanings.size else {}
    return {"labels": list(KINDS), "features": names, "weights": weights[: len(names)], **meaning}


def vectors(lines: Sequence[Example]) -> Floats:
    encoder = CachingEncoder(pretrained.fetch(), user_cache_path("villain-arena") / "questions.pickle")
    encoder.prepare(questions.for_encoder(line.words) for line in lines)
    encoder.save()
    return np.stack([questions.vector(line.words, encoder) for line in lines])


def main() -> None:
    lines = list(examples())
    meanings = vectors(lines)
    stored = {}
    for strength, given in ((BUILT_IN, meanings[:, :0]), (WITH_ENCODER, meanings)):
        for name, value in fit(lines, given, SHRINKING[strength]).items():
            stored[name if name in ("labels", "features") else f"{strength}/{name}"] = value
    arrays.save(questions.FILE, stored)
    print(f"Trained on {len(lines):,} lines.")


if __name__ == "__main__":
    main()
