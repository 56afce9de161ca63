"""Who goes when: a side at a time, or each fighter by a roll."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from arena.engine.dice.rolls import Roll, Rolled
from arena.engine.state.events import Initiative
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.engine.state.tasks import Throw

MOST_REROLLS = 20  # dice that cannot differ would tie for ever


def lineup(fight: Fight) -> tuple[str, ...]:
    """The order of a round. Within a side the player leads, and may send an ally ahead."""
    if fight.order:
        return fight.order
    first = fight.stage.first or Side.HERO
    fighters = fight.standing(first) + fight.standing(first.other)
    fighters.sort(key=lambda fighter: (fighter.side is not first, fighter.id != fight.player))
    return tuple(fighter.id for fighter in fighters)


def by_sides(fight: Fight) -> None:
    fight.waiting = lineup(fight)
    fight.emit(Initiative(fight.waiting, rules=(fight.rules.cite("first"),)))


@dataclass(frozen=True)
class RollInitiative(Throw, name="roll_initiative"):
    """Highest first; those tied reroll for their order within the tie.

    `groups` are in order already, so a ruleset can put the surprised behind everyone else.
    """

    groups: tuple[tuple[Roll, ...], ...]
    rules: tuple[str, ...]
    so_far: tuple[Rolled, ...] = ()
    rerolls: int = 0

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        return tuple(roll for group in self.groups if self._open(group) for roll in group)

    def _open(self, group: tuple[Roll, ...]) -> bool:
        return len(group) > 1 or not self.so_far

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        totals = {result.roll.who: result.total for result in rolled}

        def rank(roll: Roll) -> int:
            return -totals.get(roll.who, 0)

        groups = tuple(
            tuple(tie) for group in self.groups for _, tie in groupby(sorted(group, key=rank), rank)
        )
        if any(len(group) > 1 for group in groups) and self.rerolls < MOST_REROLLS:
            fight.push(RollInitiative(groups, self.rules, self.so_far + rolled, self.rerolls + 1))
            return
        fight.waiting = fight.order = tuple(roll.who for group in groups for roll in group if roll.who)
        fight.emit(Initiative(fight.order, self.so_far + rolled, rules=self.rules))
