"""Whose request it is. Each visitor has a profile, and at most one game in memory."""

from __future__ import annotations

import hashlib
import secrets
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from arena import modes
from arena.session.game import Game
from arena.session.saving import HasPrevious, open_save
from arena.storage import files
from arena.storage.folder import previous
from arena.storage.profile import Profile
from arena.ui.web.limits import Allowance, Limits, Refused
from arena.ui.web.open_game import OpenGame


class Visitor:
    """Hold `lock` to use or change the game in memory. Without `limits`, nothing is refused."""

    def __init__(self, profile: Profile, limits: Limits | None = None) -> None:
        self.profile, self._limits = profile, limits
        self.lock = threading.Lock()
        self.game: OpenGame | None = None
        self.last_seen = time.monotonic()
        self.preview_rest = limits.preview_rest if limits else 0
        self._lines = limits and Allowance(limits.lines, "lines")
        self._requests = limits and Allowance(limits.requests, "requests")

    def count_request(self) -> None:
        self.last_seen = time.monotonic()
        if self._requests:
            self._requests.spend()

    def count_lines(self, count: int = 1) -> None:
        if self._lines:
            self._lines.spend(count)

    def check_storage(self) -> None:
        """Raises Refused if there is no room to play on."""
        if not self._limits:
            return
        stamps = filter(None, map(files.stamp, self.profile.saves.path.glob("*")))
        if sum(size for *_, size in stamps) > self._limits.storage:
            raise Refused(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"Your saves have filled the {self._limits.storage / 1e6:g} MB that this server gives each "
                "player. Delete some on the front page, and go on.",
            )

    def start(self, game: Game) -> OpenGame:
        self.check_storage()
        return self._take_up(OpenGame(game))

    def open(self, name: str) -> OpenGame:
        """The game of this save: from memory, unless something else has since written the save."""
        if self.game and self.game.id == name and self.game.is_current:
            return self.game
        self.count_lines()
        path = self._find(name)
        if not self.profile.saves.info(path).automatic:  # it will get an autosave of its own
            self.check_storage()
        try:
            return self._take_up(OpenGame(open_save(self.profile, path, modes.prepare)))
        except HasPrevious as offer:
            self.check_storage()
            game = self._take_up(OpenGame(open_save(self.profile, offer.path, modes.prepare)))
            game.warn(f"{offer.damage} This is its previous copy.")
            return game

    def delete(self, name: str) -> None:
        path = self._find(name)
        if self.game and self.game.id == self.profile.saves.name_of(path):
            self.game = None
        for copy in (previous(path), path):
            copy.unlink(missing_ok=True)

    def put_away(self) -> None:
        if self.game:
            self.game.session.close()
        self.game = None

    def _find(self, name: str) -> Path:
        if path := self.profile.saves.look_up(name):
            return path
        raise Refused(HTTPStatus.NOT_FOUND, "You have no saved game of that name.")

    def _take_up(self, game: OpenGame) -> OpenGame:
        self.put_away()
        self.game = game
        return game


class Visitors:
    """On a private server, everyone is the owner of `home`. On a public one, a cookie names a folder."""

    def __init__(self, home: Path, limits: Limits, public: bool) -> None:
        self.home, self.public, self._limits = home, public, limits
        self._folder = home / "visitors"
        self._present = {} if public else {"": Visitor(Profile(home))}
        self._lock = threading.Lock()

    def find(self, cookie: str) -> Visitor | None:
        if not self.public:
            return self._present[""]
        folder = self._folder_of(cookie)
        with self._lock:
            if not folder.is_dir():
                return None
            if folder.name not in self._present:
                self._present[folder.name] = Visitor(Profile(folder), self._limits)
            return self._present[folder.name]

    def admit(self) -> str:
        """Make a new profile, and return its cookie. Raises Refused if there is no room."""
        cookie = secrets.token_urlsafe(32)
        with self._lock:
            self._folder.mkdir(parents=True, exist_ok=True)
            if len(list(self._folder.iterdir())) >= self._limits.visitors and not self._free_a_place():
                raise Refused(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    f"This server is full: it keeps the games of {self._limits.visitors} players. "
                    "Ask whoever runs it to make room.",
                )
            self._folder_of(cookie).mkdir(mode=0o700)
        return cookie

    def put_away_idle(self) -> None:
        """A game that cannot be saved stays in memory."""
        for visitor in list(self._present.values()):
            with visitor.lock:
                idle = time.monotonic() - visitor.last_seen >= self._limits.idle
                if idle and visitor.game and visitor.game.is_saved:
                    visitor.put_away()

    def close(self) -> None:
        for visitor in list(self._present.values()):
            with visitor.lock:
                visitor.put_away()

    def _folder_of(self, cookie: str) -> Path:
        """The name does not give the cookie away."""
        return self._folder / hashlib.sha256(cookie.encode()).hexdigest()[:32]

    def _free_a_place(self) -> bool:
        """Forget someone who came some time ago and never played."""
        for folder in self._folder.iterdir():
            with suppress(OSError):  # only an empty folder can be removed
                if time.time() - folder.stat().st_mtime >= self._limits.idle:
                    folder.rmdir()
                    self._present.pop(folder.name, None)
                    return True
        return False
