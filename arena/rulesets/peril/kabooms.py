"""Kabooms: earned by cowardice that makes trouble, and spent on a reroll."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.actions import conditions
from arena.engine.dice.contests import Outcome
from arena.engine.dice.odds import spread
from arena.engine.dice.rolls import Roll, Rolled
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.tasks import Reaction, Throw
from arena.rulesets.peril.events import KaboomEarned, KaboomSpent
from arena.rulesets.peril.twists import Stand

KABOOMS = "kabooms"
PANICKED = "peril panicked"
RULE = "peril.flee"
WORTH_IT = 1 / 3


def count(fighter: Fighter) -> int:
    return fighter.marks.get(KABOOMS, 0)


def reward_cowardice(fight: Fight, hero: Fighter) -> None:
    """Once a scene, for a hero with cause to be afraid. The trouble is that the worst foe takes heart."""
    foes = fight.foes(hero)
    if not foes or hero.marks.get(PANICKED) or not (hero.tier is Tier.HERO or hero.id == fight.player):
        return
    worst = max(foes, key=lambda foe: foe.sheet.health)
    if worst.tier in LEADERS or hero.harm or hero.strain or hero.persona.personality == "coward":
        hero.tally(PANICKED)
        hero.tally(KABOOMS)
        fight.emit(KaboomEarned(hero.id, rules=(RULE,)))
        if not fight.ending:
            conditions.afflict(fight, worst, fight.stage.conditions["inspired"])


def _again(outcome: Outcome, faces: tuple[int, ...]) -> Outcome:
    """The same contest with new attack dice. The defence stands as it fell."""
    contest = outcome.contest._replace(rules=(*outcome.contest.rules, RULE))
    return Outcome(contest, contest.attack.showing(faces[: contest.attack.dice.number]), outcome.defence)


def _lead(outcomes: tuple[Outcome, ...]) -> Outcome:
    """The contest that a reroll has the best hope of winning."""
    return max(outcomes, key=lambda outcome: (outcome.contest.attack.dice.number, outcome.margin))


def worth_asking(actor: Fighter, outcomes: tuple[Outcome, ...]) -> bool:
    return count(actor) > 0 and not any(o.hit for o in outcomes) and any(o.attack.faces for o in outcomes)


@dataclass(frozen=True)
class SpendKaboom(Reaction, name="spend_kaboom"):
    plan: Plan
    outcomes: tuple[Outcome, ...]
    rule = RULE

    def _hope(self) -> float:
        lead = _lead(self.outcomes)
        return sum(chance for chance, faces in spread(lead.contest.attack.dice) if _again(lead, faces).hit)

    def question(self, fight: Fight) -> str:
        lead = _lead(self.outcomes)
        return (
            f"{lead.attack.total} against {lead.defence.total}. Spend a Kaboom to roll again "
            f"({self._hope():.0%} to succeed; you have {count(fight[self.who])})?"
        )

    def options(self, fight: Fight) -> tuple[str, ...]:
        disaster = _lead(self.outcomes).attack.natural == 2
        return ("yes", "no") if disaster or self._hope() >= WORTH_IT else ("no", "yes")

    def choose(self, fight: Fight, option: str) -> None:
        if option == "no":
            fight.push(Stand(self.plan, self.outcomes))
            return
        fight[self.who].tally(KABOOMS, -1)
        fight.emit(KaboomSpent(self.who, rules=(RULE,)))
        fight.push(Reroll(self.plan, self.outcomes))


@dataclass(frozen=True)
class Reroll(Throw, name="reroll"):
    plan: Plan
    outcomes: tuple[Outcome, ...]

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        return (_lead(self.outcomes).contest.attack,)

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        fight.push(Stand(self.plan, tuple(_again(outcome, rolled[0].faces) for outcome in self.outcomes)))
