"""What a player waits for, timed from outside the game through a pseudo-terminal."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from random import Random
from select import select
from signal import SIGKILL
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

import pexpect
import pyte

from ai.reader import pretrained
from benchmarks.speed.figures import Row, at_most, ms, p99
from benchmarks.speed.play import lines_of

ARENA = "import sys; from arena.cli import main; sys.exit(main())"  # what the installed command runs
BARE_PROMPT = (
    "from prompt_toolkit import PromptSession\nsession = PromptSession()\nwhile 1: session.prompt('> ')"
)
BARE_ARGPARSE = "import argparse; argparse.ArgumentParser().parse_args()"
STARTS = 11
ENTERS = {"normal": 200, "hard": 100}
ENTERS_WITHOUT = 40  # the encoder
READING = 3  # seconds between the first prompt and the first key; a player takes longer
BUDGETS = {"normal": 0.15, "hard": 0.5}
ECHO_BUDGET, EARLY_ECHO_BUDGET = 0.01, 0.1
MOST_MEGABYTES = {"with": 300, "without": 130}
LONGEST_PAUSE = 0.008  # seconds from an echo to the next key, which is less than a preview takes
TYPED = (
    "I cut the rope and drop the chandelier on the guards",
    '"Your queen hasn\'t paid you in months, Captain. Walk away."',
    "kick him in the knee, then duck behind the banquet table",
    "could I get that axe off him?",
    "shoot teh imp with my crosbow",
    "Pip, keep the guards busy while I deal with the witch",
    "if Grell comes any closer I stab him",
    "I snatch a goblet from the table, fling the wine in Morwen's face and tell her nobody is having fun",
    "tear down the curtains and wrap them round the captain",
    "bandage Pip",
    "Wren takes a long breath, vaults up the steps of the dais, feints at the queen's staff with her dagger "
    "and then, when the old witch flinches, brings the sword round in a wide arc at her amulet",
    "look at the queen",
)

PATIENCE = 30  # seconds
PROMPT = re.compile(rb"\x1b\[\?2004h[^>]*>")  # a prompt turns bracketed paste on, and then draws itself
WHERE_IS_THE_CURSOR = b"\x1b[6n"


class Screen:
    """A program in a terminal of 100 columns by 40 rows, with an empty home of its own."""

    def __init__(self, code: str, *args: str) -> None:
        self._home = TemporaryDirectory()
        env = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", "ARENA_HOME": self._home.name}
        start = perf_counter()
        self._child = pexpect.spawn(sys.executable, ["-c", code, *args], env=env, dimensions=(40, 100))
        self._child.delaybeforesend = None
        self._undrawn = b""
        self._drawn = pyte.Screen(100, 40)
        self._stream = pyte.ByteStream(self._drawn)
        self.started_in = self._await_prompt() - start

    def _read(self) -> float:
        """Wait for output, and say when it came."""
        written = self._child.read_nonblocking(1 << 16, PATIENCE)
        arrived = perf_counter()
        self._undrawn += written
        if WHERE_IS_THE_CURSOR in written:
            self._child.send("\x1b[20;1R")
        return arrived

    def _await_prompt(self) -> float:
        earlier, arrived = len(self._undrawn), self._read()
        while not PROMPT.search(self._undrawn, earlier):
            arrived = self._read()
        return arrived

    def _draw(self) -> None:
        self._stream.feed(self._undrawn)
        self._undrawn = b""

    def rest(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while select([self._child], [], [], max(0, end - perf_counter()))[0]:
            self._read()

    def enter(self, line: str) -> float:
        """The time from Enter to the next prompt. At the first prompt, that includes loading the reader."""
        self.rest(0.005)
        self._child.send(line)
        self.rest(0.03)
        start = perf_counter()
        self._child.send("\r")
        return self._await_prompt() - start

    def key(self, key: str, pause: float) -> float:
        """The time from a key, pressed after that pause, until it stands before the cursor."""
        self.rest(pause)
        self._draw()
        cursor, columns = self._drawn.cursor, self._drawn.columns
        column, start = cursor.x, perf_counter()
        self._child.send(key)
        while True:
            arrived = self._read()
            self._draw()
            row = self._drawn.buffer[cursor.y - (cursor.x == 0)]
            if cursor.x == (column + 1) % columns and row[column].data == key:
                return arrived - start

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._child.pid)])) * 1024 / 1e6

    def close(self) -> None:
        self._child.kill(SIGKILL)
        self._child.expect(pexpect.EOF)
        self._child.wait()
        self._child.ptyproc.delayafterclose = 0
        self._child.close()
        self._home.cleanup()


def _to_prompt(code: str, *args: str) -> float:
    with closing(Screen(code, *args)) as screen:
        return screen.started_in


def _to_first_reply(seed: int) -> float:
    start = perf_counter()
    with closing(Screen(ARENA, "play", "--seed", str(seed))) as screen:
        screen.enter("kick the guards")
        return perf_counter() - start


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
    first = median(map(_to_first_reply, range(3)))
    yield at_most(10, "Start to the reply to a line entered at once", first, bare, "a bare prompt")
    pairs = [(_to_exit(ARENA, "--help"), _to_exit(BARE_ARGPARSE, "--help")) for _ in range(3 * STARTS)]
    ours, bare = map(median, zip(*pairs, strict=True))
    yield at_most(1.3, "`arena --help`", ours, bare, "bare argparse")


def _echoes(code: str, *args: str) -> tuple[list[float], list[float]]:
    """Of keys typed from the moment that the first prompt shows, and of those typed at later ones."""
    pauses = Random(0)
    with closing(Screen(code, *args)) as screen:
        early = [screen.key(key, pauses.uniform(0.01, 0.03)) for key in TYPED[0]]
        later = []
        for line in TYPED[1:]:
            screen.enter("")
            later += [screen.key(key, pauses.uniform(0, LONGEST_PAUSE)) for key in line]
    return early, later


def echo() -> Iterator[Row]:
    ours, bare = _echoes(ARENA, "play", "--seed", "0"), _echoes(BARE_PROMPT)
    yield _waits("A key's echo, while the preview runs", ours[1], bare[1], ECHO_BUDGET)
    yield _waits("A key's echo, while the reader loads", ours[0], bare[0], EARLY_ECHO_BUDGET)


def _waits(measure: str, waits: list[float], bare: list[float], budget: float) -> Row:
    baseline, worst = f"99% in {ms(p99(bare))}, a bare prompt", p99(waits)
    return Row(
        measure,
        f"median {ms(median(waits))}",
        baseline,
        f"99% in {ms(worst)}",
        f"under {ms(budget)}",
        worst < budget,
    )


def _fights(difficulty: str, lines: int) -> tuple[list[float], float]:
    """The wait after each line of one sitting, and the memory at its end."""
    typed = lines_of(difficulty, lines)
    with closing(Screen(ARENA, "play", "--seed", "0", "--difficulty", difficulty)) as screen:
        screen.rest(READING)
        return list(map(screen.enter, typed)), screen.megabytes()


def enter() -> Iterator[Row]:
    with closing(Screen(BARE_PROMPT)) as screen:
        bare, small = [screen.enter("strike the captain") for _ in range(50)], screen.megabytes()
    sizes = []
    for difficulty, budget in BUDGETS.items():
        waits, size = _fights(difficulty, ENTERS[difficulty])
        sizes.append(size)
        yield _waits(f"Enter to the next prompt, {difficulty}", waits, bare, budget)
    with patch.dict(os.environ, {pretrained.VARIABLE: pretrained.OFF}):
        _, built_in = _fights("hard", ENTERS_WITHOUT)
    for name, used in (("with", max(sizes)), ("without", built_in)):
        most = MOST_MEGABYTES[name]
        figures = f"{used:.0f} MB", f"{small:.0f} MB, a bare prompt", f"{used / small:.1f} times"
        yield Row(f"Memory in play, {name} the encoder", *figures, f"under {most} MB", used < most)
