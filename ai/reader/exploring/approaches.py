"""A player's own idea for passing an obstacle: which obstacle it is about, and which approach it takes."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from ai.reader.candidates import Candidate, Matcher, Obstacle, listed, nearest, stems, strengths
from arena.engine.state.steps import PHYSICAL, SOCIAL
from arena.loading.files import Table, shipped
from arena.loading.spelling import stem

CONFIDENT = 0.8  # of a reading whose act is taken without a question
PLAYS_ON = {"want": "charm", "fear": "threat"}


class Idea(NamedTuple):
    obstacle: Obstacle
    approach: str
    candidate: Candidate | None  # None if that approach cannot pass it
    plain: bool  # the line names both the obstacle and the approach, so nothing was guessed


def _approaches() -> dict[str, Table]:
    table: dict[str, Table] = shipped("adventuring")["approaches"]
    return table


@cache
def _words(approach: str) -> frozenset[str]:
    return stems(" ".join(_approaches()[approach]["words"]))


def idea(line: Matcher) -> Idea | None:
    if (found := _obstacle(line)) is None:
        return None
    obstacle, named = found
    if outright := _named(line, obstacle):
        approaches, plain = outright, named or (_is_spoken(outright[0]) and not line.terse)
    else:
        approaches, plain = _guessed(line, obstacle, named)
    if not approaches:
        return None
    attempts = {attempt.approach: attempt for attempt in obstacle.attempts}
    if attempts.keys().isdisjoint(approaches) and (by_gear := _by_gear(line, line.words)):
        approaches, plain = by_gear, False
    approach = next((each for each in approaches if each in attempts), approaches[0])
    return Idea(obstacle, approach, attempts.get(approach), plain)


def gift(line: Matcher, friend: str, attempting: bool) -> Candidate | None:
    """What only this companion can do about the obstacle that the line names or is `attempting`."""
    obstacle, named = _obstacle(line) or (None, False)
    attempts = obstacle.attempts if obstacle and (named or attempting) else ()
    return next((attempt for attempt in attempts if attempt.approach == friend), None)


def _is_spoken(approach: str) -> bool:
    return bool(_approaches().get(approach, {}).get("spoken"))


def _obstacle(line: Matcher) -> tuple[Obstacle, bool] | None:
    """The one that the line names, or else the only one, unless the line is about someone else."""
    obstacles = line.around.obstacles
    for obstacle in obstacles:
        other = line.addressee and line.addressee.kind == "person" and line.addressee.id != obstacle.about
        if obstacle.words & line.words and not other:
            return obstacle, True
    if len(obstacles) != 1 or line.first("person", "thing"):
        return None
    person = any(s.id == obstacles[0].about and s.kind == "person" for s in line.around.subjects)
    return obstacles[0], person and (line.says("passing") or line.points)


def _named(line: Matcher, obstacle: Obstacle) -> list[str]:
    """The approaches that the line's own words name, the likeliest first."""
    names = frozenset().union(*(subject.words for subject in line.named if subject.kind != "item"))
    verbs = [word for word in line.said if word not in names or word == line.verb]
    own = [a.approach for a in obstacle.attempts if stems(" ".join(a.cues)).intersection(verbs)]
    usual = [approach for word in verbs for approach in _approaches() if word in _words(approach)]
    if line.address and line.address.order and line.address.who.kind == "person" and line.verb == "ask":
        usual.append("charm")
    by_gear = _by_gear(line, line.means | {line.verb})
    return [
        *filter(_is_spoken, usual),
        *own,
        *by_gear,
        *usual,
        *(["tool"] if line.means and not usual else []),
    ]


def _by_gear(line: Matcher, words: frozenset[str]) -> list[str]:
    tags = {tag for item in line.named if item.words & words for tag in item.tags}
    return [name for name, entry in _approaches().items() if tags.intersection(entry.get("tags", ()))]


def _guessed(line: Matcher, obstacle: Obstacle, named: bool) -> tuple[list[str], bool]:
    """By the line's act, what it is like and what it touches. Also whether that is sure."""
    step, reading = line.reading.steps[-1], line.reading
    who = next((s for s in line.around.subjects if s.id == obstacle.about and s.kind == "person"), None)
    if line.terse and (step.act in SOCIAL or line.says("talking")):
        return [], False
    read = [
        name for act in (step.effect, step.act) for name, way in _approaches().items() if act in way["acts"]
    ]
    fact = line.fact(who, lore=False)[0] if who and named and not line.terse else None
    if who and step.act in SOCIAL:
        return read, named and (fact is not None or (not reading.unsure and reading.confidence >= CONFIDENT))
    reported = line.verb in listed("reporting") and "that" in line.said
    if not (named or (who and reported)):
        return [], False
    name, near = nearest(reading.text, {name: way["cues"] for name, way in _approaches().items()})
    alike = [name] if name and near >= strengths().likely else []
    told = ["lie"] if who and (reported or line.verb == stem("tell")) and "about" not in line.said else []
    touched = [PLAYS_ON[fact.kind]] if fact and step.act not in PHYSICAL else []
    return [*told, *alike, *touched, *read], False
