"""The templates of one system's voice, and choosing among them without repeating."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import content
from arena.loading import files
from arena.narration.facts import Beat
from arena.narration.templates import Mentions, Passage, Template, parse, render

FOLDER = content.ROOT / "prose"
LAST_RESORT, USUAL, SOLE = range(3)  # the ranks of keys with "else", with no mark, and with "!"
PREFERENCE = 3.0  # how much likelier a template is for each condition that it meets
OWN_WORDS = ("verb=", "thing", "spot")  # conditions on the player's wording, which count threefold
MEMORY = 800  # templates and sentences; several long fights' worth

_SENTENCE_END = re.compile(r'(?<=[.!?])"? ')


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
        return [ranks.get(SOLE) or ranks.get(USUAL, []), ranks.get(LAST_RESORT, [])]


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
    words = [word for word in key.removeprefix("!").split() if word != "else"]
    wanted = [word for word in words if not word.startswith("-")]
    unwanted = (fact for word in words if word.startswith("-") for fact in _alternatives(word[1:]))
    return Terms(
        tuple(frozenset(_alternatives(word)) for word in wanted),
        frozenset(unwanted),
        SOLE if key.startswith("!") else LAST_RESORT if "else" in key.split() else USUAL,
        PREFERENCE ** (own + sum(3 if word.startswith(OWN_WORDS) else 1 for word in wanted)),
    )


def _alternatives(condition: str) -> Iterator[str]:
    """ "who=boss|legend" is met by either."""
    name, equals, values = condition.rpartition("=")
    return (name + equals + value for value in values.split("|"))


def _mark(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))


def _sentences(text: str) -> list[int]:
    return [_mark(sentence.strip('"')) for sentence in _SENTENCE_END.split(text)]


class Teller:
    """Speaks in a voice, and remembers what it has said."""

    def __init__(self, system: str, chance: Random, heard: Iterable[int], met: Iterable[str]) -> None:
        self.voice, self.chance = voice(system), chance
        self.mentions = Mentions(frozenset(met))
        self._heard = dict.fromkeys(heard)  # the oldest first

    @property
    def heard(self) -> tuple[int, ...]:
        return tuple(self._heard)[-MEMORY:]

    def is_new(self, text: str) -> bool:
        return not any(mark in self._heard for mark in _sentences(text))

    def _note(self, *marks: int) -> None:
        for mark in marks:
            self._heard.pop(mark, None)
            self._heard[mark] = None

    def _shuffled(self, weighted: Iterable[tuple[Template, float]]) -> list[Template]:
        """In a random order that favours the heavy, with those already used last, the stalest first."""
        age = {mark: at for at, mark in enumerate(self._heard)}
        keyed = [
            (age.get(_mark(template.text), -1), -(self.chance.random() ** (1 / weight)), template)
            for template, weight in weighted
        ]
        return [template for _, _, template in sorted(keyed, key=lambda entry: entry[:2])]

    def remember(self, text: str) -> None:
        self._note(*_sentences(text))

    def say(self, beat: Beat, aside: bool = False) -> Passage:
        """Empty if no template fits. An aside is dropped sooner than repeated."""
        chosen = None
        for template in chain.from_iterable(map(self._shuffled, self.voice.fitting(beat))):
            passage = render(template, beat.slots, self.mentions)
            if self.is_new(passage.text):
                chosen = template, passage
                break
            chosen = chosen or (None if aside else (template, passage))
        if chosen is None or not chosen[1].text:
            return Passage("")
        template, passage = chosen
        self._note(_mark(template.text), *_sentences(passage.text))
        self.mentions = self.mentions if aside else passage.mentions
        return passage

    def new_paragraph(self) -> None:
        self.mentions = self.mentions._replace(recent=())
