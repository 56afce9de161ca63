"""`arena simulate`: let the game play a fight many times."""

from __future__ import annotations

import argparse
import os
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from math import ceil

from ai.tactics import DIFFICULTIES, POLICIES
from arena import rulesets
from arena.cli import BAD_FILE, options
from arena.modes.simulation import EARLY, Tally, Trial, batches, scene_of
from arena.modes.starting import CAMPAIGN
from arena.narration.lines import harmless
from arena.ui import progress
from arena.ui.streams import complain, print_json

MOST_FIGHTS = 1_000_000
MOST_JOBS = 60  # Windows cannot wait on more
BAR = 30
MOST_ROWS = 15
MOST_SOURCES = 10
WORKER_KILLED = "arena simulate: a worker was killed, perhaps for want of memory. Try fewer --jobs."


def _count(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}")
        return int(text)

    return parse


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "encounter", metavar="ENCOUNTER", help=f"{options.ENCOUNTER}; `campaign` plays whole runs"
    )
    parser.add_argument("-n", type=_count(MOST_FIGHTS), default=200, help="how many fights (200)")
    parser.add_argument("--heroes", choices=POLICIES, default="tactical", help="how they play (tactical)")
    parser.add_argument("--villains", choices=POLICIES, help="how they play (as the difficulty has them)")
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    options.add_rules_and_hero(parser)
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same result (0)")
    options.add_strict(parser)
    parser.add_argument("--jobs", type=_count(MOST_JOBS), help="how many processes (one for each core)")


def run(args: argparse.Namespace) -> int:
    villains = args.villains or DIFFICULTIES[args.difficulty]
    trial = Trial(
        args.encounter, args.heroes, villains, args.rules, args.strict, args.seed, args.hero, args.difficulty
    )
    total = Tally()

    def bar() -> str:
        return f"{'█' * (BAR * total.fights // args.n):░<{BAR}} {total.fights}/{args.n}"

    try:
        played = _batches(trial, args.n, args.jobs or _cores())
        total.add(next(played))  # the workers are forked before the bar has a thread
        with progress.shown(bar, plain=args.json or args.plain):
            for batch in played:
                total.add(batch)
    except BrokenProcessPool:
        complain(WORKER_KILLED)
        return BAD_FILE
    if args.json:
        print_json(_record(total))
    else:
        print(harmless("\n".join(_report(trial, total, args.plain))))
    return 0


def _batches(trial: Trial, count: int, jobs: int) -> Iterator[Tally]:
    if trial.encounter != CAMPAIGN:
        return batches(trial, count, jobs)
    from arena.modes.campaign import simulation

    return simulation.batches(trial, count, jobs)


def _names(trial: Trial) -> tuple[str, str, str]:
    """The title, the ruleset and the hero."""
    if trial.encounter == CAMPAIGN:
        return "Whole runs of the campaign", trial.rules or rulesets.DEFAULT, "In some fight, the hero"
    scene = scene_of(trial)
    return scene.stage.title, scene.stage.system, scene[scene.player].name


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MOST_JOBS, usable or 1)


def _record(total: Tally) -> dict[str, object]:
    return {
        "fights": total.fights,
        "won": total.won,
        "lost": total.lost,
        "draw": total.drawn,
        "mean_rounds": round(total.mean_rounds, 3),
        "interval": [round(end, 4) for end in total.interval],
        "early_falls": total.early_falls,
        "rounds": dict(sorted(total.lengths.items())),
        "harm": [{**source._asdict(), "harm": harm} for source, harm in total.harm.most_common()],
    }


def _report(trial: Trial, total: Tally, plain: bool) -> Iterator[str]:
    (title, system, hero), n, (low, high) = _names(trial), total.fights, total.interval
    rules = system + (", strict" if trial.strict else "")
    yield f"{title} ({rules}): {trial.heroes} heroes against {trial.villains} villains"
    yield ""
    yield f"Heroes won {total.won} of {n}: {total.won / n:.1%} (95% interval {low:.1%} to {high:.1%})"
    yield f"Lost {total.lost}, drawn {total.drawn}; {total.mean_rounds:.1f} rounds on average"
    yield f"{hero} fell before turn {EARLY} in {total.early_falls / n:.1%}"
    yield ""
    yield "Rounds"
    yield from _histogram(total.lengths, plain)
    if total.harm:
        yield ""
        yield f"Harm in an average {'run' if trial.encounter == CAMPAIGN else 'fight'}"
        for source, harm in total.harm.most_common(MOST_SOURCES):
            yield f"{harm / n:7.1f}  {': '.join(filter(None, source))}"


def _histogram(lengths: Counter[int], plain: bool) -> Iterator[str]:
    first, last = min(lengths), max(lengths)
    width = ceil((last - first + 1) / MOST_ROWS)
    rows = {low: sum(lengths[n] for n in range(low, low + width)) for low in range(first, last + 1, width)}
    for low, count in rows.items():
        label = f"{low}-{low + width - 1}" if width > 1 else str(low)
        in_words = f"Ended in round {label}: {count} of {lengths.total()}"
        yield in_words if plain else f"{label:>7}  {'█' * ceil(BAR * count / max(rows.values()))} {count}"
