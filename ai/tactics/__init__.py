"""Choosing moves, for any ruleset, from the legal ones and their true odds. It sees only its side's view."""

from ai.tactics.picks import Option, Pick
from ai.tactics.policies import DIFFICULTIES, POLICIES, WHIMSICAL, choose, decide, rank

__all__ = ["DIFFICULTIES", "POLICIES", "WHIMSICAL", "Option", "Pick", "choose", "decide", "rank"]
