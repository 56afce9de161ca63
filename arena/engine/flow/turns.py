"""One fighter's turn, and the held actions that may interrupt it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from arena.engine.actions import aiming, conditions, moves, terms
from arena.engine.state import goals
from arena.engine.state.conditions import READIED, Occasion
from arena.engine.state.events import Intends, Lapsed, Sprung, TurnBegan
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import HOSTILE, Act, Cue, Step
from arena.engine.state.tasks import Chore, Decision, Reaction, Refusal, Task

END_TURN = Step(Act.WAIT)
STAGGERED = "staggered"


@dataclass(frozen=True)
class BeginTurn(Chore, name="begin_turn"):
    who: str

    def run(self, fight: Fight) -> None:
        fighter, rules = fight[self.who], fight.rules
        fight.waiting = tuple(other for other in fight.waiting if other != self.who)
        fight.actor, fight.throws = self.who, 0
        moves.refresh(fight, fighter)
        scrambles = _scrambles(fight, fighter)
        if scrambles:
            fighter.actions, fighter.pace = 1, 0
        slowed = [status.rule for status in rules.in_force(fighter) if status.actions]
        crowd = [rules.cite(fighter.tier)] if fighter.tier in rules.citations else []
        fight.emit(TurnBegan(self.who, fighter.actions, rules=(rules.cite("actions"), *slowed, *crowd)))
        if fighter.readied:
            fight.emit(Lapsed(self.who, rules=(rules.cite("hold"),)))
        conditions.happen(fight, fighter, Occasion.TURN_BEGINS)
        if scrambles:
            conditions.give(fight, fighter, STAGGERED)
        if self.who == fight.player and not fight.stage.strict:
            terms.propose(fight, fighter)
        fight.push(*self._openers(fight, fighter), Turn(self.who), EndTurn(self.who))
        rules.turn_began(fight, fighter)

    def _openers(self, fight: Fight, fighter: Fighter) -> Iterator[Task]:
        if fighter.winding:
            yield moves.Perform(self.who, fighter.winding)
        elif fighter.intent and fighter.actions and _bound(fighter, fighter.intent):
            yield moves.Perform(self.who, fighter.intent)
        if self.who == fight.player and not fight.stage.strict:
            yield from (Declare(foe.id) for foe in fight.foes(fighter))


def _scrambles(fight: Fight, fighter: Fighter) -> bool:
    """A fall never costs the player a whole turn, so the villains do not move twice unanswered."""
    if fighter.actions or fighter.id != fight.player or fighter.out:
        return False
    slowing = [each for each in conditions.borne(fight, fighter) if each.actions < 0]
    return bool(slowing) and all(Occasion.TURN_BEGINS in each.until for each in slowing)


def _bound(fighter: Fighter, intent: Step) -> bool:
    """Whether they must go through with it, whoever has come or gone since."""
    return bool(intent.aimed and intent.prop) or any(condition.compels for condition in fighter.conditions)


@dataclass(frozen=True)
class Turn(Decision, name="turn"):
    """Asked again after each move, until the fighter passes or has nothing left to spend."""

    def moot(self, fight: Fight) -> bool:
        fighter = fight[self.who]
        return bool(fighter.out or not (fighter.actions or fighter.moves) or goals.ending(fight))

    def decide(self, fight: Fight, step: Step) -> None:
        move = moves.plan(fight, fight[self.who], step)
        fight.push(self)
        upset = moves.set_off(fight, move)
        if move.step.act in (Act.STRIKE, Act.GRAPPLE):
            upset |= conditions.happen(fight, fight[self.who], Occasion.CLOSES)
        springs = [*fight.rules.interruptions(fight, move), *_springs(fight, move)]
        if (springs or upset) and move.step.act is not Act.MOVE:
            fight.push(*springs, moves.Perform(self.who, move.step))
        else:
            moves.carry_out(fight, move)
            fight.push(*springs)


@dataclass(frozen=True)
class Resume(Chore, name="resume"):
    """Hand the turn back after an ally went first."""

    who: str

    def run(self, fight: Fight) -> None:
        fight.actor, fight.throws = self.who, 0


@dataclass(frozen=True)
class EndTurn(Chore, name="end_turn"):
    who: str

    def moot(self, fight: Fight) -> bool:
        return bool(fight[self.who].out or goals.ending(fight))

    def run(self, fight: Fight) -> None:
        fighter = fight[self.who]
        fighter.intent = None
        conditions.happen(fight, fighter, Occasion.TURN_ENDS)
        for status in fight.rules.in_force(fighter):
            if status.burns:
                fight.rules.burn(fight, fighter, status)


@dataclass(frozen=True)
class Declare(Decision, name="declare"):
    """A foe shows what they mean to do first on their next turn."""

    def moot(self, fight: Fight) -> bool:
        foe = fight[self.who]
        return bool(foe.out or foe.hidden or foe.winding or foe.intent)

    def decide(self, fight: Fight, step: Step) -> None:
        moves.check_names(fight, step)
        step = aiming.at_its_place(fight, fight[self.who], step)
        fight[self.who].intent = step
        fight.emit(Intends(self.who, step, rules=("arena.intent",)))


def _springs(fight: Fight, move: Plan) -> Iterator[Task]:
    """The held actions that a move sets off. One that waits for a friend goes at the friend's target."""
    actor = fight[move.actor]
    foes = fight.foes(actor)
    yield from (Spring(foe.id, actor.id) for foe in foes if _sets_off(fight, move, foe))
    for friend in fight.friends(actor):
        held = friend.readied if friend.conditions else None
        if held and held.trigger and held.trigger.who == actor.id and _sets_off(fight, move, friend):
            seen = [foe for foe in foes if not foe.hidden]
            if seen:
                foe = min(seen, key=lambda foe: (foe.id != move.step.target, fight.distance(friend, foe)))
                yield Spring(friend.id, foe.id)


def _sets_off(fight: Fight, move: Plan, watcher: Fighter) -> bool:
    trigger = watcher.readied.trigger if watcher.readied else None
    if trigger is None or trigger.who not in (None, move.actor) or watcher.id == fight.actor:
        return False
    if trigger.cue is Cue.ATTACKS:
        return move.step.act in HOSTILE
    return bool(move.walk or (move.cost and trigger.cue is Cue.ACTS))


@dataclass(frozen=True)
class Spring(Reaction, name="spring"):
    """What a held action was waiting for has happened."""

    foe: str

    def _deed(self, fight: Fight) -> Step | None:
        held = fight[self.who].readied
        return moves.aimed_at(held.order, self.foe) if held and held.order else None

    def moot(self, fight: Fight) -> bool:
        holder, deed = fight[self.who].copy(), self._deed(fight)
        if not holder.readied or fight[self.foe].out or fight[self.foe].hidden:
            return True
        wake(holder)
        try:
            return deed is not None and not moves.plan(fight, holder, deed)
        except Refusal:
            return True

    def question(self, fight: Fight) -> str:
        return f"This is the moment you were waiting for, with {fight[self.foe].name}. Act now?"

    def options(self, fight: Fight) -> tuple[str, ...]:
        return ("yes", "no")

    def choose(self, fight: Fight, option: str) -> None:
        if option == "yes":
            holder, deed = fight[self.who], self._deed(fight)
            wake(holder)
            fight.emit(Sprung(self.who, self.foe, rules=(fight.rules.cite("hold"),)))
            fight.push(moves.Perform(self.who, deed) if deed else Turn(self.who))


def wake(holder: Fighter) -> None:
    """One action, from where they stand."""
    holder.shed(READIED)
    holder.actions, holder.moved, holder.pace = 1, 0, 0
