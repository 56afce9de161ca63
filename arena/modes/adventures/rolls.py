"""A deed's roll, made by the ruleset in play."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.actions import situation
from arena.engine.actions.attempts import Contested
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.loading.adventures.schema import Deed

PURPOSE = "test"
# A roll against nobody borrows the act that every ruleset rolls with the fitting skill.
KNACKS = {"use": Step(Act.USE, how=(How.OPEN,)), "athletics": Step(Act.FLEE), "search": Step(Act.SEARCH)}


def plan(scene: Fight, deed: Deed) -> Plan:
    step = Step(Act(deed.roll or ""), deed.on) if deed.opposed else KNACKS[deed.roll or "use"]
    against = scene.fighters.get(step.target or "")
    return Plan(
        scene.player, step, 0, contests=(situation.contest(scene, scene[scene.player], step, against),)
    )


def begun(scene: Fight, deed: Deed) -> Fight:
    """A scene that has just been made, with the deed's dice in the air."""
    scene.push(DeedRoll(plan(scene, deed)))
    return scene


@dataclass(frozen=True)
class DeedRoll(Contested, name="venture"):
    """It harms nobody: the story says what comes of it."""

    plan: Plan

    def contests(self) -> tuple[Contest, ...]:
        return self.plan.contests

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        (outcome,) = outcomes
        fight.emit(Check(self.plan.actor, self.plan.step.target, PURPOSE, outcome, rules=outcome.rules))
