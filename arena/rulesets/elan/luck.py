"""A luck roll that the player calls for."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions, skill_tests
from arena.engine.actions.reach import visible_foes
from arena.engine.actions.rule import ActRule
from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.dice.rolls import Roll, Rolled
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.elan import ladder, marks


class TemptFate(ActRule):
    """Free, once a scene. Above Fair the nearest foe is left open, and below it the roller is."""

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if actor.marks.get(marks.TEMPTED_FATE):
            raise Refusal("elan.luck-spent", skill_tests.RULE)
        fair = Roll.fixed("luck", ladder.FAIR, skill_tests.RULE)
        contest = Contest(None, Roll(actor.id, ladder.FUDGE), fair, Verdict.MISS, rules=("elan.luck",))
        return Plan(actor.id, replace(step, target=None), 0, contests=(contest,))

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor = fight[plan.actor]
        actor.tally(marks.TEMPTED_FATE)
        fight.emit(Check(actor.id, None, How.LUCK, outcome, plan.step, rules=outcome.rules))
        nearest = min(visible_foes(fight, actor), key=lambda foe: fight.distance(actor, foe), default=None)
        if outcome.margin and (unlucky := nearest if outcome.hit else actor):
            conditions.expose(fight, unlucky, skill_tests.RULE)
