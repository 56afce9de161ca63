"""A game in the server's memory: its session, what the page has been shown, and which line was the last."""

from __future__ import annotations

import hashlib
import secrets
from collections import deque
from contextlib import suppress

from arena import modes
from arena.narration.lines import Kind, Line
from arena.session.game import Game
from arena.session.reply import Record
from arena.session.saving import Saver
from arena.session.session import GameSession
from arena.storage import files
from arena.ui.web import views

MOST_BLOCKS = 1500  # of the story that a page is sent; the transcript has all of it


class OpenGame:
    """It is saved from its opening on, and goes by the name of that autosave."""

    def __init__(self, game: Game | Saver) -> None:
        self.session = session = GameSession(game, prepare=modes.prepare)
        self._earlier = self._story_so_far()
        self._reply = session.start()
        self._blocks = deque(views.blocks(self._reply.parts, session.working), MOST_BLOCKS)
        self._last: tuple[str, Record] = ("", {})  # a key, and the answer that it got
        self._unsaved_id = secrets.token_hex(8)
        self._note_save()

    @property
    def id(self) -> str:
        path = self.session.saver.path
        return self.session.game.profile.saves.name_of(path) if path else self._unsaved_id

    @property
    def version(self) -> str:
        """It changes when the game does, and is the same once the game has been reopened from its save."""
        return hashlib.sha256(repr((self._stamp, len(self.session.game.log))).encode()).hexdigest()[:16]

    @property
    def is_current(self) -> bool:
        """False once a terminal, or anything else, has written its save."""
        path = self.session.saver.path
        return not path or files.stamp(path) in (self._stamp, None)

    @property
    def is_saved(self) -> bool:
        return self.session.saver.is_saved

    def whole(self) -> Record:
        """All that a page needs to draw the game afresh."""
        return self._state() | {"earlier": self._earlier, "blocks": list(self._blocks)}

    def play(self, lines: list[str], version: str, key: str) -> Record:
        """Play lines that were typed at this version of the game.

        The last key again gets the last answer again. At any other version nothing is played, and the
        answer is the whole game, marked `stale`.
        """
        if key == self._last[0]:
            return self._last[1]
        if version != self.version or not self._reply.prompt:
            log = self.session.game.log
            return self.whole() | {"stale": True, "last": log[-1].typed if log else None}
        blocks: list[Record] = []
        for line in lines:
            if self._reply.prompt:
                self._reply = self.session.submit(line)
                blocks += views.blocks([Line(Kind.TYPED, line), *self._reply.parts], self.session.working)
        self._note_save()
        self._blocks += blocks
        self._last = key, self._state() | {"blocks": blocks}
        return self._last[1]

    def warn(self, text: str) -> None:
        self._blocks += views.blocks([Line(Kind.WARNING, text)])

    def _state(self) -> Record:
        return {"id": self.id, "version": self.version} | views.state(self.session, self._reply)

    def _story_so_far(self) -> list[Record]:
        return views.blocks(part for parts in self.session.replay() for part in parts)[-MOST_BLOCKS:]

    def _note_save(self) -> None:
        saver = self.session.saver
        if not saver.is_saved:
            with suppress(OSError):  # the session says so at the next line
                saver.autosave()
        self._stamp = saver.path and files.stamp(saver.path)
