"""Scaling a fight to its ruleset, its heroes and the difficulty: openly, by the foes' numbers and sheets.

A scene's `lead` compares the two sides' sheets. content/fairness.toml holds the lead at which each shipped
encounter is fair under each ruleset, and the foes are given the grade that comes nearest to it.
"""

from __future__ import annotations

from dataclasses import replace
from math import floor, log

from ai.tactics.balance import balance
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side, Tier
from arena.loading import files

GROWTH = 1.1  # of a foe's health and a mob's numbers, for each grade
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
