"""Whole runs played by the game, with no narration."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from arena.engine.flow import rounds
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Side
from arena.modes import simulation
from arena.modes.campaign import aftermath, choosing, scenes
from arena.modes.campaign.campaign import new_setup
from arena.modes.campaign.course import Course
from arena.modes.campaign.run import Run, RunPhase, RunSetup
from arena.modes.simulation import Tally, Trial

BATCH = 2  # runs to a worker at a time


class Played(NamedTuple):
    run: Run  # finished
    fights: Tally
    offered: frozenset[str]  # the rewards that it could have had


def play(setup: RunSetup, heroes: str, villains: str, favourite: str | None = None) -> Played:
    """One whole run. The `favourite` reward is taken whenever it is offered."""
    course, fights, offered = Course(setup), Tally(), set[str]()
    course.set_out()
    while not (run := course.run).over:
        if run.phase is RunPhase.FIGHT:
            scene = scenes.scene(setup, run)
            fight, events = simulation.play(scene, heroes, villains, scene.seed)
            fights.record(scene, fight, events)
            course.run = _tended(run, fight, {Side.HERO: heroes, Side.VILLAIN: villains})
            course.close_fight(fight)
        else:
            offered.update(pick.id for pick in run.picks if pick.kind in ("reward", "buy"))
            wanted = next((pick for pick in run.picks if pick.id == favourite), None)
            course.choose(wanted or choosing.automatic(setup, run))
    return Played(run, fights, frozenset(offered))


def _tended(run: Run, fight: Fight, policies: dict[Side, str]) -> Run:
    """Play the first aid on `fight` itself."""
    while step := aftermath.first_aid(run, fight):
        run = replace(run, tended=(*run.tended, step.target or ""))
        rounds.feed(fight, step)
        while fight.need:
            rounds.feed(fight, simulation.answer(fight, policies))
    return run


def setup_of(trial: Trial, number: int = 0) -> RunSetup:
    seed = trial.seed * 2**32 + number
    return new_setup(seed, trial.rules, trial.hero, trial.difficulty, strict=trial.strict)


def _play_batch(trial: Trial, numbers: range) -> Tally:
    """Each run counts as one fight, as long as all of its fights together."""
    tally = Tally()
    for number in numbers:
        run, fights, _ = play(setup_of(trial, number), trial.heroes, trial.villains)
        tally.endings[Ending.WON if run.won else Ending.LOST] += 1
        tally.lengths[sum(length * count for length, count in fights.lengths.items())] += 1
        tally.harm.update(fights.harm)
        tally.early_falls += bool(fights.early_falls)
    return tally


def batches(trial: Trial, runs: int, jobs: int = 1) -> Iterator[Tally]:
    setup_of(trial)  # a bad hero file is reported here, and not by a worker
    return simulation.spread(partial(_play_batch, trial), runs, BATCH, jobs)
