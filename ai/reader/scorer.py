"""Layer 5: the trained models together, at either strength: built in, or with the encoder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ai.reader import arrays, pretrained
from ai.reader.arrays import Arrays, Floats, softmax, under
from ai.reader.clauses import Clause
from ai.reader.features import features
from ai.reader.linear import Evidence, Linear, Ranker
from ai.reader.network import Network
from ai.reader.sequence import for_encoder, words_of
from arena.engine.state.steps import Act

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

WEIGHTS = Path(__file__).with_name("weights")
COMMON, BUILT_IN, WITH_ENCODER = "common", "built-in", "encoder"
RANKERS = ("person", "prop", "place")
NO_EFFECT = "-"
# What the linear model's scores and the network's count for, as fitted on scenes left out of training.
BLEND = {"act": (0.5, 0.45), "effect": (0.35, 0.7), "topic": (0.7, 0.65), "sort": (0.9, 0.6)}
LINEAR_HEADS = tuple(BLEND)


class Scorer:
    """Its answers depend on nothing but its weights and its encoder, so they may be cached."""

    def __init__(self, common: Arrays, own: Arrays, encoder: Encoder | None = None) -> None:
        self.encoder = encoder
        self.known = frozenset(common["known"])  # the stems of real words, which are not mended as typos
        self.linears = {head: Linear(under(head, common)) for head in LINEAR_HEADS}
        self.network = Network(under("network", own))
        self._rankers = {kind: Ranker(under(kind, own)) for kind in RANKERS}
        self._view = lru_cache(maxsize=64)(lambda clauses, fighting: View(self, clauses, fighting))

    @property
    def effects(self) -> Sequence[str]:
        """The effects that it was trained on."""
        return self.network.labels["effect"]

    def view(self, clauses: Sequence[Clause], fighting: bool) -> View:
        return self._view(tuple(clauses), fighting)

    def acts(self, clauses: Sequence[Clause], fighting: bool) -> dict[Act, float]:
        """The probability of each act, taking the clauses as one deed."""
        return {Act(act): share for act, share in self.view(clauses, fighting).shares("act").items()}

    def rank(self, kind: str, candidates: Mapping[str, Evidence]) -> dict[str, float]:
        return self._rankers[kind].shares(candidates)


class View:
    """All that the models make of some clauses."""

    def __init__(self, scorer: Scorer, clauses: tuple[Clause, ...], fighting: bool) -> None:
        self._scorer, self._clauses, self._fighting = scorer, clauses, fighting
        self.words = words_of(clauses, fighting)
        encoder = scorer.encoder
        encoding = encoder.encode(for_encoder(self.words, encoder.knows)) if encoder else ()
        self.output = scorer.network.run([word.features for word in self.words], encoding)

    def shares(self, head: str, act: Act | None = None) -> dict[str, float]:
        """The probability of each of a head's labels. An effect's depends on the act."""
        labels = self._scorer.network.labels[head]
        linear, network = self.scores(head, act)
        if linear is not None:
            network = BLEND[head][0] * linear + BLEND[head][1] * network
        return dict(zip(labels, softmax(network).tolist(), strict=True))

    def scores(self, head: str, act: Act | None = None) -> tuple[Floats | None, Floats]:
        """The linear model's scores, if it has this head, and the network's."""
        network, linear = self._scorer.network, self._scorer.linears.get(head)
        scores = self.output.scores[head]
        if act:
            scores = scores + network.effects_by_act[network.labels["act"].index(act)]
        return linear.scores([*self._features, *given(act)]) if linear else None, scores

    def parting(self, clause: Clause) -> float:
        """The probability that this clause opens a new deed."""
        return self.output.parting(next(at for at, word in enumerate(self.words) if word.clause == clause))

    @cached_property
    def _features(self) -> list[str]:
        return features(self._clauses, self._fighting)


def given(act: Act | None) -> list[str]:
    """The linear model's feature for an act that is taken as settled."""
    return [f"given:{act}"] if act else []


def load() -> Scorer:
    """The strongest reader that this machine has."""
    return at_strength(pretrained.encoder())


@cache
def at_strength(encoder: Encoder | None) -> Scorer:
    own = WITH_ENCODER if encoder else BUILT_IN
    return Scorer(arrays.load(WEIGHTS / f"{COMMON}.npz"), arrays.load(WEIGHTS / f"{own}.npz"), encoder)
