"""Writing the player's files so that a crash at any moment leaves a whole one."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

LOCK_TIMEOUT = 5  # seconds to wait for another game
UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.ENOLCK)

Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    """A value that changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def write_whole(path: Path, data: str | bytes, previous: Path | None = None) -> None:
    """Replace the file in one step. What it held until now is kept as `previous`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, spare = (path.with_name(f".{os.urandom(8).hex()}.tmp") for _ in range(2))
    try:
        with draft.open("wb") as file:
            file.write(data.encode("utf-8", "replace") if isinstance(data, str) else data)
            sync(file)
        if previous and path.exists():
            try:
                spare.hardlink_to(path)
            except (OSError, NotImplementedError):  # not every file system has links
                shutil.copyfile(path, spare)
            spare.replace(previous)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
        spare.unlink(missing_ok=True)


def sync(file: BinaryIO) -> None:
    """Hand what has been written to the disk, if the file system can."""
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in UNSUPPORTED:
            raise


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other games out of the folder, if its file system has locks. Raises OSError."""
    from filelock import FileLock  # slow to import, and not needed before the first prompt

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            # A soft lock would outlive a killed game.
            held.enter_context(FileLock(folder / ".lock", timeout=LOCK_TIMEOUT, fallback_to_soft=False))
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
        yield
