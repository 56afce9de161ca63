"""The counters that this ruleset keeps in `Fighter.marks`."""

from arena.engine.state.fighters import Fighter

DEFENCES = "elan defences"  # rolled this round
COUNTER = "elan counter "  # and the id of the foe who is owed a second attack
NOTICED = "elan noticed "  # and the id of an ambusher whose attack will be no surprise
SURPRISED = "elan surprised"
HELD_AFTER_MOVING = "elan held after moving"
STRUGGLED = "elan struggled"  # the round of the last attempt to escape
TEMPTED_FATE = "elan tempted fate"
OUT_COLD = "elan out cold"


def forget(fighter: Fighter, prefix: str) -> None:
    for mark in [mark for mark in fighter.marks if mark.startswith(prefix)]:
        del fighter.marks[mark]
