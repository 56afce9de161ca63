"""Measure, print the table, and after a whole run write it into docs/measurements.md.

It exits with 1 if a target is missed.
"""

import argparse
import gc
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ai.reader import pretrained
from arena.cli import GC_EVERY
from benchmarks import pages
from benchmarks.speed import play, rules, terminal
from benchmarks.speed.figures import Row

ROOT = Path(__file__).parents[2]
HEAD = "| measure | the game | baseline | result |\n| --- | --- | --- | --- |"
MEASURES = {
    "start": terminal.start,
    "echo": terminal.echo,
    "enter": terminal.enter,
    "odds": rules.exact_odds,
    "simulate": rules.simulate,
    "interleaved": rules.interleaved,
    "cast": rules.cast,
    "length": play.length,
}


def _line(row: Row) -> str:
    return f"| {row.measure} | {row.ours} | {row.baseline} | {row.result} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, help="just these, and write nothing")
    only = parser.parse_args().only
    if pretrained.folder() is None:
        parser.error("this needs the encoder, which `arena setup` fetches")
    os.chdir(ROOT)
    gc.set_threshold(GC_EVERY)
    load = os.getloadavg()[0]
    print(HEAD)
    rows: list[Row] = []
    with TemporaryDirectory() as scratch:
        # An installed package has its bytecode, so the game and its baselines get theirs.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=f"{scratch}/bytecode", ARENA_HOME=f"{scratch}/home")
        terminal.warm_up()
        for row in (row for name in only or MEASURES for row in MEASURES[name]()):
            rows.append(row)
            print(_line(row), f"{'met' if row.met else 'MISSED'}: {row.target}", flush=True)
    if not only:
        pages.write(
            "measurements", "speed", "\n".join([HEAD, *map(_line, rows), "", pages.measured(load), ""])
        )
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
