"""Letting the game play one fight many times, and summing up what happened."""

from __future__ import annotations

import os
import signal
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import sqrt
from multiprocessing import parent_process
from threading import Thread
from typing import NamedTuple

from ai.tactics import WHIMSICAL, decide
from arena.engine.flow import rounds
from arena.engine.state.events import Attack, Check, Down, Event, Suffered, TurnBegan
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Side
from arena.engine.state.positions import position
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Answer, Choice, Decision, Throw, keyed_dice
from arena.engine.state.view import view
from arena.modes import generator

BATCH = 10  # fights to a worker at a time, and to a step of the progress bar
EARLY = 3  # a hero who falls before this turn of theirs has hardly played
Z_95 = 1.96
MOST_KNOWN = 20_000

Known = dict[Hashable, Step]  # what a policy did in each position: openings come round again and again


class Trial(NamedTuple):
    """What to play. It is plain data, so that each worker can load the scene for itself."""

    encounter: str
    heroes: str = "tactical"
    villains: str = "tactical"
    rules: str | None = None
    strict: bool = False
    seed: int = 0
    hero: str | None = None
    difficulty: str = "normal"  # what the scene is scaled to


class Source(NamedTuple):
    """Something that did harm: a fighter's way of attacking, or a cause such as fire."""

    who: str
    means: str


@dataclass
class Tally:
    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # in rounds
    harm: Counter[Source] = field(default_factory=Counter)
    early_falls: int = 0
    deeds: Counter[str] = field(default_factory=Counter)  # the hero's rolled actions, by effect or else ""

    def add(self, other: Tally) -> None:
        self.endings.update(other.endings)
        self.lengths.update(other.lengths)
        self.harm.update(other.harm)
        self.early_falls += other.early_falls
        self.deeds.update(other.deeds)

    def record(self, scene: Fight, fight: Fight, events: list[Event]) -> None:
        self.endings[fight.ending or Ending.DRAW] += 1
        self.lengths[fight.round] += 1
        self.deeds.update(step.effect or "" for step in _deeds(events, scene.player))
        turns = 0
        for event in events:
            if isinstance(event, Attack) and event.harm:
                self.harm[Source(fight[event.actor].name, _means(fight, event))] += event.harm
            elif isinstance(event, Suffered):
                self.harm[Source("", event.cause)] += event.harm
            elif isinstance(event, TurnBegan):
                turns += event.who == scene.player
            elif isinstance(event, Down) and event.who == scene.player:
                self.early_falls += turns < EARLY

    @property
    def fights(self) -> int:
        return self.endings.total()

    @property
    def won(self) -> int:
        return self.endings[Ending.WON]

    @property
    def drawn(self) -> int:
        return self.endings[Ending.DRAW]

    @property
    def lost(self) -> int:
        """Flight and surrender included."""
        return self.fights - self.won - self.drawn

    @property
    def mean_rounds(self) -> float:
        return sum(length * count for length, count in self.lengths.items()) / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the heroes' win rate."""
        n, rate = self.fights, self.won / self.fights
        centre = rate + Z_95**2 / (2 * n)
        reach = Z_95 * sqrt(rate * (1 - rate) / n + Z_95**2 / (4 * n * n))
        scale = 1 + Z_95**2 / n
        return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)


def _deeds(events: list[Event], who: str) -> Iterator[Step]:
    """One for each roll that they chose to make, however many targets it had."""
    last = None
    for event in events:
        if isinstance(event, Attack | Check) and event.step and event.actor == who:
            if (event.step, event.outcome.attack.faces) != last:
                yield event.step
            last = event.step, event.outcome.attack.faces


def _means(fight: Fight, attack: Attack) -> str:
    if power := fight[attack.actor].power(attack.step.power):
        return power.name
    return fight.props[attack.step.prop].name if attack.step.prop else str(attack.act)


def answer(fight: Fight, policies: dict[Side, str], known: Known | None = None) -> Answer:
    """What the game itself gives a fight that is waiting. `known` must serve one scene and these policies."""
    need = fight.need
    if isinstance(need, Throw):
        return keyed_dice(fight, need)
    if isinstance(need, Choice):
        return need.options(fight)[0]
    assert isinstance(need, Decision)
    side = fight[need.who].side
    if known is None or policies[side] in WHIMSICAL:
        return decide(view(fight, side), need.who, policies[side], str(fight.seed))
    step = known.get(here := position(fight))
    if step is None:
        step = decide(view(fight, side), need.who, policies[side])
        if len(known) < MOST_KNOWN:
            known[here] = step
    return step


def play(
    scene: Fight, heroes: str, villains: str, seed: int, known: Known | None = None
) -> tuple[Fight, list[Event]]:
    """One whole fight, on the seed's dice."""
    scene, policies = scene.copy(), {Side.HERO: heroes, Side.VILLAIN: villains}
    scene.seed = seed
    fight, events = rounds.begin(scene)
    while fight.need:
        events += rounds.feed(fight, answer(fight, policies, known))
    return fight, events


@lru_cache(maxsize=1)
def scene_of(trial: Trial) -> Fight:
    return generator.load(
        trial.encounter,
        rules=trial.rules,
        hero=trial.hero,
        difficulty=trial.difficulty,
        strict=trial.strict,
        seed=trial.seed,
    )


@lru_cache(maxsize=1)
def _known(trial: Trial) -> Known:
    return {}


def _play_batch(trial: Trial, numbers: range) -> Tally:
    scene, known, tally = scene_of(trial), _known(trial), Tally()
    for number in numbers:
        seed = trial.seed * 2**32 + number  # far enough apart that two seeds share no fights
        tally.record(scene, *play(scene, trial.heroes, trial.villains, seed, known))
    return tally


def batches(trial: Trial, fights: int, jobs: int = 1) -> Iterator[Tally]:
    """The fights' results, a few at a time. Each has its own seed, so `jobs` changes only the speed.

    Raises `BrokenProcessPool` if a worker is killed.
    """
    scene_of.cache_clear()
    _known.cache_clear()
    scene_of(trial)  # a bad file is reported here, and not by a worker
    yield from spread(partial(_play_batch, trial), fights, BATCH, jobs)


def spread(work: Callable[[range], Tally], count: int, batch: int, jobs: int) -> Iterator[Tally]:
    """`work` on the numbers below `count`, a batch at a time and in order, shared among processes."""
    parts = [range(start, min(count, start + batch)) for start in range(0, count, batch)]
    if min(jobs, len(parts)) <= 1:
        yield from map(work, parts)
        return
    with ProcessPoolExecutor(min(jobs, len(parts)), initializer=_end_with_the_parent) as pool:
        # Not `pool.map`, which would queue a million fights at once.
        waiting: deque[Future[Tally]] = deque()
        for part in parts:
            waiting.append(pool.submit(work, part))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _end_with_the_parent() -> None:
    """A worker stops at once, and in silence, on Ctrl-C or when its parent is killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()


def simulate(trial: Trial, fights: int, jobs: int = 1) -> Tally:
    total = Tally()
    for batch in batches(trial, fights, jobs):
        total.add(batch)
    return total
