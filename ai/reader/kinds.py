"""Which kind of question a line is, which rules it asks about, and between fights, which idea or remark.

questions.toml, rules.toml, ideas.toml and remarks.toml, in training/, have examples of each kind.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ai.reader import arrays, pretrained
from ai.reader.arrays import Arrays, Floats, softmax, under
from ai.reader.features import fragments
from ai.reader.linear import Linear
from ai.reader.parse import marked
from ai.reader.scene import Person, Scene
from ai.reader.scorer import BUILT_IN, WEIGHTS, WITH_ENCODER, load
from ai.reader.tokens import Token
from ai.reader.words import concepts, group

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

QUESTIONS, RULES, IDEAS, REMARKS = "questions", "rules", "ideas", "remarks"
NOWHERE = Scene(
    Person("me", "Me", friend=True, tier="hero"), (), fighting=False
)  # a scene with no names to mask
LONGEST = 40  # words that are weighed, from the end: a question follows its preamble
REACH = 4  # how far apart two words may be and still count as a pair
# What the encoder is given for a name, so that no scene's own words sway it.
STAND_INS = {
    "@foe": "john",
    "@ally": "peter",
    "@prop": "barrel",
    "@place": "balcony",
    "@status": "stunned",
    "@score": "dexterity",
}

Terms = Mapping[str, Iterable[str]]  # the names of each "@status" and "@score" under the rules in play


def question_kinds(text: str, scene: Scene, terms: Terms) -> dict[str, float]:
    """The probability of each kind, the likeliest first."""
    return _shares(QUESTIONS, words_of(text, scene, terms))


def rule_subjects(text: str) -> dict[str, float]:
    """The probability of each subject, the likeliest first."""
    return _shares(RULES, words_of(text, NOWHERE, {}))


def idea_kinds(text: str) -> dict[str, float]:
    """The probability of each kind, the likeliest first."""
    return _shares(IDEAS, words_of(text, NOWHERE, {}))


def remark_kinds(text: str) -> dict[str, float]:
    """The probability of each kind, the likeliest first."""
    return _shares(REMARKS, words_of(text, NOWHERE, {}))


def _shares(model: str, words: Sequence[Token]) -> dict[str, float]:
    encoder = pretrained.encoder()
    linear, weights = _model(model, WITH_ENCODER if encoder else BUILT_IN)
    scores = linear.scores(features(words))
    if encoder and words:
        scores = scores + vector(words, encoder) @ weights["meaning"]
    return dict(sorted(zip(linear.labels, softmax(scores).tolist(), strict=True), key=lambda pair: -pair[1]))


@cache
def _model(name: str, strength: str) -> tuple[Linear, Arrays]:
    stored = arrays.load(WEIGHTS / f"{name}.npz")
    weights = stored | under(strength, stored)
    return Linear(weights), weights


def words_of(text: str, scene: Scene, terms: Terms) -> list[Token]:
    kinds = {name.lower(): kind for kind, names in terms.items() for name in names}
    words = [token for token in marked(text, scene, load().known) if token.is_word][-LONGEST:]
    return [w._replace(kinds=(kinds[w.text],)) if w.text in kinds and not w.ids else w for w in words]


def _role(word: Token) -> str:
    """A name's kind, and any other word's stem."""
    if word.text.isdecimal():
        return "@number"
    return next((kind for kind in STAND_INS if word.is_a(kind)), "@item" if word.is_a("@item") else word.stem)


def features(words: Sequence[Token]) -> list[str]:
    return list(dict.fromkeys(_features([w for w in words if w.text not in group("articles")], words)))


def _features(words: Sequence[Token], every: Sequence[Token]) -> Iterator[str]:
    roles = ["^", *map(_role, words), "$"]
    yield from roles
    yield from map(" ".join, pairwise(["^", *map(_role, every), "$"]))
    for at, role in enumerate(roles):
        yield " ".join(roles[at : at + 3])
        yield from (f"{role}_{later}" for later in roles[at + 1 : at + 1 + REACH] if later != "$")
    for word in words:
        if _role(word)[0] != "@":
            yield f"={word.text}"  # with its tense
            yield from word.kinds
            yield from fragments(word.text)
            yield from (f"~{concept}" for concept in concepts().get(word.stem, ()))
    if not any(role in STAND_INS or role == "@item" for role in roles):
        yield "no names"


def for_encoder(words: Sequence[Token]) -> tuple[str, ...]:
    return tuple(STAND_INS.get(_role(word), word.text) for word in words)


def vector(words: Sequence[Token], encoder: Encoder) -> Floats:
    encoding = encoder.encode(for_encoder(words))
    return np.concatenate([encoding.sentence, encoding.form])
