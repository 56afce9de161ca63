"""Places and fights as scenes of the engine, with the party in them as the last scene left it."""

from __future__ import annotations

from collections.abc import Iterable

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.engine.state.sheets import Item
from arena.loading.adventures.plot import State
from arena.loading.adventures.schema import Exit
from arena.loading.schema import EncounterSpec, MemberSpec, PropSpec, ZoneSpec
from arena.modes.adventures.story import AdventureSetup
from arena.modes.party import HERO_PART, Party


def ways(setup: AdventureSetup, state: State) -> list[Exit]:
    """The exits that the player can see: the open ones, and barred ones to anywhere else."""
    exits = setup.spec.place(state.place).exits
    open_to = {way.go for way in exits if way.holds(state.facts)}
    return [way for way in exits if way.holds(state.facts) or (way.barred and way.go not in open_to)]


def place(setup: AdventureSetup, state: State, party: Party, seed: int, lying: Iterable[Item] = ()) -> Fight:
    """A scene for the party to visit. Its other zones are the places next door."""
    here = setup.spec.place(state.place)
    zones = {here.id: ZoneSpec(id=here.id, name=here.name, aliases=here.aliases)}
    for way in ways(setup, state):
        there = setup.spec.place(way.go)
        zone = ZoneSpec.like(there, description="", aliases=(*there.aliases, *way.aliases))
        zones.setdefault(there.id, zone)
    people = [
        MemberSpec.like(person, side=Side.NEUTRAL, tier=person.tier, facts=setup.spec.facts_of(person))
        for person in here.people
        if person.holds(state.facts)
    ]
    spec = EncounterSpec.model_construct(  # a place may hold more than a file's scene may
        title=here.name,
        zones=tuple(zones.values()),
        cast=(HERO_PART.replace(id=setup.hero.id), *people),
        props=tuple(PropSpec.like(t) for t in here.things if t.holds(state.facts)),
    )
    return _mustered(setup, state, party).visit(spec, here.id, seed, lying)


def battle(setup: AdventureSetup, state: State, party: Party, seed: int, hidden: bool = False) -> Fight:
    spec = setup.spec.battle(state.fight or "")
    cast = tuple(
        member.replace(hidden=True)
        if hidden and member.player
        else member.replace(facts=setup.spec.facts_of(member))
        for member in spec.cast
        if member.holds(state.facts)
    )
    spec = spec.replace(cast=cast, first="hero" if hidden else spec.first)
    return _mustered(setup, state, party).enter(spec, spec.id, seed)


def _mustered(setup: AdventureSetup, state: State, party: Party) -> Party:
    """With the companions and the story's items exactly as the facts say, whoever had them last."""
    items = setup.spec.items
    party = setup.party(state.facts, party).parted_with(*(item.id for item in items))
    return party.given(*(item for item in items if item.id in state.facts))
