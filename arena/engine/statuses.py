"""Gaining, keeping and losing statuses. A hold is a status that names its holder."""

from dataclasses import replace

from arena.engine import powers
from arena.engine.events import StatusEnded, StatusGained, StatusResumed
from arena.engine.fight import Fight
from arena.engine.fighters import Fighter
from arena.engine.sheets import Status


def afflict(fight: Fight, fighter: Fighter, status: Status) -> None:
    """Give a status, in place of any of the same kind."""
    if fighter.out:
        return
    fighter.statuses = (*(old for old in fighter.statuses if old.id != status.id), status)
    waits = status not in fight.rules.in_force(fighter)
    rules = [status.rule, fight.rules.citations.get("status", status.rule)]
    if status.difficulty != fight.stage.statuses.get(status.id, status).difficulty:
        rules.append(fight.rules.cite("overrides"))
    fight.emit(StatusGained(fighter.id, status, waits, rules=tuple(dict.fromkeys(rules))))
    if status.roots:
        powers.break_wind_up(fight, fighter)


def lift(fight: Fight, fighter: Fighter, status: Status) -> None:
    before = fight.rules.in_force(fighter)
    fighter.statuses = tuple(old for old in fighter.statuses if old.id != status.id)
    fight.emit(StatusEnded(fighter.id, status, rules=(status.rule,)))
    for other in fight.rules.in_force(fighter):
        if other not in before:
            fight.emit(StatusResumed(fighter.id, other, rules=(fight.rules.cite("status"), other.rule)))


def snare(fight: Fight, fighter: Fighter) -> Status | None:
    """What keeps them from moving."""
    if not fighter.statuses:
        return None
    return next((status for status in fight.rules.in_force(fighter) if status.roots), None)


def flames(fighter: Fighter) -> Status | None:
    return next((status for status in fighter.statuses if status.burns), None)


def let_go(fight: Fight, holder: Fighter) -> None:
    for fighter in fight.fighters.values():
        for status in fighter.statuses:
            if status.holder == holder.id:
                lift(fight, fighter, status)


def count_turn(fight: Fight, fighter: Fighter) -> None:
    """A timed status uses up a turn only while it is in force."""
    active = fight.rules.in_force(fighter)
    fighter.statuses = tuple(
        replace(status, turns=status.turns - 1) if status.turns and status in active else status
        for status in fighter.statuses
    )


def expire(fight: Fight, fighter: Fighter) -> None:
    for status in fighter.statuses:
        if status.turns == 0:
            lift(fight, fighter, status)
