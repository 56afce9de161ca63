"""Are random fights fair? Nine in ten should give a tactical hero 40 to 95% on normal.

With `--fit` it refits content/random/odds.toml instead, which needs numpy (the `train` extra). Do that after
a change to the AI, a ruleset's figures or the tables. A fit starts from the last, so a small one refines it.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from multiprocessing import Pool
from random import Random
from statistics import mean

import content
from ai.tactics import DIFFICULTIES
from arena.engine.state.fight import Ending
from arena.loading import encounters, files
from arena.modes import generator
from arena.modes.generator import drawing, scaling
from arena.modes.simulation import Known, Tally, play
from arena.rulesets import SHIPPED

FAIR = (0.40, 0.95)
HEROES = (None, *(path.stem for path in files.within(content.ROOT / "heroes")))
ODDS = content.ROOT / "random" / "odds.toml"
FITTING_SEEDS = 10_000_000  # far from those that are measured
STRICT_SHARE = 0.15
RIDGE = 10.0

Sample = tuple[dict[str, float], bool]


def measure_one(job: tuple[int, str, str | None, str, int]) -> Tally:
    seed, rules, hero, difficulty, plays = job
    scene = generator.load(generator.RANDOM, rules=rules, hero=hero, seed=seed, difficulty=difficulty)
    tally, known = Tally(), Known()
    for number in range(plays):
        tally.record(scene, *play(scene, "tactical", DIFFICULTIES[difficulty], seed * 2**32 + number, known))
    return tally


def measure(options: argparse.Namespace) -> None:
    """Rulesets take turns, and so do the setting's own hero and the ready ones."""
    systems, seeds = options.rules, range(options.seed, options.seed + options.n)
    jobs = [
        (
            seed,
            systems[seed % len(systems)],
            HEROES[seed // len(systems) % len(HEROES)],
            options.difficulty,
            options.plays,
        )
        for seed in seeds
    ]
    with Pool(options.jobs) as pool:
        results = list(zip(jobs, pool.map(measure_one, jobs, 1), strict=True))
    print(f"{options.n} random fights on {options.difficulty}, each played {options.plays} times.\n")
    print(
        "| ruleset | fights | from 40 to 95% | below | above | mean wins | mean rounds |\n"
        + "| --- " * 7
        + "|"
    )
    for system in systems:
        print(_row(f"`{system}`", [tally for job, tally in results if job[1] == system]))
    print(_row("all", [tally for _, tally in results]))


def _row(label: str, tallies: Sequence[Tally]) -> str:
    rates = [tally.won / tally.fights for tally in tallies]
    below, above = sum(rate < FAIR[0] for rate in rates), sum(rate > FAIR[1] for rate in rates)
    fair, length = 1 - (below + above) / len(rates), mean(tally.mean_rounds for tally in tallies)
    return f"| {label} | {len(rates)} | {fair:.1%} | {below} | {above} | {mean(rates):.0%} | {length:.1f} |"


def sample(job: tuple[int, str]) -> Sample:
    """One play of one fight. Line-ups that the present odds call hopeless or certain teach little."""
    seed, rules = job
    chance, draft = Random(seed), drawing.draw(rules, seed)
    hero = drawing.shuffled(HEROES, chance)[0]
    everyone = encounters.build(
        draft.spec,
        generator.RANDOM,
        hero=encounters.load_hero(hero) if hero else None,
        strict=chance.random() < STRICT_SHARE,
    )
    for line_up in draft.line_ups:
        scene = scaling.fielded(everyone, draft, line_up)
        if 0.35 < scaling.chance(scene, draft, line_up) < 0.92:
            break
    fight, _ = play(scene, "tactical", "tactical", seed)
    return scaling.features(scene, draft, line_up), fight.ending is Ending.WON


def regress(samples: Sequence[Sample], before: dict[str, float]) -> dict[str, float]:
    """Logistic regression by Newton's method. A ridge holds each weight near what it was."""
    import numpy as np

    names = sorted({*before, *(name for features, _ in samples for name in features)})
    x = np.array([[features.get(name, 0) for name in names] for features, _ in samples], dtype=float)
    won = np.array([outcome for _, outcome in samples], dtype=float)
    ridge = np.diag([RIDGE / 100 if name in ("always", "edge") else RIDGE for name in names])
    weights, prior = np.zeros(len(names)), np.array([before.get(name, 0.0) for name in names])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (won - p) - ridge @ (weights - prior)
        weights += np.linalg.solve((x.T * p * (1 - p)) @ x + ridge, slope)
    return dict(zip(names, map(float, weights), strict=True))


def fit(options: argparse.Namespace) -> None:
    odds = dict(files.shipped("random/odds"))
    first = FITTING_SEEDS + options.seed
    with Pool(options.jobs) as pool:
        for system in options.rules:
            samples = pool.map(sample, [(first + n, system) for n in range(options.fit)], 20)
            odds[system] = regress(samples, odds.get(system, {}))
    lines = [
        "# Written by `python -m benchmarks.random_fights --fit`: what each feature adds to the log odds."
    ]
    for system, weights in odds.items():
        lines += ["", f"[{system}]", *(f"{name} = {weight:.2f}" for name, weight in weights.items())]
    ODDS.write_text("\n".join([*lines, ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200, help="fights to generate (200)")
    parser.add_argument("--plays", type=int, default=100, help="plays of each (100)")
    parser.add_argument(
        "--fit", type=int, nargs="?", const=4000, help="refit, from this many fights a ruleset"
    )
    parser.add_argument("--rules", nargs="+", choices=SHIPPED, default=SHIPPED)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal")
    parser.add_argument("--seed", type=int, default=0, help="the first seed (0)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    (fit if options.fit else measure)(options)


if __name__ == "__main__":
    main()
