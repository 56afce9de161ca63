"""Keeps one game on disk: its autosave, and the saves that the player names."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from arena.storage import files, shelf
from arena.storage.writing import Writer

Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    """It changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Keeper:
    """An autosave stays this game's only while nobody else writes to it. After that it takes a new one."""

    def __init__(self, writer: Writer, origin: Path | None = None, seen: Stamp = None) -> None:
        """`origin` is the save that the game came from, and `seen` its stamp before it was read."""
        self.game, self._writer = writer.game, writer
        own = origin and origin.parent == shelf.folder() and shelf.AUTO in origin.stem
        self.path = origin if origin and own and not origin.stem.endswith(shelf.PREVIOUS) else None
        self._stamp = seen
        self._kept = self.game.settled, self.game.question
        self._finished = self.game.script.finished(self.game)
        self._played = False  # a line has changed the game since it was started or opened
        self._failing = self._warned = False

    def note(self) -> str | None:
        """Autosave if the last line changed the game. Returns a warning the first time that fails."""
        game, (moment, question) = self.game, self._kept
        if game.settled is not moment:
            self._played, self._finished = True, game.script.finished(game)
        elif game.question is question or not (self._played or self.path):
            return None
        self._kept = game.settled, game.question
        try:
            self.autosave()
        except OSError as error:
            warned, self._warned = self._warned, True
            return None if warned else f"{trouble(error)} Play goes on, and any earlier save is intact."
        return None

    def close(self) -> None:
        """Try once more if the last autosave failed, or if another game has taken its place."""
        if self._played and (self._failing or not self._is_mine()):
            with suppress(OSError):
                self.autosave()

    def _is_mine(self) -> bool:
        return self.path is not None and self._stamp is not None and stamp(self.path) == self._stamp

    def autosave(self) -> Path:
        self._failing = True
        with files.locked(shelf.folder()):
            kept = self.path if self._is_mine() else None
            path = kept or shelf.unused(self.game.script.label(self.game)[0], automatic=True)
            self.save(path)
            self.path, self._stamp, self._failing = path, stamp(path), False
            if not kept:
                with suppress(OSError):
                    shelf.prune()
        return path

    def save(self, path: Path) -> None:
        parts = self._writer.parts(self._finished)
        try:
            files.write_parts(path, parts, shelf.previous(path))
        finally:
            for part in parts:  # an error's traceback would keep them, and the writer's buffers pinned
                if isinstance(part, memoryview):
                    part.release()


def trouble(error: OSError) -> str:
    return f"The game cannot be saved in {shelf.folder()}: {error.strerror or 'another game holds its lock'}."
