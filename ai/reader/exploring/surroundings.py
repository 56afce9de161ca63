"""What a line in a place could be about: deeds, asides, obstacles, and all that has a name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ai.reader.exploring.vocabulary import stems
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import Act

ANIMATE = ("person", "friend")


class Candidate(NamedTuple):
    number: int  # typing it chooses this one
    text: str
    cues: tuple[str, ...] = ()  # other verbs for it; for a topic, other subjects
    about: str | None = None  # a subject's id
    acts: frozenset[Act] = frozenset()  # a line read as one of these may mean it, whatever its verb
    examples: tuple[str, ...] = ()  # other lines that mean it
    approach: str = ""  # if it is an attempt on an obstacle
    by: str | None = None  # the companion who does it
    topic: bool = False  # something to ask about
    fight: bool = False  # it starts one
    final: bool = False  # it ends the story
    risky: bool = False  # it rolls, fights or ends the story
    rolled: bool = False
    heard: bool = False  # it has been done before
    proposed: bool = False  # it has been put to the player, so that a bare yes or no is about it
    commands: tuple[str, ...] = ()  # that mean it for certain: "blow/play bugle"


class Aside(NamedTuple):
    """Something that the author has an answer for, and that no list shows."""

    number: int
    cues: tuple[str, ...]
    on: str | None = None  # a subject's id
    about: frozenset[str] = frozenset()  # it answers any idle deed that names one of these
    weighty: bool = False  # it changes the story
    commands: tuple[str, ...] = ()
    by: str | None = None  # it answers only an order to this companion
    of_the_hero: bool = False  # it tells what "you" do, so it is no answer to an order


class Subject(NamedTuple):
    kind: str  # person, friend, thing, item, detail or place
    id: str
    name: str
    words: frozenset[str]
    names: tuple[frozenset[str], ...]
    description: str = ""
    tags: tuple[str, ...] = ()  # of an item
    pronoun: str = ""
    facts: tuple[Fact, ...] = ()

    @property
    def key(self) -> str:
        """What it is remembered by. A detail has no id."""
        return self.id or self.name

    @classmethod
    def called(cls, kind: str, key: str, name: str, aliases: Iterable[str], description: str = "") -> Subject:
        names = tuple(filter(None, map(stems, (name, *aliases))))
        return cls(kind, key, name, frozenset().union(*names), names, description)


class Obstacle(NamedTuple):
    number: int  # among its place's
    aim: str
    about: str  # a subject's id
    words: frozenset[str]  # that point at it
    attempts: tuple[Candidate, ...]
    shown: bool = True  # the player knows of it, so a line may mean it without naming it
    costly: bool = False  # to fail starts a fight


class Surroundings(NamedTuple):
    """What a line could be about in a place."""

    place: str
    hero: str
    system: str
    candidates: tuple[Candidate, ...]
    barred: tuple[Candidate, ...]  # not possible yet, and the author has said why
    subjects: tuple[Subject, ...]  # in the order that settles a tie
    lent: tuple[tuple[str, Subject], ...]  # what each companion carries
    obstacles: tuple[Obstacle, ...] = ()
    beyond: tuple[Subject, ...] = ()  # places further off, each with the id of the next on the way there
    last: str | None = None  # the key of the subject that was last spoken of
    asides: tuple[Aside, ...] = ()
    hurt: bool = True  # somebody in the party has something to heal
    gone: tuple[Subject, ...] = ()  # people who were here
