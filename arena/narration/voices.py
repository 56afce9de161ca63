"""The templates of one system's voice, and which of them fit a beat."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import content
from arena.loading import files
from arena.loading.templates import Template, parse
from arena.narration.facts import Beat

FOLDER = content.ROOT / "prose"
LAST_RESORT, USUAL, SOLE, FOREMOST = range(
    4
)  # the ranks of keys with "else", with no mark, with "!" and "!!"
PREFERENCE = 3.0  # how much likelier a template is for each condition that it meets
OWN_WORDS = ("verb=", "thing", "spot")  # conditions on the player's wording, which count threefold


class Group(NamedTuple):
    """Templates under one key."""

    key: str
    own: bool  # the ruleset's, and not common to all
    texts: tuple[str, ...]


class Terms(NamedTuple):
    """What a key says."""

    wanted: tuple[frozenset[str], ...]  # one fact from each
    unwanted: frozenset[str]
    rank: int
    weight: float

    def fits(self, facts: frozenset[str]) -> bool:
        return self.unwanted.isdisjoint(facts) and not any(map(facts.isdisjoint, self.wanted))


class Voice(NamedTuple):
    groups: dict[str, list[Group]]  # by topic
    silent: frozenset[str]

    def fitting(self, beat: Beat) -> list[list[tuple[Template, float]]]:
        """The weighted templates that suit the beat, and then those of last resort."""
        facts = beat.facts.union(beat.slots)
        ranks: dict[int, list[tuple[Template, float]]] = {}
        for group in self.groups.get(beat.topic, ()):
            terms = _terms(group.key, group.own)
            for template in map(parse, group.texts) if terms.fits(facts) else ():
                if template.needs <= beat.slots.keys():
                    ranks.setdefault(terms.rank, []).append((template, terms.weight))
        written = [(each, 1.0) for each in map(parse, beat.written) if each.needs <= beat.slots.keys()]
        if written:
            return [written]
        return [ranks.get(FOREMOST) or ranks.get(SOLE) or ranks.get(USUAL, []), ranks.get(LAST_RESORT, [])]


def paths(system: str) -> list[Path]:
    own = (path for path in FOLDER.glob("*.toml") if system in (path.stem, path.stem.rpartition("-")[0]))
    return [*sorted((FOLDER / "common").glob("*.toml")), *sorted(own)]


@cache
def voice(system: str) -> Voice:
    groups: dict[str, list[Group]] = {}
    silent: set[str] = set()
    for path in paths(system):
        table = files.read(path)
        silent.update(table.pop("silent", ()))
        own = path.parent == FOLDER
        for topic, entries in table.items():
            groups.setdefault(topic, []).extend(
                Group(key, own, (texts,) if isinstance(texts, str) else tuple(texts))
                for key, texts in entries.items()
            )
    return Voice(groups, frozenset(silent))


@cache
def _terms(key: str, own: bool) -> Terms:
    words = [word for word in key.lstrip("!").split() if word != "else"]
    wanted = [word for word in words if not word.startswith("-")]
    unwanted = (fact for word in words if word.startswith("-") for fact in _alternatives(word[1:]))
    return Terms(
        tuple(frozenset(_alternatives(word)) for word in wanted),
        frozenset(unwanted),
        LAST_RESORT if "else" in key.split() else USUAL + min(2, key.count("!")),
        PREFERENCE ** (own + sum(3 if word.startswith(OWN_WORDS) else 1 for word in wanted)),
    )


def _alternatives(condition: str) -> Iterator[str]:
    """ "who=boss|legend" is met by either."""
    name, equals, values = condition.rpartition("=")
    return (name + equals + value for value in values.split("|"))
