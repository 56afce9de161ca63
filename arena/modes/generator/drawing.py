"""A seed to a scene with everyone in it who might take part."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, product
from random import Random
from typing import Any, NamedTuple, TypeVar

from arena.loading import files
from arena.loading.files import Table
from arena.loading.schema import EncounterSpec
from arena.loading.spelling import slug

T = TypeVar("T")

MOB_SIZES = (0, 3, 4, 5, 6, 8)
MOST_ALLIES = 2
STORY = ("scheme", "machine", "prize", "captive")  # a villain's keys that are not a cast member's


class LineUp(NamedTuple):
    """Who joins the hero and the villain."""

    allies: int
    lieutenant: int
    elite: int
    mob: int  # its members


class Draft(NamedTuple):
    spec: EncounterSpec
    parts: dict[str, str]  # what was drawn for "goal", "place", "villain", "lieutenant", "elite" and "mob"
    allies: list[str]
    line_ups: list[LineUp]  # all that there are, in the seed's order of preference


def shuffled(entries: Sequence[T], chance: Random) -> list[T]:
    """Of `Random`'s methods, only `random` is promised to give the same results on every Python."""
    return sorted(entries, key=lambda _: chance.random())


def draw(system: str, seed: int) -> Draft:
    chance = Random(f"random fight/{seed}")
    setting, common = files.shipped(f"random/{system}"), files.shipped("random/goals")
    goal = shuffled(list(common["goals"]), chance)[0]
    place, villain, lieutenant, elite, mob = (
        _known(shuffled(setting[table], chance)[0])
        for table in ("places", "villains", "lieutenants", "elites", "mobs")
    )
    allies = [_known(ally) for ally in shuffled(setting["allies"], chance)[:MOST_ALLIES]]
    zones = [_known(zone) for zone in place["zones"]]
    start, lair = zones[0], zones[-1]
    mission = common["goals"][goal]
    things = {
        "villain": villain,
        "place": place,
        "lair": lair,
        "gate": _known(place["gate"]) | {"tags": ["exit"]},
        # Whoever types "free the reeve" means the cage.
        "cage": _known(common["cage"])
        | {"aliases": [villain["captive"].removeprefix("the "), "prisoner", "lock"]},
        "machine": _known(villain["machine"]) | {"aliases": ["machine"]},
        "captive": {"name": villain["captive"]},
        "prize": _known(villain["prize"]) | {"kind": "sundry"},
    }
    needed = {part: things[part] for part in mission.get("needs", ())}
    slots = _slots(things)

    leader = {key: value for key, value in villain.items() if key not in STORY}
    if "prize" in needed:
        leader["items"] = [*leader["items"], needed["prize"]]
    cast = [
        _member(_known(setting["hero"]), "hero", "hero", start) | {"player": True},
        *(_member(ally, "hero", "lieutenant", start) for ally in allies),
        _member(leader, "villain", "boss", lair),
        _member(lieutenant, "villain", "lieutenant", shuffled(zones[1:], chance)[0]),
        _member(elite, "villain", "elite", shuffled(zones[1:], chance)[0]),
        _member(mob, "villain", "mob", shuffled(zones[:-1], chance)[0]),
    ]
    tasks = [needed[part] for part in ("machine", "gate", "cage") if part in needed]
    props = [_known(prop) | {"zone": zone["id"]} for zone in zones for prop in zone["props"]]
    props += [task | {"zone": lair["id"], "work": setting["work"]} for task in tasks]

    endings = setting["endings"] | {"won": mission["won"]}
    scene = {
        "title": mission["title"].format_map(slots),
        "rules": system,
        "intro": f"{place['arrival']} {villain['scheme']} {mission['hook'].format_map(slots)}",
        "first": mission.get("first"),
        "goal": _goal(mission["goal"], things, slots) if "goal" in mission else None,
        "endings": {outcome: text.format_map(slots) for outcome, text in endings.items()},
        "zones": _in_a_row(zones),
        "cast": cast,
        "props": props,
    }
    drawn = {"place": place, "villain": villain, "lieutenant": lieutenant, "elite": elite, "mob": mob}
    line_ups = [LineUp(*counts) for counts in product(range(MOST_ALLIES + 1), (0, 1), (0, 1), MOB_SIZES)]
    return Draft(
        EncounterSpec.from_table(scene),
        {"goal": goal} | {part: entry["id"] for part, entry in drawn.items()},
        [ally["id"] for ally in allies],
        shuffled(line_ups, chance),
    )


def _known(entry: Table) -> Table:
    return {"id": slug(entry["name"].removeprefix("the "))} | entry


def _member(who: Table, side: str, tier: str, zone: Table) -> Table:
    return who | {"side": side, "tier": tier, "zone": zone["id"]}


def _slots(things: dict[str, Table]) -> dict[str, str]:
    names = {part: thing["name"] for part, thing in things.items()}
    names["prize"] = f"the {names['prize']}"  # an item's name has no article of its own
    return names | {part.title(): name[0].upper() + name[1:] for part, name in names.items()}


def _goal(pattern: Table, things: dict[str, Table], slots: dict[str, str]) -> Table:
    def filled(value: Any) -> Any:
        if isinstance(value, list):
            return [filled(entry) for entry in value]
        return things[value]["id"] if value in things else value

    return {key: filled(value) for key, value in pattern.items()} | {
        "text": pattern["text"].format_map(slots)
    }


def _in_a_row(zones: list[Table]) -> list[Table]:
    onward = {here["id"]: [there["id"]] for here, there in pairwise(zones)}
    return [
        {key: value for key, value in zone.items() if key != "props"}
        | {"next_to": onward.get(zone["id"], [])}
        for zone in zones
    ]
