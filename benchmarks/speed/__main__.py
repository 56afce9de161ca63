"""Measure, print the table, and after a whole run write it into docs/measurements.md."""

import argparse
import gc
import os
import platform
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.cli import GC_EVERY
from benchmarks.speed import play, rules, terminal
from benchmarks.speed.figures import Row

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "measurements.md"
TABLE = re.compile(r"(?<=<!-- speed -->\n).*(?=<!-- /speed -->)", re.DOTALL)
HEAD = "| measure | the game | baseline | result | target | met |\n| --- | --- | --- | --- | --- | --- |"
MEASURES = {
    "start": terminal.start,
    "preview": play.preview,
    "enter": terminal.enter,
    "odds": rules.exact_odds,
    "simulate": rules.simulate,
    "interleaved": rules.interleaved,
    "cast": rules.cast,
    "length": play.length,
}


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text(encoding="utf-8")) if info.exists() else None
    processor = named[1] if named else platform.processor()
    return f"{os.cpu_count()} cores of {processor}, {platform.system()}, Python {platform.python_version()}"


def _line(row: Row) -> str:
    return f"| {' | '.join(row[:-1])} | {'yes' if row.met else '**no**'} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, help="just these, and write nothing")
    only = parser.parse_args().only
    os.chdir(ROOT)
    gc.set_threshold(GC_EVERY)
    load = os.getloadavg()[0]
    print(HEAD)
    lines = [HEAD]
    with TemporaryDirectory() as scratch:
        # An installed package has its bytecode, so the game and its baselines get theirs.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=f"{scratch}/bytecode", ARENA_HOME=f"{scratch}/home")
        terminal.warm_up()
        for row in (row for name in only or MEASURES for row in MEASURES[name]()):
            lines.append(_line(row))
            print(lines[-1], flush=True)
    if not only:
        note = f"Measured on {hardware()}, with a load average of {load:.1f} beforehand."
        table = "\n".join([*lines, "", note, ""])
        page = TABLE.sub(lambda _: table, PAGE.read_text(encoding="utf-8"))
        PAGE.write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
