"""What comes of breaking a prop, by its tags: a flood, a fire, smoke, or a task brought nearer its end."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions, progress, terrain
from arena.engine.actions.reach import walk
from arena.engine.actions.shoving import ways_out
from arena.engine.state.conditions import Condition, Occasion
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.stage import Prop

RULE = "arena.wreckage"
SPILLS = {"fire": "afire", "explosive": "afire", "water": "slick", "slippery": "slick", "machine": "smoke"}


def spill(fight: Fight, prop: Prop) -> Condition | None:
    """What breaking it would do to its zone."""
    found = next((state for tag, state in SPILLS.items() if tag in prop.tags), None)
    return fight.stage.conditions.get(found) if found and not terrain.find(fight, prop.zone, found) else None


def driven(fight: Fight, prop: Prop) -> Prop | None:
    """The heroes' unfinished task that a machine stands beside."""
    goal = fight.stage.goal
    tasks = (fight.props[each] for each in goal.work) if goal and "machine" in prop.tags else ()
    return next((task for task in tasks if task.zone == prop.zone and not task.done), None)


def let_out(fight: Fight, prop: Prop, breaker: Fighter | None) -> None:
    """`prop` is as it was when whole."""
    if "water" in prop.tags:
        terrain.douse(fight, prop.zone)
    if state := spill(fight, prop):
        terrain.alter(fight, prop.zone, replace(state, source=breaker.id if breaker else None), RULE)
        if state.burns and breaker and breaker.zone == prop.zone:
            jump_clear(fight, breaker)
    if breaker and breaker.side is Side.HERO and (task := driven(fight, prop)):
        progress.work_on(fight, breaker, task, RULE)


def jump_clear(fight: Fight, breaker: Fighter) -> None:
    """Whoever has set their own zone alight goes to the safest one next to it."""

    def danger(zone: str) -> tuple[bool, int]:
        foes = [foe for foe in fight.foes(breaker) if foe.zone == zone and not foe.hidden]
        return bool(conditions.triggers(fight, breaker, Occasion.MOVES, zone)), len(foes)

    if not conditions.stuck(fight, breaker) and (
        zone := min(ways_out(fight, breaker), key=danger, default=None)
    ):
        walk(fight, breaker, zone)
