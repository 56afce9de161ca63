"""A line's words as stems, and the lists of content/adventuring.toml that they are looked up in."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ai import reader
from arena.loading.files import Table, shipped
from arena.loading.spelling import as_word, stem

SHORTEST_SLIP = 6  # a shorter word with one letter changed is usually another word


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(map(stem, shipped("adventuring")[name]))


def tokens(text: str) -> list[str]:
    short = shipped("adventuring")["short"]
    words = re.findall(
        r"\w+", re.sub(r"['’]s\b|(?<=st|th)wards?\b", "", re.sub(r"n['’]t\b", " not", as_word(text)))
    )
    return [stem(short.get(word, word) if at == len(words) - 1 else word) for at, word in enumerate(words)]


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(tokens(text)) - listed("idle")


def is_direction(text: str) -> bool:
    """A bare "north" or "u"."""
    return tokens(text) in map(tokens, shipped("adventuring")["short"])


def mended(words: frozenset[str], known: Iterable[str]) -> frozenset[str]:
    """With each slip of one letter put right, and "drain" for "drainpipe"."""
    from rapidfuzz.distance import OSA  # late: the first prompt does not wait for it

    known = sorted(known)
    slips = (word for word in words if len(word) >= SHORTEST_SLIP - 1 and word not in known)
    return words.union(
        meant
        for slip in slips
        for meant in known
        if (max(len(slip), len(meant)) >= SHORTEST_SLIP and OSA.distance(slip, meant, score_cutoff=1) <= 1)
        or (len(meant) >= SHORTEST_SLIP - 1 and slip.startswith(meant) and len(slip) > len(meant) + 2)
    )


@cache
def alike(verb: str) -> frozenset[str]:
    groups = (stems(" ".join(group)) for group in shipped("adventuring")["alike"])
    return frozenset({verb}).union(*(group for group in groups if verb in group))


@cache
def known_verbs() -> frozenset[str]:
    return stems(" ".join(verb for verb in reader.verbs() if " " not in verb)) | listed("keeping")


@cache
def stock_verb(word: str, last_resort: bool = False) -> str:
    """The stock verb that this stem is a word for, if any: "smell", for "sniff"."""
    verbs = shipped("adventuring")["verbs"].items()
    usable = ((name, entry) for name, entry in verbs if last_resort or "last_resort" not in entry)
    return next((name for name, entry in usable if word in map(stem, entry["words"])), "")


def synonyms(verb: str) -> frozenset[str]:
    """All the words of its stock verb."""
    name = stock_verb(verb, last_resort=True)
    return frozenset(map(stem, shipped("adventuring")["verbs"][name]["words"] if name else ()))


def remark_table() -> dict[str, Table]:
    table: dict[str, Table] = shipped("adventuring")["remarks"]
    return table
