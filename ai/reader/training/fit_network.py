"""What the two networks share in training, in torch. `ai.reader.network` runs the same sums in numpy."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout

from ai.reader.arrays import Arrays
from ai.reader.network import LONGEST_SPAN, PER_WORD, possible_spans
from ai.reader.sequence import Word
from ai.reader.training.examples import Example
from ai.reader.training.heads import FIRST, HEADS, labels_of, targets

LEAST_SEEN = 4
WARMING = 0.05  # the share of the steps over which the rate rises
STEEPEST = 5.0
FAR_OUT = 1e4
UNMARKED = -100  # which cross_entropy passes over


class Recipe(NamedTuple):
    epochs: int
    batch: int
    rate: float
    decay: float
    acts_alone: float  # the share of the lines with acts alone that an epoch takes


class Data:
    """The examples as arrays, with those of their words' features that are `wanted`."""

    def __init__(self, examples: Sequence[Example], wanted: Callable[[str], bool] = bool) -> None:
        self.labels = {head: labels_of(examples, head) for head in HEADS}
        self.words = words = [example.words for example in examples]
        self.whole = [example.line.whole for example in examples]
        seen = Counter(feature for line in words for word in line for feature in word.features)
        self.features = sorted(name for name, count in seen.items() if count >= LEAST_SEEN and wanted(name))
        row = {feature: at for at, feature in enumerate(self.features)}
        known = [[[row[name] for name in word.features if name in row] for word in line] for line in words]
        self.rows = [np.array([at for word in line for at in word], np.int64) for line in known]
        self.counts = [np.array([len(word) for word in line]) for line in known]
        self.targets = {
            head: torch.tensor(np.array(targets(examples, head, self.labels[head]))) for head in HEADS
        }
        self.spans = torch.tensor([_spans(*pair) for pair in zip(examples, map(len, words), strict=True)])
        self.partings = [_partings(*pair) for pair in zip(examples, words, strict=True)]


class Model(nn.Module):  # type: ignore[misc]  # torch is not type-checked
    """A subclass gives the words' `states`."""

    # The optimizer moves every weight at one rate, so these set how fast each part is learned.
    embedding_gain = state_gain = 1.0
    feature_dropout = line_dropout = 0.0

    def __init__(self, data: Data, embedded: int, width: int) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.data, labels = data, data.labels
        self.embedding = nn.EmbeddingBag(len(data.features), embedded, mode="sum")
        self.attention = nn.Linear(width, 1)
        self.marks = nn.Linear(width, PER_WORD)
        self.heads = nn.ModuleDict({head: nn.Linear(2 * width, len(names)) for head, names in labels.items()})
        self.effects_by_act = nn.Parameter(torch.zeros(len(labels["act"]), len(labels["effect"])))

    def size(self, example: int) -> int:
        """Examples of a like size go together, where that saves padding."""
        return 0

    def embedded(self, batch: Sequence[int]) -> Any:
        rows = torch.from_numpy(np.concatenate([self.data.rows[at] for at in batch]))
        counts = torch.from_numpy(np.stack([self.data.counts[at] for at in batch]))
        flat = counts.flatten()
        weights = dropout(flat.repeat_interleave(flat) ** -0.5, self.feature_dropout, self.training)
        vectors = self.embedding(rows, flat.cumsum(0) - flat, weights)
        return vectors.unflatten(0, counts.shape) * self.embedding_gain

    def forward(self, batch: Sequence[int]) -> tuple[dict[str, Any], Any]:
        """The scores of each head, and the words' marks. The examples must have one number of words."""
        states = self.states(batch) * self.state_gain
        attended = (self.attention(states).softmax(1) * states).sum(1)
        pooled = dropout(torch.cat([states.mean(1), attended], 1), self.line_dropout, self.training)
        return {head: layer(pooled) for head, layer in self.heads.items()}, self.marks(states)

    def resume(self, earlier: Arrays) -> None:
        """Starts from weights that were exported, wherever they still fit."""
        for name, tensor in self.state_dict().items():
            if name == "embedding.weight":
                rows = {feature: row for row, feature in enumerate(earlier["features"])}
                for at, feature in enumerate(self.data.features):
                    if feature in rows:
                        tensor[at] = torch.tensor(earlier[name][rows[feature]]) / self._gain(name)
            elif name in earlier and earlier[name].shape == tensor.shape:
                tensor.copy_(torch.tensor(earlier[name]) / self._gain(name))

    def exported(self) -> Arrays:
        """The trained weights, with the gains folded in."""
        weights = {name: tensor.numpy() * self._gain(name) for name, tensor in self.state_dict().items()}
        labels = {f"labels/{head}": names for head, names in self.data.labels.items()}
        return weights | labels | {"features": self.data.features}

    def _gain(self, name: str) -> float:
        reads_states = name.startswith(("attention", "marks", "heads")) and name.endswith(".weight")
        return self.embedding_gain if name == "embedding.weight" else self.state_gain if reads_states else 1


def fit(model: Model, recipe: Recipe) -> Arrays:
    chance = np.random.default_rng(0)
    batches = [batch for _ in range(recipe.epochs) for batch in _batches(model, recipe, chance)]
    optimizer = torch.optim.AdamW(
        model.parameters(), recipe.rate, betas=(0.9, 0.98), weight_decay=recipe.decay, fused=True
    )
    for at, batch in enumerate(batches):
        done = (at + 0.5) / len(batches)
        optimizer.param_groups[0]["lr"] = recipe.rate * min(done / WARMING, (1 - done) / (1 - WARMING))
        optimizer.zero_grad()
        (torch.stack(list(_losses(model, batch))).sum() / recipe.batch).backward()
        nn.utils.clip_grad_norm_(model.parameters(), STEEPEST)
        optimizer.step()
        print(f"  {type(model).__name__}: {done:.0%}", end="\r", flush=True)
    return model.exported()


def _batches(model: Model, recipe: Recipe, chance: np.random.Generator) -> list[list[int]]:
    by_length: dict[int, list[int]] = defaultdict(list)
    for at, words in enumerate(model.data.words):
        if model.data.whole[at] or chance.random() < recipe.acts_alone:
            by_length[len(words)].append(at)
    ordered = (
        sorted(same, key=lambda at: model.size(at) + 2 * chance.random()) for same in by_length.values()
    )
    parts = [
        part.tolist() for same in ordered for part in np.array_split(same, -(-len(same) // recipe.batch))
    ]
    return [parts[at] for at in chance.permutation(len(parts))]


def _losses(model: Model, batch: list[int]) -> Iterator[Any]:
    data, (scores, words) = model.data, model(batch)
    scores["effect"] = scores["effect"] + data.targets["act"][1, batch] @ model.effects_by_act
    for head in HEADS:
        fair, first, barred = data.targets[head][:, batch]
        logs = (scores[head] - FAR_OUT * barred).log_softmax(1)
        any_fair = (logs - FAR_OUT * (1 - fair)).logsumexp(1) * first.sum(1)
        yield -(FIRST * (logs * first).sum() + (1 - FIRST) * any_fair.sum())
    first, last = map(torch.tensor, possible_spans(words.shape[1]))
    for kind, wanted in enumerate(data.spans[batch].T):
        start, end, inside = words[:, :, 3 * kind : 3 * kind + 3].unbind(2)
        total = inside.cumsum(1)
        yield cross_entropy(
            (start + inside - total)[:, first] + (end + total)[:, last], wanted, reduction="sum"
        )
    opens, parts = torch.from_numpy(np.stack([data.partings[at] for at in batch])).unbind(1)
    yield binary_cross_entropy_with_logits(words[:, :, -1], parts, opens, reduction="sum")


def _spans(example: Example, words: int) -> list[int]:
    """Which of the possible spans is the mention, and which the means."""
    line, numbers = example.line, []
    for marks, known in ((line.mentions, line.whole or line.mentions), (line.means, line.whole)):
        span = example.span(marks)[:LONGEST_SPAN]
        number = _numbered(words)[span[0], span[-1]] if span else 0
        numbers.append(number if known and example.label else UNMARKED)
    return numbers


@cache
def _numbered(words: int) -> dict[tuple[int, int], int]:
    return {span: at for at, span in enumerate(zip(*possible_spans(words), strict=True))}


def _partings(example: Example, words: Sequence[Word]) -> Any:
    """One row marks the words that open a later clause, and another those that open a later deed."""
    marks = np.zeros((2, len(words)), np.float32)
    for at, clause in enumerate(example.clauses[1:], 1):
        first = next(place for place, word in enumerate(words) if word.clause == clause)
        marks[:, first] = 1, example.label is None and at in example.partings
    return marks
