"""A deed's roll, made by the ruleset in play."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.actions import situation
from arena.engine.actions.attempts import Contested
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.rolls import Modifier
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.loading.adventures.schema import Deed

PURPOSE = "test"
RULE = "arena.obstacles"
LEVERAGE_RULE = "arena.leverage"
EDGES = {"easy": 2, "fair": 0, "hard": -1, "desperate": -3}
LEVERAGE = 2  # edges
# A roll against nobody borrows the act that every ruleset rolls with the fitting skill.
KNACKS = {"use": Step(Act.USE, how=(How.OPEN,)), "athletics": Step(Act.FLEE), "search": Step(Act.SEARCH)}


def plan(scene: Fight, deed: Deed, helper: str | None = None, leverage: bool = False) -> Plan:
    """The hero's roll, or that of the companion who does the deed."""
    actor, edge = scene[deed.by or helper or scene.player], scene.rules.figures.edge
    step = KNACKS.get(deed.roll or "use") or Step(Act(deed.roll or ""), deed.on)
    extra = [Modifier(deed.difficulty, EDGES[deed.difficulty] * edge, RULE)] if EDGES[deed.difficulty] else []
    if leverage and not scene.stage.strict:
        extra.append(Modifier("leverage", LEVERAGE * edge, LEVERAGE_RULE))
    contest = situation.contest(scene, actor, step, scene.fighters.get(step.target or ""), *extra)
    return Plan(actor.id, step, 0, contests=(contest,))


@dataclass(frozen=True)
class DeedRoll(Contested, name="venture"):
    """It harms nobody: the story says what comes of it."""

    plan: Plan

    def contests(self) -> tuple[Contest, ...]:
        return self.plan.contests

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        (outcome,) = outcomes
        rules = self._rules(fight, outcome)
        fight.emit(Check(self.plan.actor, self.plan.step.target, PURPOSE, outcome, rules=rules))

    def _rules(self, fight: Fight, outcome: Outcome) -> tuple[str, ...]:
        """A test, though it borrows an attack's figures: the rules of attack and harm play no part."""
        ours = (rule for rule in outcome.rules if rule in (RULE, LEVERAGE_RULE))
        return (fight.rules.cite("checks"), *ours)
