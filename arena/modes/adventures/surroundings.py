"""A place in the reader's terms: the deeds on offer, and all that can be named."""

from __future__ import annotations

from collections.abc import Iterator

from ai.reader.candidates import Candidate, Subject, Surroundings
from arena.engine.state.fighters import Side
from arena.engine.state.steps import PHYSICAL, Act
from arena.loading.adventures import plot
from arena.loading.adventures.schema import Deed
from arena.modes.adventures import scenes
from arena.modes.adventures.story import Playthrough

VIOLENT = PHYSICAL | {Act.GRAPPLE, Act.DISARM}


def surroundings(play: Playthrough) -> Surroundings:
    scene, facts, offered = play.game.fight, play.state.facts, plot.deeds(play.spec, play.state)
    waiting = (d for d in play.place.deeds if d.barred and not d.spent(facts) and facts.isdisjoint(d.unless))
    friends = play.fighters[1:]
    return Surroundings(
        play.place.id,
        scene.player,
        scene.stage.system,
        tuple(_candidate(play, deed) for deed in offered),
        tuple(_candidate(play, deed) for deed in waiting if deed not in offered),
        tuple(_subjects(play)),
        tuple((f.id, Subject.called("item", i.id, i.name, i.aliases)) for f in friends for i in f.items),
    )


def _candidate(play: Playthrough, deed: Deed) -> Candidate:
    if deed.roll and deed.opposed:
        acts = frozenset({Act(deed.roll)})
    else:
        acts = frozenset(() if not deed.fight else {Act.HIDE} if deed.hidden else VIOLENT)
    return Candidate(
        play.place.deeds.index(deed) + 1,
        deed.do,
        deed.words,
        deed.on,
        acts,
        topic=deed.topic,
        fight=bool(deed.fight),
        risky=bool(deed.roll or deed.fight or deed.end),
        heard=deed.do in play.story.heard,
    )


def _subjects(play: Playthrough) -> Iterator[Subject]:
    scene = play.game.fight
    for who in scene.fighters.values():
        if who.id != scene.player:
            kind = "friend" if who.side is Side.HERO else "person"
            yield Subject.called(kind, who.id, who.name, who.persona.aliases, who.persona.description)
    yield from (Subject.called("thing", p.id, p.name, p.aliases, p.description) for p in scene.props.values())
    for item in (*(item for _, item in scene.loose), *scene[scene.player].items):
        yield Subject.called("item", item.id, item.name, item.aliases)
    for names, text in play.place.details.items():
        name, *aliases = names.split(",")
        yield Subject.called("detail", "", f"the {name}", (name, *aliases), text)
    ways = scenes.ways(play.setup, play.state)
    trail = play.story.trail[::-1]
    heard_of = (way.go for key in trail for way in scenes.ways(play.setup, play.state._replace(place=key)))
    for key in dict.fromkeys([*(way.go for way in ways), *trail, *heard_of]):
        place, directions = play.spec.place(key), (a for way in ways if way.go == key for a in way.aliases)
        yield Subject.called("place", key, place.name, (*place.aliases, *directions))
