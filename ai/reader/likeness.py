"""Measures how well some words fit what the scene says of a person, a prop or a place."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ai.reader.arrays import Floats, unit
from ai.reader.scene import Person, Thing
from ai.reader.tidy import name_tokens, telling
from ai.reader.tokens import Token
from ai.reader.words import concepts

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

SHORTEST_ROOT = 4  # letters that two words must share to be taken for kin: "tattoo" and "tattooed"
LONGEST_WORD = 20  # letters that are compared
LONGEST_DESCRIPTION = 400  # characters that are compared
PHRASE_ENDS = re.compile(r"[.,;:!?]| (?:with|who|and|in|that) ")

Found = dict[str, float]


class Card:
    """All that the scene says of one candidate, by where it says it: name, gear or description."""

    def __init__(self, names: tuple[str, ...], gear: tuple[str, ...], description: str) -> None:
        self._names, self._gear, self._description = names, gear, description[:LONGEST_DESCRIPTION]
        sources = {"name": names, "gear": gear, "said": (self._description,)}
        self._stems = {source: _stems(texts) for source, texts in sources.items()}
        self._concepts = {source: _with_wider(concepts_of(stems)) for source, stems in self._stems.items()}
        self._all = frozenset().union(*self._stems.values())
        self._insides = frozenset().union(*map(_insides, self._all))
        self._openings = {stem[: SHORTEST_ROOT + 1] for stem in self._all if len(stem) > SHORTEST_ROOT}
        self._openings |= {stem[: SHORTEST_ROOT - 1] for stem in self._all if len(stem) > SHORTEST_ROOT + 1}

    def match(self, token: Token) -> str | None:
        """The nearest way in which a word is on the card."""
        root = token.stem if token.stem[0] != "@" else token.text
        for source, stems in self._stems.items():
            if root.rstrip("-") in stems:
                return source
        own = concepts().get(root, ())
        for source, found in self._concepts.items():
            if not found.isdisjoint(own):
                return f"akin {source}"
        return "root" if self._shares_a_root(root) else None

    def kinship(self, token: Token) -> frozenset[str]:
        """The groups of like words that a word shares with the card."""
        return concepts_of([token.stem]) & frozenset().union(*self._concepts.values())

    def _shares_a_root(self, word: str) -> bool:
        """Whether the word is inside one of the card's, has one inside it, or starts as one does."""
        if len(word) < SHORTEST_ROOT:
            return word in self._openings
        inside = word in self._insides or not _insides(word).isdisjoint(self._all)
        return inside or word[: SHORTEST_ROOT + 1] in self._openings

    @property
    def whole(self) -> str:
        return f"{', '.join(self._names)}. {self._description} {', '.join(self._gear)}"

    @property
    def phrases(self) -> list[str]:
        return [*self._names, *self._gear, *PHRASE_ENDS.split(self._description)]


def card(owner: Person | Thing) -> Card:
    gear = tuple(item.name for item in owner.items) if isinstance(owner, Person) else ()
    return _card((owner.name, *owner.aliases), gear, owner.description)


_card = lru_cache(maxsize=512)(Card)


def concepts_of(stems: Iterable[str]) -> frozenset[str]:
    return frozenset(concept for stem in stems for concept in concepts().get(stem, ()))


def shared_words(words: Sequence[Token], cards: Mapping[str, Card], label: str) -> dict[str, Found]:
    """For each card, the words that it matches. A word that several match is shared out among them."""
    found: dict[str, Found] = {id: defaultdict(float) for id in cards}
    for word in words:
        matches = {id: match for id, card in cards.items() if (match := card.match(word))}
        for id, match in matches.items():
            found[id][f"{label} {match}"] += 1 / len(matches)
            found[id][f"{label} share"] += 1 / len(words)
            found[id] |= {f"{label}×akin {concept}": 1 for concept in sorted(cards[id].kinship(word))}
    return found


def nearness(
    encoder: Encoder, sentence: Floats, words: Floats, cards: Mapping[str, Card]
) -> dict[str, Found]:
    """For each card, how near in meaning a text is to the whole of it, to its phrases and to its words."""
    found: dict[str, Found] = {}
    words = unit(words)
    for id, card in cards.items():
        whole, phrases, own = _vectors(encoder, card)
        best = (words @ own.T).max(axis=1) if len(words) else np.zeros(1)
        figures = {"whole": whole @ sentence, "phrase": (phrases @ sentence).max()}
        figures |= {"words": best.mean(), "word": best.max()}
        found[id] = {f"near {name}": 4 * float(value) for name, value in figures.items()}
    for name in next(iter(found.values()), {}).copy():
        order = sorted(found, key=lambda id: -found[id][name])
        runner_up = found[order[1]][name] if len(order) > 1 else 0
        found[order[0]][f"{name} lead"] = found[order[0]][name] - runner_up
    return found


def words_in(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in name_tokens(text))


def encode_ahead(encoder: Encoder, owners: Iterable[Person | Thing]) -> None:
    for owner in owners:
        _vectors(encoder, card(owner))


@lru_cache(maxsize=512)  # a server holds every shipped fight at once
def _vectors(encoder: Encoder, card: Card) -> tuple[Floats, Floats, Floats]:
    phrases = [words for phrase in card.phrases if (words := words_in(phrase))]
    whole, *parts = encoder.encode_all([words_in(card.whole), *phrases])
    vectors = np.concatenate([whole.words, *(part.words[1:] for part in parts)])
    return whole.sentence, np.stack([part.sentence for part in (whole, *parts)]), unit(vectors)


def _with_wider(own: frozenset[str]) -> frozenset[str]:
    return own | concepts_of(f"+{concept}" for concept in own)


def _stems(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(token.stem for text in texts for token in telling(name_tokens(text)))


@lru_cache(maxsize=4096)
def _insides(word: str) -> frozenset[str]:
    """A word's stretches that are long enough to be roots, and for a long word its first three letters."""
    word = word[:LONGEST_WORD]
    stretches = {word[start:end] for end in range(len(word) + 1) for start in range(end - SHORTEST_ROOT + 1)}
    return frozenset(stretches | ({word[: SHORTEST_ROOT - 1]} if len(word) > SHORTEST_ROOT + 1 else set()))


def crossed(ones: Iterable[str], others: Sequence[str]) -> Iterator[str]:
    return (f"{one}×{other}" for one in ones for other in others)
