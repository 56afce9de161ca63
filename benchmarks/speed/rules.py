"""The engine and the AI alone: exact odds, simulation, and games side by side or crowded."""

from __future__ import annotations

import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, cycle, zip_longest
from math import inf
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from icepool import Die
from icepool import map as map_dice

from arena import rulesets
from arena.engine.dice import odds
from arena.engine.dice.contests import Contest
from arena.engine.flow import rounds
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.loading import encounters
from arena.modes import simulation
from benchmarks.speed.figures import Row, at_most, cpu, ms

RELEASE = "6fab686"
FIGHTS = 500
PAIRS = 8
TACTICAL = dict.fromkeys(Side, "tactical")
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


def _fights_a_second(jobs: int, folder: str | None = None) -> float:
    """Of the game in that folder, or else of this one. Starting up is included."""
    options = f"simulate ballroom -n {FIGHTS} --jobs {jobs}"
    command = [sys.executable, "-m", "arena", *options.split()]
    start = perf_counter()
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return FIGHTS / (perf_counter() - start)


def _release_rate() -> float:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        return _fights_a_second(1, folder)


def simulate() -> Iterator[Row]:
    one, two, release = _fights_a_second(1), _fights_a_second(2), _release_rate()
    yield Row(
        "`simulate ballroom`, one core",
        f"{one:.0f} fights a second",
        f"{release:.0f}, release {RELEASE}",
        f"{release / one:.2f} times as long",
        "at most 1",
        one >= release,
    )
    yield Row(
        "`simulate ballroom`, two cores",
        f"{two:.0f} fights a second",
        f"{one:.0f}, one core",
        f"{two / one:.2f} times",
        "at least 1.7",
        two >= 1.7 * one,
    )


def _playing(scene: Fight, last_round: float = inf) -> Iterator[None]:
    """Play the scene, pausing after each answer."""
    fight, _ = rounds.begin(scene)
    while fight.need and fight.round <= last_round:
        fight, _ = rounds.advance(fight, simulation.answer(fight, TACTICAL))
        yield


def _finish(play: Iterable[object]) -> None:
    deque(play, maxlen=0)


def interleaved() -> Iterator[Row]:
    def pair(seed: int) -> list[Iterator[None]]:
        return [_playing(encounters.load("ballroom", seed=seed + game)) for game in range(2)]

    _finish(chain(*pair(0)))  # the first fights pay for the tables of odds
    together = apart = 0.0
    for seed in range(0, 2 * PAIRS, 2):
        apart += cpu(_finish, chain(*pair(seed))) / PAIRS
        together += cpu(_finish, zip_longest(*pair(seed))) / PAIRS
    yield at_most(1.2, "Two fights, interleaved", together, apart, "one after the other")


def _crowd(size: int, seed: int) -> Fight:
    """The ballroom, with copies of everyone but the player until there are so many."""
    scene = encounters.load("ballroom", seed=seed)
    others = [fighter for fighter in scene.fighters.values() if fighter.id != scene.player]
    for n, fighter in zip(range(size - len(scene.fighters)), cycle(others)):
        twin = replace(fighter.copy(), id=f"{fighter.id}-{n}", sheet=replace(fighter.sheet))
        twin.items = tuple(replace(item, owner=twin.id) for item in fighter.items)
        scene.fighters[twin.id] = twin
    return scene


def cast() -> Iterator[Row]:
    def first_round(size: int, seeds: int) -> float:
        return mean(cpu(_finish, _playing(_crowd(size, seed), 1)) for seed in range(seeds))

    first_round(15, 1)  # as above
    few, many = first_round(15, 12), first_round(141, 3)
    yield at_most(20, "A whole round, with a cast of 141", many, few, "a cast of 15")
