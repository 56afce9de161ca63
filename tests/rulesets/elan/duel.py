"""A bare line of zones, with fighters who are Fair at everything unless a test says otherwise."""

from arena.rulesets.elan import ladder
from tests.table import Table, scene

ZONES = [{"id": f"z{n}", "name": f"zone {n}", "next_to": [f"z{n + 1}"] * (n < 7)} for n in range(8)]


def fighter(who, side, *, levels=None, traits=(), armour=0, at=0, tier="lieutenant", **more):
    levels = levels or {}
    skills = {name: 0 for name in ladder.BEHIND if name != ladder.DUAL}
    sheet = {
        "attributes": {name: levels.get(name, 0) for name in ladder.ATTRIBUTES},
        "skills": skills | {name: n for name, n in levels.items() if name not in ladder.ATTRIBUTES},
        "traits": list(traits),
        "figures": {"armour": armour},
    }
    return {
        "id": who,
        "name": who.title(),
        "side": side,
        "tier": tier,
        "zone": f"z{at}",
        "sheets": {"elan": sheet},
    } | more


def duel(ann=None, bob=None, *, pal=None, cad=None, first="hero", dice=None):
    """Ann and Pal against Bob and Cad, in that order within each side."""
    given = [
        ("ann", "hero", ann or {}),
        ("pal", "hero", pal),
        ("bob", "villain", bob or {}),
        ("cad", "villain", cad),
    ]
    cast = [fighter(who, side, **spec) for who, side, spec in given if spec is not None]
    crate = {"id": "crate", "name": "the crate", "zone": "z0", "tags": ["cover"]}
    table = {"title": "Duel", "zones": ZONES, "cast": cast, "props": [crate], "first": first}
    if dice is None:
        dice = [4 if member["id"] in ("ann", "bob") else -4 for member in cast]
    return Table(scene(table, rules="elan", strict=True), dice)


def contest(table, act, target="bob", **step):
    return table.plan(act, target, **step).contests[0]


def cited(table):
    return {rule for event in table.last for rule in event.rules}
