"""Whom a fighter keeps in mind. In a crowd it is only a few, so that a decision stays cheap."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side, Tier

MOST_IN_MIND = 5  # of each side
RANKS = {Tier.LIEUTENANT: 1, Tier.HERO: 2, Tier.BOSS: 3, Tier.LEGEND: 4}


def attended(fight: Fight, actor: Fighter) -> Fight:
    """A crowded fight without the far and the lowly. Moves are still planned on the whole of it."""
    if len(fight.fighters) <= MOST_IN_MIND + 1:
        return fight
    crowds = [side for side in map(fight.standing, (Side.HERO, Side.VILLAIN)) if len(side) > MOST_IN_MIND]
    if not crowds:
        return fight
    distances = {zone: fight.stage.distance(actor.zone, zone) for zone in fight.stage.zones}
    kept, concerned = dict(fight.fighters), _concerned(fight, actor)
    for crowd in crowds:
        crowd.sort(key=lambda each: 2 * distances[each.zone] - RANKS.get(each.tier, 0))
        for each in crowd[MOST_IN_MIND:]:
            if each.id not in concerned and not (each.conditions and each.holder == actor.id):
                del kept[each.id]
    return replace(fight, fighters=kept)


def _concerned(fight: Fight, actor: Fighter) -> set[str | None]:
    """Those who matter to the actor wherever they stand."""
    plans = filter(None, (actor.intent, actor.orders))
    found = {actor.id, fight.player, actor.holder, *(who for step in plans for who in step.targets)}
    if goal := fight.stage.goal:
        found.update((*goal.defeat, goal.win_over, goal.protect))
    return found
