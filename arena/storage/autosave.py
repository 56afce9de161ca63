"""One game's autosave. Each line appends a row to it, and the row before that to its previous copy."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from arena.storage import files, journal
from arena.storage.folder import AUTO, PREVIOUS, SaveFolder, previous
from arena.storage.journal import CLOSING, About, Journal


class Autosave:
    """Its file stays this game's only while nobody else writes to it. After that it takes a new one."""

    def __init__(self, folder: SaveFolder, origin: Path | None = None, stamp: files.Stamp = None) -> None:
        """`origin` is the save that the game came from, and `stamp` was taken before it was read."""
        own = origin and origin.parent == folder.path and AUTO in origin.stem
        self.folder, self._stamp = folder, stamp
        self.path = origin if origin and own and not origin.stem.endswith(PREVIOUS) else None
        self.failing = False
        self._size = 0  # known once this game has written it whole
        self._forgotten = 0
        self._lag: tuple[files.Stamp, bytes, About] | None = None  # the previous copy, and what it lacks

    @property
    def is_mine(self) -> bool:
        return self.path is not None and self._stamp is not None and files.stamp(self.path) == self._stamp

    def write(self, game: Journal, name: str) -> Path:
        """Raises OSError, and leaves the save as it was. A new file is called after `name`."""
        failed, self.failing = self.failing, True
        with files.locked(self.folder.path):
            mine = self.path if self.is_mine else None
            path = mine or self.folder.unused(name, automatic=True)
            follows_on, row = game.snapshots.kept > self._forgotten, game.next_row()
            if mine and not failed and follows_on and 0 < self._size <= journal.MOST_BYTES - len(row):
                self._append(path, row, game.about)
            else:
                text, self._forgotten = game.whole()
                files.write_whole(path, text, previous(path))
                self._size, self._lag = len(text), None
            self.path, self._stamp, self.failing = path, files.stamp(path), False
            if not mine:
                with suppress(OSError):
                    self.folder.prune()
        return path

    def _append(self, path: Path, row: bytes, about: About) -> None:
        copy = previous(path)
        if self._lag and self._lag[0] == files.stamp(copy):
            _append_row(copy, *self._lag[1:])
        else:
            files.write_whole(copy, path.read_bytes())
        try:
            _append_row(path, row, about)
        finally:
            self._stamp = files.stamp(path)
        self._size, self._lag = self._size + len(row), (files.stamp(copy), row, about)


def _append_row(path: Path, row: bytes, about: About) -> None:
    """The header counts the row only once it is on the disk, so a reader can tell a torn row from damage."""
    with path.open("r+b", buffering=0) as file:
        end = file.seek(-len(CLOSING), 2)
        try:
            unwritten = row + CLOSING
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]
            files.sync(file)
        except OSError:
            file.seek(end)
            file.write(CLOSING)
            file.truncate()
            raise
        file.seek(0)
        file.write(journal.header(about, end + len(row)))
