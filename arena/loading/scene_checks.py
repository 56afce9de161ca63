"""What can be wrong between the parts of a scene: ids that lead nowhere, sides, ways and goals."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from arena import rulesets
from arena.engine.actions.harm import CONCEDE
from arena.engine.state.fighters import Side, Tier
from arena.engine.state.steps import ATTACKS, How
from arena.loading import character_checks, effect_checks, vocabulary
from arena.loading.files import shipped
from arena.loading.problems import EVERY, Problem, Where, misspelt, repeated, unknown
from arena.loading.spelling import as_id, quoted, spelt

if TYPE_CHECKING:
    from arena.loading.schema import EncounterSpec, GoalSpec, MemberSpec

ONLY_ZONE = "here"  # of a scene that lists none


def scene(spec: EncounterSpec) -> Iterator[Problem]:
    yield from unknown(("rules",), spec.rules, rulesets.names(), "a ruleset")
    for key in ("zones", "cast", "props", "statuses", "gambits"):
        yield from repeated(key, (entry.id for entry in getattr(spec, key)))
    for check in (_places, _ways, _sides, _player, _members, _statuses, effect_checks.scene, _tags, _options):
        yield from check(spec)
    if spec.goal:
        yield from (problem.under("goal") for problem in _goal(spec, spec.goal))


def same_rules(spec: EncounterSpec, system: str) -> Iterator[Problem]:
    """For a scene within a lesson or an adventure."""
    if spec.given().get("rules", system) != system:
        text = f"the whole file is played under {quoted(system)}. Delete this, or change rules at the top."
        yield Problem(("rules",), text, warning=True)


def _places(spec: EncounterSpec) -> Iterator[Problem]:
    zones = spec.zone_ids
    for key in ("cast", "props", "loose"):
        for at, entry in enumerate(getattr(spec, key)):
            if spec.zones:
                yield from unknown((key, at, "zone"), entry.zone, zones, "a zone")
            elif entry.zone not in (None, ONLY_ZONE):
                yield Problem(
                    (key, at, "zone"), f"{quoted(entry.zone)} is not a zone. Add it under [[zones]]."
                )


def _ways(spec: EncounterSpec) -> Iterator[Problem]:
    zones = spec.zone_ids
    dangling = [
        problem
        for at, zone in enumerate(spec.zones)
        for step, there in enumerate(zone.next_to or ())
        for problem in unknown(("zones", at, "next_to", step), there, zones, "a zone")
    ]
    yield from dangling
    reached, apart = list(spec.zones[:1]), dict(list(enumerate(spec.zones))[1:])
    for here in reached:
        reached += [apart.pop(at) for at in list(apart) if here.touches(apart[at])]
    for at, zone in apart.items():
        if not any(problem.where[1] == at for problem in dangling):  # mending that may open the way
            first = quoted(zones[0])
            text = f"the zone {quoted(zone.id)} cannot be reached from {first}. Add {first} to its next_to."
            yield Problem(("zones", at, "next_to"), text)


def _sides(spec: EncounterSpec) -> Iterator[Problem]:
    for side in (Side.HERO, Side.VILLAIN) if spec.needs_foes else (Side.HERO,):
        members = {at: member for at, member in enumerate(spec.cast) if member.side is side}
        if not members:
            text = f'nobody is on the {side} side. Add a [[cast]] entry with side = "{side}".'
            yield Problem(("cast", EVERY, "side"), text)
        elif all(member.house_only for member in members.values()):
            text = f"--strict would leave nobody on the {side} side. Take house_only off one of them."
            yield Problem(("cast", min(members), "house_only"), text)


def _player(spec: EncounterSpec) -> Iterator[Problem]:
    players = [(at, member) for at, member in enumerate(spec.cast) if member.player]
    heroes = [member for member in spec.cast if member.side is Side.HERO]
    if heroes and not players:
        text = f"nobody has player = true, so the player is {heroes[0].name}. Add it to the one you mean."
        yield Problem(("cast", EVERY, "player"), text, warning=True)
    for at, member in players:
        if at != players[0][0]:
            text = f"{players[0][1].name} is the player already. Take player = true off one of the two."
            yield Problem(("cast", at, "player"), text)
        elif member.side is not Side.HERO:
            yield Problem(("cast", at, "side"), 'the player must be on the heroes\' side: side = "hero".')
        elif member.house_only:
            yield Problem(("cast", at, "house_only"), "the player is needed under --strict too. Delete this.")


def _members(spec: EncounterSpec) -> Iterator[Problem]:
    names: dict[str, str] = {}
    for at, member in enumerate(spec.cast):
        if member.count not in (None, 1) and member.tier is not Tier.MOB:
            text = f'count is for a mob, and this is a {member.tier}. Write tier = "mob", or delete count.'
            yield Problem(("cast", at, "tier"), text, at=("cast", at, "count"))
        if member.id == CONCEDE:
            yield Problem(("cast", at, "id"), f"the game keeps the id {quoted(CONCEDE)}. Choose another.")
        if names.setdefault(as_id(member.name), member.id) != member.id:
            text = f"two of the cast are called {quoted(member.name)}, which a player cannot tell apart."
            yield Problem(("cast", at, "name"), f"{text} Rename one.", warning=True)


def _statuses(spec: EncounterSpec) -> Iterator[Problem]:
    if not any(member.statuses or member.powers for member in spec.cast):
        return
    own = [status.id for status in spec.statuses]
    playable = spec.rules in rulesets.names()
    known = [*own, *vocabulary.statuses(spec.rules if playable else None)]
    for at, member in enumerate(spec.cast):
        yield from (problem.under("cast", at) for problem in character_checks.statuses_of(member, known))
        for nth, status in enumerate(member.statuses):
            yield from character_checks.status(status, ("cast", at, "statuses", nth), known)


def _tags(spec: EncounterSpec) -> Iterator[Problem]:
    wanted = {word for member in spec.cast if member.weakness for word in member.weakness.to}
    for at, prop in enumerate(spec.props):
        if not set(prop.tags) <= set(shipped("tags")["props"]):  # else no ruleset's figures need be read
            yield from character_checks.tags(prop.tags, ("props", at), vocabulary.prop_tags(), wanted)
        if not prop.work and (idle := [tag for tag in prop.tags if tag in ("tricky", "locked")]):
            text = f"{quoted(idle[0])} matters only on a prop that takes work. Add work = 2."
            yield Problem(("props", at, "work"), text, warning=True, at=("props", at, "tags"))
    yield from character_checks.item_tags(spec.loose, ("loose",), wanted)
    for at, member in enumerate(spec.cast):
        yield from character_checks.item_tags(member.items, ("cast", at, "items"), wanted)


def weak_points(spec: EncounterSpec) -> Iterator[Problem]:
    """It reads the figures of every ruleset, and only ever warns."""
    weaknesses = {at: member.weakness for at, member in enumerate(spec.cast) if member.weakness}
    if not weaknesses:
        return
    items = spec.every_item
    known = dict.fromkeys([*sorted(ATTACKS), *vocabulary.prop_tags(), *How, *vocabulary.item_tags()])
    known |= dict.fromkeys([*shipped("items"), *shipped("powers"), *(item.key for item in items)])
    known |= dict.fromkeys(as_id(tag) for item in items for tag in item.tags)
    known |= dict.fromkeys(as_id(tag) for prop in spec.props for tag in prop.tags)
    known |= dict.fromkeys([*vocabulary.effects(), *(effect.id for effect in spec.effects)])
    known |= dict.fromkeys(prop.id for prop in spec.props)
    known |= dict.fromkeys(power.id for member in spec.cast for power in member.powers or ())
    what = "an attack, a manner, a tag, a prop, an item or a power here"
    for at, weakness in weaknesses.items():
        for nth, word in enumerate(weakness.to):
            yield from unknown(("cast", at, "weakness", "to", nth), word, known, what, warning=True)


def _options(spec: EncounterSpec) -> Iterator[Problem]:
    if not spec.options:
        return
    known = {
        name: bounds
        for system in rulesets.names()
        for name, bounds in vocabulary.allows(system).get("options", {}).items()
    }
    for name, value in spec.options.items():
        yield from misspelt(("options", name), name, known, "an option of any ruleset")
        bounds = known.get(spelt(name, known), {})
        least, most = bounds.get("least", value), bounds.get("most", value)
        if isinstance(most, str):  # bounded by another option
            most = spec.options.get(most, known[most]["usual"])
        if not least <= value <= most:
            yield Problem(
                ("options", name), f"{name} = {value}: out of range. It runs from {least} to {most}."
            )


def _goal(spec: EncounterSpec, goal: GoalSpec) -> Iterator[Problem]:
    cast = {member.id: member for member in spec.cast}
    for at, who in enumerate(goal.defeat):
        yield from _named(("defeat", at), who, cast, Side.HERO)
    yield from _named(("win_over",), goal.win_over, cast, Side.HERO)
    yield from _named(("protect",), goal.protect, cast, None)
    yield from unknown(("reach",), goal.reach, spec.zone_ids, "a zone")
    yield from unknown(
        ("carry",), goal.carry, [item.key for item in spec.every_item], "an item in this scene"
    )
    props = {prop.id: prop for prop in spec.props}
    for at, prop in enumerate(goal.work):
        yield from unknown(("work", at), prop, props, "a prop")
        if prop in props and not props[prop].work:
            yield Problem(("work", at), f"{quoted(prop)} takes no work. Give that prop work = 2, say.")
    if goal.survive and goal.deadline and goal.survive > goal.deadline:
        yield Problem(
            ("deadline",), f"the deadline comes before round {goal.survive}, so nobody can survive."
        )
    if goal.protect and goal.protect in goal.defeat:
        yield Problem(
            ("protect",), f"{quoted(goal.protect)} is also to be defeated. Choose one or the other."
        )
    if _met_already(spec, goal):
        text = "the heroes meet this goal before anyone moves. Start them further from it, or ask for more."
        yield Problem((), text, warning=True)


def _named(
    where: Where, who: str | None, cast: dict[str, MemberSpec], never: Side | None
) -> Iterator[Problem]:
    yield from unknown(where, who, cast, "one of the cast")
    if member := cast.get(who or ""):
        if member.side is never:
            yield Problem(where, f"{quoted(member.id)} is on the heroes' side already. Name a foe.")
        elif member.house_only:
            yield Problem(
                where, f"{quoted(member.id)} is house_only, and so missing under --strict. Name another."
            )


def _met_already(spec: EncounterSpec, goal: GoalSpec) -> bool:
    if goal.defeat or goal.win_over or goal.work or goal.survive or not (goal.carry or goal.reach):
        return False
    heroes = [member for member in spec.cast if member.side is Side.HERO]
    carried = [item.key for hero in heroes for item in hero.items]
    starts = [hero.zone or spec.zone_ids[0] for hero in heroes if hero.player]
    return goal.carry in (None, *carried) and goal.reach in (None, *starts)
