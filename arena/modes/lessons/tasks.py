"""Whether the learner's line is an attempt at the step's task."""

from __future__ import annotations

from collections.abc import Sequence

from arena.engine.actions.attempts import Attempt
from arena.engine.flow import rounds
from arena.engine.state.steps import HOSTILE, Step
from arena.engine.state.tasks import Choice, Throw
from arena.loading.lessons.records import Pattern
from arena.loading.lessons.schema import StepSpec
from arena.modes.lessons import patterns, staging
from arena.session.game import Game

ROLLS = ("attack", "check")


def is_staged(game: Game, attempt: Attempt, step: StepSpec) -> bool:
    """Whether the step's dice are meant for this roll of the learner's.

    They are if they would meet a goal or bring a call, or if a known answer makes such a roll on its way.
    """
    fight, used = game.fight, game.now.story.dice
    unmet = [pattern for at, pattern in enumerate(step.goal) if at not in game.now.story.met]
    wanted = [*unmet, *(call.on for call in step.calls)]
    while isinstance(throw := fight.need, Throw):
        thrown, used = staging.dice(fight, throw, step.dice, used)
        fight, events = rounds.advance(fight, thrown)
        if any(patterns.matches(each, patterns.record_of(event)) for event in events for each in wanted):
            return True
    exact = _wants_a_roll(unmet, fight.player) and not isinstance(fight.need, Choice)
    for answer in step.answers:
        deeds = [deed for line in answer for deed in game.read(line).steps]
        if any(_alike(deed, attempt.plan.step) for deed in (deeds[:-1] if exact else deeds)):
            return True
    return False


def _wants_a_roll(goal: Sequence[Pattern], who: str) -> bool:
    return any(each.get("event") in ROLLS and each.get("actor") == who for each in goal)


def _alike(known: Step, made: Step) -> bool:
    same_kind = known.act is made.act or {known.act, made.act} <= HOSTILE
    return same_kind and known.target in (None, made.target)
