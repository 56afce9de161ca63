"""What a consideration is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ai.tactics.mind import Mind, Prospect
from arena.engine.state.steps import Act

Weigh = Callable[[Mind, Prospect], float]
Phrase = str | Callable[[Mind, Prospect], str]


class Consideration(NamedTuple):
    name: str
    acts: frozenset[Act]
    weigh: Weigh
    because: Phrase  # reads after "because"; no verb may depend on a name, which can be plural
    weight: float  # for a personality that does not mention it

    def say(self, mind: Mind, prospect: Prospect) -> str:
        fight, step = mind.fight, prospect.step
        phrase = self.because if isinstance(self.because, str) else self.because(mind, prospect)
        target = fight[step.target].name if step.target else "the foe"
        return phrase.format(
            target="you" if step.target == fight.player else target,
            prop=fight.props[step.prop].name if step.prop else "the scenery",
        )


def consider(
    acts: Iterable[Act], because: Phrase = "", weight: float = 1.0
) -> Callable[[Weigh], Consideration]:
    """Make a function a consideration for these acts. One with no phrase only ever speaks against a move."""
    return lambda weigh: Consideration(weigh.__name__, frozenset(acts), weigh, because, weight)
