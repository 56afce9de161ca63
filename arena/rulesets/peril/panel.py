"""Leaving the panel and coming back, Goons who lose heart, and fights that are not worth finishing."""

from __future__ import annotations

from dataclasses import dataclass

from arena.engine.actions import conditions
from arena.engine.actions.harm import defeat
from arena.engine.dice.rolls import Dice, Roll, Rolled
from arena.engine.state import goals
from arena.engine.state.events import TookOver
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side, Tier
from arena.engine.state.tasks import Chore, Throw
from arena.rulesets.peril import events
from arena.rulesets.peril.rolls import SMALLEST_MOB
from arena.rulesets.peril.scenery import OUT_OF_THE_PANEL

CAME_BACK = "peril came back"
WAVERED = "peril wavered"


def absent(fight: Fight, side: Side) -> list[Fighter]:
    """The named heroes whom a twist could bring back: each once a scene."""
    return [
        fighter
        for fighter in fight.fighters.values()
        if fighter.side is side is Side.HERO and fighter.named
        if fighter.out == OUT_OF_THE_PANEL and not fighter.marks.get(CAME_BACK)
    ]


def come_back(fight: Fight, fighter: Fighter) -> None:
    fighter.out, fighter.harm, fighter.strain, fighter.members = None, 0, 0, fighter.size
    fight.emit(events.BackInPanel(fighter.id, rules=("peril.out",)))


def come_back_early(fight: Fight, fighter: Fighter) -> None:
    fighter.tally(CAME_BACK)
    come_back(fight, fighter)
    if fighter.tier is Tier.HERO and fight[fight.player].tier is not Tier.HERO:
        fight.player = fighter.id
        fight.emit(TookOver(fighter.id, rules=("peril.out",)))


def shaken(fight: Fight, goon: Fighter) -> bool:
    """A lone Goon who has been hurt, or a mob that has lost its numbers."""
    if goon.named or goon.out or goon.id == fight.player or goon.marks.get(WAVERED):
        return False
    return goon.members < min(SMALLEST_MOB, goon.size) or bool(goon.harm or goon.strain)


@dataclass(frozen=True)
class Waver(Throw, name="waver"):
    """A shaken Goon reconsiders the job, once."""

    who: str

    def moot(self, fight: Fight) -> bool:
        return not shaken(fight, fight[self.who]) or goals.ending(fight) is not None

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        return (Roll(self.who, Dice(1)),)

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        goon, rule = fight[self.who], "peril.morale"
        goon.tally(WAVERED)
        result = rolled[0].total + goon.persona.nerve
        if result <= 1 or (result <= 3 and conditions.snare(fight, goon)):
            defeat(fight, goon, Fate.SURRENDERED, rule=rule)
        elif result == 2:
            defeat(fight, goon, Fate.FLED, rule=rule)
        elif result == 3 and not conditions.flames(goon):
            goon.last_seen = goon.zone
            conditions.let_go(fight, goon)
            fight.emit(events.SlunkOff(goon.id, rules=(rule,)))
        elif result <= 5:
            fight.emit(events.Grumbled(goon.id, rules=(rule,)))
            conditions.give(fight, goon, "grumbling")


def give_up(fight: Fight, side: Side) -> None:
    # Followers first, so that none of them stops to weigh the leader's fall.
    for fighter in sorted(fight.standing(side), key=lambda fighter: fighter.sheet.health):
        defeat(fight, fighter, Fate.SURRENDERED, rule="peril.ending")


@dataclass(frozen=True)
class TakeStock(Chore, name="take_stock"):
    """Once the dust settles: is the fight decided, and if not, who has had enough?"""

    def moot(self, fight: Fight) -> bool:
        return goals.ending(fight) is not None

    def run(self, fight: Fight) -> None:
        if _settled(fight):
            fight.emit(events.Settled(rules=("peril.ending",)))
            give_up(fight, Side.VILLAIN)
        else:
            fight.push(*(Waver(goon.id) for goon in fight.fighters.values() if shaken(fight, goon)))


def _settled(fight: Fight) -> bool:
    """A side that has been beaten down to a Goon or two does not go on against a named hero."""
    left = fight.standing(Side.VILLAIN)
    if any(foe.named for foe in left) or sum(foe.members for foe in left) >= SMALLEST_MOB:
        return False
    villains = [fighter for fighter in fight.fighters.values() if fighter.side is Side.VILLAIN]
    beaten = any(foe.out or foe.members < foe.size or foe.sheet.health - foe.harm == 1 for foe in villains)
    return beaten and any(hero.named for hero in fight.standing(Side.HERO))
