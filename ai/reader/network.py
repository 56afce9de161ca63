"""Runs the two trained networks: a two-way LSTM over a line's features, and the adapted encoder."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.reader.arrays import Arrays, Floats, Vocabulary, softmax, under
from ai.reader.sequence import Word, for_encoder

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

LONGEST_SPAN = 12  # words
SPANS = ("mention", "means")
PER_WORD = 3 * len(SPANS) + 1  # for each kind of span its start, end and inside, and then a parting


class Marks(NamedTuple):
    words: Floats  # PER_WORD scores for each word

    def spans(self, kind: str, most: int) -> list[tuple[range, float]]:
        """The likeliest spans of words, with their probabilities. An empty one means that there is none."""
        column = 3 * SPANS.index(kind)
        start, end, inside = self.words[:, column : column + 3].T
        total = np.cumsum(inside)
        first, last = possible_spans(len(total))
        shares = softmax((start + inside - total)[first] + (end + total)[last])
        best = np.argsort(-shares, kind="stable")[:most]
        return [(range(first[at], last[at] + 1 if at else 0), float(shares[at])) for at in best]

    def parting(self, word: int) -> float:
        """The probability that a new deed opens at this word."""
        return float(_sigmoid(self.words[word, -1]))


class Network(ABC):
    """Gives each word a state, and reads the line's labels and the words' marks from those."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._features = Vocabulary(arrays["features"])
        self.labels: dict[str, Sequence[str]] = under("labels", arrays)

    @abstractmethod
    def states(self, words: Sequence[Word]) -> Floats: ...

    def scores(self, states: Floats, head: str, act: str | None = None) -> Floats:
        """A score for each of a head's labels. An effect's depends on the act."""
        attended = softmax(self._dense("attention", states)[:, 0]) @ states
        scores = self._dense(f"heads.{head}", np.concatenate([states.mean(axis=0), attended]))
        return scores + self._arrays["effects_by_act"][self.labels["act"].index(act)] if act else scores

    def marks(self, states: Floats) -> Floats:
        return self._dense("marks", states)

    def _embedded(self, words: Sequence[Word]) -> Floats:
        """For each word, the sum of the vectors of its known features, damped by their number."""
        known, rows = self._features.find(name for word in words for name in word.features)
        owners = np.repeat(range(len(words)), [len(word.features) for word in words])[known]
        owned = np.equal.outer(range(len(words)), owners).astype(np.float32)
        damping = np.maximum(owned.sum(axis=1, keepdims=True), 1) ** 0.5
        vectors: Floats = owned @ self._arrays["embedding.weight"][rows] / damping
        return vectors

    def _dense(self, name: str, inputs: Floats) -> Floats:
        result: Floats = inputs @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]
        return result


class Recurrent(Network):
    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self._inward, self._onward, self._biases = (
            np.stack([arrays[f"lstm.{name}_l0{way}"].T for way in ("", "_reverse")])
            for name in ("weight_ih", "weight_hh", "bias_ih")
        )
        self._biases += np.stack([arrays[f"lstm.bias_hh_l0{way}"] for way in ("", "_reverse")])

    def states(self, words: Sequence[Word]) -> Floats:
        """Both directions are stepped together."""
        inputs = self._embedded(words)
        gates = np.stack([inputs, inputs[::-1]]) @ self._inward + self._biases[:, None]
        width = self._onward.shape[1]
        state = cell = np.zeros((2, 1, width), np.float32)
        states = []
        for at in range(len(inputs)):
            sums = gates[:, at : at + 1] + state @ self._onward
            opened = _sigmoid(sums)
            new = np.tanh(sums[..., 2 * width : 3 * width])
            cell = opened[..., width : 2 * width] * cell + opened[..., :width] * new
            state = opened[..., 3 * width :] * np.tanh(cell)
            states.append(state)
        forward, backward = np.concatenate(states, axis=1)
        return np.hstack([forward, backward[::-1]])


class Adapted(Network):
    """The pretrained encoder with the project's own low-rank changes, told what each word is in the scene."""

    def __init__(self, arrays: Arrays, encoder: Encoder) -> None:
        super().__init__(arrays)
        self._encoder = encoder
        self._changes = {name.removeprefix("changes."): arrays[name] for name in arrays if "changes." in name}

    def states(self, words: Sequence[Word]) -> Floats:
        text = for_encoder(words, self._encoder.knows)
        return self._encoder.adapted(text, self._embedded(words), self._changes)


@lru_cache(maxsize=64)
def possible_spans(words: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The first and the last word of each span. The first span is word 0 alone, and stands for none."""
    pairs = [
        (first, last) for first in range(1, words) for last in range(first, min(first + LONGEST_SPAN, words))
    ]
    first, last = np.array([(0, 0), *pairs], np.int64).T.copy()
    return first, last


def _sigmoid(scores: Floats) -> Floats:
    result: Floats = 0.5 + 0.5 * np.tanh(0.5 * scores)
    return result
