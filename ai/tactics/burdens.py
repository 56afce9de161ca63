"""What a condition costs its bearer's side: the attacks that it spoils, and those that it lets through."""

from __future__ import annotations

from ai.tactics.mind import Mind, Threat
from arena.engine.actions import conditions
from arena.engine.state.conditions import Condition, Occasion
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Act

USUAL_TURNS = 2  # for a condition that states no end
FOCUS = 0.6  # the share of a side's attacks that go at one foe
OTHERWISE = 0.8  # what an attacker's other options are worth, against their best on a foe who is not wise
WAITING = 0.3  # what is left of a condition that waits behind another, or puts one aside
POWERS = 0.4  # what a fighter's powers add to a turn, in plain attacks
ONE_ATTACK = frozenset({Occasion.ATTACKED, Occasion.HARMED})


def burden(mind: Mind, bearer: Fighter, condition: Condition, zone: str | None = None) -> float:
    """A good condition costs less than nothing. `zone` is where the bearer will be, if not where they are."""
    if bearer.has(condition.id):
        return 0.0
    zone = zone or bearer.zone
    key = "burden", bearer.id, condition.id, zone
    if key not in mind.memo:
        turns = _turns(mind, bearer, condition)
        total = _spoiled(mind, bearer, condition, zone, turns) + _worn(mind, bearer, condition)
        for _, gain in _openings(mind, bearer, condition, zone, turns):
            total += gain
        mind.memo[key] = total * (WAITING if total and _waits(mind, bearer, condition) else 1.0)
    return mind.memo[key]


def _waits(mind: Mind, bearer: Fighter, condition: Condition) -> bool:
    if condition.stacks or not bearer.conditions:
        return False
    laden = bearer.copy()
    laden.conditions += (condition,)
    return len(mind.rules.in_force(laden)) <= len(mind.rules.in_force(bearer))


def _turns(mind: Mind, bearer: Fighter, condition: Condition) -> float:
    """The bearer's turns that it will last, before it ends or they fall."""
    stated = condition.turns or (1 if Occasion.TURN_BEGINS in condition.until else USUAL_TURNS)
    attacks = 0
    for foe in mind.rivals[bearer.side]:
        attacks += mind.standings[foe.id].actions
    return min(stated, 0.4 + mind.standings[bearer.id].effort / (FOCUS * attacks or 1))


def stranded(mind: Mind, fighter: Fighter, zone: str) -> bool:
    return all(foe.zone != zone for foe in mind.rivals[fighter.side])


def _spoiled(mind: Mind, bearer: Fighter, condition: Condition, zone: str, turns: float) -> float:
    """The bearer's own actions that are lost, or made worse."""
    prey, actions = mind.prey(bearer), mind.standings[bearer.id].actions
    if prey is None:
        return 0.0
    punch, lost = mind.punch(bearer), -max(condition.actions, -actions)
    cost = lost * turns * punch
    if Occasion.TURN_BEGINS in condition.until:
        return cost
    barred = condition.forbids
    if (condition.roots or Act.MOVE in barred) and stranded(mind, bearer, zone):
        barred += (Act.STRIKE,)
    if condition.attack or condition.deals or barred:
        kept = max(mind.match(bearer, prey).under(condition.attack, condition.deals, condition.only, barred))
        made = 1 if Occasion.ATTACKS in condition.until else (actions - lost) * turns
        cost += made * (punch - kept * mind.worth(prey))
    return cost + POWERS * punch * turns * ("powers" in barred and bool(bearer.powers))


def openings(mind: Mind, bearer: Fighter, condition: Condition) -> list[tuple[Fighter, float]]:
    """What each foe's attacks on the bearer gain while it lasts, the greatest first."""
    return _openings(mind, bearer, condition, bearer.zone, _turns(mind, bearer, condition))


def _openings(
    mind: Mind, bearer: Fighter, condition: Condition, zone: str, turns: float
) -> list[tuple[Fighter, float]]:
    if not (condition.defence or condition.suffers):
        return []
    gains = [(_gain(mind, threat, bearer, condition), threat) for threat in mind.threats(bearer, zone)]
    gains.sort(key=lambda pair: -abs(pair[0]))
    lasts = ONE_ATTACK.isdisjoint(condition.until)
    left, found = max(1.0, FOCUS * mind.standings[bearer.id].effort) if lasts else 1.0, []
    for gain, threat in gains:
        attacks = min(left, threat.first + threat.each * max(0.0, turns - 1))
        found.append((threat.foe, gain * attacks))
        left -= attacks
    return found


def _gain(mind: Mind, threat: Threat, bearer: Fighter, condition: Condition) -> float:
    """On one attack, over what the attacker would have done otherwise."""
    made = threat.match.under(-condition.defence, condition.suffers, condition.only, threat.barred)
    worth = mind.worth(bearer)
    now, then = threat.usual * worth, mind.standings[bearer.id].best_of(*made) * worth
    if then <= now:
        return FOCUS * (then - now)
    return max(0.0, then - max(now, OTHERWISE * mind.punch(threat.foe)))


def _worn(mind: Mind, bearer: Fighter, condition: Condition) -> float:
    """What it takes off them with no attack."""
    cost = -condition.health * mind.worth(bearer) / mind.rules.endurance(bearer) if condition.health else 0.0
    if condition.burns:
        cost += min(mind.punch(bearer), 2 * mind.one_blow(bearer))
    return (
        cost + 0.2 * mind.punch(bearer)
        if condition.roots and not conditions.snare(mind.fight, bearer)
        else cost
    )
