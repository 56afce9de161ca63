"""Elan Vital: Fudge dice on a ladder of words, rolled initiative, range bands, counters and holds."""

from arena.engine.rulesets.elan.rules import Elan

RULESET = Elan()
