"""The two consoles that need no terminal: plain text, and JSON."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from ai.reader import LONGEST_LINE
from arena.engine.state.events import Event
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line, harmless
from arena.session import records
from arena.session.reply import Output, Prompt, Reply, in_words
from arena.session.session import GameSession
from arena.ui import layout
from arena.ui.drawing import draw
from arena.ui.streams import print_json, read_line


class Console:
    """Words on standard output and lines from standard input, with no escape codes."""

    coached = True

    def __init__(self, plain: bool = False) -> None:
        self.plain = plain

    def show(self, output: Iterable[Output]) -> None:
        width = layout.screen_width()  # asked anew, so that a resize is followed
        lines = draw(output, width, self.plain)
        self.write(list(layout.blocks(map(layout.in_words, lines) if self.plain else lines, width)))

    def write(self, blocks: list[Line]) -> None:
        print("".join(f"{block.text}\n" for block in blocks), end="", flush=True)

    def ask(self, session: GameSession, reply: Reply) -> str | None:
        """The next line, or None at the end of input."""
        print()
        return self.prompt(cue(reply.prompt))

    def choose(self, title: str, entries: dict[str, str]) -> str | None:
        """The key of one of the entries, or None if the player leaves."""
        chosen = self.pick(title, list(entries.values()))
        return None if chosen is None else list(entries)[chosen]

    def pick(self, title: str, options: Sequence[str]) -> int | None:
        """The index of one of the options, or None if the player leaves."""
        self.show(
            [Line(Kind.HEADING, title), *(Line(Kind.INFO, f"  {n}. {o}") for n, o in enumerate(options, 1))]
        )
        while (typed := self.prompt(f"Choose 1 to {len(options)} (Enter for 1): ")) is not None:
            word = typed.strip().lower() or "1"
            if word in ("q", "quit", "exit"):
                break
            for index, option in enumerate(options):
                if word == str(index + 1) or (not word.isdigit() and word in option.lower()):
                    return index
            self.show([Line(Kind.WARNING, "That is not on the list. Type a number, or `quit`.")])
        return None

    def prompt(self, cue: str) -> str | None:
        print(cue, end="", flush=True)
        line = read_line(LONGEST_LINE)
        if line is None or not (sys.stdin.isatty() and sys.stdout.isatty()):  # no terminal echoes it
            print(harmless(line or "")[:LONGEST_LINE])
        return line


class JsonConsole(Console):
    coached = False  # notes depend on earlier games, and the same seed and lines must give the same stream

    def show(self, output: Iterable[Output]) -> None:
        for part in in_words(output):
            if isinstance(part, Event):
                print_json(records.of_event(part))
            elif not isinstance(part, Line):
                print_json(part)
            elif part.kind is not Kind.BOARD:
                print_json({"event": "text", "kind": part.kind, "text": part.text})

    def ask(self, session: GameSession, reply: Reply) -> str | None:
        if reply.board:
            print_json(records.of_board(reply.board))
        print_json(records.of_prompt(reply.prompt or Prompt()))
        return read_line(LONGEST_LINE)

    def prompt(self, cue: str) -> str | None:
        print_json(records.of_prompt(Prompt()))
        return read_line(LONGEST_LINE)


def cue(prompt: Prompt | None) -> str:
    return f"{counted(prompt.actions, 'actions')} left > " if prompt and prompt.midturn else "> "
