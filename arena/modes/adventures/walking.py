"""Getting from place to place: by name, onward or back."""

from __future__ import annotations

from arena.loading.adventures import plot
from arena.loading.adventures.schema import Exit
from arena.modes.adventures import course, scenes, telling
from arena.modes.adventures.hearing import Intent
from arena.modes.adventures.story import Tale
from arena.narration.lines import Kind


def go(tale: Tale, intent: Intent) -> None:
    goal = intent.subject.id if intent.subject else None
    if goal and goal != tale.place.id:
        _travel(tale, goal)
        return
    tale.game.say(Kind.WARNING, "You are there already." if goal else "No way leads there.")
    telling.bearings(tale)


def onward(tale: Tale, intent: Intent) -> None:
    ways = {way.go for way in scenes.ways(tale.setting, tale.state)}
    if len(likely := ways - set(tale.story.trail) or ways) == 1:
        _travel(tale, likely.pop())
    else:
        tale.game.say(Kind.WARNING, "Which way?")
        telling.bearings(tale)


def back(tale: Tale, intent: Intent) -> None:
    near = [way.go for way in scenes.ways(tale.setting, tale.state)]
    last = next((place for place in reversed(tale.story.trail) if place in near), None)
    if goal := last or (near[0] if len(near) == 1 else None):
        _travel(tale, goal)
    else:
        go(tale, intent)


def _travel(tale: Tale, goal: str) -> None:
    """By known ways, stopping wherever something happens."""
    route = _route(tale, goal)
    if not route:
        shut = (way.barred for way in scenes.ways(tale.setting, tale.state) if way.go == goal)
        telling.prose(tale, next(shut, f"You know no open way from here to {tale.spec.place(goal).name}."))
        telling.offer(tale, "You could:", [deed for deed in telling.fresh(tale) if not deed.topic])
    for way in route:
        after = plot.step(tale.state, way)
        eventful = after != tale.state._replace(place=way.go) or plot.arrival(tale.spec, after)
        course.enact(tale, way, passing=way is not route[-1] and not eventful)
        if eventful:
            return


def _route(tale: Tale, goal: str) -> list[Exit]:
    routes: dict[str, list[Exit]] = {tale.place.id: []}
    frontier = [tale.place.id]
    for here in frontier:
        for way in plot.exits(tale.spec, tale.state._replace(place=here)):
            if way.go not in routes:
                routes[way.go] = [*routes[here], way]
                frontier += [way.go] * (way.go in tale.story.trail)
    return routes.get(goal, [])
