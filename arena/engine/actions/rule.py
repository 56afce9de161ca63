"""How each act works where a chapter is silent. A ruleset swaps in its own rule for any of them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from arena.engine.actions.attempts import Attempt
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Rolled
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Step

offer = lru_cache(maxsize=4096)(Step)  # the same few steps are offered on every turn


class ActRule:
    mobile: ClassVar[bool] = False  # cannot be done while snared
    peaceful: ClassVar[bool] = False  # can be done once the fight is over
    free: ClassVar[bool] = False  # is worth offering with no actions left

    def offers(self, fight: Fight, actor: Fighter) -> Iterable[Step]:
        """The steps of this act that differ in effect. Those that `plan` refuses are dropped."""
        return ()

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        raise NotImplementedError

    def perform(self, fight: Fight, plan: Plan) -> None:
        if plan.contests:
            fight.push(Attempt(plan))
        else:
            self.succeed(fight, plan, fight[plan.step.target] if plan.step.target else None)

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        target = outcome.contest.target
        fight.emit(
            Check(plan.actor, target, plan.step.act, outcome, plan.step, rules=outcome.rules + plan.rules)
        )
        if outcome.hit:
            self.succeed(fight, plan, fight[target] if target else None)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        """The act's effect, once any roll has gone its way."""
