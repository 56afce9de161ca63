"""Fits the models of kinds, at both strengths: python -m ai.reader.training.kinds [MODEL...]

Their examples are questions.toml, rules.toml, ideas.toml and remarks.toml, and the labelled lines, whose
topics or acts narrow a line down to a few kinds.
"""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from platformdirs import user_cache_path
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from ai.reader import arrays, kinds, pretrained
from ai.reader.arrays import Arrays, Floats, softmax
from ai.reader.linear import DAMPING
from ai.reader.scene import Person, Scene, Thing
from ai.reader.scorer import BUILT_IN, WEIGHTS, WITH_ENCODER
from ai.reader.tokens import Token
from ai.reader.training import corpus
from ai.reader.training.cache import CachingEncoder
from arena.engine.state.steps import Act
from arena.loading import rulebook
from arena.loading.files import shipped

MOST_OF_AN_ACT = 200  # labelled lines among the ideas
LEAST_SEEN = 2
SHRINKING = {BUILT_IN: 0.08, WITH_ENCODER: 0.35}  # at which the shares are as sure as they are right
SHRINKING_OF_REMARKS = 2.5  # times that, since they have many kinds and few words
MEANING = 4  # what the encoder's vector is scaled by, beside the words
LABELLED = 0.4  # what a labelled line counts for, beside an example
FAR_OUT = 1e4  # A score this much lower leaves a kind no probability.
OF_A_TERM = ("explain {}", "how does {} work", "what does {} mean", "is there a rule for {}", "what is {}")
CALLED = ("Boris", "friend", "Boris", "madam", "Boris", "old man", "Boris", "dear", "sir")
OF_THE_GAME = ("around", "health", "advice", "recap", "rule", "score", "sheet", "gear", "goal", "help")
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


@cache
def table(model: str) -> dict[str, Any]:
    return tomllib.loads((corpus.FOLDER / f"{model}.toml").read_text(encoding="utf-8"))


def written(model: str, scene: Scene, terms: kinds.Terms) -> Iterator[Example]:
    for kind, entry in table(model).items():
        yield from (Example(kinds.words_of(text, scene, terms), [kind], 1) for text in _lines(entry))


def _lines(entry: dict[str, Any]) -> list[str]:
    return [text.strip() for text in re.split(r"[|\n]", entry["lines"].strip())]


def ideas() -> Iterator[Example]:
    yield from written(kinds.IDEAS, kinds.NOWHERE, {})
    taken: Counter[str] = Counter()
    for line in sorted(
        corpus.whole_lines(corpus.FOLDER / "labelled"), key=lambda line: crc32(line.text.encode())
    ):
        label = line.steps[0]
        senses = {*label.acts, *label.effects}
        fair = [kind for kind, entry in table(kinds.IDEAS).items() if senses & set(entry["acts"].split())]
        fair += ["bribe"] if "charm" in fair else []
        if fair and len(line.steps) == 1 and taken[label.acts[0]] < MOST_OF_AN_ACT:
            taken[label.acts[0]] += 1
            yield Example(kinds.words_of(line.text, kinds.NOWHERE, {}), fair, LABELLED / 2)


def remarks() -> Iterator[Example]:
    """What is said is said again with a name, so that a name is no sign of any kind."""
    spoken = [kind for kind, entry in shipped("adventuring")["remarks"].items() if "gesture" not in entry]
    names = cycle(CALLED)
    for kind, entry in table(kinds.REMARKS).items():
        for at, text in enumerate(_lines(entry)):
            texts = [text]
            if kind in spoken and not text.startswith("I "):
                texts.append(
                    f"{next(names)}, {text}"
                    if at % 2
                    else re.sub(r"(?=[.?!]*$)", f", {next(names)}", text, count=1)
                )
            yield from (Example(kinds.words_of(each, kinds.NOWHERE, {}), [kind], 1) for each in texts)
    for idea in written(kinds.IDEAS, kinds.NOWHERE, {}):
        fair = [
            k for k, entry in table(kinds.REMARKS).items() if idea.fair[0] in entry.get("ideas", "").split()
        ]
        if idea.fair[0] in ("lie", "charm", "threat", "bribe") and idea.words[0].text != "i":
            fair = spoken
        yield idea._replace(fair=fair, weight=LABELLED / 2)
    asked = (e for e in written(kinds.QUESTIONS, kinds.NOWHERE, {}) if e.fair[0] in OF_THE_GAME)
    yield from (each._replace(fair=["game"], weight=LABELLED / 2) for each in islice(asked, 0, None, 3))


def rules() -> Iterator[Example]:
    """A rule's own sentences are examples too, of whichever subjects it answers."""
    yield from written(kinds.RULES, kinds.NOWHERE, {})
    subjects = shipped("rule-search")["subjects"]
    for rule in rulebook.rules_of():
        fair = [subject for subject, ids in subjects.items() if rule.id in ids]
        for text in (rule.title, rule.brief, *rule.words) if fair else ():
            yield Example(kinds.words_of(text, kinds.NOWHERE, {}), fair, LABELLED)


def questions() -> Iterator[Example]:
    yield from written(kinds.QUESTIONS, SCENE, TERMS)
    for example in written(kinds.RULES, SCENE, TERMS):
        yield example._replace(fair=["rule"], weight=(1 + LABELLED) / 2)
    for rule in rulebook.rules_of():
        for name, form in zip((rule.title, *rule.words), cycle(OF_A_TERM)):
            yield Example(kinds.words_of(form.format(name), SCENE, TERMS), ["rule"], LABELLED / 2)
    for line in corpus.whole_lines(corpus.FOLDER / "labelled"):
        if len(line.steps) == 1 and (fair := _fair(line.steps[0], line.text)):
            yield Example(kinds.words_of(line.text, line.scene, TERMS), fair, LABELLED)


def _fair(label: corpus.Label, text: str) -> list[str]:
    if label.topics:
        return [
            kind
            for kind, entry in table(kinds.QUESTIONS).items()
            if set(label.topics) & set(entry["topics"].split())
        ]
    if label.acts == (Act.NONE,):
        return ["unknown"]
    if "?" not in text or {Act.ASK, Act.NONE} & set(label.acts):
        return []
    return ["talk"] if label.acts[0] is Act.TALK else ["talk", "deed"]


def fit(labels: Sequence[str], lines: Sequence[Example], meanings: Floats, shrinking: float) -> Arrays:
    """A softmax under which each line's fair kinds are likeliest. `meanings` may have no columns."""
    rows = [kinds.features(line.words) for line in lines]
    seen = Counter(feature for row in rows for feature in row)
    names = sorted(feature for feature, count in seen.items() if count >= LEAST_SEEN)
    column = {name: at for at, name in enumerate(names)}
    found = [[column[name] for name in row if name in column] for row in rows]
    values = [len(row) ** -DAMPING for row in found for _ in row]
    inputs = csr_matrix((values, np.concatenate(found), np.cumsum([0, *map(len, found)])), dtype=np.float32)
    unfair = FAR_OUT * np.array([[kind not in line.fair for kind in labels] for line in lines], np.float32)
    counts = np.array([line.weight for line in lines], np.float32)

    def loss(flat: Any) -> tuple[float, Any]:
        weights = flat.astype(np.float32).reshape(-1, len(labels))
        scores = inputs @ weights[: len(names)] + MEANING * meanings @ weights[len(names) :]
        shares = softmax(scores)
        errors = (shares - softmax(scores - unfair)) * counts[:, None]
        slope = np.concatenate([inputs.T @ errors, MEANING * meanings.T @ errors])
        cost = -counts @ np.log((shares * (unfair == 0)).sum(axis=1) + 1e-12)
        return cost + shrinking * flat @ flat, slope.ravel() + 2 * shrinking * flat

    start = np.zeros((len(names) + meanings.shape[1]) * len(labels))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60, "maxcor": 5})
    weights = best.x.astype(np.float32).reshape(-1, len(labels))
    meaning = {"meaning": MEANING * weights[len(names) :]} if meanings.size else {}
    return {"labels": labels, "features": names, "weights": weights[: len(names)], **meaning}


def vectors(lines: Sequence[Example]) -> Floats:
    encoder = CachingEncoder(pretrained.fetch(), user_cache_path("villain-arena") / "kinds.pickle")
    encoder.prepare(kinds.for_encoder(line.words) for line in lines)
    encoder.save()
    return np.stack([kinds.vector(line.words, encoder) for line in lines])


def main() -> None:
    sources = {kinds.QUESTIONS: questions, kinds.RULES: rules, kinds.IDEAS: ideas, kinds.REMARKS: remarks}
    for model in sys.argv[1:] or sources:
        lines = [line for line in sources[model]() if line.words]
        meanings = vectors(lines)
        stored = {}
        for strength, given in ((BUILT_IN, meanings[:, :0]), (WITH_ENCODER, meanings)):
            shrinking = SHRINKING[strength] * (SHRINKING_OF_REMARKS if model == kinds.REMARKS else 1)
            for name, value in fit(list(table(model)), lines, given, shrinking).items():
                stored[name if name in ("labels", "features") else f"{strength}/{name}"] = value
        arrays.save(WEIGHTS / f"{model}.npz", stored)
        print(f"{model}: trained on {len(lines):,} lines")


if __name__ == "__main__":
    main()
