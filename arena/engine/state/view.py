"""What one side can see of a fight. The AI, odds, hints and previews get only this."""

from dataclasses import replace

from arena.engine.state.conditions import Condition, Seen
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side


def view(fight: Fight, side: Side) -> Fight:
    """A copy without the dice, the whereabouts of hidden foes, unseen traps, or facts yet to be learned."""
    seen = fight.copy()
    seen.seed = 0
    for zone, conditions in fight.places.items():
        seen.places[zone] = tuple([each for each in conditions if knows(fight, side, each)])
    for fighter in seen.fighters.values():
        if side is Side.HERO and len(fighter.learned) < len(facts := fighter.persona.facts):
            known = tuple([fact for fact in facts if fact.id in fighter.learned])
            fighter.persona = replace(fighter.persona, facts=known, untold=len(facts) - len(known))
        if fighter.side is side:
            continue
        if fight.stage.strict or not fighter.studied:
            fighter.weakness = None
        fighter.orders = None
        if fighter.last_seen is not None:
            fighter.zone, fighter.intent, fighter.moved = fighter.last_seen, None, 0
            fighter.conditions = tuple([each for each in fighter.conditions if each.seen is Seen.ALWAYS])
    return seen


def knows(fight: Fight, side: Side, condition: Condition) -> bool:
    """Whether a side knows of a zone's condition."""
    return condition.seen is not Seen.NEVER or (
        bool(condition.source) and fight[condition.source or ""].side is side
    )
