"""Runs the pretrained sentence encoder, a six-layer BERT, in numpy."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from ai.reader.arrays import Arrays, Floats, softmax, unit

LAYERS = 6
HEADS = 12
WIDTH = 384
MIDDLE = 3
MOST_PIECES = 256  # The encoder was trained on no more. Later words get no vector.
# A layer's matrices and norms, with what the model's file calls them. Those that share an input are joined.
MATRICES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
NORMS = {"mixed": "attention.output", "narrowed": "output"}


class Encoding(NamedTuple):
    words: Floats  # Row 0 stands before the first word.
    sentence: Floats  # of length 1
    form: Floats  # The same from a middle layer, which keeps more of the tense and the word order.


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._opening, self._closing = self._tokenizer.encode("", padding=None).ids
        self.weights = _renamed(load_file(folder / "model.safetensors"))
        self.encode = lru_cache(maxsize=1024)(self._encode)

    def knows(self, word: str) -> bool:
        return len(self._pieces(word)) == 1

    def encode_all(self, texts: Sequence[tuple[str, ...]]) -> list[Encoding]:
        """Encodes texts, each given as its words, in one pass through the weights."""
        split = [self.split(words) for words in texts]
        ends = np.cumsum([len(ids) for ids, _ in split])
        rows = [slice(end - len(ids), end) for end, (ids, _) in zip(ends, split, strict=True)]
        layers = self._run(np.concatenate([self._embedded(ids) for ids, _ in split]), rows, {})
        encodings = []
        for (_, mean), row in zip(split, rows, strict=True):
            last, middle = layers[-1][row], mean[1:] @ layers[MIDDLE][row]
            encodings.append(Encoding(mean @ last, unit(last.sum(axis=0)), unit(middle.sum(axis=0))))
        return encodings

    def adapted(self, words: Sequence[str], nudges: Floats, changes: Arrays) -> Floats:
        """The words' vectors, with `nudges` added to their inputs and low-rank `changes` to the matrices."""
        ids, mean = self.split(words)
        inputs = self._embedded(ids)
        inputs += np.sign(mean.T) @ nudges
        states: Floats = mean @ self._run(inputs, [slice(None)], changes)[-1]
        return states

    def split(self, words: Sequence[str]) -> tuple[list[int], Floats]:
        """The ids of a text's pieces, and the matrix that makes each word the mean of its own."""
        pieces = [(at, id) for at, word in enumerate(words, 1) for id in self._pieces(word)]
        pieces = [(0, self._opening), *pieces[: MOST_PIECES - 2]]
        owners = np.zeros((len(words) + 1, len(pieces) + 1), np.float32)
        owners[[at for at, _ in pieces], range(len(pieces))] = 1
        ids = [*(id for _, id in pieces), self._closing]
        return ids, owners / np.maximum(owners.sum(axis=1, keepdims=True), 1)

    def _encode(self, words: tuple[str, ...]) -> Encoding:
        return self.encode_all([words])[0]

    def _pieces(self, word: str) -> list[int]:
        return self._tokenizer.encode(word, add_special_tokens=False, padding=None).ids

    def _embedded(self, ids: list[int]) -> Floats:
        inputs: Floats = self.weights["pieces"][ids] + self.weights["places"][: len(ids)]
        return inputs

    def _run(self, inputs: Floats, texts: Sequence[slice], changes: Arrays) -> list[Floats]:
        """The states before the first layer, and after each."""

        def dense(states: Floats, name: str) -> Floats:
            result: Floats = states @ self.weights[f"{name}.weight"]
            result += self.weights[f"{name}.bias"]
            if changes:
                result += states @ changes[f"{name}.down"] @ changes[f"{name}.up"]
            return result

        layers = [self._normed(inputs, "embedded")]
        for layer in range(LAYERS):
            attending = dense(layers[-1], f"{layer}-attend")
            mixed = dense(np.concatenate([_attention(attending[text]) for text in texts]), f"{layer}-mix")
            states = self._normed(layers[-1] + mixed, f"{layer}-mixed")
            narrowed = dense(_gelu(dense(states, f"{layer}-widen")), f"{layer}-narrow")
            layers.append(self._normed(states + narrowed, f"{layer}-narrowed"))
        return layers

    def _normed(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-12)
        result: Floats = scaled * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]
        return result


def _renamed(stored: dict[str, Floats]) -> dict[str, Floats]:
    """The weights under short names. A matrix is turned round, since a short line is faster that way."""
    pieces, places, types = (
        stored[f"embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")
    )
    weights = {"pieces": pieces, "places": places + types[0]}
    for part in ("weight", "bias"):
        weights[f"embedded.{part}"] = stored[f"embeddings.LayerNorm.{part}"]
        for layer in range(LAYERS):
            for name, theirs in NORMS.items():
                weights[f"{layer}-{name}.{part}"] = stored[f"encoder.layer.{layer}.{theirs}.LayerNorm.{part}"]
            for name, joined in MATRICES.items():
                found = [stored.pop(f"encoder.layer.{layer}.{theirs}.{part}") for theirs in joined]
                weights[f"{layer}-{name}.{part}"] = np.concatenate(found).T.copy()
    return weights


def _attention(attending: Floats) -> Floats:
    query, key, value = attending.reshape(len(attending), 3, HEADS, -1).transpose(1, 2, 0, 3)
    scores = query @ key.swapaxes(1, 2) * (WIDTH // HEADS) ** -0.5
    mixed: Floats = softmax(scores) @ value
    return mixed.swapaxes(0, 1).reshape(-1, WIDTH)


def _gelu(x: Floats) -> Floats:
    """The usual approximation by tanh, since numpy has no erf. It works in place, for speed."""
    result: Floats = x * x
    result *= 0.0356774
    result += 0.7978846
    result *= x
    np.tanh(result, out=result)
    result += 1
    result *= x
    result /= 2
    return result
