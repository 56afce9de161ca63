"""What a player waits for, timed from outside the game through a pseudo-terminal."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pexpect

from benchmarks.speed.figures import Row, at_most, ms, p99
from benchmarks.speed.play import lines_of

ARENA = "import sys; from arena.cli import main; sys.exit(main())"  # what the installed command runs
BARE_PROMPT = (
    "from prompt_toolkit import PromptSession\nsession = PromptSession()\nwhile 1: session.prompt('> ')"
)
BARE_ARGPARSE = "import argparse; argparse.ArgumentParser().parse_args()"
STARTS = 21
ENTERS = {"normal": 200, "hard": 100}
BUDGETS = {"normal": 0.1, "hard": 0.5}
MOST_MEGABYTES = 100
READING = 0.6  # seconds between the first prompt and the first key; a player takes longer

PROMPT = rb"\x1b\[\?2004h[^>]*>"  # a prompt turns bracketed paste on, and then draws itself
WHERE_IS_THE_CURSOR = rb"\x1b\[6n"


class Screen:
    """A program in a terminal of 100 columns by 40 rows, with an empty home of its own."""

    def __init__(self, code: str, *args: str) -> None:
        self._home = TemporaryDirectory()
        env = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", "ARENA_HOME": self._home.name}
        start = perf_counter()
        self._child = pexpect.spawn(sys.executable, ["-c", code, *args], env=env, dimensions=(40, 100))
        self._child.delaybeforesend = self._child.delayafterread = None
        self._await(PROMPT)
        self.started_in = perf_counter() - start

    def _await(self, pattern: object, timeout: float = 30) -> None:
        while self._child.expect([WHERE_IS_THE_CURSOR, pattern], timeout) == 0:
            self._child.send("\x1b[20;1R")

    def rest(self, seconds: float) -> None:
        self._await(pexpect.TIMEOUT, seconds)

    def enter(self, line: str) -> float:
        """The time from Enter to the next prompt."""
        self.rest(0.005)
        self._child.send(line)
        self.rest(0.03)
        start = perf_counter()
        self._child.send("\r")
        self._await(PROMPT)
        return perf_counter() - start

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._child.pid)])) * 1024 / 1e6

    def close(self) -> None:
        self._child.ptyproc.delayafterclose = self._child.ptyproc.delayafterterminate = 0.02
        self._child.close(force=True)
        self._home.cleanup()


def _to_prompt(code: str, *args: str) -> float:
    with closing(Screen(code, *args)) as screen:
        return screen.started_in


def _to_exit(code: str, *args: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, "-c", code, *args], stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - start


def warm_up() -> None:
    """Run each program once, which writes its bytecode."""
    for program in ((ARENA, "play"), (BARE_PROMPT,)):
        with closing(Screen(*program)) as screen:
            screen.enter("strike the captain")
    _to_exit(ARENA, "simulate", "ballroom", "-n", "20", "--jobs", "2")
    _to_exit(ARENA, "--help")


def start() -> Iterator[Row]:
    """In alternation, so that a busy moment slows both."""
    pairs = [(_to_prompt(ARENA, "play", "--seed", str(n)), _to_prompt(BARE_PROMPT)) for n in range(STARTS)]
    ours, bare = map(median, zip(*pairs, strict=True))
    yield at_most(3, "Start to the first prompt", ours, bare, "a bare prompt")
    pairs = [(_to_exit(ARENA, "--help"), _to_exit(BARE_ARGPARSE, "--help")) for _ in range(3 * STARTS)]
    ours, bare = map(median, zip(*pairs, strict=True))
    yield at_most(1.3, "`arena --help`", ours, bare, "bare argparse")


def enter() -> Iterator[Row]:
    with closing(Screen(BARE_PROMPT)) as screen:
        bare, small = p99([screen.enter("strike the captain") for _ in range(50)]), screen.megabytes()
    largest = 0.0
    for difficulty, budget in BUDGETS.items():
        waits: list[float] = []
        seeds = count()
        while len(waits) < ENTERS[difficulty]:
            lines = lines_of(seed := next(seeds), difficulty)
            with closing(Screen(ARENA, "play", "--seed", str(seed), "--difficulty", difficulty)) as screen:
                screen.rest(READING)
                waits += map(screen.enter, lines)
                largest = max(largest, screen.megabytes())
        yield Row(
            f"Enter to the next prompt, {difficulty}",
            f"median {ms(median(waits))}",
            f"99% in {ms(bare)}, a bare prompt",
            f"99% in {ms(p99(waits))}",
            f"under {ms(budget)}",
            p99(waits) < budget,
        )
    used = f"{largest:.0f} MB"
    baseline = f"{small:.0f} MB, a bare prompt"
    yield Row("Memory in play", used, baseline, used, f"under {MOST_MEGABYTES} MB", largest < MOST_MEGABYTES)
