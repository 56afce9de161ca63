"""The balance of power: what each fighter is worth to their side.

A fight is a race. Each side does best to fell its foes in order of danger over toughness, and a side's
strength is all the harm that it deals before it is gone (Lanchester's square law, for unequal fighters).
Every value here is a share of a side's strength, so harm dealt, harm avoided and actions denied add up.
"""

from __future__ import annotations

from typing import NamedTuple

from ai.tactics.sparring import Match, condition, match, notebook
from arena.engine.fight import Fight
from arena.engine.fighters import LEADERS, Fighter, Side, Tier

SAMPLE = 4  # foes that each fighter is measured against, so that a great cast costs no more for each
WEARING = 0.7  # the share of a foe's menace that wounds earn; the rest comes only with their fall
ASTRAY = 0.7  # the most that harm to the slower gauge can count for
SLOWEST = 0.01  # progress in an action, against someone who can hardly be hurt
ROUT = 0.35  # of the followers' danger counts as their leader's, whose fall may break them


class Standing(NamedTuple):
    effort: float  # the enemy actions that it takes to fell them
    rate: float  # their actions in a round, weighted by how well they hit
    body: float  # what wearing them down is worth, from here to their fall
    menace: float  # what being rid of their attacks is worth
    tells: tuple[float, float]  # how much blows, and words, count towards the likely way of felling them

    @property
    def worth(self) -> float:
        return self.body + WEARING * self.menace

    def telling(self, attacker: Match) -> float:
        """The progress that an attacker's best action makes towards their fall."""
        return max(self.tells[0] * attacker.close, self.tells[1] * attacker.words)


class Balance(NamedTuple):
    standings: dict[str, Standing]
    strength: dict[Side, float]
    matches: dict[tuple[str, str], Match]  # filled as they are asked for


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
    effort, rate, tells = {}, {}, {}
    for fighter in everyone:
        threats = [(actions[foe.id], match(fight, foe, fighter)) for foe in rivals[fighter.side]]
        tells[fighter.id] = blows, words = _tells(fight, fighter, threats)
        progress = sum([n * max(blows * theirs.close, words * theirs.words) for n, theirs in threats])
        effort[fighter.id] = 1 / max(SLOWEST, progress / (sum([n for n, _ in threats]) or 1))
    for fighter in everyone:
        foes = rivals[fighter.side]
        skill = sum([match(fight, fighter, foe).best * effort[foe.id] for foe in foes]) / (len(foes) or 1)
        rate[fighter.id] = actions[fighter.id] * max(SLOWEST, skill)
    result = Balance({}, {}, {})
    for side, fighters in sides.items():
        shares = _line_up(fighters, effort, rate)
        strength = result.strength[side] = sum([body for body, _ in shares.values()])
        for who, (body, menace) in shares.items():
            result.standings[who] = Standing(
                effort[who], rate[who], body / strength, menace / strength, tells[who]
            )
    return result


def _tells(fight: Fight, fighter: Fighter, threats: list[tuple[int, Match]]) -> tuple[float, float]:
    """Where blows and words wear down separate gauges, whatever goes on the slower one is mostly wasted."""
    shaken = fighter.copy()
    shaken.strain, shaken.harm = 1, 0
    fresh = fighter.copy()
    fresh.strain = fresh.harm = 0
    if fighter.tier is Tier.MOB or fight.rules.endurance(shaken) != fight.rules.endurance(fresh):
        return 1.0, 1.0
    blows = sum([n * theirs.close for n, theirs in threats])
    words = sum([n * theirs.words for n, theirs in threats])
    quicker = max(blows, words, 1e-9)
    return (1.0, ASTRAY * words / quicker) if blows >= words else (ASTRAY * blows / quicker, 1.0)


def _line_up(
    fighters: list[Fighter], effort: dict[str, float], rate: dict[str, float]
) -> dict[str, tuple[float, float]]:
    """Each one's body and menace, given the order in which the side should be felled."""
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
    return shares
