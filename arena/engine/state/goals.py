"""Whether a fight is decided, and how."""

from arena.engine.state.fight import Ending, Fight, Phase
from arena.engine.state.fighters import Fate, Side
from arena.engine.state.stage import Goal

LONGEST_LULL = 12
MOST_ROUNDS = 100


def ending(fight: Fight) -> Ending | None:
    if fight.ending:
        return fight.ending
    sides = {fighter.side for fighter in fight.fighters.values() if not fighter.out}
    between = fight.phase is Phase.END_OF_ROUND
    finished = fight.round if between else fight.round - 1
    goal = fight.stage.goal
    if Side.HERO not in sides or (goal and goal.protect and _fallen(fight, goal.protect)):
        return Ending.LOST
    if Side.VILLAIN not in sides or (goal and _met(fight, goal, finished)):
        return Ending.WON
    if goal and goal.deadline and finished >= goal.deadline + fight.gained:
        return Ending.LOST
    holding_out = goal and goal.survive and finished < goal.survive - fight.gained
    stalled = between and fight.lull >= LONGEST_LULL and not holding_out
    return Ending.DRAW if stalled or finished >= MOST_ROUNDS else None


def rounds_left(fight: Fight) -> int | None:
    """On the goal's clock, counting this one."""
    goal = fight.stage.goal
    if goal and goal.deadline:
        return goal.deadline + fight.gained - fight.round + 1
    return goal.survive - fight.gained - fight.round + 1 if goal and goal.survive else None


def _fallen(fight: Fight, who: str) -> bool:
    return fight[who].out not in (None, Fate.FLED)


def _met(fight: Fight, goal: Goal, finished: int) -> bool:
    player = fight[fight.player]
    conditions = [bool(fight[foe].out) or fight[foe].side is Side.HERO for foe in goal.defeat]
    conditions += [fight.props[prop].done for prop in goal.work]
    if goal.win_over:
        conditions.append(fight[goal.win_over].out == Fate.WON_OVER or fight[goal.win_over].side is Side.HERO)
    if goal.carry:
        conditions.append(any(hero.item(goal.carry) for hero in fight.standing(Side.HERO)))
    if goal.reach:
        conditions.append(player.zone == goal.reach and not player.out)
    if goal.survive:
        conditions.append(finished >= goal.survive - fight.gained)
    return bool(conditions) and all(conditions)
