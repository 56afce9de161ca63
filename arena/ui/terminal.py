"""The prompt_toolkit console: colour, history, completion, and a live preview of the line being typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Thread

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import Style

from ai import reader
from arena.game.game import Game
from arena.loading.files import home
from arena.narration.lines import Kind, Line
from arena.ui import menu
from arena.ui.assistant import Assistant
from arena.ui.console import Console, cue

# The terminal's own colours, so that they suit its theme. None of them carries a fact alone.
STYLE = Style.from_dict(
    {
        Kind.HEADING: "bold",
        Kind.SUMS: "ansibrightblack",
        Kind.READING: "ansibrightblack italic",
        Kind.TEACHING: "ansimagenta",
        Kind.QUESTION: "bold",
        Kind.WARNING: "ansired",
        Kind.TYPED: "bold",
        "prompt": "bold",
        "command": "ansicyan",
        "left": "ansigreen",
        "lost": "ansired",
        "foe": "ansired",
        "ally": "ansigreen",
        "me": "ansigreen",
        "thing": "ansicyan",
        "chosen": "bold ansicyan",
    }
)
ACCENTS = re.compile(r"(?P<command>`[^`]*(?:`|$))|(?P<left>[●█]+)|(?P<lost>○+)")


class _History(FileHistory):
    """A folder that cannot be read or written costs the history, and not the game."""

    def load_history_strings(self) -> list[str]:
        with suppress(OSError):
            return list(super().load_history_strings())[:1000]
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            home().mkdir(parents=True, exist_ok=True)
            super().store_string(string[: reader.LONGEST_LINE])


class Terminal(Console):
    def __init__(self) -> None:
        super().__init__()
        self._output = create_output()
        self._assistant = Assistant()
        self._warming: Thread | None = None
        self._session: PromptSession[str] = PromptSession(
            history=_History(home() / "history"),
            completer=self._assistant,
            complete_while_typing=False,  # Tab asks for it, so it never gets in the way of prose
            lexer=self._assistant,
            bottom_toolbar=self._assistant.toolbar,
            reserve_space_for_menu=0,
            style=STYLE,
            output=self._output,
        )

    def write(self, rows: list[Line]) -> None:
        fragments = FormattedText(fragment for row in rows for fragment in _styled(row))
        print_formatted_text(fragments, end="", style=STYLE, output=self._output, flush=True)

    def ask(self, game: Game) -> str | None:
        self._assistant.follow(game)
        self.write([Line(Kind.INFO, "")])
        while True:
            try:
                return self._session.prompt([("class:prompt", cue(game))], pre_run=self._warm_up)
            except EOFError:
                return None
            except KeyboardInterrupt:  # it cancels a line, and leaves when there is none
                if not self._session.default_buffer.text:
                    return None

    def _warm_up(self) -> None:
        """Load the reader behind the first prompt, while the player reads the scene."""
        if self._warming is None:
            self._warming = Thread(target=reader.warm_up, daemon=True)
            self._session.app.loop.call_later(0.05, self._warming.start)  # type: ignore[union-attr]

    def pick(self, title: str, options: Sequence[str]) -> int | None:
        self.show([Line(Kind.HEADING, title)])
        return menu.pick(options, STYLE)


def _styled(row: Line) -> Iterator[tuple[str, str]]:
    base, done = f"class:{row.kind}", 0
    for accent in ACCENTS.finditer(row.text) if row.kind is not Kind.STORY else ():
        yield base, row.text[done : accent.start()]
        yield f"{base} class:{accent.lastgroup}", accent.group()
        done = accent.end()
    yield base, f"{row.text[done:]}\n"
