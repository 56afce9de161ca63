"""A step made exact: what it costs, where it walks, and what it rolls."""

from typing import NamedTuple

from arena.engine.dice.contests import Contest
from arena.engine.state.conditions import Condition
from arena.engine.state.steps import Step


class Plan(NamedTuple):
    actor: str
    step: Step  # with its target, weapon and prop filled in
    cost: int = 1  # in actions
    walk: str | None = None  # the zone to go to first
    contests: tuple[Contest, ...] = ()  # they share one throw of the attack dice
    inflicts: Condition | None = None  # on a hit
    sweeps: bool = False  # a hit takes out several of a mob
    winds_up: bool = False  # the contests come next turn
    rules: tuple[str, ...] = ()
    then: Contest | None = None  # a further roll that a success must win too; the act's rule throws it
