"""Choosing a console, and the loop between it and a session."""

from __future__ import annotations

import os
import sys
from contextlib import closing

from ai.reader import pretrained
from arena import modes
from arena.session.game import Game
from arena.session.saving import Saver
from arena.session.session import GameSession
from arena.ui import progress
from arena.ui.console import Console, JsonConsole
from arena.ui.streams import complain


def open_console(*, plain: bool, json: bool) -> Console:
    """The richest console that the player wants and the terminal can bear."""
    if json:
        return JsonConsole(plain=True)
    bare = plain or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if bare or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return Console(plain)
    try:
        from arena.ui.terminal import Terminal

        return Terminal()
    except Exception:  # under Git Bash there is no console, and each platform raises its own error
        return Console()


def run(game: Game | Saver, console: Console) -> Game:
    """Play a game or an opened save until it is done or left. Returns it, or what `load` put in its place."""
    with closing(GameSession(game, prepare=modes.prepare, notes=console.coached, host_files=True)) as session:
        with progress.shown(session.progress, plain=console.plain):
            reply = session.start()
        console.show(reply.parts)
        while reply.prompt and (line := console.ask(session, reply)) is not None:
            with progress.shown(session.progress, plain=console.plain):
                reply = session.submit(line)
            if notice := pretrained.notice():
                complain(notice)
            console.show(reply.parts)
        return session.game
