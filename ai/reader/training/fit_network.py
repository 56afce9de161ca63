"""Trains the network in torch. `ai.reader.network` runs the same sums in numpy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout

from ai.reader.arrays import Arrays
from ai.reader.encoder import WIDTH
from ai.reader.network import LONGEST_SPAN, PER_WORD, SENTENCE_GAIN, possible_spans
from ai.reader.sequence import Word, for_encoder
from ai.reader.training.cache import CachingEncoder
from ai.reader.training.examples import Example
from ai.reader.training.heads import FIRST, HEADS, targets

EMBEDDED, PROJECTED, STATE = 64, 128, 96
LEAST_SEEN = 3
EPOCHS = 8
BATCH = 48
RATE = 7e-3
DECAY = 0.05
DROPOUT = 0.3
FEATURE_DROPOUT = 0.25
WORD_DROPOUT = 0.1
# The optimizer moves every weight at one rate, so these set how fast each kind of input is learned from.
EMBEDDING_GAIN, ENCODER_GAIN = 2.0, 0.08
LEAST_SPREAD = 0.3  # Some of the encoder's dimensions hardly vary.
FAR_OUT = 1e4
UNMARKED = -100  # which cross_entropy passes over


class Model(nn.Module):  # type: ignore[misc]  # torch is not type-checked
    def __init__(self, features: int, labels: Mapping[str, Sequence[str]], encoded: bool) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, EMBEDDED, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.projection = nn.Linear(2 * WIDTH, PROJECTED) if encoded else None
        self.centre, self.scale = torch.zeros(2 * WIDTH), torch.ones(2 * WIDTH)
        self.lstm = nn.LSTM(EMBEDDED + PROJECTED * encoded, STATE, batch_first=True, bidirectional=True)
        self.attention = nn.Linear(2 * STATE, 1)
        self.words = nn.Linear(2 * STATE, PER_WORD)
        pooled = 4 * STATE + WIDTH * encoded
        self.heads = nn.ModuleDict({head: nn.Linear(pooled, len(names)) for head, names in labels.items()})
        self.effects_by_act = nn.Parameter(torch.zeros(len(labels["act"]), len(labels["effect"])))

    def forward(self, rows: Any, counts: Any, encoding: Sequence[Any]) -> tuple[dict[str, Any], Any]:
        """`counts` has, for each word of each line, the number of its features in `rows`."""
        flat = counts.flatten()
        weights = dropout(flat.repeat_interleave(flat) ** -0.5, FEATURE_DROPOUT, self.training)
        inputs = self.embedding(rows, flat.cumsum(0) - flat, weights).unflatten(0, counts.shape)
        kept = torch.rand(*counts.shape, 1) >= WORD_DROPOUT * self.training
        inputs, sentence = inputs * kept * EMBEDDING_GAIN, []
        if self.projection:
            middle, last, whole = encoding
            vectors = (torch.cat([middle, last], 2) - self.centre) * self.scale
            inputs = torch.cat([inputs, self.projection(vectors)], 2)
            sentence.append(whole * SENTENCE_GAIN)
        states, _ = self.lstm(dropout(inputs, DROPOUT, self.training))
        attended = (self.attention(states).softmax(1) * states).sum(1)
        pooled = dropout(torch.cat([states.amax(1), attended, *sentence], 1), DROPOUT, self.training)
        return {head: layer(pooled) for head, layer in self.heads.items()}, self.words(states)


class Data:
    """The examples as arrays."""

    def __init__(
        self, examples: Sequence[Example], labels: Mapping[str, Sequence[str]], encoder: CachingEncoder | None
    ) -> None:
        self.examples = examples
        words = [example.words for example in examples]
        seen = Counter(feature for line in words for word in line for feature in word.features)
        self.features = sorted(feature for feature, count in seen.items() if count >= LEAST_SEEN)
        row = {feature: at for at, feature in enumerate(self.features)}
        known = [[[row[name] for name in word.features if name in row] for word in line] for line in words]
        self.rows = [np.array([at for word in line for at in word], np.int64) for line in known]
        self.counts = [np.array([len(word) for word in line]) for line in known]
        self.targets = {head: torch.tensor(np.array(targets(examples, head, labels[head]))) for head in HEADS}
        self.spans = torch.tensor([_spans(*pair) for pair in zip(examples, map(len, words), strict=True)])
        self.partings = [_partings(*pair) for pair in zip(examples, words, strict=True)]
        texts = [for_encoder(line, encoder.knows) for line in words] if encoder else []
        if encoder:
            encoder.prepare(texts)
        self.encodings = [encoder.kept(text) for text in texts if encoder]

    def batches(self, chance: np.random.Generator) -> list[list[int]]:
        """Lines of one length go together, so nothing is padded."""
        by_length: dict[int, list[int]] = defaultdict(list)
        for at, counts in enumerate(self.counts):
            by_length[len(counts)].append(at)
        shuffled = (chance.permutation(same) for same in by_length.values())
        parts = [part.tolist() for same in shuffled for part in np.array_split(same, -(-len(same) // BATCH))]
        return [parts[at] for at in chance.permutation(len(parts))]

    def inputs(self, batch: Sequence[int]) -> tuple[Any, Any, list[Any]]:
        rows = torch.from_numpy(np.concatenate([self.rows[at] for at in batch]))
        counts = torch.from_numpy(np.stack([self.counts[at] for at in batch]))
        parts = zip(*(self.encodings[at] for at in batch), strict=True) if self.encodings else ()
        return rows, counts, [torch.from_numpy(np.stack(part)).float() for part in parts]


def fit_network(
    examples: Sequence[Example], labels: Mapping[str, Sequence[str]], encoder: CachingEncoder | None
) -> Arrays:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    data = Data(examples, labels, encoder)
    model = Model(len(data.features), labels, encoder is not None)
    if encoder:
        sample = torch.tensor(
            np.concatenate([np.hstack(parts[:2]) for parts in data.encodings[::20]])
        ).float()
        model.centre, model.scale = sample.mean(0), ENCODER_GAIN / sample.std(0).clamp(min=LEAST_SPREAD)
    batches = [batch for _ in range(EPOCHS) for batch in data.batches(chance)]
    optimizer = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, len(batches), pct_start=0.1)
    for batch in batches:
        optimizer.zero_grad()
        (torch.stack(list(_losses(model, data, batch))).sum() / BATCH).backward()
        optimizer.step()
        schedule.step()
    return exported(model, data.features, labels)


def exported(model: Model, features: Sequence[str], labels: Mapping[str, Sequence[str]]) -> Arrays:
    """The weights, with the gains and the centring folded in."""
    state = dict(model.state_dict())
    state["embedding.weight"] = state["embedding.weight"] * EMBEDDING_GAIN
    if model.projection:
        state["projection.weight"] = state["projection.weight"] * model.scale
        state["projection.bias"] = state["projection.bias"] - state["projection.weight"] @ model.centre
    weights = {name: tensor.numpy() for name, tensor in state.items()}
    return weights | {"features": features} | {f"labels/{head}": names for head, names in labels.items()}


def _losses(model: Model, data: Data, batch: list[int]) -> Iterator[Any]:
    scores, words = model(*data.inputs(batch))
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
