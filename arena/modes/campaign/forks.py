"""The ways that each stop offers. They come from the seed, and no place is offered twice in a run."""

from __future__ import annotations

from collections.abc import Mapping

from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.loading.campaign.schema import Halt, Way
from arena.modes.campaign.run import RoadChoice, Run, RunSetup
from arena.modes.generator import drawing
from arena.modes.generator.drawing import Draft, shuffled

MOST_WAYS = 3
MOST_DRAWS = 20


def ways(setup: RunSetup, run: Run) -> tuple[RoadChoice, ...]:
    """A rival lies in wait on one way of every fork, until they are faced."""
    stops = library.road().stops
    kinds = stops[run.stop - 1].ways
    before = [kind for stop in stops[: run.stop - 1] for kind in stop.ways]
    picks = [_way(setup, kind, [*before, *kinds[:at]].count(kind)) for at, kind in enumerate(kinds)]
    if not run.rivals or Way.FINALE in kinds:
        return tuple(picks)
    rival = run.rivals[-1]
    title, blurb = words("grudge.title", name=rival.spec.name), words(f"grudge.{rival.cause}")
    return (*picks[: MOST_WAYS - 1], RoadChoice(Way.GRUDGE, rival.spec.id, title, blurb))


def halts(kind: str) -> Mapping[str, Halt]:
    road = library.road()
    return road.rests if kind == Way.REST else road.traders if kind == Way.TRADER else road.parleys


def skirmish(setup: RunSetup, number: int) -> Draft:
    """The run's generated fights, each under another villain while the ruleset has more."""
    drafts: list[Draft] = []
    for attempt in range(MOST_DRAWS):
        draft = drawing.draw(setup.rules, setup.dice("skirmish", attempt))
        moved_on = not drafts or draft.parts["place"] != drafts[-1].parts["place"]
        if moved_on and all(draft.parts["villain"] != each.parts["villain"] for each in drafts):
            drafts.append(draft)
        if len(drafts) > number:
            break
    return drafts[number % len(drafts)]


def _way(setup: RunSetup, kind: Way, number: int) -> RoadChoice:
    """`number` counts the ways of this kind that the road has had."""
    if kind is Way.FINALE:
        return RoadChoice(kind, setup.villain, setup.finale.title, setup.finale.blurb)
    if kind is Way.SKIRMISH:
        draft = skirmish(setup, number)
        villain = next(member for member in draft.spec.cast if member.id == draft.parts["villain"])
        blurb = words("ways.skirmish", aim=words(f"aims.{draft.parts['goal']}", name=villain.name))
        return RoadChoice(kind, str(number), draft.spec.title, blurb)
    names = library.shipped_ids("encounters") if kind is Way.SET_PIECE else list(halts(kind))
    name = shuffled(names, setup.chance(kind.value))[number % len(names)]
    place = library.set_piece(name) if kind is Way.SET_PIECE else halts(kind)[name]
    return RoadChoice(kind, name, place.title, words(f"ways.{kind}", blurb=place.blurb))
