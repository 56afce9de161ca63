from tests.table import Table, scene


def ballroom(table=None, **changes):
    """On Wren's first turn, with everyone in the order of the cast."""
    fight = scene(table, rules="kahara", **changes)
    return Table(fight, dice=range(len(fight.fighters), 0, -1))
