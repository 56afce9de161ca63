"""Random fights: `drawing` takes the parts from content/random, and `scaling` fits the cast to the hero."""

from __future__ import annotations

from typing import TYPE_CHECKING

from arena.engine import rulesets
from arena.loading import files
from arena.loading.spelling import as_id

if TYPE_CHECKING:
    from arena.engine.fight import Fight
    from arena.loading.parsing import Warn

__all__ = ["RANDOM", "load"]

RANDOM = "random"


def load(
    name: str,
    *,
    rules: str | None = None,
    hero: str | None = None,
    strict: bool = False,
    seed: int = 0,
    difficulty: str = "normal",
    warn: Warn | None = None,
) -> Fight:
    """An encounter by its id or path, or for "random" the one that the seed and the other options make."""
    from arena.loading import encounters  # late, since the menu needs only RANDOM

    if as_id(name) != RANDOM or RANDOM in files.catalogue("encounters"):
        return encounters.load(name, rules=rules, hero=hero, strict=strict, seed=seed, warn=warn)
    from arena.modes.generator import drawing, scaling

    draft = drawing.draw(rules or rulesets.DEFAULT, seed)
    stand_in = encounters.load_hero(hero, warn) if hero else None
    everyone = encounters.build(draft.spec, RANDOM, hero=stand_in, strict=strict, seed=seed, warn=warn)
    return scaling.scale(everyone, draft, difficulty)
