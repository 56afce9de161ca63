"""Does thinking pay? This measures each target for the AI and the encounters.

To tune one encounter: `python -m benchmarks.balance encounters --quick --only NAME`.
"""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import mean

import content
from ai.tactics import DIFFICULTIES, POLICIES
from arena.loading import encounters as loading
from arena.modes.simulation import Tally, Trial, simulate
from arena.rulesets import SHIPPED
from benchmarks import duels as exact
from benchmarks import loops as habits

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "balance.md"
MIRROR = str(ROOT / "tests" / "scenes" / "mirror.toml")
QUICK = 150

Options = argparse.Namespace
Lines = Iterator[str]


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(*cells: str) -> str:
    return f"{row(*cells)}\n{row(*['---'] * len(cells))}"


def judged(figure: str, met: bool) -> str:
    return figure if met else f"**{figure}** (short)"


def rate(tally: Tally) -> float:
    return 100 * tally.won / tally.fights


def searches(options: Options) -> int:
    return int(options.search_fights or options.n)


def names(options: Options) -> list[str]:
    return options.only or sorted(path.stem for path in (content.ROOT / "encounters").glob("*.toml"))


def mirror(options: Options) -> Lines:
    def share(ours: str, theirs: str, rules: str, fights: int, strict: bool = False) -> float:
        seat = (fights + 1) // 2
        first = simulate(Trial(MIRROR, ours, theirs, rules, strict), seat, options.jobs)
        second = simulate(Trial(MIRROR, theirs, ours, rules, strict), seat, options.jobs)
        return 100 * (first.won + second.lost) / (2 * seat)

    yield f"{options.n} fights a cell and {searches(options)} for `search`, half of them from each seat.\n"
    yield head(
        "ruleset",
        "`tactical` against `random` (90%)",
        "against `greedy` (62%)",
        "the same, `--strict`",
        "`search` against `tactical` (55%)",
    )
    for rules in options.rules or SHIPPED:
        random, greedy = (share("tactical", other, rules, options.n) for other in ("random", "greedy"))
        strict = share("tactical", "greedy", rules, options.n, strict=True)
        search = None if options.quick else share("search", "tactical", rules, searches(options))
        yield row(
            f"`{rules}`",
            judged(f"{random:.1f}%", random >= 90),
            judged(f"{greedy:.1f}%", greedy >= 62),
            f"{strict:.1f}%",
            "not run" if search is None else judged(f"{search:.1f}%", search >= 55),
        )


def duels(options: Options) -> Lines:
    yield head("duel", "positions", "best possible", "`search` (within 2 points)", "`tactical`", "`greedy`")
    for name, duel in exact.DUELS.items():
        solver = exact.Solver(exact.scene(*duel))
        best, search, *rest = (100 * solver.win_rate(p) for p in (None, "search", "tactical", "greedy"))
        verdict = judged(f"{search:.1f}%", best - search <= 2)
        yield row(name, len(solver.fights), f"{best:.1f}%", verdict, *(f"{figure:.1f}%" for figure in rest))


def encounters(options: Options) -> Lines:
    yield f"{options.n} fights a cell and {searches(options)} on hard, each under its own ruleset.\n"
    yield head(
        "encounter",
        "`tactical` wins (55 to 90%)",
        "rounds (3 to 8)",
        "over `repeat` (10; 30 on average)",
        "over `greedy` (10 on average)",
        "hero falls early (under 10%)",
        "`--strict` (40%)",
        "easy",
        "hard",
    )
    rows = []
    for name, rules in product(names(options), options.rules or [None]):
        rows.append(_encounter(Trial(name, rules=rules), options))
        yield _encounter_row(f"`{Path(name).stem}`" + (f", `{rules}`" if rules else ""), rows[-1], False)
    if len(rows) > 1:
        yield _encounter_row("average", [mean(column) for column in zip(*rows, strict=True)], True)


def _encounter(trial: Trial, options: Options) -> list[float]:
    def wins(variant: Trial, fights: int = options.n) -> float:
        return rate(simulate(variant, fights, options.jobs))

    normal = simulate(trial, options.n, options.jobs)
    figures = [rate(normal), normal.mean_rounds]
    figures += [rate(normal) - wins(trial._replace(heroes=policy)) for policy in ("repeat", "greedy")]
    figures += [100 * normal.early_falls / normal.fights, wins(trial._replace(strict=True))]
    if not options.quick:
        figures.append(wins(trial._replace(villains=DIFFICULTIES["easy"])))
        figures.append(wins(trial._replace(villains=DIFFICULTIES["hard"]), searches(options)))
    return figures


def _encounter_row(label: str, figures: Sequence[float], average: bool) -> str:
    won, length, repeat, greedy, early, strict, *others = figures
    difficulties = ["not run"] * 2
    if others:
        easy, hard = others
        difficulties = [
            judged(f"{easy:.0f}%", easy > won or not average),
            judged(f"{hard:.0f}%", hard < won or not average),
        ]
    return row(
        label,
        judged(f"{won:.0f}%", 55 <= won <= 90),
        judged(f"{length:.1f}", 3 <= length <= 8),
        judged(f"{repeat:+.0f}", repeat >= (30 if average else 10)),
        judged(f"{greedy:+.0f}", greedy >= 10 or not average),
        judged(f"{early:.0f}%", early < 10),
        judged(f"{strict:.0f}%", strict >= 40),
        *difficulties,
    )


def loops(options: Options) -> Lines:
    fights = min(options.n, 200)
    yield f"{fights} fights a cell. A loop is marked if it beats the 95% interval of `tactical`.\n"
    yield head("encounter", "`tactical`", *habits.LOOPS)
    for name, rules in product(options.only or ["ballroom"], options.rules or SHIPPED):
        scene, best = (
            loading.load(name, rules=rules),
            simulate(Trial(name, rules=rules), fights, options.jobs),
        )
        wins = (rate(habits.run(scene, loop, fights)) for loop in habits.LOOPS.values())
        cells = (judged(f"{won:.0f}%", won <= 100 * best.interval[1]) for won in wins)
        yield row(f"`{Path(name).stem}`, `{rules}`", f"{rate(best):.0f}%", *cells)


def endings(options: Options) -> Lines:
    """Ten times the sample, spread over every encounter, ruleset and pair of policies."""
    trials = list(product(names(options), options.rules or SHIPPED, POLICIES, POLICIES))
    each = -(-10 * options.n // len(trials))
    careful, careless = Tally(), Tally()
    for seed, (name, rules, heroes, villains) in enumerate(trials):
        tally = simulate(Trial(name, heroes, villains, rules, seed=seed), each)
        (careless if "random" in (heroes, villains) else careful).add(tally)
    yield head("policies", "fights, all of which ended", "drawn (under 1%)", "longest, in rounds")
    for label, tally in (("without `random`", careful), ("with `random`", careless)):
        drawn = 100 * tally.drawn / tally.fights
        yield row(
            label, tally.fights, judged(f"{drawn:.2f}%", drawn < 1 or tally is careless), max(tally.lengths)
        )


PARTS: dict[str, Callable[[Options], Lines]] = {
    part.__name__: part for part in (mirror, duels, encounters, loops, endings)
}


def write(part: str, table: str) -> None:
    """Put a table between its marks in the page."""
    marked = re.compile(rf"(<!-- {part} -->\n).*?(<!-- /{part} -->)", re.DOTALL)
    page = marked.sub(lambda found: f"{found[1]}{table}\n{found[2]}", PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.balance", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (all)")
    parser.add_argument("-n", type=int, help="fights for each figure (1000)")
    parser.add_argument(
        "--search-fights", type=int, help="fights for a figure that needs `search` (the same)"
    )
    parser.add_argument("--quick", action="store_true", help=f"{QUICK} fights, and no easy, hard or `search`")
    parser.add_argument("--only", nargs="+", metavar="ENCOUNTER", help="names or files (all that ship)")
    parser.add_argument("--rules", nargs="+", choices=SHIPPED)
    parser.add_argument("--jobs", type=int, help="processes (one for each core; one with --quick)")
    parser.add_argument("--write", action="store_true", help="put the tables in docs/balance.md")
    options = parser.parse_args()
    options.n = options.n or (QUICK if options.quick else 1000)
    options.jobs = options.jobs or (1 if options.quick else os.cpu_count() or 1)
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
