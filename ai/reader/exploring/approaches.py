"""A player's own idea for passing an obstacle: which obstacle it is about, and which approach it takes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ai.reader.exploring.matcher import Matcher
from ai.reader.exploring.nearness import strengths
from ai.reader.exploring.surroundings import Candidate, Obstacle, Subject
from ai.reader.exploring.vocabulary import listed, stems
from arena.engine.state.steps import SOCIAL, Act
from arena.loading.files import Table, shipped

# What a kind of idea's probability is multiplied by, for each sign of it beside the line's wording.
BY_VERB, BY_WORD, BY_ACT = 8, 3, 2
LIKELY, SURE = 0.4, 0.7  # that a line is an attempt on the obstacle, to ask about it and to roll for it
CERTAIN = 0.85  # to roll for one that does not name it
NEAR_ENOUGH = 0.15  # of that, for an approach that would pass to stand in for a likelier one that would not
PLAYS_ON = {"want": "charm", "fear": "threat"}


class Idea(NamedTuple):
    obstacle: Obstacle
    approach: str
    candidate: Candidate | None  # None if that approach cannot pass it
    plain: bool  # the obstacle and the approach are both clear, so there is no need to ask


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
    if _only_talk(line, obstacle) or (line.words and line.words <= listed("talking")):
        return None
    attempts = {attempt.approach: attempt for attempt in obstacle.attempts}
    friend = line.first("friend")
    idle = line.inquires or line.terse or line.says("denying")
    if friend and friend.id in attempts and not idle and (named or not line.address):
        return Idea(obstacle, friend.id, attempts[friend.id], named and _is_meant(line, obstacle))
    approaches = [] if line.inquires else _named(line, obstacle)
    if not approaches or (line.prose and not (named and _outright(line, approaches[0]))):
        return _weighed(line, obstacle, named)
    plain = named or (_is_spoken(approaches[0]) and not line.terse)
    if attempts.keys().isdisjoint(approaches) and (by_gear := _by_gear(line, line.words)):
        approaches, plain = by_gear, False
    approach = next((each for each in approaches if each in attempts), approaches[0])
    return Idea(obstacle, approach, attempts.get(approach), plain)


def _is_meant(line: Matcher, obstacle: Obstacle) -> bool:
    """A "you" may be for the companion, so it is too little to risk a fight on."""
    return not obstacle.costly or bool(obstacle.words & line.words or line.pronouns - {"you", "your"})


def _only_talk(line: Matcher, obstacle: Obstacle) -> bool:
    """A pleasantry is no attempt, unless it says that it is one, or plays on a want or a fear."""
    if line.small_talk < SURE or line.terse or any(line.verb in _words(name) for name in _approaches()):
        return False
    keeper = _keeper(line, obstacle)
    alone = not (line.address or any(each.kind == "person" for each in line.around.subjects))
    if line.reading.steps[-1].act is Act.DECEIVE or (
        not keeper and (obstacle.words & line.words or (alone and line.points))
    ):
        return False
    return not (keeper and not line.inquires and line.fact(keeper, lore=False)[1] >= strengths().likely)


def _outright(line: Matcher, approach: str) -> bool:
    """Whether the line says how in so many words: "persuade him that", "ask him to" or "with my sling"."""
    spoken = _is_spoken(approach) and (line.verb in _words(approach) or line.verb == "ask")
    return spoken or approach in _by_gear(line, line.means)


def last_resort(line: Matcher) -> Candidate | None:
    """For "blow bugle": gear or a power with no other use here is likely meant for what is in the way."""
    shown = [obstacle for obstacle in line.around.obstacles if obstacle.shown]
    attempts = {each.approach: each for obstacle in shown[:1] for each in obstacle.attempts}
    gear = [*_by_gear(line, line.words), "tool"] if line.first("item") and not line.first("thing") else []
    meant = gear or (["magic"] if line.reading.steps[-1].act is Act.CAST else [])
    return next((attempts[approach] for approach in meant if approach in attempts), None)


def gift(line: Matcher, friend: str, attempting: bool) -> Candidate | None:
    """What only this companion can do about the obstacle that the line names or is `attempting`."""
    obstacle, named = _obstacle(line) or (None, False)
    attempts = obstacle.attempts if obstacle and ((named and _is_meant(line, obstacle)) or attempting) else ()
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
    obstacles = tuple(obstacle for obstacle in obstacles if obstacle.shown)
    if len(obstacles) != 1 or (line.addressee and line.addressee.kind == "person"):
        return None
    person = _keeper(line, obstacles[0]) is not None
    if line.first("person", "thing") and not (person and line.prose):
        return None
    if line.points and not person and any(each.kind == "person" for each in line.around.subjects):
        return None
    return obstacles[0], person and (line.says("passing") or line.points)


def _keeper(line: Matcher, obstacle: Obstacle) -> Subject | None:
    return next((s for s in line.around.subjects if s.id == obstacle.about and s.kind == "person"), None)


def _named(line: Matcher, obstacle: Obstacle) -> list[str]:
    """The approaches that the line's own words name, the likeliest first."""
    names = frozenset().union(*(subject.words for subject in line.named if subject.kind != "item"))
    verbs = [word for word in line.said if word not in names or word == line.verb]
    own = [a.approach for a in obstacle.attempts if stems(" ".join(a.cues)).intersection(verbs)]
    usual = [approach for word in verbs for approach in _approaches() if word in _words(approach)]
    if not (set(verbs) - (line.words & _gear(line) - {line.verb})) & _words("force"):  # a wrench is no heave
        usual = [approach for approach in usual if approach != "force"]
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


def _gear(line: Matcher) -> frozenset[str]:
    return frozenset().union(*(subject.words for subject in line.named if subject.kind == "item"))


def _by_gear(line: Matcher, words: frozenset[str]) -> list[str]:
    tags = {tag for item in line.named if item.words & words for tag in item.tags}
    return [name for name, entry in _approaches().items() if tags.intersection(entry.get("tags", ()))]


def _weighed(line: Matcher, obstacle: Obstacle, named: bool) -> Idea | None:
    """By the kind of idea that the whole line is like, and the signs of each approach in it."""
    step = line.reading.steps[-1]
    if line.terse and (step.act in SOCIAL or line.says("talking")):
        return None
    weights = dict(line.kinds)
    for kind, factor in _signs(line, obstacle):
        weights[kind] = weights.get(kind, 0) * factor
    shares = {kind: weights[kind] / sum(weights.values()) for kind in _approaches() if kind in weights}
    ranked, attempt = sorted(shares, key=lambda kind: -shares[kind]), sum(shares.values())
    spoken = _is_spoken(ranked[0]) and _keeper(line, obstacle) is not None
    if attempt < (SURE if line.inquires or not (named or spoken or line.prose) else LIKELY):
        return None
    if line.inquires and (line.verb == "ask" or not spoken):
        return None
    attempts = {each.approach: each for each in obstacle.attempts}
    approach = next((k for k in ranked if k in attempts and shares[k] >= NEAR_ENOUGH * attempt), ranked[0])
    clear = attempt >= SURE and not line.terse and shares[approach] >= LIKELY * attempt
    unmistakable = line.prose and attempt >= CERTAIN and not line.first("person", "thing", "detail", "place")
    acted = {step.act, step.effect, *step.how} & set(_approaches()[approach]["acts"])
    signs = approach in _named(line, obstacle) or (acted and line.kinds[approach] >= LIKELY)
    swaying = (
        step.act in SOCIAL
        or sum(line.remarks[kind] for kind in ("plea", "claim", "threat", "offer")) >= NEAR_ENOUGH
    )
    aimed = (
        swaying if spoken and step.act is Act.TALK else spoken or obstacle.words & line.words or line.points
    )
    doubtful = obstacle.costly and not (aimed or signs)  # and a fight is too much to risk on a guess
    return Idea(
        obstacle,
        approach,
        attempts.get(approach),
        clear and (named or spoken or unmistakable) and not doubtful,
    )


def _signs(line: Matcher, obstacle: Obstacle) -> Iterator[tuple[str, float]]:
    """Each sign of an approach, with what it multiplies that approach's probability by."""
    step, keeper = line.reading.steps[-1], _keeper(line, obstacle)
    worded = _named(line, obstacle)
    for name, approach in _approaches().items():
        yield name, BY_VERB if line.verb in _words(name) else BY_WORD if name in worded else 1
        yield name, BY_ACT if {step.act, step.effect, *step.how} & set(approach["acts"]) else 1
        yield name, 1 + BY_WORD * sum(line.remarks[kind] for kind in approach.get("remarks", ()))
    for attempt in obstacle.attempts:
        yield attempt.approach, BY_VERB if line.words & stems(" ".join(attempt.cues)) - {line.verb} else 1
    yield from ((name, BY_WORD) for name in _by_gear(line, line.words))
    if keeper and line.verb in listed("reporting") and "that" in line.said:
        yield "lie", BY_VERB
    if keeper and (fact := line.fact(keeper, lore=False)[0]):
        yield PLAYS_ON[fact.kind], BY_ACT
