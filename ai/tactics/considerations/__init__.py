"""The small named reasons for and against a move. A move's score is their sum, weighted by personality."""

from __future__ import annotations

from functools import cache

from ai.tactics.considerations import care, chapter, footing, goals, manoeuvres, offence, quirks, tricks
from ai.tactics.considerations.base import Consideration, kind_of
from ai.tactics.mind import Mind, Prospect
from ai.tactics.personalities import Personality, keenness
from arena.engine.actions.tricks import effect_of
from arena.engine.state.steps import Step

CONSIDERATIONS = {
    found.name: found
    for module in (offence, tricks, manoeuvres, care, footing, goals, quirks, chapter)
    for found in vars(module).values()
    if isinstance(found, Consideration)
}
MOST_REASONS = 3
WORTH_SAYING = 0.12  # of the weightiest reason


@cache
def _heeded(nature: Personality, act: str) -> list[tuple[float, Consideration]]:
    weighted = ((nature.weights.get(name, c.weight), c) for name, c in CONSIDERATIONS.items())
    return [(weight, c) for weight, c in weighted if weight and act in c.acts]


def score(mind: Mind, prospect: Prospect) -> float:
    """In plain attacks: 1 is as good as this fighter's best, other things being equal."""
    step, total = prospect.step, 0.0
    for weight, consideration in _heeded(mind.nature, kind_of(step)):
        total += weight * consideration.weigh(mind, prospect)
    if prospect.plan and prospect.plan.cost > 1:
        total /= prospect.plan.cost
    return total * taste(mind, step) / mind.par


def taste(mind: Mind, step: Step) -> float:
    if not step.effect:
        return mind.nature.tastes.get(step.act, 1.0)
    return 1.0 if mind.actor.id == mind.fight.player else keenness(mind.nature, effect_of(mind.fight, step))


def reasons(mind: Mind, prospect: Prospect) -> tuple[str, ...]:
    """What speaks for a move, the weightiest first."""
    if not mind.explains:
        return ()
    parts = [
        (weight * c.weigh(mind, prospect), c) for weight, c in _heeded(mind.nature, kind_of(prospect.step))
    ]
    parts.sort(key=lambda part: -part[0])
    said = [c.say(mind, prospect) for value, c in parts if value > 0 and value >= WORTH_SAYING * parts[0][0]]
    return tuple(dict.fromkeys(filter(None, said)))[:MOST_REASONS]
