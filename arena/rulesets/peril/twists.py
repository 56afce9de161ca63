"""What ties, twelves and twos do. Each lists what could happen here and now, and a d6 picks one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from arena.engine.actions import conditions, gear, powers, terrain
from arena.engine.actions.attempts import Land
from arena.engine.actions.harm import defeat, thin
from arena.engine.actions.reach import carry
from arena.engine.dice.contests import Outcome, Verdict
from arena.engine.dice.rolls import Dice, Roll, Rolled
from arena.engine.state.conditions import OPENING
from arena.engine.state.events import Event, WeaknessFound
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.stage import Prop
from arena.engine.state.steps import PHYSICAL, SOCIAL, Act, Step
from arena.engine.state.tasks import Chore, Throw
from arena.rulesets.peril import events, panel, scenery
from arena.rulesets.peril.scenery import Hazard

TIE, TWELVE, TWO = "peril.tie", "peril.twelve", "peril.two"
JAMMED = "peril jammed "  # and the item's id: the last round in which it will not fire
BODILY = PHYSICAL | {Act.GRAPPLE, Act.DISARM}
HAND_TO_HAND = frozenset({Act.STRIKE, Act.GRAPPLE, Act.DISARM})
BOWLED_OVER = 2

Effect = Callable[[], None]


@dataclass(frozen=True)
class Stand(Chore, name="stand"):
    """The roll stands: land it on each target, and then one twist if the dice call for it."""

    plan: Plan
    outcomes: tuple[Outcome, ...]

    def run(self, fight: Fight) -> None:
        rules = [_called_for(outcome) for outcome in self.outcomes]
        for rule, outcome in zip(rules, self.outcomes, strict=True):
            if rule and not fight.over:
                pick = outcome.attack.natural + outcome.defence.natural + fight.round
                fight.push(Twist(rule, self.plan.actor, outcome.contest.target, self.plan.step, pick))
                break
        fight.push(*(Land(self.plan, _cited(*pair)) for pair in zip(self.outcomes, rules, strict=True)))


def _called_for(outcome: Outcome) -> str | None:
    if outcome.verdict is Verdict.TIE:
        return TIE
    return {2: TWO, 12: TWELVE}.get(outcome.attack.natural)


def _cited(outcome: Outcome, rule: str | None) -> Outcome:
    contest = outcome.contest
    return outcome._replace(contest=contest._replace(rules=(*contest.rules, rule))) if rule else outcome


@dataclass(frozen=True)
class Twist(Throw, name="twist"):
    rule: str
    actor: str
    target: str | None
    step: Step
    pick: int  # from the roll itself and the round: which prop, which bystander

    def moot(self, fight: Fight) -> bool:
        return bool(fight.ending or fight[self.actor].out or not fight.foes(fight[self.actor]))

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        return (Roll(self.actor, Dice(1)),)

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        tables = Tables(fight, self)
        effects = {TIE: tables.ties, TWELVE: tables.twelves, TWO: tables.twos}[self.rule]()
        fight.emit(self._event())
        effects[(rolled[0].total - 1) % len(effects)]()

    def _event(self) -> Event:
        if self.rule == TIE:
            return events.DeadHeat(self.actor, self.target or "", rules=(TIE,))
        kind = events.NaturalTwelve if self.rule == TWELVE else events.NaturalTwo
        return kind(self.actor, rules=(self.rule,))


class Tables:
    """What the d6 is rolled on. Each holds one to six effects, every one of which changes something."""

    def __init__(self, fight: Fight, twist: Twist) -> None:
        self.fight, self.step, self.pick, self.rule = fight, twist.step, twist.pick, twist.rule
        self.rules = (twist.rule,)
        self.actor = fight[twist.actor]
        self.target = fight[twist.target or twist.actor]
        opposed = self.target.side is not self.actor.side and not self.target.out
        self.foe = self.target if opposed and not self.target.hidden else None
        self.bodily = twist.step.act in BODILY

    def ties(self) -> list[Effect]:
        fight, actor, foe = self.fight, self.actor, self.foe
        found: list[Effect] = []
        if props := scenery.breakable(fight, (self.target if self.bodily else actor).zone):
            found.append(partial(self._smash, props[self.pick % len(props)]))
        if foe and self.step.act in HAND_TO_HAND and foe.zone == actor.zone:
            found += self._clinches(foe)
        if foe and self.step.act in BODILY | SOCIAL and (goons := scenery.goons_beside(fight, foe)):
            found.append(partial(self._stray if self.bodily else self._unsettle, goons[0]))
        if foe and self.step.act in SOCIAL and self._has_secret(foe):
            found.append(partial(self._let_slip, foe))
        if foe and not (actor.has(OPENING) and foe.has(OPENING)):
            found.append(partial(self._expose, actor, foe))
        return found or [partial(self._debris, actor, self.target)]

    def _clinches(self, foe: Fighter) -> Iterator[Effect]:
        actor, exits = self.actor, self.fight.stage.zones[foe.zone].next_to
        if actor.members > 1:
            return
        if exits:
            yield partial(self._tumble, foe, exits[self.pick % len(exits)])
        if not conditions.snare(self.fight, actor):
            yield partial(self._catch, foe)
        if foe.members == 1 and (mine := gear.wielded(actor, self.step)) and (theirs := gear.weapon(foe)):
            yield partial(self._disarm, (actor, mine), (foe, theirs))

    def twelves(self) -> list[Effect]:
        fight, actor, foe = self.fight, self.actor, self.foe
        found: list[Effect] = [partial(self._come_back, ally) for ally in panel.absent(fight, actor.side)[:1]]
        if foe and self.bodily:
            if scenery.flights(fight, foe):
                found.append(partial(scenery.knock_back, fight, actor, foe, self.pick))
            if foe.members == 1 and (weapon := gear.weapon(foe)):
                found.append(partial(self._disarm, (foe, weapon)))
        elif foe and self._has_secret(foe):
            found.append(partial(self._let_slip, foe))
        crowd = [goon for goon in fight.foes(actor) if not goon.named and goon.zone == self.target.zone]
        if crowd and self.step.act in BODILY | SOCIAL:
            found.append(partial(self._bowl_over if self.bodily else self._unsettle, crowd[0]))
        if foe and not foe.has(OPENING):
            found.append(partial(self._expose, foe))
        if foe and self.step.act in BODILY | SOCIAL and self._lacks(foe, "stunned"):
            found.append(partial(self._floor, foe))
        elif self._lacks(actor, "inspired"):
            found.append(partial(conditions.give, fight, actor, "inspired"))
        return found or [partial(self._debris, fight.foes(actor)[0])]

    def twos(self) -> list[Effect]:
        fight, actor = self.fight, self.actor
        found: list[Effect] = []
        if actor.members == 1 and (item := gear.wielded(actor, self.step)) and not gear.natural(item):
            found.append(partial(self._jam if "ranged" in item.tags else self._fumble, item))
        near = [friend for friend in fight.friends(actor) if friend.zone == self.target.zone]
        if near and self.step.act in PHYSICAL:
            found.append(partial(self._stray, near[self.pick % len(near)]))
        if self._lacks(actor, "stunned"):
            found.append(partial(self._floor, actor))
        props = scenery.breakable(fight, actor.zone)
        if weights := [prop for prop in props if {"heavy", "hanging"}.intersection(prop.tags)]:
            found.append(partial(self._collapse, weights[self.pick % len(weights)]))
        if machines := [prop for prop in props if "machine" in prop.tags]:
            found.append(partial(self._start, machines[self.pick % len(machines)]))
        if away := panel.absent(fight, actor.side.other):
            found.append(partial(self._come_back, away[0]))
        elif not actor.has(OPENING):
            found.append(partial(self._expose, actor))
        return found or [partial(self._debris, actor)]

    def _has_secret(self, foe: Fighter) -> bool:
        secret = foe.weakness is not None and not foe.studied and not self.fight.stage.strict
        return secret and self.actor.side is Side.HERO

    def _lacks(self, fighter: Fighter, status: str) -> bool:
        return all(held.id != status for held in fighter.conditions)

    def _smash(self, prop: Prop) -> None:
        self.fight.emit(events.Smashed(prop.id, rules=self.rules))
        terrain.wreck(self.fight, prop)

    def _tumble(self, foe: Fighter, zone: str) -> None:
        self.fight.emit(events.Tumbled(self.actor.id, foe.id, zone, rules=self.rules))
        for fighter in (self.actor, foe):
            carry(self.fight, fighter, zone)

    def _catch(self, foe: Fighter) -> None:
        self.fight.emit(events.BlowCaught(self.actor.id, foe.id, rules=self.rules))
        hold = replace(self.fight.stage.conditions["snared"], holder=foe.id, rule=self.rule, turns=1)
        conditions.afflict(self.fight, self.actor, hold)

    def _disarm(self, *losers: tuple[Fighter, Item]) -> None:
        for fighter, item in losers:
            by = self.target if fighter is self.actor else self.actor
            gear.drop(self.fight, fighter, item, fighter.zone, by=by.id)
            powers.break_wind_up(self.fight, fighter)

    def _fumble(self, item: Item) -> None:
        gear.drop(self.fight, self.actor, item, self.actor.zone)

    def _jam(self, item: Item) -> None:
        self.actor.marks[JAMMED + item.id] = self.fight.round + 1
        self.fight.emit(events.Jammed(self.actor.id, item, rules=self.rules))

    def _stray(self, bystander: Fighter) -> None:
        self.fight.emit(events.WentAstray(self.actor.id, bystander.id, rules=self.rules))
        self.fight.push(Hazard(bystander.id, "stray"))

    def _unsettle(self, goons: Fighter) -> None:
        """A Goon who overhears thinks better of the job."""
        self.fight.emit(events.Grumbled(goons.id, rules=(self.rule, "peril.morale")))
        if goons.tier is Tier.MOB:
            thin(self.fight, goons, 1, Fate.FLED, self.actor.id)
        else:
            defeat(self.fight, goons, Fate.FLED, rule="peril.morale")

    def _bowl_over(self, goons: Fighter) -> None:
        self.fight.emit(events.BowledOver(self.actor.id, goons.id, rules=self.rules))
        scenery.flatten(self.fight, goons, BOWLED_OVER, self.actor.id)

    def _let_slip(self, foe: Fighter) -> None:
        assert foe.weakness
        foe.studied = True
        rules = (self.rule, "arena.weakness")
        self.fight.emit(WeaknessFound(self.actor.id, foe.id, foe.weakness.text, rules=rules))

    def _expose(self, *fighters: Fighter) -> None:
        for fighter in fighters:
            conditions.expose(self.fight, fighter, self.rule)

    def _floor(self, fighter: Fighter) -> None:
        self.fight.emit(events.Pratfall(fighter.id, rules=self.rules))
        conditions.give(self.fight, fighter, "stunned")

    def _collapse(self, prop: Prop) -> None:
        self.fight.emit(events.Collapsed(prop.id, self.actor.id, rules=self.rules))
        terrain.wreck(self.fight, prop)
        self.fight.push(Hazard(self.actor.id, prop.id, scenery.danger(prop)))

    def _start(self, machine: Prop) -> None:
        self.fight.emit(events.MachineStarted(machine.id, rules=self.rules))
        near = [fighter for fighter in self.fight.fighters.values() if fighter.zone == machine.zone]
        self.fight.push(*(Hazard(fighter.id, machine.id, scenery.danger(machine)) for fighter in near))

    def _debris(self, *fighters: Fighter) -> None:
        self.fight.push(*(Hazard(fighter.id, "debris") for fighter in fighters))

    def _come_back(self, ally: Fighter) -> None:
        panel.come_back_early(self.fight, ally)
