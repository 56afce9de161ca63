"""Layer 5: the trained models together, at either strength: built in, or with the encoder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ai.reader import arrays, pretrained
from ai.reader.arrays import Arrays, Floats, softmax, under
from ai.reader.clauses import Clause
from ai.reader.features import features
from ai.reader.linear import Evidence, Linear, Ranker
from ai.reader.network import Adapted, Marks, Network, Recurrent
from ai.reader.sequence import words_of
from arena.engine.state.steps import Act

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

WEIGHTS = Path(__file__).with_name("weights")
COMMON, BUILT_IN, WITH_ENCODER = "common", "built-in", "encoder"
RANKERS = ("person", "prop", "place")
NO_EFFECT = "-"
LINEAR_HEADS = ("act", "effect", "topic", "sort", "ploy")


class Scorer:
    """Its answers depend on nothing but its weights and its encoder, so they may be cached."""

    def __init__(self, common: Arrays, own: Arrays, encoder: Encoder | None = None) -> None:
        self.encoder = encoder
        self.known = frozenset(common["known"])  # the stems of real words, which are not mended as typos
        self.linears = {head: Linear(under(head, common)) for head in LINEAR_HEADS}
        self.networks: list[Network] = [Recurrent(under("recurrent", common))]
        self.networks += [Adapted(under("adapted", own), encoder)] if encoder else []
        self.labels = self.networks[0].labels
        self.blends = under("blend", own)  # for each head, what each model's scores count for
        self._rankers = {kind: Ranker(under(kind, own)) for kind in RANKERS}
        self._view = lru_cache(maxsize=64)(lambda clauses, fighting: View(self, clauses, fighting))

    @property
    def effects(self) -> Sequence[str]:
        """The effects that it was trained on."""
        return self.labels["effect"]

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
        self._states = {network: network.states(self.words) for network in scorer.networks}
        self.marks = Marks(np.mean([network.marks(found) for network, found in self._states.items()], axis=0))

    def shares(self, head: str, act: Act | None = None) -> dict[str, float]:
        """The probability of each of a head's labels. An effect's depends on the act."""
        shares = softmax(self._scorer.blends[head] @ self.scores(head, act))
        return dict(zip(self._scorer.labels[head], shares.tolist(), strict=True))

    def scores(self, head: str, act: Act | None = None) -> Floats:
        """A row from each network, and one from the linear model if it has this head."""
        rows = [network.scores(states, head, act) for network, states in self._states.items()]
        if linear := self._scorer.linears.get(head):
            rows.append(linear.scores([*self._features, *given(act)]))
        return np.array(rows)

    def parting(self, clause: Clause) -> float:
        """The probability that this clause opens a new deed."""
        return self.marks.parting(next(at for at, word in enumerate(self.words) if word.clause == clause))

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
