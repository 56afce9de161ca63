"""The small named reasons for and against a move. A move's score is their sum, weighted by personality."""

from __future__ import annotations

from functools import cache

from ai.tactics.considerations import care, footing, goals, offence, quirks, tricks
from ai.tactics.considerations.base import Consideration
from ai.tactics.mind import Mind, Prospect
from ai.tactics.personalities import Personality
from arena.engine.state.steps import Act

CONSIDERATIONS = {
    found.name: found
    for module in (offence, tricks, care, footing, goals, quirks)
    for found in vars(module).values()
    if isinstance(found, Consideration)
}
MOST_REASONS = 3
WORTH_SAYING = 0.12  # of the weightiest reason


@cache
def _heeded(nature: Personality, act: Act) -> list[tuple[float, Consideration]]:
    weighted = ((nature.weights.get(name, c.weight), c) for name, c in CONSIDERATIONS.items())
    return [(weight, c) for weight, c in weighted if weight and act in c.acts]


def score(mind: Mind, prospect: Prospect) -> float:
    """In plain attacks: 1 is as good as this fighter's best, other things being equal."""
    act, total = prospect.step.act, 0.0
    for weight, consideration in _heeded(mind.nature, act):
        total += weight * consideration.weigh(mind, prospect)
    if prospect.plan and prospect.plan.cost > 1:
        total /= prospect.plan.cost
    return total * mind.nature.tastes.get(act, 1.0) / mind.par


def reasons(mind: Mind, prospect: Prospect) -> tuple[str, ...]:
    """What speaks for a move, the weightiest first."""
    if not mind.explains:
        return ()
    parts = [(weight * c.weigh(mind, prospect), c) for weight, c in _heeded(mind.nature, prospect.step.act)]
    parts.sort(key=lambda part: -part[0])
    said = [c.say(mind, prospect) for value, c in parts if value > 0 and value >= WORTH_SAYING * parts[0][0]]
    return tuple(dict.fromkeys(filter(None, said)))[:MOST_REASONS]
