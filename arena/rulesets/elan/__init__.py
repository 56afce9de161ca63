"""Elan Vital: Fudge dice on a ladder of words, rolled initiative, range bands, counters and holds."""

from arena.rulesets.elan.rules import Elan

RULESET = Elan()
