"""A test that the player calls for: a skill against the system's own target number, to know or to do."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions, knowledge
from arena.engine.actions.reach import approach, check_way, walk, walked
from arena.engine.actions.rule import ActRule
from arena.engine.actions.stealth import see_through
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.rolls import Rolled
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

RULE = "arena.tests"
RECALLED = "recalled "  # a mark, with the id of someone whom they have had their free try about
POISED = "poised"


def contest(fight: Fight, actor: Fighter, step: Step) -> Contest:
    """The system's own roll and target number. Which number fits is our ruling."""
    rules = fight.rules
    task = rules.oppose(fight, actor, Step(Act.USE, how=step.how), None, rules.skill_roll(fight, actor, step))
    number = tuple(term._replace(rule=RULE) for term in task.defence.modifiers)
    return task._replace(defence=task.defence._replace(modifiers=number))


def _named(fight: Fight, step: Step, purpose: How) -> Step:
    """With the system's usual skill for the purpose, unless the player names a roll."""
    if step.skill or step.attribute:
        return step
    usual = fight.rules.usual_tests[purpose]
    return replace(step, attribute=usual) if usual in fight.rules.attributes else replace(step, skill=usual)


def _untold(fighter: Fighter) -> bool:
    """The same on a view as on the real fight."""
    return bool(fighter.persona.untold or knowledge.unknown(fighter))


class Recall(ActRule):
    """Teaches a fact. The first try about someone is free. With no fact left to learn, it studies a foe."""

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        foes = [foe for foe in fight.foes(actor) if not foe.hidden]
        likeliest = min(foes, key=lambda foe: (not _untold(foe), not foe.named), default=None)
        subject = fight[step.target] if step.target else likeliest
        if subject is None or not (_untold(subject) or subject in foes):
            raise Refusal("nothing-to-recall", RULE)
        step = _named(fight, replace(step, target=subject.id), How.RECALL)
        free = _untold(subject) and not actor.marks.get(RECALLED + subject.id)
        return Plan(actor.id, step, 0 if free else 1, contests=(contest(fight, actor, step),), rules=(RULE,))

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor, subject = fight[plan.actor], fight[plan.step.target or ""]
        actor.tally(RECALLED + subject.id)
        fight.emit(Check(actor.id, subject.id, How.RECALL, outcome, plan.step, rules=outcome.rules))
        if not outcome.hit:
            return
        if fact := knowledge.unknown(subject, "lore") or knowledge.unknown(subject):
            knowledge.learn(fight, subject, fact)
        else:
            see_through(fight, actor, subject)


class Feat(ActRule):
    """Leaves the actor poised for an attack, and can take them one zone further than they could walk."""

    mobile = True

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        goal = step.place or (fight.props[step.prop].zone if step.prop else actor.zone)
        there = actor
        if route := fight.stage.route(actor.zone, goal):
            if stuck := conditions.stuck(fight, actor):
                raise Refusal("forbidden", stuck.rule, condition=stuck.name, text=stuck.text)
            there = approach(fight, actor, [actor.zone, *route][-2], fight.stage.zones[goal].name)
            check_way(fight, there.zone, goal)
        step = _named(fight, replace(step, act=Act.USE, target=None, place=goal if route else None), How.FEAT)
        return Plan(actor.id, step, 1, walked(actor, there), (contest(fight, there, step),), rules=(RULE,))

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor, disaster = fight[plan.actor], fight.rules.figures.disaster
        fight.emit(Check(actor.id, None, How.FEAT, outcome, plan.step, rules=outcome.rules))
        if not outcome.hit:
            if disaster is not None and outcome.margin <= -disaster:
                conditions.expose(fight, actor, RULE)
            return
        if plan.step.place:
            moved = actor.moved
            walk(fight, actor, plan.step.place)
            actor.moved = moved
        conditions.give(fight, actor, POISED, rule=RULE)


class NoLuck(ActRule):
    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        raise Refusal("no-luck-roll", RULE)
