"""Listening on an address, and running the application there until Ctrl-C."""

from __future__ import annotations

import socket
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from starlette.applications import Starlette

from arena.loading.files import ContentError
from arena.modes import starting
from arena.session.session import GameSession
from arena.storage.profile import Profile
from arena.ui.web import library

USUAL_PORT = 8642


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, the usual one, or any that is free if that is taken. Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError:
        if port is not None:
            raise
        listener = socket.create_server((host, 0), family=family)
    # Or else each small reply waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def warm_up(profile: Profile) -> None:
    """Do beforehand what a group, all starting at once, would wait for. It saves nothing."""
    library.front_page(profile)
    for name in starting.fights():
        with TemporaryDirectory() as scratch, suppress(ContentError):  # whoever starts it is told
            session = GameSession(starting.new_game(starting.Start("fight", name), Profile(Path(scratch))))
            session.start()
            session.warm_up()
            for line in session.likely_lines():
                session.preview(line)


def run(app: Starlette, listener: socket.socket) -> None:
    config = uvicorn.Config(app, log_config=None, log_level="warning", ws="none", timeout_graceful_shutdown=5)
    uvicorn.Server(config).run([listener])
