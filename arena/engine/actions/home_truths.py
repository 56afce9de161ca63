"""The least that leverage is worth, when the player puts a fact that they have learned into their own words.

A flat bonus is lost on a foe who is many grades up, or on a hero with no gift for talk.
"""

from math import ceil

from arena.engine.actions import knowledge
from arena.engine.dice.contests import Contest
from arena.engine.dice.odds import chances
from arena.engine.dice.rolls import Modifier
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter
from arena.engine.state.steps import Step

LABEL = "home truth"
PARTS = 4  # a hit takes at least one of them from the foe's spirits, so three facts bring a villain to terms
MOST = 60  # added to a roll
DECISIVE = ("leave", "join", "give")  # demands that can settle a fight at a stroke


def assured(fight: Fight, step: Step, target: Fighter, contest: Contest) -> Contest:
    fact = knowledge.lever(fight, step, target)
    if not (fact and fact.id in target.learned and step.words.text):
        return contest
    if bonus := _shortfall(contest, _least_chance(step, target)):
        contest = contest._replace(attack=contest.attack.plus(_term(bonus)))
    if (harm := contest.harm) and not step.effect and target.members == 1:
        least = harm.fixed + harm.dice.number * harm.dice.lowest
        if (more := ceil(fight.rules.gauge(target, harm.mental).full / PARTS) - least) > 0:
            return contest._replace(harm=harm.plus(_term(more)))
    return contest


def _least_chance(step: Step, target: Fighter) -> float:
    if step.sort not in DECISIVE:
        return 3 / 4
    return 1 / 4 if target.tier in LEADERS else 1 / 2


def _shortfall(contest: Contest, chance: float) -> int:
    raised = (contest._replace(attack=contest.attack.plus(_term(bonus))) for bonus in range(MOST))
    return next((bonus for bonus, each in enumerate(raised) if chances(each).hit >= chance), MOST)


def _term(value: int) -> Modifier:
    return Modifier(LABEL, value, knowledge.LEVERAGE)
