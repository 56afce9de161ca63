"""The ballroom under peril. It is strict unless asked, so that only the chapter's figures count."""

from tests.table import Table, scene, spec


def table(*, props=(), first=None, strict=True, **cast):
    """Wren has Brawn 6, Zip 6, Brains 4 and Moxie 5. Grell defends at +4 and Morwen at +5."""
    room = spec()
    room["props"] += [{"name": f"the {prop['id']}", "zone": "floor"} | prop for prop in props]
    return Table(scene(room | {"first": first}, rules="peril", strict=strict, **cast))


def sheet(**figures):
    return {"sheets": {"peril": figures}}


def cited(game):
    return {rule for event in game.last for rule in event.rules}


def held(fighter):
    return [status.id for status in fighter.conditions]
