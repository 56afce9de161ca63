"""Does thinking pay? This measures the AI and the encounters, for docs/balance.md.

To tune one encounter: `python -m benchmarks.balance encounters -n 150 --only NAME`.
"""

from __future__ import annotations

import argparse
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from statistics import mean

import content
from ai.tactics import DIFFICULTIES, POLICIES
from arena.modes.simulation import Tally, Trial, simulate
from arena.rulesets import SHIPPED
from benchmarks import duels as exact
from benchmarks import fairness
from benchmarks import loops as habits

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "balance.md"
MIRROR = str(ROOT / "tests" / "scenes" / "mirror.toml")

Options = argparse.Namespace
Lines = Iterator[str]


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(*cells: str) -> str:
    return f"{row(*cells)}\n{row(*['---'] * len(cells))}"


def rate(tally: Tally) -> float:
    return 100 * tally.won / tally.fights


def names(options: Options) -> list[str]:
    return options.only or sorted(path.stem for path in (content.ROOT / "encounters").glob("*.toml"))


def mirror(options: Options) -> Lines:
    def share(ours: str, theirs: str, rules: str, strict: bool = False) -> str:
        seat = (options.few + 1) // 2
        first = simulate(Trial(MIRROR, ours, theirs, rules, strict), seat, options.jobs)
        second = simulate(Trial(MIRROR, theirs, ours, rules, strict), seat, options.jobs)
        return f"{(first.won + second.lost) / (2 * seat):.0%}"

    yield f"{options.few} fights a cell, half of them from each seat.\n"
    yield head("ruleset", "`tactical` against `random`", "against `greedy`", "`search` against `tactical`")
    for rules in options.rules or SHIPPED:
        pairs = (("tactical", "random"), ("tactical", "greedy"), ("search", "tactical"))
        yield row(f"`{rules}`", *(share(ours, theirs, rules) for ours, theirs in pairs))


def duels(options: Options) -> Lines:
    yield head("duel", "positions", "best possible", "`search`", "`tactical`", "`greedy`")
    for name, duel in exact.DUELS.items():
        solver = exact.Solver(exact.scene(*duel))
        rates = [f"{solver.win_rate(policy):.1%}" for policy in (None, "search", "tactical", "greedy")]
        yield row(name, len(solver.fights), *rates)


def _table(options: Options, figures: Callable[[Trial], list[float]], forms: Sequence[str]) -> Lines:
    """A row for each encounter, and their average."""
    rows = []
    for name, rules in product(names(options), options.rules or [None]):
        rows.append(figures(Trial(name, rules=rules)))
        yield row(
            f"`{Path(name).stem}`" + (f", `{rules}`" if rules else ""), *map(str.format, forms, rows[-1])
        )
    yield row("average", *map(str.format, forms, map(mean, zip(*rows, strict=True))))


def encounters(options: Options) -> Lines:
    chosen = Counter[str]()

    def figures(trial: Trial) -> list[float]:
        best, plain, greedy = (
            simulate(trial._replace(heroes=policy), options.n, options.jobs)
            for policy in ("tactical", "plain", "greedy")
        )
        chosen.update(best.deeds)
        share, early = 1 - best.deeds[""] / best.deeds.total(), best.early_falls / best.fights
        return [
            rate(best),
            rate(best) - rate(plain),
            rate(best) - rate(greedy),
            share,
            best.mean_rounds,
            early,
        ]

    yield f"{options.n} fights a cell, each under its own ruleset.\n"
    yield head(
        "encounter",
        "`tactical` wins",
        "over `plain`",
        "over `greedy`",
        "manoeuvres",
        "rounds",
        "hero falls early",
    )
    yield from _table(options, figures, ("{:.0f}%", "{:+.0f}", "{:+.0f}", "{:.0%}", "{:.1f}", "{:.0%}"))
    del chosen[""]
    shares = (f"{effect} {count / chosen.total():.1%}" for effect, count in chosen.most_common())
    yield f"\nThe hero's manoeuvres, by effect: {', '.join(shares)}."


def difficulties(options: Options) -> Lines:
    def figures(trial: Trial) -> list[float]:
        trials = [
            trial._replace(difficulty=level, villains=DIFFICULTIES[level]) for level in ("easy", "hard")
        ]
        trials += [trial._replace(strict=True), trial._replace(heroes="repeat")]
        return [rate(simulate(each, options.few, options.jobs)) for each in trials]

    yield f"{options.few} fights a cell.\n"
    yield head("encounter", "easy", "hard", "normal, `--strict`", "normal, a `repeat` hero")
    yield from _table(options, figures, ["{:.0f}%"] * 4)


def pairings(options: Options) -> Lines:
    yield from fairness.table(names(options), options.rules or SHIPPED, options.few, options.jobs)


def loops(options: Options) -> Lines:
    trials = [Trial(name) for name in options.only or ["ballroom", "skyrail"]]
    yield f"{options.few} fights a cell.\n"
    yield head("the hero", *(f"`{Path(trial.encounter).stem}`" for trial in trials))
    yield row(
        "is `tactical`", *(f"{rate(simulate(trial, options.few, options.jobs)):.0f}%" for trial in trials)
    )
    with ProcessPoolExecutor(options.jobs) as pool:
        runs = {
            name: [pool.submit(habits.run, trial, name, options.few) for trial in trials]
            for name in habits.LOOPS
        }
        for name, cells in runs.items():
            yield row(name, *(f"{rate(cell.result()):.0f}%" for cell in cells))


def endings(options: Options) -> Lines:
    """Every encounter under every ruleset, with each policy on each side in turn."""
    pairs = zip(POLICIES, (*POLICIES[3:], *POLICIES[:3]), strict=True)
    trials = list(product(names(options), options.rules or SHIPPED, pairs))
    total = Tally()
    for seed, (name, rules, (heroes, villains)) in enumerate(trials):
        total.add(simulate(Trial(name, heroes, villains, rules, seed=seed), -(-options.few // len(trials))))
    yield f"All of {total.fights} fights ended, within {max(total.lengths)} rounds. Drawn: {total.drawn}."


PARTS: dict[str, Callable[[Options], Lines]] = {
    part.__name__: part for part in (encounters, difficulties, pairings, loops, mirror, duels, endings)
}


def write(part: str, table: str) -> None:
    """Put a table between its marks in the page."""
    marked = re.compile(rf"(<!-- {part} -->\n).*?(<!-- /{part} -->)", re.DOTALL)
    page = marked.sub(lambda found: f"{found[1]}{table}\n{found[2]}", PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.balance", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (all)")
    parser.add_argument("-n", type=int, default=1000, help="fights for each figure of `encounters` (1000)")
    parser.add_argument(
        "--few", type=int, default=200, help="fights for each figure of the other tables (200)"
    )
    parser.add_argument("--only", nargs="+", metavar="ENCOUNTER", help="names or files (all that ship)")
    parser.add_argument("--rules", nargs="+", choices=SHIPPED)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (one for each core)")
    parser.add_argument("--write", action="store_true", help="put the tables in docs/balance.md")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"no such part: {unknown[0]}")
    if options.write and (options.only or options.rules):
        parser.error("--write takes whole tables: leave out --only and --rules")
    for part in options.parts or PARTS:
        print(f"\n## {part}\n")
        lines = []
        for line in PARTS[part](options):
            print(line, flush=True)
            lines.append(line)
        if options.write:
            write(part, "\n".join(lines))


if __name__ == "__main__":
    main()
