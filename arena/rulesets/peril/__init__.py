"""Peril Patrol: 2d6 + Attribute + Talent, hit points, and dice that keep wrecking the scenery."""

from arena.rulesets.peril.rules import Peril

RULESET = Peril()
