"""How near a line is in meaning to some examples."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ai.reader import pretrained
from ai.reader.likeness import concepts_of, words_in
from ai.reader.reading import LONGEST_LINE
from ai.reader.tidy import name_tokens, telling

if TYPE_CHECKING:
    from ai.reader.arrays import Floats
    from ai.reader.encoder import Encoder

AKIN = 0.6  # what a like word counts for, beside the same word


def has_encoder() -> bool:
    return pretrained.encoder() is not None


def similarity(text: str, examples: Sequence[str]) -> list[float]:
    """A figure from 0 to 1 for each example.

    With the encoder it is the cosine of the two sentences. Without, it is the cosine of their telling words.
    """
    text = text[:LONGEST_LINE]
    if not (encoder := pretrained.encoder()):
        return [_by_words(text, example) for example in examples]
    line = encoder.encode(words_in(text)).sentence
    return [min(max(float(line @ _vector(encoder, example)), 0), 1) for example in examples]


@lru_cache(maxsize=4096)  # apart from the players' lines, which would crowd the examples out
def _vector(encoder: Encoder, example: str) -> Floats:
    return encoder.encode_all([words_in(example)])[0].sentence


def _by_words(one: str, other: str) -> float:
    ones, others = ({token.stem for token in telling(name_tokens(text))} for text in (one, other))
    akin = min(
        sum(bool(concepts_of([word]) & concepts_of(theirs - own)) for word in own - theirs)
        for own, theirs in ((ones, others), (others, ones))
    )
    return float((len(ones & others) + AKIN * akin) / max(len(ones) * len(others), 1) ** 0.5)
