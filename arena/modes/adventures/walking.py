"""Getting from place to place: by name, onward or back."""

from __future__ import annotations

from ai.reader.exploring import Match
from ai.reader.exploring.vocabulary import listed, stems
from arena.loading.adventures import plot
from arena.loading.adventures.schema import Exit
from arena.modes.adventures import course, scenes, talking, telling
from arena.modes.adventures.story import Playthrough
from arena.narration.lines import Kind

IN_STYLE = 9  # words. So many say how the hero goes, and are told back


def go(play: Playthrough, match: Match) -> None:
    goal = match.subject.id if match.subject else None
    if goal and goal != play.place.id:
        if match.aside:  # the manner of going
            talking.aside(play, match)
        elif len(match.reading.text.split()) >= IN_STYLE and (told := telling.retold(play, match)):
            telling.prose(play, told.done if _route(play, goal) else "")
        _travel(play, goal)
        return
    play.game.say(Kind.WARNING, "You are there already." if goal else "No way leads there.")
    telling.bearings(play)


def onward(play: Playthrough, match: Match) -> None:
    ways = {way.go for way in scenes.ways(play.setup, play.state)}
    if len(likely := ways - set(play.story.trail) or ways) == 1:
        _travel(play, likely.pop())
    else:
        play.game.say(Kind.WARNING, "Which way?")
        telling.bearings(play)


def back(play: Playthrough, match: Match) -> None:
    near = [way.go for way in scenes.ways(play.setup, play.state)]
    last = next((place for place in reversed(play.story.trail) if place in near), None)
    if goal := last or (near[0] if len(near) == 1 else None):
        _travel(play, goal)
    else:
        go(play, match)


def leave(play: Playthrough) -> None:
    """By the way that is called "out", or else the only way there is."""
    ways = scenes.ways(play.setup, play.state)
    out = [way for way in ways if stems(" ".join(way.aliases)) & listed("leaving")]
    if len(out or ways) == 1:
        _travel(play, (out or ways)[0].go)
    else:
        play.game.say(Kind.WARNING, "Which way? To leave the game, type `quit`.")
        telling.bearings(play)


def _travel(play: Playthrough, goal: str) -> None:
    """By known ways, stopping wherever something happens."""
    route = _route(play, goal)
    if not route:
        shut = (way.barred for way in scenes.ways(play.setup, play.state) if way.go == goal)
        telling.prose(play, next(shut, f"You know no open way from here to {play.spec.place(goal).name}."))
        telling.offer(play, "You could:", [deed for deed in telling.fresh(play) if not deed.topic])
        telling.obstacles(play)
    for way in route:
        after = plot.step(play.state, way)
        eventful = after != play.state._replace(place=way.go) or plot.arrival(play.spec, after)
        course.enact(play, way, passing=way is not route[-1] and not eventful)
        if eventful:
            return


def _route(play: Playthrough, goal: str) -> list[Exit]:
    routes: dict[str, list[Exit]] = {play.place.id: []}
    frontier = [play.place.id]
    for here in frontier:
        for way in plot.exits(play.spec, play.state._replace(place=here)):
            if way.go not in routes:
                routes[way.go] = [*routes[here], way]
                frontier += [way.go] if way.go in play.story.trail else []
    return routes.get(goal, [])
