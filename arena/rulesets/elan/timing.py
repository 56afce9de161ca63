"""Who acts when: surprise, rolled initiative, and what a held action can do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from arena.engine.actions import gear, going, moves
from arena.engine.actions.attempts import Contested
from arena.engine.actions.reach import visible_foes
from arena.engine.actions.rule import offer
from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.flow.initiative import RollInitiative
from arena.engine.flow.turns import wake
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, Cue, Step, Trigger
from arena.engine.state.tasks import Chore, Reaction
from arena.rulesets.elan import ladder, marks
from arena.rulesets.elan.events import Surprised, ThrewBack

STRIKE_WHO_COMES = Step(Act.WAIT, trigger=Trigger(cue=Cue.MOVES), order=offer(Act.STRIKE))
SHOOT_WHO_ATTACKS = Step(Act.WAIT, trigger=Trigger(cue=Cue.ATTACKS), order=offer(Act.SHOOT))


def open_fight(fight: Fight) -> None:
    lurkers = [fighter for fighter in fight.combatants() if fighter.hidden and fight.foes(fighter)]
    fight.push(*(_ambush(fight, lurker) for lurker in lurkers), CallInitiative())


@dataclass(frozen=True)
class Ambush(Contested, name="ambush"):
    """One roll of Stealth, against each foe's Observation."""

    who: str
    watches: tuple[Contest, ...]

    def contests(self) -> tuple[Contest, ...]:
        return self.watches

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        for outcome in outcomes:
            watcher = fight[outcome.contest.target or ""]
            fight.emit(Check(self.who, watcher.id, "surprise", outcome, rules=outcome.rules))
            if not outcome.hit:
                watcher.marks[marks.NOTICED + self.who] = 1
            elif not watcher.marks.get(marks.SURPRISED):
                watcher.marks[marks.SURPRISED] = 1
                fight.emit(Surprised(watcher.id, rules=("elan.surprise",)))


def _ambush(fight: Fight, lurker: Fighter) -> Ambush:
    stealth = ladder.roll(lurker, "stealth", "elan.surprise")
    watches = (
        Contest(foe.id, stealth, ladder.roll(foe, "observation", "elan.surprise"), Verdict.MISS)
        for foe in fight.foes(lurker)
    )
    return Ambush(lurker.id, tuple(watches))


@dataclass(frozen=True)
class CallInitiative(Chore, name="call_initiative"):
    """The surprised go behind everyone else, and a side that sprang the fight goes ahead."""

    def run(self, fight: Fight) -> None:
        def place(fighter: Fighter) -> tuple[bool, bool]:
            return marks.SURPRISED in fighter.marks, fighter.side is not fight.stage.first

        fighters = sorted(fight.combatants(), key=place)
        groups = tuple(
            tuple(ladder.roll(fighter, "agility", "elan.initiative") for fighter in group)
            for _, group in groupby(fighters, place)
        )
        surprise = ("elan.surprise",) if any(place(fighter)[0] for fighter in fighters) else ()
        fight.push(RollInitiative(groups, ("elan.initiative", "elan.dice", *surprise)))


class Wait(going.Wait):
    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        if not actor.named or any(foe.zone == actor.zone for foe in visible_foes(fight, actor)):
            return
        if gear.best(actor, "melee"):
            yield STRIKE_WHO_COMES
        if gear.best(actor, "ranged"):
            yield SHOOT_WHO_ATTACKS


def catchers(fight: Fight, move: Plan) -> Iterator[ThrowBack]:
    """Whoever holds an action where a grenade is about to land."""
    thrower, step = fight[move.actor], move.step
    bomb = thrower.item(step.item) if step.act is Act.SHOOT else None
    if not (bomb and "explosive" in bomb.tags and step.target) or thrower.members > 1 or thrower.hidden:
        return
    for foe in fight.foes(thrower):
        trigger = foe.readied.trigger if foe.readied else None
        if trigger and trigger.who in (None, thrower.id) and foe.zone == fight[step.target].zone:
            yield ThrowBack(foe.id, thrower.id, bomb.id)


@dataclass(frozen=True)
class ThrowBack(Reaction, name="throw_back"):
    thrower: str
    item: str
    rule = "elan.hold"
    cues: ClassVar = {
        **dict.fromkeys(("throw", "toss", "lob", "hurl", "chuck", "kick", "grab", "catch", "return"), "yes"),
        **dict.fromkeys(("don", "dont", "not", "leave", "duck", "dodge", "wait"), "no"),
    }

    def moot(self, fight: Fight) -> bool:
        catcher = fight[self.who]
        return not (catcher.readied and fight[self.thrower].item(self.item)) or bool(catcher.holder)

    def question(self, fight: Fight) -> str:
        thrower = fight[self.thrower]
        bomb = thrower.item(self.item)
        return f"{thrower.name} lobs the {bomb.name if bomb else 'bomb'}, fuse burning. Throw it back?"

    def options(self, fight: Fight) -> tuple[str, ...]:
        return ("yes", "no")

    def choose(self, fight: Fight, option: str) -> None:
        catcher, thrower = fight[self.who], fight[self.thrower]
        if option == "yes" and (bomb := thrower.item(self.item)):
            wake(catcher)
            gear.remove(thrower, bomb)
            catcher.items = (bomb, *catcher.items)
            fight.emit(ThrewBack(self.who, self.thrower, bomb, rules=(self.rule,)))
            fight.push(moves.Perform(self.who, Step(Act.SHOOT, self.thrower, item=self.item)))
