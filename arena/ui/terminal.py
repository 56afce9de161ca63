"""The prompt_toolkit console: colour, history, completion, and a live preview of the line being typed."""

from __future__ import annotations

import gc
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Thread

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style

from ai import reader
from arena.loading.files import home
from arena.narration.lines import Kind, Line
from arena.session.reply import Reply
from arena.session.session import GameSession
from arena.ui import menu, pasting
from arena.ui.assistant import Assistant
from arena.ui.console import Console, cue

# Mid-tones of the 256-colour table, which read on white and on black. The 16 named colours do not:
# some themes make grey their background, and cyan fades on white. None of them carries a fact alone.
GREY, RED, GREEN, TEAL, VIOLET = COLOURS = ("#808080", "#d7005f", "#008700", "#008787", "#af5faf")
STYLE = Style.from_dict(
    {
        Kind.HEADING: "bold",
        Kind.SUMS: GREY,
        Kind.READING: f"{GREY} italic",
        Kind.TEACHING: VIOLET,
        Kind.QUESTION: "bold",
        Kind.WARNING: RED,
        Kind.TYPED: "bold",
        "prompt": "bold",
        "command": TEAL,
        "left": GREEN,
        "lost": RED,
        "foe": f"{RED} underline",
        "ally": f"{GREEN} underline",
        "me": f"{GREEN} underline",
        "thing": f"{TEAL} underline",
        "chosen": f"bold {TEAL}",
    }
)
GC_IN_PLAY = 2000  # new objects between collections
SWITCH_AT_A_PROMPT = 0.0002  # seconds. A key needs the GIL many times, and would wait 5 ms for each.
MENU_ROWS = 6  # made room for when Tab opens the menu near the foot of the screen
ACCENTS = re.compile(r"(?P<command>`[^`]*`)|(?P<left>[●█]+)|(?P<lost>○+)")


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


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        """What is pasted waits for Enter, like anything typed."""
        event.current_buffer.insert_text("\n".join(pasting.lines(event.data)))

    return keys


class Terminal(Console):
    _playing: GameSession

    def __init__(self) -> None:
        super().__init__()
        self._output = create_output()
        self._assistant = Assistant()
        self._pasted: list[str] = []  # lines that wait their turn
        self._warming: Thread | None = None
        self._session: PromptSession[str] = PromptSession(
            history=_History(home() / "history"),
            completer=self._assistant,
            complete_while_typing=False,  # Tab asks for it, so it never gets in the way of prose
            lexer=self._assistant,
            bottom_toolbar=self._assistant.toolbar,
            reserve_space_for_menu=MENU_ROWS,
            key_bindings=_keys(),
            style=STYLE,
            include_default_pygments_style=False,
            output=self._output,
        )
        self._session.app.after_render += self._warm_up

    def write(self, blocks: list[Line]) -> None:
        fragments = FormattedText(fragment for block in blocks for fragment in _styled(block))
        print_formatted_text(self._output, fragments, STYLE)  # the shortcut would rebuild every style

    def ask(self, session: GameSession, reply: Reply) -> str | None:
        self._playing = session
        self._assistant.follow(session)
        self.write([Line(Kind.INFO, "")])
        if self._pasted:
            self.show([Line(Kind.TYPED, self._pasted[0])])
            return self._pasted.pop(0)
        typed = _line(self._session, cue(reply.prompt))
        if self._warming:  # the line may have beaten it, and two threads must not load the reader at once
            self._warming.join()
        if typed is None:
            return None
        line, *self._pasted = typed.strip("\n").split("\n")
        return line

    def prompt(self, cue: str) -> str | None:
        return _line(PromptSession(key_bindings=_keys(), style=STYLE, output=self._output), cue)

    def _warm_up(self, app: Application[str]) -> None:
        """Behind the first prompt. The game stands still until `ask` has waited for it."""

        def load() -> None:
            try:
                self._playing.warm_up()
            finally:
                self._assistant.ready.set()
                app.invalidate()
            # A prompt leaves garbage on every key, so collect often, and skip what has just loaded.
            gc.freeze()
            gc.set_threshold(GC_IN_PLAY)
            self._assistant.rehearse()

        if self._warming is None:
            self._warming = Thread(target=load, daemon=True)
            self._warming.start()

    def pick(self, title: str, options: Sequence[str]) -> int | None:
        self.show([Line(Kind.HEADING, title)])
        chosen = menu.pick(options, STYLE)
        if chosen is not None:
            self.show([Line(Kind.TYPED, " ".join(options[chosen].split()))])
        return chosen


def _line(session: PromptSession[str], cue: str) -> str | None:
    usual = sys.getswitchinterval()
    while True:
        try:
            sys.setswitchinterval(SWITCH_AT_A_PROMPT)
            return session.prompt([("class:prompt", cue)])
        except EOFError:
            return None
        except KeyboardInterrupt:  # it cancels a line, and leaves when there is none
            if not session.default_buffer.text:
                return None
        finally:
            sys.setswitchinterval(usual)


def _styled(block: Line) -> Iterator[tuple[str, str]]:
    base, done = f"class:{block.kind}", 0
    for accent in ACCENTS.finditer(block.text) if block.kind not in (Kind.STORY, Kind.TYPED) else ():
        yield base, block.text[done : accent.start()]
        yield f"{base} class:{accent.lastgroup}", accent.group()
        done = accent.end()
    yield base, f"{block.text[done:]}\n"
