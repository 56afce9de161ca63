"""What each deed is rolled against."""

from __future__ import annotations

from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.memo import by_build
from arena.engine.state.steps import ATTACKS, HOSTILE, SOCIAL, Act, How, Step
from arena.rulesets.dvv import loot
from arena.rulesets.dvv.pairs import BODY, MIND, SKILLS, pair, rank

MINION_DEFENCE = 22
MOB_DEFENCE = 25
STANCES: dict[How | None, tuple[str, ...]] = {
    How.DODGE: ("agility",),
    How.PARRY: ("agility",),
    How.BLOCK: ("robustness",),
}


def against(actor: Fighter, step: Step, target: Fighter) -> Roll:
    if step.act in HOSTILE and (flat := _flat(target)):
        return flat
    power = actor.power(step.power) if step.power else None
    if power and len(power.defence) == 2 and power.defence[0] in BODY + MIND and power.defence[1] in SKILLS:
        return pair(target, power.defence[:1], power.defence[1:], "dvv.defence")
    if step.act in ATTACKS:
        return social(target) if step.act in SOCIAL else physical(target)
    match step.act:
        case Act.STEAL:
            return pair(target, ("agility",), ("prevent harm", "acrobatics"), "dvv.steal")
        case Act.HIDE:
            return pair(target, ("sensibility",), ("insight",), "dvv.stealth")
        case Act.SEARCH if target.hidden:
            return pair(target, ("agility",), ("stealth",), "dvv.stealth")
        case Act.SEARCH:
            return pair(target, ("charm",), ("deceit",), "arena.acts")
        case Act.ESCAPE | Act.FLEE:
            return pair(target, BODY, ("brawl", "athletics"), "arena.acts")
    return physical(target)


@by_build
def _flat(target: Fighter) -> Roll | None:
    if target.tier is Tier.MINION:
        return Roll.fixed("minion", MINION_DEFENCE, "dvv.minions", target.id)
    if target.tier is Tier.MOB:
        return Roll.fixed(f"mob of rank {rank(target)}", MOB_DEFENCE + rank(target), "dvv.mobs", target.id)
    return None


def physical(fighter: Fighter, rule: str = "dvv.defence") -> Roll:
    attributes = STANCES.get(fighter.stance, BODY)
    roll = pair(fighter, attributes, ("prevent harm",), rule)
    if "nimble" in fighter.sheet.traits:
        footwork = Modifier(
            "Agility for Prevent Harm", fighter.sheet.attributes.get("agility", 0), "dvv.traits"
        )
        roll = roll._replace(modifiers=(roll.modifiers[0], footwork))
    return _worn(fighter, roll, "defence")


def social(fighter: Fighter) -> Roll:
    roll = pair(fighter, ("sensibility",), ("endure",), "dvv.defence")
    if "logical" in fighter.sheet.traits:
        roll = max(roll, pair(fighter, ("intelligence",), ("endure",), "dvv.traits"), key=lambda r: r.bonus)
    return _worn(fighter, roll, "resolve")


def _worn(fighter: Fighter, roll: Roll, serving: str) -> Roll:
    worn = [
        i for i in fighter.items if (serving in i.serves or roll.skill in i.serves) and loot.works(fighter, i)
    ]
    if not worn:
        return roll
    best = max(worn, key=lambda item: item.bonus)
    return roll.plus(Modifier(best.name, best.bonus, "dvv.items"))
