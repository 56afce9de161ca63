"""Makes more of the lines by lending them other scenes' descriptions: "kick Grell" becomes "kick the cook".

This teaches the models to find a mention by its place in the line, and not by its words.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ai.reader.clauses import Role, split
from ai.reader.parse import marked
from ai.reader.scene import Person
from ai.reader.targets import HELPFUL
from ai.reader.tokens import named
from ai.reader.training.corpus import Line
from ai.reader.words import group
from arena.engine.state.steps import HOSTILE, Act

ARTICLE = "the "
SHARE = 0.5  # of the lines with acts alone, where they can take a loan


class Loan(NamedTuple):
    words: str
    person: Person


def varied(lines: Sequence[Line], known: frozenset[str]) -> Iterator[Line]:
    """Each line, and beside one that is labelled in full, a copy with a loan if it can take one."""
    chance = random.Random(0)
    loans = [loan for line in lines if (loan := _loan(line))]
    by_side = {side: [loan for loan in loans if loan.person.friend is side] for side in (True, False)}
    for line in lines:
        if line.whole:
            yield line
            if owner := _loan(line, possessive=True):
                yield _lent(line, chance.choice(by_side[owner.person.friend]))
        elif found := _sole_name(line, known):
            line, friend = replace(line, mentions=found[:1]), found[1]
            yield _lent(line, chance.choice(by_side[friend])) if chance.random() < SHARE else line
        else:
            yield line


def _loan(line: Line, possessive: bool = False) -> Loan | None:
    """The line's one mention, if it is a description that could stand in any line."""
    if len(line.mentions) != 1 or len(line.steps) != 1:
        return None
    words = line.text[line.mentions[0].start : line.mentions[0].stop]
    person = next((p for p in line.scene.people if (p.id,) == line.steps[0].targets), None)
    fit = words.startswith(ARTICLE) and (possessive or "'" not in words)
    return Loan(words, person) if person and fit else None


def _lent(line: Line, loan: Loan) -> Line:
    start, stop = line.mentions[0].start, line.mentions[0].stop
    words = loan.words + ("'s" if line.text[start:stop].endswith(("'s", "s'")) else "")
    growth = len(words) - (stop - start)
    people = (*(person for person in line.scene.people if person.id != loan.person.id), loan.person)
    return replace(
        line,
        text=line.text[:start] + words + line.text[stop:],
        scene=replace(line.scene, people=people),
        mentions=(range(start, stop + growth),),
        means=tuple(
            range(m.start + growth * (m.start >= stop), m.stop + growth * (m.stop >= stop))
            for m in line.means
        ),
        copied=True,
    )


def _sole_name(line: Line, known: frozenset[str]) -> tuple[range, bool] | None:
    """Where a line with acts alone names its only person, who must then be its target, and if a friend."""
    act = line.steps[0].acts[0]
    if len(line.steps) > 1 or act not in HOSTILE | HELPFUL | {Act.SEARCH}:
        return None
    tokens = marked(line.text, line.scene, known)
    people = [token for token in tokens if token.is_a("@foe", "@ally", "@name")]
    if len(people) != 1 or not named(people, "@ally" if act in HELPFUL else "@foe"):
        return None
    clause = next((clause for clause in split(tokens) if people[0] in clause.tokens), None)
    if not clause or clause.role is not Role.DEED or clause.is_address:
        return None
    if any(token.text in group("second_person") for token in tokens):
        return None
    at = clause.tokens.index(people[0])
    before = clause.tokens[at - 1] if at else None
    if not before or before.text in group("determiners") - {"the"}:
        return None
    return range((before if before.text == "the" else people[0]).start, people[0].end), act in HELPFUL
