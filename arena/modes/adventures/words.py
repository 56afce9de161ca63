"""The words of a line, and the things in a place that they could name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from arena.engine.state.fighters import Side
from arena.loading.files import shipped
from arena.loading.spelling import as_word, stem
from arena.modes.adventures import scenes
from arena.modes.adventures.story import Tale

SHORTEST_SLIP = 6  # a shorter word with one letter changed is usually another word


class Subject(NamedTuple):
    kind: str  # person, friend, thing, item, detail or place
    id: str
    name: str
    names: tuple[frozenset[str], ...]
    description: str = ""

    @property
    def words(self) -> frozenset[str]:
        return frozenset().union(*self.names)


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(map(stem, shipped("adventuring")[name]))


def tokens(text: str) -> list[str]:
    short = shipped("adventuring")["short"]
    words = re.findall(r"\w+", re.sub(r"['’]s\b", "", re.sub(r"n['’]t\b", " not", as_word(text))))
    return [stem(short.get(word, word) if at == len(words) - 1 else word) for at, word in enumerate(words)]


def stems(text: str) -> frozenset[str]:
    return frozenset(tokens(text)) - listed("idle")


def mended(words: frozenset[str], known: Iterable[str]) -> frozenset[str]:
    """With each slip of one letter put right."""
    known = sorted(known)
    slips = (word for word in words if len(word) >= SHORTEST_SLIP - 1 and word not in known)
    return words.union(
        meant
        for slip in slips
        for meant in known
        if max(len(slip), len(meant)) >= SHORTEST_SLIP and OSA.distance(slip, meant, score_cutoff=1) <= 1
    )


def _subject(kind: str, key: str, name: str, aliases: Iterable[str], description: str = "") -> Subject:
    return Subject(kind, key, name, tuple(filter(None, map(stems, (name, *aliases)))), description)


def subjects(tale: Tale) -> Iterator[Subject]:
    """Everything that can be named here, in the order that settles a tie."""
    scene = tale.game.fight
    for who in scene.fighters.values():
        if who.id != scene.player:
            kind = "friend" if who.side is Side.HERO else "person"
            yield _subject(kind, who.id, who.name, who.persona.aliases, who.persona.description)
    yield from (_subject("thing", p.id, p.name, p.aliases, p.description) for p in scene.props.values())
    for item in (*(item for _, item in scene.loose), *scene[scene.player].items):
        yield _subject("item", item.id, item.name, item.aliases)
    for names, text in tale.place.details.items():
        name, *aliases = names.split(",")
        yield _subject("detail", "", f"the {name}", (name, *aliases), text)
    ways = scenes.ways(tale.setting, tale.state)
    trail = tale.story.trail[::-1]
    heard_of = (way.go for key in trail for way in scenes.ways(tale.setting, tale.state._replace(place=key)))
    for key in dict.fromkeys([*(way.go for way in ways), *trail, *heard_of]):
        place, directions = tale.spec.place(key), (a for way in ways if way.go == key for a in way.aliases)
        yield _subject("place", key, place.name, (*place.aliases, *directions))


def lent(tale: Tale) -> Iterator[tuple[str, Subject]]:
    """What each companion carries."""
    scene = tale.game.fight
    for friend in scenes.party(tale.setting, scene):
        for item in friend.items if friend.id != scene.player else ():
            yield friend.id, _subject("item", item.id, item.name, item.aliases)


def named(words: frozenset[str], known: Iterable[Subject]) -> list[Subject]:
    """The subjects that the words name, those named most fully first."""

    def fit(subject: Subject) -> tuple[int, bool]:
        return len(subject.words & words), any(name <= words for name in subject.names)

    return sorted((subject for subject in known if subject.words & words), key=fit, reverse=True)
