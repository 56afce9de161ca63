"""Exact odds, by convolution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import comb
from operator import sub
from typing import NamedTuple

from arena.engine.dice.contests import Contest, Harm, Naturals, Verdict, least_margin
from arena.engine.dice.rolls import Dice, Faces

Second = tuple[Dice, int] | None  # a second defence's dice, and the attack's net modifier against it


class Odds(NamedTuple):
    hit: Fraction
    harm: dict[int, Fraction]  # a miss counts as 0


class Chances(NamedTuple):
    """The same odds as floats, for weighing moves quickly. `harm` covers the hits alone."""

    hit: float
    harm: tuple[tuple[int, float], ...]


@lru_cache(maxsize=512)
def ways(dice: Dice) -> dict[int, int]:
    """In how many ways the dice make each score."""
    if dice.success is not None:
        good = sum(face >= dice.success for face in dice.faces)
        bad, number = dice.sides - good, dice.number
        counts = {
            hits: comb(number, hits) * good**hits * bad ** (number - hits) for hits in range(number + 1)
        }
        return {hits: count for hits, count in counts.items() if count}
    if dice.keep:
        return Counter(map(dice.score, product(dice.faces, repeat=dice.number)))
    row, gap = [1], [0] * (dice.sides - 1)
    for _ in range(dice.number):
        row = list(accumulate(map(sub, row + gap, [0, *gap, *row])))  # a window of `sides`, sliding along
    return dict(enumerate(row, dice.number * dice.lowest))


def example(dice: Dice, score: int) -> Faces:
    """Faces that make this score."""
    low, high = dice.faces[0], dice.faces[-1]
    if dice.success is not None:
        return (high,) * score + (low,) * (dice.number - score)
    counted = dice.keep or dice.number
    return tuple((score + place) // counted for place in range(counted)) + (low,) * (dice.number - counted)


def spread(dice: Dice) -> Iterator[tuple[float, Faces]]:
    """Each score's chance, with faces that make it."""
    total = dice.sides**dice.number
    return ((count / total, example(dice, score)) for score, count in ways(dice).items())


def odds(contest: Contest) -> Odds:
    hits, harms, total = _count(*_essence(contest))
    harms[0] = harms.get(0, 0) + total - hits
    return Odds(Fraction(hits, total), {harm: Fraction(n, total) for harm, n in sorted(harms.items()) if n})


def chances(contest: Contest) -> Chances:
    return _chances(*_essence(contest))


def _essence(contest: Contest) -> tuple[Dice, Dice, int, Verdict, Naturals | None, Harm | None, Second]:
    """All that the odds depend on, so that they can be cached by net modifier."""
    attack, bonus = contest.attack.shape
    defence, guard = contest.defence.shape
    second = (contest.second.thrown, bonus - contest.second.shape[1]) if contest.second else None
    return attack, defence, bonus - guard, contest.ties, contest.naturals, contest.harm, second


@lru_cache(maxsize=8192)
def _chances(
    attack: Dice,
    defence: Dice,
    net: int,
    ties: Verdict,
    naturals: Naturals | None,
    harm: Harm | None,
    second: Second,
) -> Chances:
    hits, harms, total = _count(attack, defence, net, ties, naturals, harm, second)
    return Chances(hits / total, tuple((dealt, count / total) for dealt, count in sorted(harms.items())))


def _count(
    attack: Dice,
    defence: Dice,
    net: int,
    ties: Verdict,
    naturals: Naturals | None,
    harm: Harm | None,
    second: Second,
) -> tuple[int, dict[int, int], int]:
    """The ways to hit, the ways to deal each harm by a hit, and all the ways there are."""
    harm = harm or Harm()
    steps: dict[int, int] = {}  # the margins that earn the same harm, gathered
    harms: dict[int, int] = {}
    for margin, count in _margins(attack, defence, net, ties, naturals, second):
        if harm.reached(margin):
            earned = harm.earned(margin) if harm.per else 0
            steps[earned] = steps.get(earned, 0) + count
        else:
            harms[0] = harms.get(0, 0) + count * harm.dice.sides**harm.dice.number
    fixed, damage = harm.fixed, ways(harm.dice).items()
    for earned, count in steps.items():
        for rolled, rolled_count in damage:
            dealt = max(0, fixed + earned + rolled)
            harms[dealt] = harms.get(dealt, 0) + count * rolled_count
    total = attack.sides**attack.number * defence.sides**defence.number * harm.dice.sides**harm.dice.number
    if second:
        total *= second[0].sides ** second[0].number
    return sum(harms.values()), harms, total


def _margins(
    attack: Dice, defence: Dice, net: int, ties: Verdict, naturals: Naturals | None, second: Second
) -> Iterable[tuple[int, int]]:
    """The ways to hit by each margin."""
    if not (naturals or second) and attack[1:] == defence[1:] == (attack.sides, attack.lowest, None, None):
        # Taking a die away is adding its opposite face, less a constant: so both throws are one sum.
        shift = net - defence.number * (2 * defence.lowest + defence.sides - 1)
        least = least_margin(0, ties, None) - shift
        both = ways(Dice(attack.number + defence.number, attack.sides, attack.lowest))
        return [(score + shift, count) for score, count in both.items() if score >= least]
    margins: dict[int, int] = {}
    answers = ways(defence).items()
    for natural, count in ways(attack).items():
        least = least_margin(natural, ties, naturals)
        if second:
            count *= sum([n for score, n in ways(second[0]).items() if natural + second[1] - score >= least])
        for answer, answer_count in answers if count else ():
            if (margin := natural + net - answer) >= least:
                margins[margin] = margins.get(margin, 0) + count * answer_count
    return margins.items()
