"""Runs the trained network: a two-way LSTM over a line's words, with the encoder's vectors if it has them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.reader.arrays import Arrays, Floats, softmax, under

LONGEST_SPAN = 12  # words
SENTENCE_GAIN = 5  # brings a vector of length 1 to the scale of the states
SPANS = ("mention", "means")
PER_WORD = 3 * len(SPANS) + 1  # for each kind of span its start, end and inside, and then a parting


class Output(NamedTuple):
    scores: dict[str, Floats]  # for each head, a score for each of its labels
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


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._rows = {feature: row for row, feature in enumerate(arrays["features"])}
        self.labels: dict[str, Sequence[str]] = under("labels", arrays)
        self.effects_by_act: Floats = arrays["effects_by_act"]
        self._inward, self._onward, self._biases = (
            np.stack([arrays[f"lstm.{name}_l0{way}"].T for way in ("", "_reverse")])
            for name in ("weight_ih", "weight_hh", "bias_ih")
        )
        self._biases += np.stack([arrays[f"lstm.bias_hh_l0{way}"] for way in ("", "_reverse")])

    def run(self, words: Sequence[Sequence[str]], encoding: Sequence[Floats] = ()) -> Output:
        inputs = np.stack([self._embedded(features) for features in words])
        sentence = []
        if encoding:
            middle, last, whole = encoding
            inputs = np.hstack([inputs, self._dense("projection", np.hstack([middle, last]))])
            sentence.append(whole * SENTENCE_GAIN)
        states = self._states(inputs)
        attended = softmax(self._dense("attention", states)[:, 0]) @ states
        pooled = np.concatenate([states.max(axis=0), attended, *sentence])
        scores = {head: self._dense(f"heads.{head}", pooled) for head in self.labels}
        return Output(scores, self._dense("words", states))

    def _embedded(self, features: Sequence[str]) -> Floats:
        rows = [self._rows[feature] for feature in features if feature in self._rows]
        vector: Floats = self._arrays["embedding.weight"][rows].sum(axis=0) / max(len(rows), 1) ** 0.5
        return vector

    def _dense(self, name: str, inputs: Floats) -> Floats:
        result: Floats = inputs @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]
        return result

    def _states(self, inputs: Floats) -> Floats:
        """Both directions are stepped together."""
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
