"""Places and fights as scenes of the engine, with the party in them as the last scene left it."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import gear
from arena.engine.flow import rounds
from arena.engine.state.fight import Fight, Phase
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.loading import encounters, stats
from arena.loading.adventures.plot import State
from arena.loading.adventures.schema import Exit
from arena.loading.schema import EncounterSpec, MemberSpec, PropSpec, ZoneSpec
from arena.modes.adventures.story import AdventureSetup


def ways(setup: AdventureSetup, state: State) -> list[Exit]:
    """The exits that the player can see: the open ones, and barred ones to anywhere else."""
    exits = setup.spec.place(state.place).exits
    open_to = {way.go for way in exits if way.holds(state.facts)}
    return [way for way in exits if way.holds(state.facts) or (way.barred and way.go not in open_to)]


def place(setup: AdventureSetup, state: State) -> Fight:
    """A scene whose fight is over from the start. Its other zones are the places next door."""
    here = setup.spec.place(state.place)
    zones = {here.id: ZoneSpec(id=here.id, name=here.name, aliases=here.aliases)}
    for way in ways(setup, state):
        there = setup.spec.place(way.go)
        zone = ZoneSpec.like(there, description="", aliases=(*there.aliases, *way.aliases))
        zones.setdefault(there.id, zone)
    people = [MemberSpec.like(p, side=Side.NEUTRAL, tier=p.tier) for p in here.people if p.holds(state.facts)]
    spec = EncounterSpec.model_construct(  # a place may hold more than a file's scene may
        title=here.name,
        zones=tuple(zones.values()),
        cast=(MemberSpec(id=setup.hero.id, name="you", side=Side.HERO, player=True), *people),
        props=tuple(PropSpec.like(t) for t in here.things if t.holds(state.facts)),
    )
    scene = _build(setup, state, spec, here.id)
    scene.phase = Phase.OVER
    rounds.at_leisure(scene)
    return scene


def battle(setup: AdventureSetup, state: State, hidden: bool = False) -> Fight:
    spec = setup.spec.battle(state.fight or "")
    cast = tuple(
        member.replace(hidden=True) if hidden and member.player else member
        for member in spec.cast
        if member.holds(state.facts)
    )
    return _build(setup, state, spec.replace(cast=cast, first="hero" if hidden else spec.first), spec.id)


def _build(setup: AdventureSetup, state: State, spec: EncounterSpec, name: str) -> Fight:
    part = next(member for member in spec.cast if member.player)
    friends = [
        MemberSpec.like(companion, side=Side.HERO, zone=part.zone)
        for companion in setup.spec.companions
        if companion.id in state.facts
    ]
    cast = (part, *friends, *(member for member in spec.cast if member is not part))
    scene = encounters.build(
        spec.replace(cast=cast),
        name,
        rules=setup.rules,
        hero=setup.hero,
        strict=setup.strict,
    )
    pack(setup, state, scene)
    return scene


def party(setup: AdventureSetup, scene: Fight) -> list[Fighter]:
    ids = {setup.hero.id, *(companion.id for companion in setup.spec.companions)}
    return [fighter for fighter in scene.fighters.values() if fighter.id in ids and fighter.side is Side.HERO]


def carry(setup: AdventureSetup, state: State, before: Fight, scene: Fight) -> None:
    """Across the start or the end of a fight, the ruleset says what the party takes along."""
    for was in party(setup, before):
        if was.id in scene.fighters:
            scene.rules.carry_over(was, scene[was.id])
    pack(setup, state, scene)


def walk(setup: AdventureSetup, state: State, before: Fight, scene: Fight) -> None:
    """From place to place nothing wears off, or a walk round the block would renew first aid."""
    for was in party(setup, before):
        if was.id in scene.fighters and scene[was.id].side is Side.HERO:
            scene.fighters[was.id] = replace(was.copy(), zone=scene[was.id].zone)
    pack(setup, state, scene)


def pack(setup: AdventureSetup, state: State, scene: Fight) -> None:
    """The hero holds the story's items exactly as the facts say, whoever had them last."""
    keepsakes = {item.id: item for item in setup.spec.items}
    for fighter in party(setup, scene):
        fighter.items = tuple(item for item in fighter.items if item.id not in keepsakes)
    hero = scene[setup.hero.id]
    hero.items += tuple(
        stats.item(i, setup.rules, hero.id) for i in keepsakes.values() if i.id in state.facts
    )


def spoils(fight: Fight, zone: str) -> tuple[tuple[str, Item], ...]:
    """What the beaten left behind, one of each, without their teeth and claws."""
    fallen = [foe for foe in fight.fighters.values() if foe.side is Side.VILLAIN and foe.named and foe.out]
    items = [
        *(item for _, item in fight.loose if item.owner),
        *(item for foe in fallen for item in gear.carried(foe)),
    ]
    return tuple((zone, item) for item in {i.id: i for i in items}.values())


def give_up_loot(setup: AdventureSetup, scene: Fight) -> list[Item]:
    """Others' items go back if they have a price that was not paid, and otherwise change owner."""
    returned = []
    for fighter in party(setup, scene):
        owed = [i for i in fighter.items if gear.borrowed(fighter, i) and scene.rules.price(fighter, i)]
        fighter.items = tuple(replace(item, owner=fighter.id) for item in fighter.items if item not in owed)
        returned += owed
    return returned
