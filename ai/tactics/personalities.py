"""Personalities, as content/personalities.toml gives them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from arena.engine.fighters import Fighter, Tier
from arena.engine.steps import Act
from arena.loading.files import shipped


@dataclass(frozen=True, eq=False)
class Personality:
    id: str
    description: str
    weights: dict[str, float]  # by consideration
    tastes: dict[Act, float]


PLAIN = Personality("plain", "No leanings at all.", {}, {})


def personality(fighter: Fighter) -> Personality:
    """The one that they name, or else their tier's."""
    return _find(fighter.persona.personality, fighter.tier)


@cache
def _find(name: str, tier: Tier) -> Personality:
    known = shipped("personalities")
    if name not in known:
        name = next(key for key, entry in known.items() if tier in entry.get("tiers", ()))
    entry = known[name]
    tastes = {Act(act): taste for act, taste in entry.get("tastes", {}).items()}
    return Personality(name, entry["description"], entry.get("weights", {}), tastes)
