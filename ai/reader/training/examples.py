"""Turns labelled lines into examples: one for each deed, with its marks tied to its words."""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from ai.reader.clauses import Clause, split, unframed
from ai.reader.deeds import openings
from ai.reader.parse import marked
from ai.reader.scene import Person, Scene
from ai.reader.sequence import Word, words_of
from ai.reader.training.corpus import Label, Line
from arena.engine.state.steps import Act

NOWHERE = Scene(Person("nobody-at-all", "Zzyzx", friend=True, tier="hero"), ())
ABROAD = 4  # One in so many of the lines with acts alone is learned with none of its names known.
MOST_OPENINGS = 6


@dataclass(frozen=True, slots=True)
class Example:
    line: Line
    whole: tuple[Clause, ...]  # every clause of the line
    clauses: tuple[Clause, ...]
    label: Label | None  # None for several deeds together
    partings: tuple[int, ...] = ()  # the clauses that open a later deed

    @property
    def words(self) -> tuple[Word, ...]:
        return words_of(self.clauses, self.line.scene.fighting)

    def span(self, marks: Sequence[range]) -> range:
        """The words of the first of these marks that lies in this deed. It is empty if none does."""
        tokens = [word.token for word in self.words]
        for mark in marks:
            if inside := [at for at, t in enumerate(tokens) if t.start < mark.stop and t.end > mark.start]:
                return range(inside[0], inside[-1] + 1)
        return range(0)


def parsed(line: Line, known: frozenset[str]) -> Example:
    """The line taken whole. It has a label if it is one deed."""
    abroad = not (line.whole or line.copied) and zlib.crc32(line.text.encode()) % ABROAD == 0
    clauses = tuple(split(marked(line.text, NOWHERE if abroad else line.scene, known)))
    label = line.steps[0] if len(line.steps) == 1 else None
    asks = label is not None and Act.ASK in label.acts
    if asks and label and any(clause.frame for clause in clauses):
        label = replace(label, acts=(Act.ASK,))
    return Example(line, clauses, clauses if asks else unframed(clauses), label)


def parted(compound: Example, acts: Callable[[Sequence[Clause]], Mapping[str, float]]) -> Iterator[Example]:
    """A line of several deeds, whole and in parts. It is cut where its parts best fit their labels."""
    clauses, labels = compound.clauses, compound.line.steps

    def parts(cuts: tuple[int, ...]) -> list[tuple[tuple[Clause, ...], Label]]:
        stretches = (clauses[start:end] for start, end in pairwise((0, *cuts, len(clauses))))
        return list(zip(stretches, labels, strict=True))

    def fit(cuts: tuple[int, ...]) -> float:
        fair = (sum(acts(part)[act] for act in label.acts) for part, label in parts(cuts))
        return math.prod([*fair, *(2 for cut in cuts if clauses[cut].joint == "then")])

    ways = combinations(list(openings(clauses))[:MOST_OPENINGS], len(labels) - 1)
    if cuts := max(ways, key=fit, default=None):
        yield replace(compound, partings=cuts)
        yield from (replace(compound, clauses=part, label=label) for part, label in parts(cuts))
