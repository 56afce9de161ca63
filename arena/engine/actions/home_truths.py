"""The least that leverage is worth, when the player puts a fact that they have learned into their own words.

A flat bonus is lost on a foe who is many grades up, or on a hero with no gift for talk.
"""

from math import ceil

from arena.engine.actions import knowledge, terms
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
    bargain = terms.meets_want(fight, step, target)
    if not (fact and step.words.text and (bargain or fact.id in target.learned)):
        return contest
    contest = raised(contest, _least_chance(step, target, bargain), LABEL, knowledge.LEVERAGE)
    if (harm := contest.harm) and not step.effect and target.members == 1:
        least = harm.fixed + harm.dice.number * harm.dice.lowest
        if (more := ceil(fight.rules.gauge(target, harm.mental).full / PARTS) - least) > 0:
            return contest._replace(harm=harm.plus(Modifier(LABEL, more, knowledge.LEVERAGE)))
    return contest


def _least_chance(step: Step, target: Fighter, bargain: bool) -> float:
    if step.sort in DECISIVE and target.tier in LEADERS:
        return 1 / 4
    return 1 / 2 if step.sort in DECISIVE and not bargain else 3 / 4


def raised(contest: Contest, chance: float, label: str, rule: str) -> Contest:
    """With the least bonus that gives it this chance."""
    for bonus in range(MOST + 1):
        better = (
            contest._replace(attack=contest.attack.plus(Modifier(label, bonus, rule))) if bonus else contest
        )
        if chances(better).hit >= chance:
            break
    return better
