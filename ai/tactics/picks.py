"""What the AI answers with."""

from typing import NamedTuple

from arena.engine.state.plans import Plan
from arena.engine.state.steps import Step


class Pick(NamedTuple):
    step: Step
    reasons: tuple[str, ...] = ()  # in plain words that read after "because", the weightiest first


class Option(NamedTuple):
    plan: Plan
    score: float  # 1 is about as good as the fighter's best plain attack
    reasons: tuple[str, ...]
