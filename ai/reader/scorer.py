"""Layer 5: a trained scorer that gives each act its probability."""

import gzip
import json
import math
from array import array
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

from ai.reader.clauses import Clause
from ai.reader.features import features
from arena.engine.state.steps import Act

WEIGHTS = Path(__file__).with_name("weights.json.gz")


class Scorer(Hashable, Protocol):
    """All that the reader needs of a trained model. Its answers are cached, so they must not change."""

    @property
    def known(self) -> Collection[str]:
        """The stems of real words, which are not to be mended as typos."""

    def acts(self, clauses: Sequence[Clause], fighting: bool) -> dict[Act, float]:
        """The probability of each act, taking the clauses as one deed."""

    def two_deeds(self, evidence: Iterable[str]) -> float:
        """The probability that a joint in a line parts two deeds."""


@dataclass(frozen=True)
class Linear:
    """A softmax over sums of weights. A row stays text ("label:weight ...") until a line needs it."""

    labels: Sequence[str]
    rows: Mapping[str, str]
    unit: float  # what a weight of 1 is worth
    damping: float = 0.0  # sums are divided by the number of features to this power

    def probabilities(self, found: Iterable[str]) -> dict[str, float]:
        width = len(self.labels)
        rows = [_weights(self.rows[feature], width) for feature in found if feature in self.rows]
        sums = list(map(sum, zip([0] * width, *rows, strict=True)))
        scale = self.unit / max(len(rows), 1) ** self.damping
        top = max(sums)
        shares = [math.exp((total - top) * scale) for total in sums]
        whole = sum(shares)
        return {label: share / whole for label, share in zip(self.labels, shares, strict=True)}


@dataclass(frozen=True)
class LinearScorer:
    known: frozenset[str]
    act_model: Linear = field(hash=False)
    joint_model: Linear = field(hash=False)

    def acts(self, clauses: Sequence[Clause], fighting: bool) -> dict[Act, float]:
        shares = self.act_model.probabilities(features(clauses, fighting))
        return {Act(act): share for act, share in shares.items()}

    def two_deeds(self, evidence: Iterable[str]) -> float:
        return self.joint_model.probabilities(evidence)["two"]

    def save(self, path: Path) -> None:
        data = {
            "known": sorted(self.known),
            "acts": asdict(self.act_model),
            "joints": asdict(self.joint_model),
        }
        path.write_bytes(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0))


@cache
def load(path: Path = WEIGHTS) -> LinearScorer:
    data = json.loads(gzip.decompress(path.read_bytes()).decode())
    return LinearScorer(frozenset(data["known"]), Linear(**data["acts"]), Linear(**data["joints"]))


@lru_cache(maxsize=8192)
def _weights(row: str, width: int) -> Sequence[int]:
    weights = array("i", [0]) * width
    for cell in row.split():
        label, _, weight = cell.partition(":")
        weights[int(label)] = int(weight)
    return weights
