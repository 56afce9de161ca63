"""Chooses among the templates that fit, without repeating itself."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain
from random import Random
from zlib import crc32

from arena.loading.templates import Template
from arena.narration.facts import Beat
from arena.narration.templates import Mentions, Passage, render
from arena.narration.voices import voice

MEMORY = 800  # templates and sentences; several long fights' worth

_SENTENCE_END = re.compile(r'(?<=[.!?])"? ')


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

    def first_time(self, line: str) -> bool:
        """Whether a character has yet to say this whole line. From now on, they have."""
        mark = _mark(f"said {line}")
        fresh = mark not in self._heard
        self._note(mark)
        return fresh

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
