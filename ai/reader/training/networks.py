"""The two networks as torch trains them, with their recipes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import dropout, gelu, layer_norm, scaled_dot_product_attention

from ai.reader.encoder import HEADS, LAYERS, MATRICES, WIDTH, Encoder
from ai.reader.sequence import for_encoder
from ai.reader.training.examples import Example
from ai.reader.training.fit_network import Data, Model, Recipe

EMBEDDED, STATE = 64, 112
INPUT_DROPOUT, WORD_DROPOUT = 0.3, 0.1
PIECE_DROPOUT, MASK = 0.06, 103  # the share of pieces that are hidden, and the encoder's id for a hidden one
RANK = 16  # of the change to each of the encoder's own matrices


class Recurrent(Model):
    recipe = Recipe(epochs=6, batch=48, rate=7e-3, decay=0.05, acts_alone=1)
    embedding_gain, state_gain = 2.0, 1.5
    feature_dropout, line_dropout = 0.25, 0.3

    def __init__(self, examples: Sequence[Example]) -> None:
        super().__init__(Data(examples), EMBEDDED, 2 * STATE)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.lstm = nn.LSTM(EMBEDDED, STATE, batch_first=True, bidirectional=True)

    def states(self, batch: Sequence[int]) -> Any:
        inputs = self.embedded(batch)
        kept = torch.rand(*inputs.shape[:2], 1) >= WORD_DROPOUT * self.training
        return self.lstm(dropout(inputs * kept, INPUT_DROPOUT, self.training))[0]


class Adapted(Model):
    """The encoder's own weights stay as they are, and are not exported."""

    recipe = Recipe(epochs=3, batch=32, rate=2e-3, decay=0.02, acts_alone=0.25)
    further = recipe._replace(epochs=1, rate=6e-4)
    embedding_gain, state_gain = 0.4, 2.0
    line_dropout = 0.1

    def __init__(self, examples: Sequence[Example], encoder: Encoder) -> None:
        super().__init__(Data(examples, _is_of_the_scene), WIDTH, WIDTH)
        nn.init.zeros_(self.embedding.weight)
        self.fixed = {name: torch.tensor(array) for name, array in encoder.weights.items()}
        self.split = [encoder.split(for_encoder(words, encoder.knows)) for words in self.data.words]
        self.changes = nn.ModuleDict()
        for layer in range(LAYERS):
            for name, joined in MATRICES.items():
                inputs, outputs = self.fixed[f"{layer}-{name}.weight"].shape
                rank = RANK * min(len(joined), 2)
                change = {"down": torch.randn(inputs, rank) / inputs**0.5, "up": torch.zeros(rank, outputs)}
                self.changes[f"{layer}-{name}"] = nn.ParameterDict(change)

    def size(self, example: int) -> int:
        return len(self.split[example][0])

    def states(self, batch: Sequence[int]) -> Any:
        nudges, longest = self.embedded(batch), max(map(self.size, batch))
        padded = [(*self.split[at], (0, longest - self.size(at))) for at in batch]
        ids = torch.from_numpy(np.stack([np.pad(ids, padding) for ids, _, padding in padded]))
        mean = torch.from_numpy(np.stack([np.pad(mean, ((0, 0), padding)) for _, mean, padding in padded]))
        shown = ids.masked_fill((torch.rand(ids.shape) < PIECE_DROPOUT * self.training) & (ids > MASK), MASK)
        inputs = self.fixed["pieces"][shown] + self.fixed["places"][:longest] + (mean.mT > 0).float() @ nudges
        states = self._normed(inputs.flatten(0, 1), "embedded")
        for layer in range(LAYERS):
            attending = self._dense(states, f"{layer}-attend").view(*ids.shape, 3, HEADS, -1)
            query, key, value = attending.permute(2, 0, 3, 1, 4)
            mixed = scaled_dot_product_attention(query, key, value, (ids > 0)[:, None, None])
            mixed = self._dense(mixed.transpose(1, 2).reshape(-1, WIDTH), f"{layer}-mix")
            states = self._normed(states + mixed, f"{layer}-mixed")
            narrowed = self._dense(gelu(self._dense(states, f"{layer}-widen")), f"{layer}-narrow")
            states = self._normed(states + narrowed, f"{layer}-narrowed")
        return mean @ states.view(*ids.shape, WIDTH)

    def _dense(self, states: Any, name: str) -> Any:
        plain = torch.addmm(self.fixed[f"{name}.bias"], states, self.fixed[f"{name}.weight"])
        return torch.addmm(plain, states @ self.changes[name]["down"], self.changes[name]["up"])

    def _normed(self, states: Any, name: str) -> Any:
        return layer_norm(states, (WIDTH,), self.fixed[f"{name}.weight"], self.fixed[f"{name}.bias"], 1e-12)


def _is_of_the_scene(feature: str) -> bool:
    """What the encoder cannot know from the words: who is a foe, say, or what a description mentions."""
    return feature.startswith(("@", "echo:", "at peace"))
