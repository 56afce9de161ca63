"""Is every shipped fight fair? Each encounter under each ruleset, as `arena play` would set it up.

With `--fit` it measures the leads in content/fairness.toml anew. Do that after a change to the AI, a
ruleset's figures or an encounter: it takes each from where it stood, so a second run refines the first.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import log
from statistics import mean

import content
from arena.loading import encounters, files
from arena.modes import fairness
from arena.modes.simulation import Trial, play, simulate
from arena.rulesets import SHIPPED

TABLE = content.ROOT / "fairness.toml"
ENCOUNTERS = sorted(path.stem for path in (content.ROOT / "encounters").glob("*.toml"))
AIM = 0.72
SLOPE = 1.8  # of the log odds of winning, against the lead
ROUNDS = 3  # of play and correction
FITTING_SEEDS = 10_000_000  # far from those that are measured


def logit(chance: float) -> float:
    return log(chance / (1 - chance))


def fit_one(job: tuple[str, str, int, int]) -> float:
    """Each round plays the grade that looks fair so far. A result near the aim is trusted most."""
    name, rules, fights, seed = job
    scene = encounters.load(name, rules=rules)
    leads = {grade: fairness.lead(fairness.graded(scene, grade)) for grade in fairness.GRADES}
    known = files.shipped("fairness")["leads"].get(rules, {})
    fair, guesses = known.get(name, known.get("any", leads[0])), []
    for attempt in range(ROUNDS):
        grade = min(leads, key=lambda grade: abs(leads[grade] - fair))
        graded, openings = fairness.graded(scene, grade), {}
        seeds = range(seed + attempt * fights, seed + (attempt + 1) * fights)
        won = sum(play(graded, "tactical", "tactical", n, openings)[0].ending == "won" for n in seeds)
        miss = logit(AIM) - logit((won + 0.5) / (fights + 1))
        guesses.append((leads[grade] + miss / SLOPE, 1 / (1 + miss**2)))
        fair = sum(guess * weight for guess, weight in guesses) / sum(weight for _, weight in guesses)
    return fair


def fit(options: argparse.Namespace) -> None:
    leads = {rules: dict(table) for rules, table in files.shipped("fairness")["leads"].items()}
    pairs = list(product(options.only, options.rules))
    jobs = [(name, rules, options.n // ROUNDS, FITTING_SEEDS + options.seed) for name, rules in pairs]
    with ProcessPoolExecutor(options.jobs) as pool:
        for (name, rules), fair in zip(pairs, pool.map(fit_one, jobs), strict=True):
            leads.setdefault(rules, {})[name] = fair
    lines = [TABLE.read_text(encoding="utf-8").partition("\n[leads.")[0].rstrip()]
    for rules, table in leads.items():
        table["any"] = mean(fair for name, fair in table.items() if name != "any")
        lines += ["", f"[leads.{rules}]", *(f"{name} = {table[name]:.2f}" for name in sorted(table))]
    TABLE.write_text("\n".join([*lines, ""]), encoding="utf-8")


def table(names: list[str], systems: list[str], fights: int, jobs: int) -> Iterator[str]:
    yield f"{fights} fights a cell: a `tactical` party's wins on normal, and the foes' grade.\n"
    yield f"| encounter | {' | '.join(f'`{rules}`' for rules in systems)} |\n|{' --- |' * (len(systems) + 1)}"
    for name in names:
        cells = []
        for rules in systems:
            tally = simulate(Trial(name, rules=rules), fights, jobs)
            grade = fairness.scaled(encounters.load(name, rules=rules)).stage.grade
            cells.append(f"{tally.won / tally.fights:.0%} ({grade:+})")
        yield f"| `{name}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fairness", description=__doc__)
    parser.add_argument("-n", type=int, default=300, help="fights for each pairing (300)")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--only", nargs="+", default=ENCOUNTERS, metavar="ENCOUNTER")
    parser.add_argument("--rules", nargs="+", choices=SHIPPED, default=SHIPPED)
    parser.add_argument("--seed", type=int, default=0, help="for --fit")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.fit:
        fit(options)
    else:
        for line in table(options.only, options.rules, options.n, options.jobs):
            print(line, flush=True)


if __name__ == "__main__":
    main()
