"""One roll against another. Every test in every ruleset is this, with other data."""

from __future__ import annotations

from enum import StrEnum, auto
from math import inf
from typing import NamedTuple

from arena.engine.dice.rolls import NO_DICE, Dice, Modifier, Roll, Rolled


class Verdict(StrEnum):
    HIT = auto()
    MISS = auto()
    TIE = auto()


class Harm(NamedTuple):
    """What a hit deals: its terms, its dice, and `per` for each full `every` of margin past `grace`."""

    terms: tuple[Modifier, ...] = ()
    per: int = 0
    every: int = 1
    grace: int = 0
    dice: Dice = NO_DICE
    mental: bool = False
    least: int | None = None  # a hit by a smaller margin deals nothing

    def plus(self, *more: Modifier) -> Harm:
        return self._replace(terms=self.terms + more)

    @property
    def fixed(self) -> int:
        return sum([term.value for term in self.terms])

    def earned(self, margin: int) -> int:
        return self.per * (max(0, margin - self.grace) // self.every)

    def reached(self, margin: int) -> bool:
        return self.least is None or margin >= self.least

    def dealt(self, margin: int, rolled: int = 0) -> int:
        return max(0, self.fixed + self.earned(margin) + rolled) if self.reached(margin) else 0


class Naturals(NamedTuple):
    """Scores on the attacker's bare dice that settle a contest whatever the totals."""

    misses: int
    hits: int


def judge(margin: int, natural: int, ties: Verdict, naturals: Naturals | None) -> Verdict:
    if naturals and natural in naturals:
        return Verdict.HIT if natural == naturals.hits else Verdict.MISS
    if margin == 0:
        return ties
    return Verdict.HIT if margin > 0 else Verdict.MISS


def least_margin(natural: int, ties: Verdict, naturals: Naturals | None) -> float:
    """From this margin up, `judge` gives a hit."""
    if naturals and natural in naturals:
        return -inf if natural == naturals.hits else inf
    return 0 if ties is Verdict.HIT else 1


class Contest(NamedTuple):
    target: str | None
    attack: Roll
    defence: Roll
    ties: Verdict
    harm: Harm | None = None
    rules: tuple[str, ...] = ()
    naturals: Naturals | None = None
    second: Roll | None = None  # someone else's defence, which a hit must beat too; the ruleset throws it


class Outcome(NamedTuple):
    contest: Contest
    attack: Rolled
    defence: Rolled

    @property
    def margin(self) -> int:
        return self.attack.total - self.defence.total

    @property
    def verdict(self) -> Verdict:
        return judge(self.margin, self.attack.natural, self.contest.ties, self.contest.naturals)

    @property
    def hit(self) -> bool:
        return self.verdict is Verdict.HIT

    @property
    def rules(self) -> tuple[str, ...]:
        """The ids of the rules that shaped it."""
        contest = self.contest
        modifiers = contest.attack.modifiers + contest.defence.modifiers
        if contest.harm and self.hit:
            modifiers += contest.harm.terms
        return tuple(dict.fromkeys([*contest.rules, *(modifier.rule for modifier in modifiers)]))
