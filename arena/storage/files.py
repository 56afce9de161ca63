"""Writing the player's files so that a crash or a power cut at any moment leaves a whole one."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

PATIENCE = 5  # seconds to wait for another game's lock


def write_whole(path: Path, text: str) -> None:
    write_parts(path, [text.encode("utf-8", "replace")])


def write_parts(path: Path, parts: Iterable[bytes | memoryview], previous: Path | None = None) -> None:
    """Replace the file in one step. What it held until now is kept as `previous`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, spare = (path.with_name(f".{path.name}.{os.getpid()}.{part}.tmp") for part in ("new", "old"))
    try:
        with draft.open("wb", buffering=1 << 16) as file:
            file.writelines(parts)
            _force(file)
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


def _force(file: BinaryIO) -> None:
    """Onto the disk, or a power cut could leave the new name on an empty file."""
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # a file system that cannot is still used
            raise


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other games out of the folder. The lock dies with its process. Raises OSError."""
    from filelock import FileLock  # slow to import, and not needed before the first prompt

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock", timeout=PATIENCE):
        yield


def update(path: Path, change: Callable[[str], str]) -> None:
    """Rewrite a file that other games rewrite too. `change` gets its text, or "". Raises OSError."""
    with locked(path.parent):
        try:
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        except FileNotFoundError:
            text = ""
        write_whole(path, change(text))
