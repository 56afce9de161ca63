"""Making a scene's foes tougher or weaker, by their numbers and sheets."""

from __future__ import annotations

from dataclasses import replace
from math import floor

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side, Tier

GROWTH = 1.1  # of a foe's health and a mob's numbers, for each grade


def graded(scene: Fight, grade: int) -> Fight:
    """With the foes this many grades tougher, or weaker. Minions stay as their chapter prints them."""
    scene = scene.copy()
    scene.stage = replace(scene.stage, grade=grade)
    foes = scene.standing(Side.VILLAIN) if grade else []
    for mob in (foe for foe in foes if foe.tier is Tier.MOB):
        mob.size = mob.members = max(2, round(mob.size * GROWTH**grade))
    named = [foe for foe in foes if foe.named]
    for at, foe in enumerate(named):  # each gains a point at another grade, so that no one grade is a leap
        _regrade(scene, foe, grade, floor(grade / scene.rules.figures.grades + (at + 0.5) / len(named)))
    return scene


def _regrade(scene: Fight, foe: Fighter, grade: int, points: int) -> None:
    def grown(figure: int) -> int:
        return figure and max(1, round(figure * GROWTH**grade))

    sheet = replace(foe.sheet, health=grown(scene.rules.gauge(foe).full), morale=grown(foe.sheet.morale))
    foe.sheet = scene.rules.sharpened(sheet, points)
    foe.harm = min(foe.harm, max(0, sheet.health - 1))
