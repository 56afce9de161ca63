"""Rolling one attribute or skill in place of another, as a power, a trait or a status says."""

from collections.abc import Iterable
from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.state.conditions import Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Step


def as_rolled(fight: Fight, actor: Fighter, step: Step) -> Step:
    """The step, naming the roll that its power or its status calls for, if these rules have it."""
    if power := actor.power(step.power):
        attribute, skill = power.attribute, power.skill
    elif step.sort and (status := conditions.escaping(fight, actor, step)):
        attribute, skill = None, status.skill
    else:
        return step
    if attribute in fight.rules.attributes:
        step = replace(step, attribute=attribute)
    return replace(step, skill=skill) if skill in (*fight.rules.skills, *actor.sheet.skills) else step


def swapped(roll: Roll, roller: Fighter, bearing: Iterable[Condition], step: Step) -> Roll:
    """The roll with each swap that betters it. The dice stay the same."""
    for condition in bearing:
        for old, new in condition.swaps if condition.covers(step) else ():
            score = roller.sheet.attributes.get(new, roller.sheet.skills.get(new))
            term = next((each for each in roll.modifiers if each.label.lower() == old), None)
            if term and score is not None and score > term.value:
                better = Modifier(f"{new.title()} for {term.label}", score, condition.rule)
                roll = roll._replace(modifiers=tuple(better if m is term else m for m in roll.modifiers))
    return roll
