"""A place in the reader's terms: the deeds on offer, the obstacles, and all that can be named."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ai.reader.exploring.surroundings import Aside, Candidate, Obstacle, Subject, Surroundings
from ai.reader.exploring.vocabulary import stems
from arena.engine.state.fighters import Side
from arena.engine.state.steps import PHYSICAL, Act
from arena.loading.adventures import plot, schema
from arena.loading.adventures.schema import Attempt, Deed
from arena.loading.files import shipped
from arena.modes.adventures import scenes, talking, telling
from arena.modes.adventures.story import Playthrough

VIOLENT = PHYSICAL | {Act.GRAPPLE, Act.DISARM}
SPEECH, YOU_DO = re.compile(r'"[^"]*"'), re.compile(r"\bYour?\b")


def surroundings(play: Playthrough) -> Surroundings:
    scene, facts, offered = play.game.fight, play.state.facts, plot.deeds(play.spec, play.state)
    waiting = (d for d in play.place.deeds if d.barred and not d.spent(facts) and facts.isdisjoint(d.unless))
    subjects = tuple(_subjects(play))
    return Surroundings(
        play.place.id,
        scene.player,
        scene.stage.system,
        tuple(_candidate(play, deed) for deed in offered if not isinstance(deed, Attempt)),
        tuple(_candidate(play, deed) for deed in waiting if deed not in offered),
        subjects,
        tuple(
            (f.id, Subject.called("item", i.id, i.name, i.aliases))
            for f in play.fighters[1:]
            for i in f.items
        ),
        tuple(_obstacles(play, offered, subjects)),
        tuple(_beyond(play)),
        play.game.memory.last,
        tuple(_aside(at, aside) for at, aside in enumerate(talking.asides(play))),
        bool(telling.hurt(play)),
        tuple(
            Subject.called("person", who.id, who.name, who.aliases)
            for who in play.place.people
            if who.id not in scene.fighters and not facts.isdisjoint(who.unless)
        ),
    )


def _aside(at: int, aside: schema.Aside) -> Aside:
    about, ours = stems(" ".join(aside.about)), bool(YOU_DO.search(SPEECH.sub("", aside.text)))
    return Aside(at, aside.cues, aside.on, about, bool(aside.gain), aside.commands, aside.by, ours)


def _candidate(play: Playthrough, deed: Deed) -> Candidate:
    if deed.roll and deed.opposed:
        acts = frozenset({Act(deed.roll)})
    else:
        acts = frozenset(() if not deed.fight else {Act.HIDE} if deed.hidden else VIOLENT)
    return Candidate(
        play.place.choices.index(deed) + 1,
        deed.do,
        deed.words,
        deed.on,
        acts,
        examples=(*deed.cues, *(shipped("adventuring")["challenges"] if acts == VIOLENT else ())),
        approach=deed.approach if isinstance(deed, Attempt) else "",
        by=deed.by,
        topic=deed.topic,
        fight=bool(deed.fight),
        final=bool(deed.end),
        risky=bool(deed.roll or deed.fight or deed.end or deed.go),
        rolled=bool(deed.roll),
        heard=deed.do in play.story.heard,
        proposed=bool(deed.declined) and telling.is_found(play, deed),
        commands=deed.commands,
    )


def _obstacles(play: Playthrough, offered: list[Deed], subjects: tuple[Subject, ...]) -> Iterator[Obstacle]:
    for at, obstacle in enumerate(play.place.obstacles):
        if attempts := [_candidate(play, d) for d in offered if isinstance(d, Attempt) and d.obstacle == at]:
            names = (subject.words for subject in subjects if subject.id == obstacle.on)
            words = stems(" ".join(obstacle.aliases)).union(*names)
            yield Obstacle(
                at,
                obstacle.aim,
                obstacle.on,
                words,
                tuple(attempts),
                _shown(play, obstacle),
                bool(obstacle.failed.fight),
            )


def _shown(play: Playthrough, obstacle: schema.Obstacle) -> bool:
    """A person is in plain sight, as is a thing that the story has brought or that bars the way."""
    lying = any(thing.id == obstacle.on and not thing.when for thing in play.place.things)
    bars = any(set(obstacle.gain) & set(way.when) for way in play.place.exits)
    return not lying or bars or obstacle.on in play.story.examined


def _beyond(play: Playthrough) -> Iterator[Subject]:
    """A player who has heard of a place may set out for it."""
    first = {way.go: way.go for way in scenes.ways(play.setup, play.state)}
    frontier = list(first)
    for key in frontier:
        for way in play.spec.place(key).exits:
            if way.go not in (*first, play.place.id):
                first[way.go], place = first[key], play.spec.place(way.go)
                frontier.append(way.go)
                near = play.spec.place(first[key])
                yield Subject.called("place", near.id, place.name, place.aliases)._replace(name=near.name)


def _subjects(play: Playthrough) -> Iterator[Subject]:
    scene = play.game.fight
    for who in scene.fighters.values():
        if who.id != scene.player:
            kind = "friend" if who.side is Side.HERO else "person"
            subject = Subject.called(kind, who.id, who.name, who.persona.aliases, who.persona.description)
            yield subject._replace(facts=who.persona.facts, pronoun=who.persona.pronoun)
    yield from (Subject.called("thing", p.id, p.name, p.aliases, p.description) for p in scene.props.values())
    for item in (*(item for _, item in scene.loose), *scene[scene.player].items):
        yield Subject.called("item", item.id, item.name, item.aliases)._replace(tags=item.tags)
    for names, text in play.place.details.items():
        for name in names.split(","):  # so that a reply calls it what the player did
            yield Subject.called("detail", "", f"the {name.strip()}", (), text)._replace(words=stems(names))
    ways = scenes.ways(play.setup, play.state)
    trail = play.story.trail[::-1]
    heard_of = (way.go for key in trail for way in scenes.ways(play.setup, play.state._replace(place=key)))
    for key in dict.fromkeys([*(way.go for way in ways), *trail, *heard_of]):
        place, directions = play.spec.place(key), (a for way in ways if way.go == key for a in way.aliases)
        yield Subject.called("place", key, place.name, (*place.aliases, *directions))
