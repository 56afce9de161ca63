"""Our odds against two outside checks: icepool, given each chapter's sums, and the engine's own dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest
from icepool import d6, d10

from arena import rulesets
from arena.engine.actions import moves
from arena.engine.actions.attempts import Attempt, RollDamage
from arena.engine.dice.contests import Outcome
from arena.engine.dice.odds import chances, odds
from arena.engine.dice.rolls import Dice, Roll
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import keyed_dice
from tests.table import scene

MISS = -1
FUDGE = 4 @ icepool.Die([-1, 0, 1])
ROLE = d6.highest(4, 3)


def assert_same(contest, oracle):
    """The oracle is a die of harm dealt, or MISS."""

    def spread(die):
        return {harm: Fraction(ways, die.denominator()) for harm, ways in die.items() if ways}

    ours = odds(contest)
    assert ours.hit == 1 - spread(oracle).get(MISS, 0)
    assert ours.harm == spread(oracle.map(lambda harm: max(0, harm)))
    assert chances(contest).hit == pytest.approx(float(ours.hit))


def strikes(margins):
    return margins.map(lambda margin: 1 + margin // 10 if margin >= 0 else MISS)


def test_dvv():
    for attack, defence in product((-3, 0, 10, 16, 17, 30), (None, 0, 12, 16, 23)):
        against = 10 if defence is None else 3 @ d6 + defence
        assert_same(rulesets.find("dvv").bare(attack, defence), strikes(3 @ d6 + attack - against))


def test_dvv_role_dice_on_either_side():
    dice = ((Dice(3), 3 @ d6), (Dice(4, keep=3), ROLE))
    for (mine, my_die), (theirs, their_die), lead in product(dice, dice, (-8, 0, 1, 9)):
        bare = rulesets.find("dvv").bare(16 + lead, 16)
        contest = bare._replace(
            attack=bare.attack._replace(dice=mine), defence=bare.defence._replace(dice=theirs)
        )
        assert_same(contest, strikes(my_die + lead - their_die))


def test_peril():
    def blow(natural, answer, attack, meets):
        wins = natural + attack > answer or (meets and natural + attack == answer)
        return d6 if natural == 12 or (natural != 2 and wins) else MISS

    for attack, defence in product((-4, 0, 3, 5, 8, 14), (None, 0, 4, 7, 18)):
        against = icepool.Die([10]) if defence is None else 2 @ d6 + defence
        oracle = icepool.map(blow, 2 @ d6, against, attack, defence is None)
        assert_same(rulesets.find("peril").bare(attack, defence), oracle)


def test_elan():
    for attack, defence in product(range(-4, 5), (-4, -1, 0, 2, 4)):
        contest = rulesets.find("elan").bare(attack, defence)
        weapon = sum(term.value for term in contest.harm.terms)
        margins = FUDGE + attack - FUDGE - defence
        assert_same(contest, margins.map(lambda m, weapon=weapon: max(0, weapon + m) if m > 0 else MISS))


def test_kahara():
    success = d10.map(lambda face: int(face >= 7))
    for dice, needed in product((0, 1, 2, 3, 7, 10, 12, 15, 40, 100), (2, 3, 4)):
        oracle = (dice @ success).map(
            lambda n, needed=needed: 10 + 10 * max(0, n - 3) if n >= needed else MISS
        )
        assert_same(rulesets.find("kahara").bare(dice, needed), oracle)


@pytest.mark.parametrize(
    ("system", "sheet"), [*((system, {}) for system in rulesets.SHIPPED), ("dvv", {"role": "agility"})]
)
def test_the_keyed_dice_fall_as_often_as_the_odds_say(system, sheet):
    throws = 3000
    fight = scene(rules=system, wren={"sheets": {system: sheet}})
    plan = moves.plan(fight, moves.refreshed(fight, fight["wren"]), Step(Act.STRIKE, "grell"))
    (contest,), attempt = plan.contests, Attempt(plan)
    damage = RollDamage(plan, None, Roll("wren", contest.harm.dice))
    hits, harms = 0, Counter()
    for seed in range(throws):
        fight.seed, fight.throws = seed, 0
        mine, theirs = keyed_dice(fight, attempt)
        outcome = Outcome(contest, contest.attack.showing(mine), contest.defence.showing(theirs))
        fight.throws = 1
        hits += outcome.hit
        harms[contest.harm.dealt(outcome.margin, sum(*keyed_dice(fight, damage))) if outcome.hit else 0] += 1

    exact = odds(contest)
    assert harms.keys() <= exact.harm.keys()
    for seen, chance in [(hits, exact.hit), *((harms[harm], chance) for harm, chance in exact.harm.items())]:
        assert abs(seen - throws * chance) <= 4 * sqrt(throws * chance * (1 - chance)) + 1
