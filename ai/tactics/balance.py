"""The balance of power: what each fighter is worth to their side.

A fight is a race. Each side does best to fell its foes in order of danger over toughness, and a side's
strength is all the harm that it deals before it is gone (Lanchester's square law, for unequal fighters).
Every value here is a share of a side's strength, so harm dealt, harm avoided and actions denied add up.
"""

from __future__ import annotations

from typing import NamedTuple

from ai.tactics.sparring import condition, match, notebook
from arena.engine.fight import Fight
from arena.engine.fighters import LEADERS, Fighter, Side, Tier

SAMPLE = 4  # foes that each fighter is measured against, so that a great cast costs no more for each
SLOWEST = 0.01  # progress in an action, against someone who can hardly be hurt
ROUT = 0.2  # of the followers' danger counts as their leader's, whose fall may break them


class Standing(NamedTuple):
    effort: float  # the enemy actions that it takes to fell them
    rate: float  # their actions in a round, weighted by how well they hit
    body: float  # what wearing them down is worth, from here to their fall
    menace: float  # what being rid of their attacks is worth

    @property
    def worth(self) -> float:
        return self.body + self.menace


class Balance(NamedTuple):
    standings: dict[str, Standing]
    strength: dict[Side, float]


def balance(fight: Fight) -> Balance:
    notes = notebook(fight).notes
    key = tuple([condition(fighter) for fighter in fight.fighters.values() if not fighter.out])
    found: Balance | None = notes.get(key)
    if found is None:
        found = notes[key] = _weigh(fight)
    return found


def foremost(fighters: list[Fighter]) -> list[Fighter]:
    return fighters if len(fighters) <= SAMPLE else sorted(fighters, key=lambda f: not f.named)[:SAMPLE]


def _weigh(fight: Fight) -> Balance:
    sides = {side: fight.standing(side) for side in (Side.HERO, Side.VILLAIN)}
    rivals = {side: foremost(sides[side.other]) for side in sides}
    everyone = [fighter for side in sides.values() for fighter in side]
    actions = {fighter.id: fight.rules.actions(fighter) for fighter in everyone}
    effort, rate = {}, {}
    for fighter in everyone:
        foes = rivals[fighter.side]
        progress = sum([actions[foe.id] * match(fight, foe, fighter).best for foe in foes])
        effort[fighter.id] = 1 / max(SLOWEST, progress / (sum([actions[foe.id] for foe in foes]) or 1))
    for fighter in everyone:
        foes = rivals[fighter.side]
        skill = sum([match(fight, fighter, foe).best * effort[foe.id] for foe in foes]) / (len(foes) or 1)
        rate[fighter.id] = actions[fighter.id] * max(SLOWEST, skill)
    result = Balance({}, {})
    for side, fighters in sides.items():
        result.strength[side] = _line_up(fighters, effort, rate, result.standings)
    return result


def _line_up(
    fighters: list[Fighter], effort: dict[str, float], rate: dict[str, float], into: dict[str, Standing]
) -> float:
    """Put a side in the order in which it should be felled, and return its strength."""
    danger = {fighter.id: rate[fighter.id] for fighter in fighters}
    if leader := next((fighter for fighter in fighters if fighter.tier in LEADERS), None):
        for follower in fighters:
            if follower.tier not in LEADERS and follower.tier is not Tier.HERO:
                danger[leader.id] += ROUT * rate[follower.id]
    order = sorted(danger, key=lambda who: effort[who] / danger[who])
    later, earlier, shares = sum(danger.values()), 0.0, {}
    for who in order:
        shares[who] = effort[who] * (later - danger[who] / 2), danger[who] * (earlier + effort[who] / 2)
        later, earlier = later - danger[who], earlier + effort[who]
    strength = sum([body for body, _ in shares.values()])
    for who, (body, menace) in shares.items():
        into[who] = Standing(effort[who], rate[who], body / strength, menace / strength)
    return strength
