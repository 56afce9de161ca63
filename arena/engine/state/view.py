"""What one side can see of a fight. The AI, odds, hints and previews get only this."""

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side


def view(fight: Fight, side: Side) -> Fight:
    """A copy without the dice, the whereabouts of hidden foes, or weaknesses that nobody has uncovered."""
    seen = fight.copy()
    seen.seed = 0
    for fighter in seen.fighters.values():
        if fighter.side is side:
            continue
        if not fighter.studied:
            fighter.weakness = None
        fighter.orders = None
        if fighter.last_seen is not None:
            fighter.zone = fighter.last_seen
            fighter.cover = fighter.ward = fighter.readied = fighter.intent = None
            fighter.braced, fighter.moved = False, 0
    return seen
