"""From a plan's contests to their effects: throw the dice, roll any damage, land each outcome."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from arena.engine.actions import conditions, house, knowledge, terms
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.odds import spread
from arena.engine.dice.rolls import Roll, Rolled
from arena.engine.state.conditions import DUELLING, Occasion
from arena.engine.state.fight import Fight
from arena.engine.state.plans import Plan
from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL, Act
from arena.engine.state.tasks import Chore, Throw, Thrown, likeliest

WILES = (Act.PERSUADE, Act.DECEIVE)  # these spoil no disguise, and break no duel


@dataclass(frozen=True)
class Contested(Throw, name="contested"):
    """One throw of the attack dice, against each contest's defence."""

    def contests(self) -> tuple[Contest, ...]:
        raise NotImplementedError

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        raise NotImplementedError

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        contests = self.contests()
        # Pools differ in size from target to target: throw the largest, and let each count its share.
        attack = max((contest.attack for contest in contests), key=lambda roll: roll.thrown.number)
        return (attack, *(contest.defence for contest in contests))

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        faces, *defences = rolled[0].faces, *rolled[1:]
        outcomes = (
            Outcome(contest, contest.attack.showing(faces[: contest.attack.thrown.number]), defence)
            for contest, defence in zip(self.contests(), defences, strict=True)
        )
        self.resolve(fight, tuple(outcomes))

    def branches(self, fight: Fight) -> Iterable[tuple[float, Thrown]]:
        """One branch for each thing that can come of the first contest, under its likeliest dice."""
        attack, defence, *rest = self.rolls(fight)
        contest, usual = self.contests()[0], tuple(map(likeliest, rest))
        attacks = [(chance, attack.showing(faces)) for chance, faces in spread(attack.thrown)]
        defences = [(chance, defence.showing(faces)) for chance, faces in spread(defence.thrown)]
        groups: dict[object, list[tuple[float, Thrown]]] = {}
        pairs = sorted(product(attacks, defences), key=lambda pair: pair[0][1].total - pair[1][1].total)
        for (chance, mine), (their_chance, theirs) in pairs:
            outcome = Outcome(contest, mine, theirs)
            harm = contest.harm.dealt(outcome.margin) if contest.harm and outcome.hit else 0
            natural = mine.natural in (contest.naturals or ())
            branch = chance * their_chance, (mine.faces, theirs.faces, *usual)
            great = bool(contest.harm and contest.harm.reached(outcome.margin))
            groups.setdefault((outcome.verdict, harm, great, natural), []).append(branch)
        return [(sum(chance for chance, _ in group), max(group)[1]) for group in groups.values()]


@dataclass(frozen=True)
class Attempt(Contested, name="attempt"):
    plan: Plan

    def contests(self) -> tuple[Contest, ...]:
        return self.plan.contests

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        fight.rules.rolled(fight, self.plan, outcomes)


@dataclass(frozen=True)
class Land(Chore, name="land"):
    plan: Plan
    outcome: Outcome
    at_once = True

    def run(self, fight: Fight) -> None:
        harm = self.outcome.contest.harm
        if harm and harm.dice.number and self.outcome.hit and harm.reached(self.outcome.margin):
            fight.push(RollDamage(self.plan, self.outcome, Roll(self.plan.actor, harm.dice)))
        else:
            _land(fight, self.plan, self.outcome, None)


@dataclass(frozen=True)
class FollowUp(Throw, name="follow_up"):
    """One more roll, before an outcome lands."""

    plan: Plan
    outcome: Outcome
    roll: Roll

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        return (self.roll,)


@dataclass(frozen=True)
class RollDamage(FollowUp, name="roll_damage"):
    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        _land(fight, self.plan, self.outcome, rolled[0])


def _land(fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
    actor, act = fight[plan.actor], plan.step.act
    target = fight[outcome.contest.target] if act in HOSTILE and outcome.contest.target else None
    if target:
        conditions.happen(fight, target, Occasion.ATTACKED, actor)
    if target and actor.id == fight.player and act not in WILES and not target.has(DUELLING):
        conditions.call_off_ploys(fight)
    met = target is not None and terms.meets_want(fight, plan.step, target)
    offered = target and outcome.hit and terms.sweetener(fight, actor, plan.step, target)
    fight.rules.rule_for(plan.step).land(fight, plan, outcome, damage)
    if target:
        if offered:
            terms.make_good(fight, actor, plan.step, target)
        if act in SOCIAL:
            knowledge.after_words(fight, actor, plan.step, target, outcome.hit)
            terms.after_offer(fight, plan.step, target, outcome.hit, met)
        terms.after_attack(fight, actor, plan.step, target)
        conditions.happen(fight, actor, Occasion.ATTACKS, target)
        if outcome.hit:
            conditions.happen(fight, actor, Occasion.HITS, target)
        elif act in PHYSICAL:
            conditions.happen(fight, target, Occasion.MISSED, actor)
    house.learn(fight, actor, plan.step, outcome, outcome.contest.target == plan.contests[-1].target)
    fight.rules.landed(fight, plan, outcome)
