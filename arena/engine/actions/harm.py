"""Wounds, falls, and what follows from a fall."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.actions import conditions, powers
from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.dice.rolls import Dice, Modifier, Roll, Rolled
from arena.engine.state import goals
from arena.engine.state.conditions import GUARDING, READIED, Occasion
from arena.engine.state.events import ChangedSides, Check, Down, Healed, SecondPhase, Thinned, TookOver
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import LEADERS, Fate, Fighter, Tier
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Choice, Throw

STEADY = 4  # on a d6, so that half of the followers break
STAUNCH = LEADERS | {Tier.HERO}  # they follow nobody
TALKED_DOWN = frozenset({Fate.COWED, Fate.TRICKED, Fate.WON_OVER})
CONCEDE = "concede"


def wound(
    fight: Fight,
    victim: Fighter,
    harm: int,
    *,
    mental: bool = False,
    sweeps: bool = False,
    by: str | None = None,
    step: Step | None = None,
) -> None:
    rules = fight.rules
    loss = rules.loss(victim, harm, mental)
    if victim.out or not loss:
        return
    fight.lull = 0
    fate = rules.fate(victim, step)
    if victim.tier is Tier.MOB:
        thin(fight, victim, loss + sweeps * (rules.figures.sweep - 1), fate, by)
        conditions.happen(fight, victim, Occasion.HARMED)
        return
    falls = loss >= rules.endurance(victim, mental)
    if mental:
        victim.strain += loss
    else:
        victim.harm += loss
    if falls:
        defeat(fight, victim, fate, by)
        return
    if powers.flinches(victim):
        powers.break_wind_up(fight, victim)
    gauge = rules.gauge(victim, mental)
    halved = victim.tier in LEADERS and victim.phase == 1 and 2 * gauge.left <= gauge.full
    if halved and not (step and step.kindly):
        victim.phase = 2
        fight.emit(SecondPhase(victim.id, rules=("arena.tiers",)))
    conditions.happen(fight, victim, Occasion.HARMED, fight.fighters.get(by or ""))


def mend(fight: Fight, healer: Fighter, patient: Fighter, amount: int, mental: bool, rule: str) -> None:
    amount = min(amount, patient.strain if mental else patient.harm)
    if mental:
        patient.strain -= amount
    else:
        patient.harm -= amount
    fight.emit(Healed(healer.id, patient.id, amount, mental, rules=(rule,)))


def thin(fight: Fight, mob: Fighter, lost: int, fate: str, by: str | None) -> None:
    lost = min(lost, mob.members)
    was_whole = 2 * mob.members > mob.size
    mob.members -= lost
    fight.lull = 0
    fight.emit(Thinned(mob.id, lost, mob.members, rules=(fight.rules.cite("mob"),)))
    if not mob.members:
        defeat(fight, mob, fate, by)
    elif was_whole and 2 * mob.members <= mob.size:
        fight.follow(Morale(mob.id, "losses"))


def defeat(fight: Fight, fighter: Fighter, fate: str, by: str | None = None, rule: str | None = None) -> None:
    """Take someone out of the fight, by a blow or by their own choice."""
    fighter.out, holder = fate, fighter.holder
    fighter.last_seen = fighter.intent = fighter.winding = None
    fighter.conditions = tuple(status for status in fighter.conditions if status.lasting)
    fight.lull = 0
    ours = fate in TALKED_DOWN and not fight.rules.words_attack
    fight.emit(
        Down(fighter.id, fate, by, rules=(rule or ("arena.acts" if ours else fight.rules.cite("defeat")),))
    )
    conditions.let_go(fight, fighter)
    if holder:
        conditions.happen(fight, fight[holder], Occasion.LETS_GO)
    _call_off(fight, fighter)
    if fighter.id == fight.player:
        fight.follow(FightOn(fighter.id))
    if fighter.tier in LEADERS:
        followers = [friend for friend in fight.friends(fighter) if friend.tier not in STAUNCH]
        fight.follow(*(Morale(follower.id, "leader") for follower in followers))
    fight.rules.fell(fight, fighter)


def _call_off(fight: Fight, gone: Fighter) -> None:
    """Intents and orders that turned on them lapse."""
    for other in fight.fighters.values():
        if other.intent and gone.id in other.intent.counts_on:
            other.intent = None
        if other.orders and gone.id in other.orders.counts_on:
            other.orders = None


def nerve_holds(fighter: Fighter) -> float:
    """The chance that they stand their ground when a leader falls."""
    return 1.0 if fighter.tier in STAUNCH else min(6, max(0, 7 - STEADY + fighter.persona.nerve)) / 6


@dataclass(frozen=True)
class Morale(Throw, name="morale"):
    """A follower weighs losses or a leader's fall, and holds, runs, yields or changes sides."""

    who: str
    cause: str

    def moot(self, fight: Fight) -> bool:
        return bool(fight[self.who].out or fight.ending) or self.who == fight.player

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        nerve = Modifier("nerve", fight[self.who].persona.nerve, "arena.morale")
        steel = Modifier("still led", 2 * (self.cause == "losses"), "arena.morale")
        return (Roll(self.who, Dice(1), tuple(bonus for bonus in (nerve, steel) if bonus.value)),)

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        fighter, rule = fight[self.who], fight.rules.citations.get("morale", "arena.morale")
        target = Roll.fixed("to hold", STEADY, "arena.morale")
        contest = Contest(None, rolled[0].roll, target, Verdict.HIT, rules=(rule,))
        outcome = Outcome(contest, rolled[0], target.showing(()))
        fight.emit(Check(self.who, None, "morale", outcome, rules=outcome.rules))
        if outcome.hit:
            return
        if fighter.marks.get("courted"):
            change_sides(fight, fighter, rule)
        else:
            yields = outcome.margin == -1 or conditions.snare(fight, fighter)
            defeat(fight, fighter, Fate.SURRENDERED if yields else Fate.FLED, rule=rule)


def change_sides(fight: Fight, turncoat: Fighter, rule: str) -> None:
    """Whatever was aimed at them or by them is called off."""
    turncoat.side, turncoat.marks["courted"] = turncoat.side.other, 0
    turncoat.intent = turncoat.winding = turncoat.orders = None
    turncoat.shed(GUARDING, READIED, *[each.id for each in turncoat.conditions if each.compels])
    fight.lull = 0
    fight.emit(ChangedSides(turncoat.id, rules=(rule,)))
    conditions.let_go(fight, turncoat)
    conditions.slip_hold(fight, turncoat)
    _call_off(fight, turncoat)
    for other in fight.fighters.values():
        if other.ward == turncoat.id:
            other.shed(GUARDING)
        if other.winding and other.winding.target == turncoat.id:
            powers.break_wind_up(fight, other)
        if other.orders and other.orders.target == turncoat.id:
            other.orders = None
        if other.readied and other.readied.order and other.readied.order.target == turncoat.id:
            other.shed(READIED)


@dataclass(frozen=True)
class FightOn(Choice, name="fight_on"):
    """The player's fighter is down, and an ally still stands."""

    rule = "arena.fallen"

    def moot(self, fight: Fight) -> bool:
        return not fight[self.who].out or goals.ending(fight) is not None

    def question(self, fight: Fight) -> str:
        return "You are out of the fight. Who fights on?"

    def options(self, fight: Fight) -> tuple[str, ...]:
        allies = sorted(fight.friends(fight[self.who]), key=lambda ally: not ally.named)
        return (*(ally.id for ally in allies), CONCEDE)

    def choose(self, fight: Fight, option: str) -> None:
        if option in fight.fighters:
            fight.player = option
            fight.emit(TookOver(option, rules=(self.rule,)))
        else:
            fight.ending = Ending.LOST
