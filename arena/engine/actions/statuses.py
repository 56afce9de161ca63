"""Gaining, keeping and losing statuses. A hold is a status that names its holder."""

from dataclasses import replace

from arena.engine.actions import powers
from arena.engine.state.events import StatusEnded, StatusGained, StatusResumed
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Status


def afflict(fight: Fight, fighter: Fighter, status: Status) -> None:
    """Give a status, in place of any of the same kind that is no stronger."""
    if fighter.out:
        return
    status = max((status, *(old for old in fighter.statuses if old.id == status.id)), key=_strength)
    before = fight.rules.in_force(fighter)
    fighter.statuses = (*(old for old in fighter.statuses if old.id != status.id), status)
    after = fight.rules.in_force(fighter)
    waits = status not in after
    rules = [status.rule]
    if waits or any(old.id != status.id and old not in after for old in before):
        rules.append(fight.rules.cite("status"))
    standard = fight.stage.statuses.get(status.id)
    if standard is None or replace(status, holder=standard.holder, mental=standard.mental) != standard:
        rules.append(fight.rules.citations.get("overrides", status.rule))
    fight.emit(StatusGained(fighter.id, status, waits, rules=tuple(dict.fromkeys(rules))))
    if status.roots:
        powers.break_wind_up(fight, fighter)


def _strength(status: Status) -> tuple[bool, int]:
    return status.cursed, status.difficulty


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


def slip_hold(fight: Fight, held: Fighter) -> None:
    for status in held.statuses:
        if status.holder:
            lift(fight, held, status)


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
