"""The real program in a pseudo-terminal, and the screen that a player would see."""

import os
import sys
from pathlib import Path

import pexpect
import pyte

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; it is only ever spent by a failing test
ENTER, TAB, UP, DOWN, CTRL_C, CTRL_D, CTRL_U = "\r", "\t", "\x1b[A", "\x1b[B", "\x03", "\x04", "\x15"
OUTSIDE = ("NO_COLOR", "COLUMNS", "LINES", "PROMPT_TOOLKIT_COLOR_DEPTH", "PROMPT_TOOLKIT_NO_CPR")


class Screen:
    def __init__(self, *arguments, home, rows=24, columns=80, **variables):
        env = {name: value for name, value in os.environ.items() if name not in OUTSIDE}
        env |= {"ARENA_HOME": str(home), "TERM": "xterm-256color", "PYTHONUTF8": "1", **variables}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "arena", *map(str, arguments)],
            cwd=ROOT,
            env=env,
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.child.send  # the toolbar waits for the cursor's position
        self.stream = pyte.Stream(self.screen)
        self.raw = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def rows(self):
        cells, width = self.screen.buffer, range(self.screen.columns)
        return ["".join(cells[y][x].data for x in width).rstrip() for y in range(self.screen.lines)]

    @property
    def line(self):
        """The row that the cursor is on."""
        return self.rows[self.screen.cursor.y]

    @property
    def words(self):
        """All that is on the screen, as if nothing had wrapped."""
        return " ".join(" ".join(self.rows).split())

    @property
    def toolbar(self):
        return " ".join(row.strip() for y, row in enumerate(self.rows) if self.screen.buffer[y][0].reverse)

    def cell(self, word):
        """The first letter of a word in the line being typed."""
        return self.screen.buffer[self.screen.cursor.y][self.line.index(word)]

    def press(self, keys):
        self.child.send(keys)
        return self

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def _read(self):
        text = self.child.read_nonblocking(1 << 16, PATIENCE)
        self.raw += text
        self.stream.feed(text)

    def until(self, so):
        try:
            while not so():
                self._read()
        except (pexpect.TIMEOUT, pexpect.EOF):
            raise AssertionError("\n".join(["the screen never got past:", *self.rows])) from None
        return self

    def shows(self, text):
        return self.until(lambda: text in self.words)

    def prompts(self):
        """Wait for an empty prompt with its toolbar."""
        return self.until(lambda: self.line.endswith(">") and "help" in self.toolbar)

    def ends(self):
        """The exit status."""
        try:
            while True:
                self._read()
        except pexpect.EOF:
            return self.child.wait()
