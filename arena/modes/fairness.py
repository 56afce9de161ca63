"""Scaling a fight to its ruleset, its heroes and the difficulty: openly, by the foes' numbers and sheets.

A scene's `lead` compares the two sides' sheets. content/fairness.toml holds the lead at which each shipped
encounter is fair under each ruleset, and the foes are given the grade that comes nearest to it.
"""

from __future__ import annotations

from math import log

from ai.tactics.balance import balance
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.loading import files
from arena.loading.grading import graded

__all__ = ["GRADES", "fitted", "graded", "lead", "scaled"]

GRADES = range(-12, 13)


def scaled(scene: Fight, difficulty: str = "normal", harder: float = 0.0) -> Fight:
    """The scene, before it begins, at the grade that suits its heroes as they would be unhurt.

    `harder` takes a little more off the heroes' lead: 0.1 is about three points of their chance.
    """
    table = files.shipped("fairness")
    leads = table["leads"].get(scene.stage.system)
    if not (leads and scene.standing(Side.HERO) and scene.standing(Side.VILLAIN)):
        return scene
    fair = leads.get(scene.stage.id, leads["any"])
    allowance = table["difficulties"][difficulty] + table["strict"] * scene.stage.strict
    allowance += table["heroes"].get(scene.player, 0.0)
    return fitted(scene, fair + allowance - harder)


def fitted(scene: Fight, aim: float) -> Fight:
    """The scene at the grade that brings the heroes' lead nearest to `aim`."""
    low, high = GRADES[0], GRADES[-1]
    while high - low > 1:  # the lead falls as the grade rises
        middle = (low + high) // 2
        low, high = (middle, high) if lead(graded(scene, middle)) >= aim else (low, middle)
    # Rounded, so that no platform's last digit decides.
    grade = min((low, high), key=lambda grade: (round(abs(lead(graded(scene, grade)) - aim), 6), abs(grade)))
    return graded(scene, grade)


def lead(scene: Fight) -> float:
    """The log of the heroes' strength over the villains', with nobody hurt."""
    fresh = scene.copy()
    for fighter in fresh.standing(Side.HERO):
        fighter.harm = fighter.strain = 0
    strength = balance(fresh).strength
    return log(strength[Side.HERO] / strength[Side.VILLAIN])
