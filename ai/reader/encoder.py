"""Runs the pretrained sentence encoder, a six-layer BERT, in numpy."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from ai.reader.arrays import Floats, softmax, unit

LAYERS = 6
HEADS = 12
WIDTH = 384
MIDDLE = 3  # This layer keeps more of a word's part in its sentence than the last does.
MOST_PIECES = 256  # The encoder was trained on no more. Later words get no vector.


class Encoding(NamedTuple):
    """A text's vectors. Row 0 of `middle` and `last` stands before the first word."""

    middle: Floats
    last: Floats
    sentence: Floats  # of length 1


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._opening, self._closing = self._tokenizer.encode("", padding=None).ids
        self._weights = load_file(folder / "model.safetensors")
        for name, matrix in self._weights.items():
            if name.startswith("encoder.") and matrix.ndim == 2:
                self._weights[name] = matrix.T.copy()  # A short line is multiplied faster this way round.
        self.encode = lru_cache(maxsize=1024)(self._encode)

    def knows(self, word: str) -> bool:
        return len(self._pieces(word)) == 1

    def encode_all(self, texts: Sequence[tuple[str, ...]]) -> list[Encoding]:
        """Encodes texts, each given as its words, in one pass through the weights."""
        split = [self._split(words) for words in texts]
        ends = np.cumsum([len(ids) for ids, _ in split])
        rows = [slice(end - len(ids), end) for end, (ids, _) in zip(ends, split, strict=True)]
        states = self._embedded([ids for ids, _ in split])
        for layer in range(LAYERS):
            states = self._layer(states, f"encoder.layer.{layer}", rows)
            if layer + 1 == MIDDLE:
                middle = states
        encodings = []
        for (_, mean), row in zip(split, rows, strict=True):
            encodings.append(Encoding(mean @ middle[row], mean @ states[row], unit(states[row].sum(axis=0))))
        return encodings

    def _encode(self, words: tuple[str, ...]) -> Encoding:
        return self.encode_all([words])[0]

    def _pieces(self, word: str) -> list[int]:
        return self._tokenizer.encode(word, add_special_tokens=False, padding=None).ids

    def _split(self, words: Sequence[str]) -> tuple[list[int], Floats]:
        """The ids of a text's pieces, and the matrix that makes each word the mean of its own."""
        pieces = [(at, id) for at, word in enumerate(words, 1) for id in self._pieces(word)]
        pieces = [(0, self._opening), *pieces[: MOST_PIECES - 2]]
        owners = np.zeros((len(words) + 1, len(pieces) + 1), np.float32)
        owners[[at for at, _ in pieces], range(len(pieces))] = 1
        ids = [*(id for _, id in pieces), self._closing]
        return ids, owners / np.maximum(owners.sum(axis=1, keepdims=True), 1)

    def _embedded(self, texts: Sequence[Sequence[int]]) -> Floats:
        words, places, types = (
            self._weights[f"embeddings.{table}_embeddings.weight"]
            for table in ("word", "position", "token_type")
        )
        states = np.concatenate([words[list(ids)] + places[: len(ids)] for ids in texts])
        return self._normed(states + types[0], "embeddings")

    def _layer(self, states: Floats, name: str, rows: Sequence[slice]) -> Floats:
        parts = [self._dense(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = np.concatenate([_attention(*(part[row] for part in parts)) for row in rows])
        mixed = self._dense(mixed, f"{name}.attention.output.dense")
        states = self._normed(states + mixed, f"{name}.attention.output")
        inner = _gelu(self._dense(states, f"{name}.intermediate.dense"))
        return self._normed(states + self._dense(inner, f"{name}.output.dense"), f"{name}.output")

    def _dense(self, states: Floats, name: str) -> Floats:
        result: Floats = states @ self._weights[f"{name}.weight"]
        result += self._weights[f"{name}.bias"]
        return result

    def _normed(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-12)
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        result: Floats = scaled * gain + bias
        return result


def _attention(query: Floats, key: Floats, value: Floats) -> Floats:
    query, key, value = (part.reshape(len(part), HEADS, -1).swapaxes(0, 1) for part in (query, key, value))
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
