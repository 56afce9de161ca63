"""What a consideration is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ai.tactics.mind import Mind, Prospect
from arena.engine.state.steps import ATTACKS, Step

Weigh = Callable[[Mind, Prospect], float]
Phrase = str | Callable[[Mind, Prospect], str]


# A step that is one of these is weighed as that, and not as its act.
MANOEUVRE, AIMED = "manoeuvre", "aimed"
HARMFUL = frozenset({*ATTACKS, MANOEUVRE, AIMED})


def kind_of(step: Step) -> str:
    return MANOEUVRE if step.effect else AIMED if step.aimed else step.act


class Consideration(NamedTuple):
    name: str
    acts: frozenset[str]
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
    acts: Iterable[str], because: Phrase = "", weight: float = 1.0
) -> Callable[[Weigh], Consideration]:
    """Make a function a consideration for these acts. One with no phrase only ever speaks against a move."""
    return lambda weigh: Consideration(weigh.__name__, frozenset(acts), weigh, because, weight)
