"""Choosing moves, for any ruleset, from the legal ones and their true odds. It sees only its side's view."""

from __future__ import annotations

from typing import NamedTuple

from arena.engine import moves
from arena.engine.fight import Fight
from arena.engine.odds import chances
from arena.engine.plans import Plan
from arena.engine.steps import Step
from arena.engine.turns import END_TURN, Declare

DIFFICULTIES = {"easy": "greedy", "normal": "greedy", "hard": "greedy"}


class Pick(NamedTuple):
    step: Step
    reasons: tuple[str, ...] = ()  # in plain words, the weightiest first


def choose(seen: Fight, who: str, policy: str, noise: str = "") -> Pick:
    """The step for the decision that `seen`, a side's view, is waiting on. `noise` seeds any whims."""
    actor = moves.refreshed(seen, seen[who]) if isinstance(seen.need, Declare) else seen[who]

    def worth(plan: Plan) -> float:
        return sum(harm * chance for contest in plan.contests for harm, chance in chances(contest).harm)

    best = max(moves.legal(seen, actor), key=worth)
    return Pick(best.step, ("it promises the most harm",)) if worth(best) else Pick(END_TURN)
