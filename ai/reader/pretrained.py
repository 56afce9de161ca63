"""Finds, checks and fetches the pretrained encoder. Only `fetch` uses the network."""

from __future__ import annotations

import hashlib
import logging
import os
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

VARIABLE = "ARENA_ENCODER"
OFF = "off"
NAME = "sentence-transformers/all-MiniLM-L6-v2"
REVISIONS = ("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "main")  # A mirror may serve only the second.
MEGABYTES = 91
# The project's weights were trained on these very files, and would misread any others.
FILES = {
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
}

_loading = threading.Lock()
_notices: list[str] = []


class Unavailable(Exception):
    """The encoder cannot be had. The message is one sentence for the player."""


def encoder() -> Encoder | None:
    """The encoder, or None if it is off, absent or damaged."""
    with _loading:  # The preview's thread and Enter must get the same one.
        return _loaded(_setting())


def notice() -> str | None:
    """Why an encoder that should be there could not be loaded. It is given once."""
    return _notices.pop() if _notices else None


def is_wanted() -> bool:
    """Whether there is no encoder, and nobody has said where it is or turned it off."""
    return not _setting() and folder() is None


def folder() -> Path | None:
    """Where the encoder should be: the folder in ARENA_ENCODER, or else the hub's cache if it is there."""
    if setting := _setting():
        return None if setting.lower() == OFF else Path(setting).expanduser()
    from huggingface_hub import try_to_load_from_cache

    for revision in REVISIONS:
        paths = [try_to_load_from_cache(NAME, file, revision=revision) for file in FILES]
        if isinstance(paths[0], str):
            return Path(paths[0]).parent
    return None


def fetch(progress: bool = True) -> Path:
    """Downloads whatever is missing or damaged, and gives the folder. Raises Unavailable."""
    if _setting().lower() == OFF:
        raise Unavailable(f"{VARIABLE} is {OFF}, so the encoder was not fetched.")
    found = folder()
    if found and not _faulty(found):
        return found
    from huggingface_hub.utils.tqdm import disable_progress_bars

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It would log each retry.
    if not progress:
        disable_progress_bars()
    for revision in REVISIONS:
        try:
            found = _download(revision, Path(_setting()).expanduser() if _setting() else None)
        except Exception as error:  # The hub's client raises its own errors and those of its HTTP library.
            reason = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            continue
        if not (faulty := _faulty(found)):
            _loaded.cache_clear()
            return found
        reason = f"{faulty[0]} is not the file that this version was trained with"
    raise Unavailable(f"The encoder could not be fetched: {reason}.")


def _download(revision: str, into: Path | None) -> Path:
    from huggingface_hub import hf_hub_download

    for file, digest in FILES.items():
        path = Path(hf_hub_download(NAME, file, revision=revision, local_dir=into))
        if _digest(path) != digest:
            hf_hub_download(NAME, file, revision=revision, local_dir=into, force_download=True)
    return path.parent


def _setting() -> str:
    return os.environ.get(VARIABLE, "").strip()


@cache
def _loaded(setting: str) -> Encoder | None:
    found = folder()
    if found is None:
        return None
    if faulty := _faulty(found):
        _notices.append(
            f"The encoder's {faulty[0]} in {found} is missing or damaged, so the built-in reader is in use. "
            "`arena setup` fetches it."
        )
        return None
    from ai.reader.encoder import Encoder

    return Encoder(found)


def _faulty(found: Path) -> list[str]:
    return [file for file, digest in FILES.items() if _digest(found / file) != digest]


def _digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
