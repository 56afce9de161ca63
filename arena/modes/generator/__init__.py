"""Random fights: `drawing` takes the parts from content/random, and `scaling` fits the cast to the hero."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from arena import rulesets
from arena.loading import files
from arena.loading.spelling import as_id

if TYPE_CHECKING:
    from arena.engine.state.fight import Fight
    from arena.loading.encounters import Setup

__all__ = ["RANDOM", "load"]

RANDOM = "random"


def load(name: str, *, hero: str | None = None, difficulty: str = "normal", **setup: Unpack[Setup]) -> Fight:
    """An encounter by its id or path, or for "random" the one that the seed and the other options make."""
    from arena.loading import encounters  # late, since the menu needs only RANDOM
    from arena.modes import fairness

    if as_id(name) != RANDOM or RANDOM in files.catalogue("encounters"):
        scene = encounters.load(name, hero=hero, **setup)
        return fairness.scaled(scene, difficulty) if scene.stage.scaled else scene
    from arena.modes.generator import drawing, scaling

    draft = drawing.draw(setup.get("rules") or rulesets.DEFAULT, setup.get("seed", 0))
    stand_in = encounters.load_hero(hero, setup.get("warn")) if hero else None
    return scaling.scale(encounters.build(draft.spec, RANDOM, hero=stand_in, **setup), draft, difficulty)
