"""The engine and the AI alone: exact odds, simulation, and a crowded fight."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from statistics import mean, median
from time import perf_counter, process_time

from icepool import Die
from icepool import map as map_dice

from arena import rulesets
from arena.engine.dice import odds
from arena.engine.dice.contests import Contest
from arena.engine.flow import rounds
from arena.engine.state.tasks import Decision
from arena.loading import encounters
from arena.modes import simulation
from benchmarks.speed.figures import Row, at_most, cpu, ms
from benchmarks.speed.terminal import ARENA

FIGHTS = 500
MISS = -1


# Each builds its dice afresh, since icepool keeps sums on the die that they came from.
def _dvv() -> Die[int]:
    dice = 3 @ Die(range(1, 7))
    return (dice + 1 - dice).map(lambda margin: 1 + margin // 10 if margin >= 0 else MISS)


def _peril() -> Die[int]:
    d6 = Die(range(1, 7))
    return map_dice(lambda a, b: d6 if a == 12 or (a != 2 and a + 1 > b) else MISS, 2 @ d6, 2 @ d6)


def _elan() -> Die[int]:
    dice = 4 @ Die([-1, 0, 1])
    return (dice + 1 - dice).map(lambda margin: 5 + margin if margin > 0 else MISS)


def _kahara() -> Die[int]:
    return (10 @ Die({0: 6, 1: 4})).map(lambda hits: 10 + 10 * (hits - 3) if hits >= 3 else MISS)


ATTACKS = {"dvv": (17, 16, _dvv), "peril": (5, 4, _peril), "elan": (2, 1, _elan), "kahara": (10, 3, _kahara)}


def _icepool(oracle: Callable[[], Die[int]]) -> odds.Odds:
    die = oracle()
    harm: dict[int, Fraction] = {dealt: Fraction(n, die.denominator()) for dealt, n in die.items() if n}
    miss = harm.pop(MISS)
    return odds.Odds(1 - miss, {0: miss, **harm})


def _uncached(contest: Contest) -> odds.Odds:
    odds.ways.cache_clear()
    return odds.odds(contest)


def exact_odds() -> Iterator[Row]:
    ours = theirs = 0.0
    for system, (attack, defence, oracle) in ATTACKS.items():
        contest = rulesets.find(system).bare(attack, defence)
        if _uncached(contest) != _icepool(oracle):
            raise RuntimeError(f"the odds for {system} differ from icepool's")
        ours += median(cpu(_uncached, contest) for _ in range(300)) / len(ATTACKS)
        theirs += median(cpu(_icepool, oracle) for _ in range(300)) / len(ATTACKS)
    result = f"{theirs / ours:.1f} times as fast"
    yield Row(
        "Exact odds, uncached", ms(ours), f"{ms(theirs)}, icepool", result, "at least 10", theirs >= 10 * ours
    )


def _fights_a_second(jobs: int, policy: str = "tactical", fights: int = FIGHTS) -> float:
    options = f"simulate ballroom -n {fights} --jobs {jobs} --heroes {policy} --villains {policy}"
    start = perf_counter()
    subprocess.run([sys.executable, "-c", ARENA, *options.split()], capture_output=True, check=True)
    return fights / (perf_counter() - start)


def simulate() -> Iterator[Row]:
    one, two, mindless = _fights_a_second(1), _fights_a_second(2), _fights_a_second(1, "repeat", FIGHTS // 2)
    rate = f"{one:.0f} fights a second"
    baseline = f"{mindless:.0f}, `repeat` on both sides"
    yield Row("`simulate ballroom`, one core", rate, baseline, rate, "at least 100", one >= 100)
    yield Row(
        "`simulate ballroom`, two cores",
        f"{two:.0f} fights a second",
        f"{one:.0f}, one core",
        f"{two / one:.2f} times",
        "at least 1.7",
        two >= 1.7 * one,
    )


def _decisions(times: int, seed: int) -> Iterator[float]:
    """The cost of each decision in the first three rounds, with so many of everyone."""
    scene = encounters.load("ballroom", seed=seed)
    for fighter in list(scene.fighters.values()):
        for n in range(1, times):
            twin = replace(fighter.copy(), id=f"{fighter.id}-{n}", sheet=replace(fighter.sheet))
            twin.items = tuple(replace(item, owner=twin.id) for item in fighter.items)
            scene.fighters[twin.id] = twin
    fight, _ = rounds.begin(scene)
    policies = {fighter.side: "tactical" for fighter in scene.fighters.values()}
    while (need := fight.need) and fight.round <= 3:
        start = process_time()
        answer = simulation.answer(fight, policies)
        if isinstance(need, Decision):
            yield process_time() - start
        fight, _ = rounds.advance(fight, answer)


def cast() -> Iterator[Row]:
    few = mean(cost for seed in range(20) for cost in _decisions(1, seed))
    many = mean(cost for seed in range(2) for cost in _decisions(10, seed))
    yield at_most(12, "A decision, with ten times the cast", many, few, "the ballroom's six")
