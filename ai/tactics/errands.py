"""What the encounter's goal asks of a fighter, on either side."""

from __future__ import annotations

from dataclasses import dataclass, field

from ai.tactics.balance import Standing
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side
from arena.engine.state.stage import Goal

PRIZE = 1.5  # meeting the goal is as good as felling every foe, whose worths add up to this
KEEN = 1.2  # a step towards it is worth at least this many plain attacks
TRIES = 1.5  # at each stage of a piece of work
THEFT = 2.0  # actions, at a guess


@dataclass
class Errands:
    goal: Goal
    step: float = 0.0  # what one action's progress is worth
    stakes: dict[str, float] = field(default_factory=dict)  # added to a fighter's worth, friend or foe
    places: list[str] = field(default_factory=list)  # where this fighter is needed
    runners: list[str] = field(default_factory=list)  # foes who must be kept from moving
    stalling: bool = False  # time is on this side


def errands(fight: Fight, actor: Fighter, standings: dict[str, Standing], par: float) -> Errands | None:
    goal = fight.stage.goal
    if goal is None:
        return None
    result = Errands(goal)
    quarry = [who for who in (*goal.defeat, goal.win_over) if who in standings and who is not None]
    quarry = [who for who in quarry if fight[who].side is Side.VILLAIN]
    chores = _chores(fight, goal)
    effort = sum(standings[who].effort for who in quarry) + sum(actions for _, actions in chores)
    stops = [zone for zone, _ in chores] + ([goal.reach] if goal.reach else [])
    way = max([fight.stage.distance(fight[fight.player].zone, zone) for zone in stops], default=0)
    attainable = _attainable(fight, goal)
    if attainable:
        result.step = max(KEEN * par, PRIZE / max(1.0, effort + way))
        result.stakes = {who: PRIZE * standings[who].effort / (effort + way) for who in quarry}
    if goal.protect in standings and goal.protect:
        result.stakes[goal.protect] = PRIZE / 2
    if actor.side is Side.HERO:
        result.stalling = bool(goal.survive) and not effort
        if attainable:
            _for_heroes(fight, actor, result, [zone for zone, _ in chores], bool(quarry))
    else:
        result.stalling = bool(goal.deadline)
        if attainable:
            _for_villains(fight, result, [zone for zone, _ in chores], standings)
    return result


def _attainable(fight: Fight, goal: Goal) -> bool:
    if goal.win_over and fight[goal.win_over].out not in (None, Fate.WON_OVER):
        return False
    return not goal.carry or _whereabouts(fight, goal.carry) is not None


def carrier(fight: Fight, item: str) -> Fighter | None:
    return next((fighter for fighter in fight.fighters.values() if fighter.item(item)), None)


def _whereabouts(fight: Fight, item: str) -> str | None:
    if holder := carrier(fight, item):
        return None if holder.out == Fate.FLED else holder.zone
    return next((zone for zone, lying in fight.loose if lying.id == item), None)


def _chores(fight: Fight, goal: Goal) -> list[tuple[str, float]]:
    """Where the heroes still have something to do with their hands, and the actions that it takes."""
    props = [fight.props[prop] for prop in goal.work]
    chores = [(prop.zone, TRIES * (prop.work - prop.worked)) for prop in props if not prop.done]
    if goal.carry and (zone := _whereabouts(fight, goal.carry)):
        holder = carrier(fight, goal.carry)
        if not holder or holder.out or holder.side is not Side.HERO:
            chores.append((zone, THEFT))
    return chores


def _for_heroes(fight: Fight, actor: Fighter, result: Errands, chores: list[str], hunting: bool) -> None:
    goal = result.goal
    if goal.win_over:  # only words will do, and the courting consideration weighs those
        result.stakes.pop(goal.win_over, None)
    if chores and actor.id != goal.protect:
        result.places = chores
    elif goal.reach and actor.id == fight.player and not hunting:
        result.places = [goal.reach]


def _for_villains(fight: Fight, result: Errands, chores: list[str], standings: dict[str, Standing]) -> None:
    goal = result.goal
    for hero in (fight[who] for who in standings if fight[who].side is Side.HERO):
        running = goal.reach and hero.id == fight.player and hero.zone != goal.reach
        if running or (chores and hero.zone not in chores and hero.id == fight.player):
            result.runners.append(hero.id)
        if running or hero.zone in chores or hero.item(goal.carry):
            result.stakes[hero.id] = result.stakes.get(hero.id, 0.0) + standings[hero.id].worth / 2
