"""Personalities, as content/personalities.toml gives them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from ai.tactics.sparring import BLOWS, WORDS, Match
from arena.engine.state.effects import Effect
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.sheets import Leanings
from arena.engine.state.steps import Act
from arena.loading import vocabulary
from arena.loading.files import shipped


@dataclass(frozen=True, eq=False)
class Personality:
    id: str
    description: str
    weights: dict[str, float]  # by consideration
    tastes: dict[Act, float]
    tricks: dict[str, float] | None = None  # the shipped effects that they try, by id or key; None is all


PLAIN = Personality("plain", "No leanings at all.", {}, {})


def personality(fighter: Fighter) -> Personality:
    """The one that they name, or else their tier's, with any leanings of their own."""
    usual, own = _find(fighter.persona.personality, fighter.tier), fighter.persona.leanings
    return _leaning(usual, own) if own else usual


@lru_cache(maxsize=256)
def _leaning(usual: Personality, own: Leanings) -> Personality:
    return replace(
        usual,
        weights=usual.weights | dict(own.weights),
        tastes=usual.tastes | {Act(act): taste for act, taste in own.tastes},
        tricks=usual.tricks if own.tricks is None else dict(own.tricks),
    )


def keenness(nature: Personality, effect: Effect) -> float:
    """How much they like a trick. An author's own effect is there to be used, so anyone may try it."""
    if nature.tricks is None or effect.id not in _shipped_effects():
        return 1.0
    return nature.tricks.get(effect.key, nature.tricks.get(effect.id, 0.0))


@cache
def _shipped_effects() -> frozenset[str]:
    return frozenset(vocabulary.effects())


class Liking(NamedTuple):
    """A match as one personality sees it."""

    by_act: dict[Act, float]
    blow: Act  # the favourite of each kind
    words: Act
    afar: float
    close: float


def liking(nature: Personality, mine: Match) -> Liking:
    found: Liking | None = mine.likings.get(nature)
    return found or mine.likings.setdefault(nature, _liking(nature, mine))


def _liking(nature: Personality, mine: Match) -> Liking:
    tastes = nature.tastes
    by_act = {act: mine.by_act.get(act, 0.0) * tastes.get(act, 1.0) for act in BLOWS + WORDS}
    blow, words = (max(kind, key=by_act.__getitem__) for kind in (BLOWS, WORDS))
    afar = max(mine.far * tastes.get(Act.SHOOT, 1.0), mine.words * tastes.get(Act.INTIMIDATE, 1.0))
    return Liking(by_act, blow, words, afar, max(afar, by_act[Act.STRIKE]))


@cache
def _find(name: str, tier: Tier) -> Personality:
    name = vocabulary.personality(name, tier)
    entry = shipped("personalities")[name]
    tastes = {Act(act): taste for act, taste in entry.get("tastes", {}).items()}
    return Personality(name, entry["description"], entry.get("weights", {}), tastes, entry.get("tricks"))
