"""Kingdoms of Kahara: pools that count successes, no defence rolls, and three rounds to save the fallen."""

from arena.rulesets.kahara.rules import Kahara

RULESET = Kahara()
