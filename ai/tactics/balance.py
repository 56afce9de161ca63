"""The balance of power: what each fighter is worth to their side.

A fight is a race. Each side does best to fell its foes in order of danger over toughness, and a side's
strength is all the harm that it deals before it is gone (Lanchester's square law, for unequal fighters).
Every value here is a share of a side's strength, so harm dealt, harm avoided and actions denied add up.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ai.tactics.sparring import Blow, Match, match, notes, state
from arena.engine.actions import harm
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter, Side, Tier

SAMPLE = 4  # foes that each fighter is measured against, so that a great cast costs no more for each
OWN = 0.5  # of the harm that a foe deals while being felled is put down to their menace
WEARING = 0.7  # the share of that menace which wounds earn; the rest comes only with their fall
DETOUR = 0.3  # the same, for the harm saved by felling a foe out of order
ASTRAY = 0.7  # the most that harm to the slower gauge can count for
SLOWEST = 0.01  # progress in an action, against someone who can hardly be hurt
LEAST_STAY = 0.3  # even the faintest heart is worth a blow

_Place = tuple[str, float]


class Standing(NamedTuple):
    effort: float  # the enemy actions that it takes to fell them
    rate: float  # their actions in a round, weighted by how well they hit
    share: float  # of the side's strength that lasts only as long as they do
    body: float  # what wearing them down is worth, from here to their fall
    menace: float  # what that is worth besides, for the attacks that it cuts short
    bounty: float  # what only the last blow earns
    tells: tuple[float, float]  # how much blows, and words, count towards the likely way of felling them
    actions: int  # in a round

    @property
    def worth(self) -> float:
        return self.body + self.menace

    def telling(self, attacker: Match) -> float:
        """The progress that an attacker's best action makes towards their fall."""
        return self.best_of(attacker.close, attacker.words)

    def best_of(self, blows: float, words: float) -> float:
        """The same, given the progress that their blows and their words make."""
        return max(self.tells[0] * blows, self.tells[1] * words)

    def progress(self, dealt: Blow) -> float:
        """How far a blow goes towards their fall. One that fells them counts in full on either gauge."""
        return dealt.fell + self.tells[dealt.mental] * (dealt.progress - dealt.fell)


class Balance(NamedTuple):
    standings: dict[str, Standing]
    strength: dict[Side, float]
    matches: dict[tuple[str, str], Match]  # filled as they are asked for


def balance(fight: Fight) -> Balance:
    known = notes(fight)
    key = tuple([state(fighter) for fighter in fight.fighters.values() if not fighter.out])
    found: Balance | None = known.get(key)
    if found is None:
        found = known[key] = _weigh(fight)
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
        leaders = {fighter.id for fighter in fighters if fighter.tier in LEADERS}
        shares = list(_shares(_line_up(fighters, effort, rate), effort, rate, leaders))
        strength = result.strength[side] = sum([whole for _, whole, _, _ in shares])
        for who, whole, own, waiting in shares:
            share, own, waiting = whole / strength, OWN * own / strength, waiting / strength
            menace = WEARING * own + DETOUR * waiting
            bounty = own + waiting - menace
            result.standings[who] = Standing(
                effort[who], rate[who], share, share - own, menace, bounty, tells[who], actions[who]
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


def _line_up(fighters: list[Fighter], effort: dict[str, float], rate: dict[str, float]) -> list[_Place]:
    """The order in which a side is best felled, and who is likely to be still fighting at their place."""
    order = sorted(fighters, key=lambda fighter: effort[fighter.id] / rate[fighter.id])
    leader = next((fighter for fighter in order if fighter.tier in LEADERS), None)
    if leader is None:
        return [(fighter.id, 1.0) for fighter in order]
    order.remove(leader)
    places, rest = [], sum([rate[fighter.id] for fighter in order])
    while order:  # a follower goes first only if that saves more than the leader's fall would
        who, stays = order[0].id, _stays(order[0])
        rest -= rate[who]
        spared = rate[leader.id] + (1 - stays) * rate[who] + (1 - stays**2) * rest
        if effort[who] * spared >= effort[leader.id] * rate[who]:
            break
        places.append((order.pop(0).id, 1.0))
    return [*places, (leader.id, 1.0), *[(fighter.id, _stays(fighter)) for fighter in order]]


def _stays(fighter: Fighter) -> float:
    """The chance that they fight on once their leader is down."""
    return max(LEAST_STAY, harm.nerve_holds(fighter))


def _shares(
    places: list[_Place], effort: dict[str, float], rate: dict[str, float], leaders: set[str]
) -> Iterator[tuple[str, float, float, float]]:
    """For each: the harm that the side deals while they are being felled, their own part of that,
    and the harm that they deal while waiting their place."""
    routed, later = False, sum([rate[who] for who, _ in places])
    before = after = 0.0  # the effort that goes on others first: up to the leader's fall, and from then
    for at, (who, stays) in enumerate(places):
        takes, deals = stays * effort[who], stays * rate[who]
        later -= deals
        yield who, takes * (later + rate[who]), takes * rate[who], rate[who] * before + deals * after
        if routed:
            after += takes
        else:
            before += takes
            if routed := who in leaders:
                later = sum([stays * rate[other] for other, stays in places[at + 1 :]])
