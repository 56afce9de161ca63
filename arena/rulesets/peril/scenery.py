"""Wrecking the set: hazards, knockback, and the SFX of weapons and Powers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from arena.engine.actions import conditions, gear, terrain
from arena.engine.actions.change_rule import Parties
from arena.engine.actions.harm import defeat, thin, wound
from arena.engine.actions.reach import carry
from arena.engine.actions.shoving import Push
from arena.engine.actions.stunts import EFFECTS
from arena.engine.dice.rolls import Dice, Roll, Rolled
from arena.engine.state.conditions import Change
from arena.engine.state.events import Event, Suffered
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.stage import Prop
from arena.engine.state.steps import How, Step
from arena.engine.state.tasks import Throw
from arena.rulesets.peril import events
from arena.rulesets.peril.rolls import GIANT

OUT_OF_THE_PANEL = "out of the panel"
ABSURD = "absurd"
REALLY_DANGEROUS = frozenset({"dangerous", "explosive"})
HAZARDOUS = REALLY_DANGEROUS | {"hazard"}
SOLID = 4  # the margin at which SFX take hold of the target as well as the scenery

# What gives a weapon or a Power its SFX: one of these words in its name or its tags.
SFX_WORDS = {
    How.FIRE: ("fire", "flame", "flaming", "flamethrower", "heat"),
    How.ICE: ("ice", "freeze", "frost", "cold"),
    How.WATER: ("water", "hose"),
    How.LIGHTNING: ("lightning", "electric", "shock", "taser"),
    How.SOUND: ("sound", "sonic"),
    How.AIR: ("air", "wind", "gale"),
    How.EARTH: ("earth", "quake"),
}
SFX_OF = {word: sfx for sfx, words in SFX_WORDS.items() for word in words}
SFX_STATUS = {How.FIRE: "burning", How.ICE: "snared", How.LIGHTNING: "stunned", How.SOUND: "stunned"}
SFX_FINDS = {
    How.FIRE: "flammable",
    How.ICE: "water",
    How.WATER: "fire",
    How.LIGHTNING: "machine",
    How.SOUND: "glass",
}


def breakable(fight: Fight, zone: str) -> list[Prop]:
    """Chance leaves alone the way out, and whatever a goal or a wild plan depends on."""
    return [
        prop
        for prop in fight.props.values()
        if prop.zone == zone and not (prop.spent or prop.work or {"exit", ABSURD}.intersection(prop.tags))
    ]


def danger(prop: Prop) -> int:
    """The dice of damage that it deals."""
    crushing = "hanging" in prop.tags and "heavy" in prop.tags
    return 2 if crushing or not REALLY_DANGEROUS.isdisjoint(prop.tags) else 1


@dataclass(frozen=True)
class Hazard(Throw, name="hazard"):
    who: str
    cause: str
    dice: int = 1

    def moot(self, fight: Fight) -> bool:
        return bool(fight[self.who].out)

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        return (Roll(self.who, Dice(self.dice)),)

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        fight.emit(Suffered(self.who, rolled[0].total, self.cause, rolled[0], rules=("peril.hazards",)))
        wound(fight, fight[self.who], rolled[0].total)


def goons_beside(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [goon for goon in fight.friends(fighter) if not goon.named and goon.zone == fighter.zone]


def flatten(fight: Fight, goons: Fighter, number: int, by: str) -> None:
    if goons.tier is Tier.MOB:
        thin(fight, goons, number, OUT_OF_THE_PANEL, by)
    else:
        defeat(fight, goons, OUT_OF_THE_PANEL, by)


def flights(fight: Fight, victim: Fighter) -> list[Prop | Fighter | str]:
    """Where someone could be sent flying: through a prop, into their own Goons, or to the next zone."""
    if victim.out or victim.tier is Tier.MOB or GIANT in victim.sheet.traits:
        return []
    props = [prop for prop in breakable(fight, victim.zone) if "hanging" not in prop.tags]
    return [*goons_beside(fight, victim), *fight.stage.zones[victim.zone].next_to, *props]


def knock_back(fight: Fight, actor: Fighter, victim: Fighter, pick: int) -> None:
    """`pick` comes from the faces of the dice that did it."""
    ways, rules = flights(fight, victim), ("peril.knockback",)
    match ways[pick % len(ways)] if ways else None:
        case Fighter() as goons:
            fight.emit(events.KnockedInto(victim.id, goons.id, rules=rules))
            flatten(fight, goons, 1, actor.id)
        case str() as zone:
            fight.emit(events.KnockedFlying(victim.id, zone, rules=rules))
            carry(fight, victim, zone)
        case Prop() as prop:
            fight.emit(events.KnockedThrough(victim.id, prop.id, rules=rules))
            terrain.wreck(fight, prop)
            if not HAZARDOUS.isdisjoint(prop.tags):
                fight.push(Hazard(victim.id, prop.id, danger(prop)))
            elif status := next((status for tag, status in EFFECTS.items() if tag in prop.tags), None):
                conditions.give(fight, victim, status)


class Knockback(Push):
    """A push to nowhere in particular is the chapter's knockback."""

    def likeliest(self, fight: Fight, target: Fighter) -> str | None:
        return None

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if parties.actor and not parties.step.place and flights(fight, subject):
            knock_back(fight, parties.actor, subject, parties.pick)
        else:
            super().apply(fight, change, parties, subject)


def sfx_of(actor: Fighter, step: Step) -> How | None:
    """What the player described, or else what the Power or the weapon is made of."""
    words: Iterable[str] = step.how
    if power := actor.power(step.power):
        words = (*words, *power.name.lower().split())
    elif item := gear.wielded(actor, step):
        words = (*words, *item.tags, *item.name.lower().split())
    return next((SFX_OF[word] for word in words if word in SFX_OF), None)


def sfx_on_scenery(fight: Fight, sfx: How, zone: str) -> None:
    prop = next((prop for prop in breakable(fight, zone) if SFX_FINDS.get(sfx) in prop.tags), None)
    if prop is None:
        return
    rules = ("peril.sfx",)
    event: Event
    if sfx is How.FIRE:
        terrain.ignite(fight, prop, *rules)
        return
    if sfx is How.ICE:
        terrain.alter_prop(fight, prop, "frozen", without=("water",), adding=("entangling",))
        event = events.FrozeOver(prop.id, rules=rules)
    elif sfx is How.WATER:
        terrain.alter_prop(fight, prop, "scorched", without=("fire",))
        event = events.Quenched(prop.id, rules=rules)
    else:
        terrain.wreck(fight, prop)
        event = (events.Shattered if sfx is How.SOUND else events.ShortedOut)(prop.id, rules=rules)
    fight.emit(event)


def sfx_on_target(fight: Fight, sfx: How, target: Fighter, margin: int) -> None:
    if sfx in (How.WATER, How.ICE) and (fire := conditions.flames(target)):
        conditions.lift(fight, target, fire)
    if margin >= SOLID and sfx in SFX_STATUS:
        conditions.afflict(fight, target, replace(fight.stage.conditions[SFX_STATUS[sfx]], rule="peril.sfx"))
