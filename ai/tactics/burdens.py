"""What a condition costs its bearer's side: the attacks that it spoils, and those that it lets through."""

from __future__ import annotations

from ai.tactics.mind import Mind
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
    key = "burden", bearer.id, condition.id, zone or bearer.zone
    if key not in mind.memo:
        parts = _spoiled(mind, bearer, condition, zone or bearer.zone), _worn(mind, bearer, condition)
        total = sum(parts) + exposure(mind, bearer, condition, zone or bearer.zone)
        mind.memo[key] = total * (WAITING if _waits(mind, bearer, condition) else 1.0)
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
    attacks = sum([mind.rules.actions(foe) for foe in mind.rivals[bearer.side]])
    return min(stated, 0.4 + mind.standings[bearer.id].effort / (FOCUS * attacks or 1))


def stranded(mind: Mind, fighter: Fighter, zone: str) -> bool:
    return all(foe.zone != zone for foe in mind.rivals[fighter.side])


def _spoiled(mind: Mind, bearer: Fighter, condition: Condition, zone: str) -> float:
    """The bearer's own actions that are lost, or made worse."""
    prey, actions, turns = mind.prey(bearer), mind.rules.actions(bearer), _turns(mind, bearer, condition)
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


def exposure(mind: Mind, bearer: Fighter, condition: Condition, zone: str) -> float:
    """What attacks on the bearer gain while it lasts."""
    return sum(gain for _, gain in openings(mind, bearer, condition, zone))


def openings(mind: Mind, bearer: Fighter, condition: Condition, zone: str) -> list[tuple[Fighter, float]]:
    """Each foe's part of that, the greatest first."""
    if not (condition.defence or condition.suffers):
        return []
    standing, later = mind.standings[bearer.id], max(0.0, _turns(mind, bearer, condition) - 1)
    chances = []
    for foe in mind.rivals[bearer.side]:
        each = mind.rules.actions(foe)
        sooner = bearer.id == mind.actor.id or mind.turns_away[foe.id] < mind.turns_away[bearer.id]
        now = max(0, mind.actor.actions - 1) if foe.id == mind.actor.id else each * sooner
        chances.append((_gain(mind, foe, bearer, condition, zone), now + each * later, foe))
    chances.sort(key=lambda chance: -abs(chance[0]))
    left, found = 1.0 if ONE_ATTACK.intersection(condition.until) else max(1.0, FOCUS * standing.effort), []
    for gain, attacks, foe in chances:
        found.append((foe, gain * min(attacks, left)))
        left -= min(attacks, left)
    return found


def _gain(mind: Mind, attacker: Fighter, bearer: Fighter, condition: Condition, zone: str) -> float:
    """On one attack, over what the attacker would have done otherwise."""
    reach = 0 if conditions.stuck(mind.fight, attacker) else attacker.sheet.speed
    barred = (Act.STRIKE,) if mind.fight.stage.distance(attacker.zone, zone) > reach else ()
    theirs, (for_blows, for_words) = mind.match(attacker, bearer), mind.standings[bearer.id].tells

    def value(bonus: int, harm: int) -> float:
        blows, words = theirs.under(bonus, harm, condition.only, barred)
        return max(for_blows * blows, for_words * words) * mind.worth(bearer)

    now, then = value(0, 0), value(-condition.defence, condition.suffers)
    return FOCUS * (then - now) if then < now else max(0.0, then - max(now, OTHERWISE * mind.punch(attacker)))


def _worn(mind: Mind, bearer: Fighter, condition: Condition) -> float:
    """What it takes off them with no attack."""
    cost = -condition.health * mind.worth(bearer) / mind.rules.endurance(bearer) if condition.health else 0.0
    if condition.burns:
        cost += min(mind.punch(bearer), 2 * mind.one_blow(bearer))
    return cost + 0.2 * mind.punch(bearer) * (condition.roots and not conditions.snare(mind.fight, bearer))
