"""The actor's side of a deed: which skill the wording picks, and what the moment takes off it."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.actions import gear
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item
from arena.engine.state.steps import PHYSICAL, Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.elan import ladder, marks, ranges
from arena.rulesets.elan.ladder import MAGIC, MELEE, RANGED, UNARMED

Skills = tuple[str, ...]

BODILY = PHYSICAL | {Act.GRAPPLE, Act.DISARM}  # what the chapter counts as an attack
CROWD = 4  # members that give a mob its bonus

SCHOOLS = {
    How.FIRE: "pyromancy",
    How.ICE: "hydromancy",
    How.WATER: "hydromancy",
    How.LIGHTNING: "aeromancy",
    How.AIR: "aeromancy",
    How.SOUND: "aeromancy",
    How.EARTH: "geomancy",
    How.MIND: "exomancy",
    How.ILLUSION: "illusion",
    How.LIFE: "biomancy",
}
USUAL: dict[Act, Skills] = {
    Act.PERSUADE: ("persuasion",),
    Act.DECEIVE: ("deception",),
    Act.INTIMIDATE: ("intimidation",),
    Act.GRAPPLE: (UNARMED,),
    Act.STEAL: ("sleight of hand",),
    Act.HIDE: ("stealth",),
    Act.SEARCH: ("observation",),
    Act.FLEE: ("athletics", "dodging"),
    Act.USE: ("mechanics",),
}
# What else a player may name for an act.
ALSO: dict[Act, Skills] = {
    Act.CAST: tuple(MAGIC),
    Act.STUNT: ("athletics", "explosives", "poisons", "mechanics"),
    Act.DECEIVE: ("illusion",),
    Act.HEAL: ("biomancy",),
    Act.USE: ("explosives", "athletics", "sleight of hand"),
    Act.ESCAPE: (UNARMED,),
}
PROP_SKILLS = {"explosive": "explosives", "poison": "poisons"}


def is_melee(step: Step) -> bool:
    if step.act is Act.DISARM:
        return How.RANGED not in step.how
    return step.act in (Act.STRIKE, Act.GRAPPLE) or (step.act is Act.STUNT and not step.prop)


def is_armed(fighter: Fighter) -> bool:
    """Gauntlets and claws leave one unarmed."""
    weapons = (item for item in fighter.items if "unarmed" not in item.tags)
    return any(tag in item.tags for item in weapons for tag in gear.WEAPON_TAGS)


def melee_skill(item: Item) -> str:
    """Whatever is no melee weapon is swung as a club."""
    return item.skill if item.skill in MELEE else "blunt weapons"


def _weapon_skill(step: Step, item: Item | None) -> str:
    if not is_melee(step):
        fired = item and item.skill in RANGED and How.THROWN not in step.how
        return item.skill if item and item.skill and fired else "throwing"
    if item:
        return melee_skill(item)
    return "blunt weapons" if step.words.thing and How.UNARMED not in step.how else UNARMED


def skills(fight: Fight, actor: Fighter, step: Step) -> Skills:
    """Those that the wording allows. The actor rolls their best."""
    match step.act:
        case Act.STUNT if step.prop:
            return _stunt(fight.props[step.prop].tags, step, actor.item(step.item))
        case Act.STRIKE | Act.SHOOT | Act.DISARM | Act.STUNT:
            return (_weapon_skill(step, gear.wielded(actor, step)),)
        case Act.CAST:
            return tuple(SCHOOLS[how] for how in step.how if how in SCHOOLS)[:1] or tuple(MAGIC)
        case Act.HEAL if How.SPIRITS in step.how:
            return USUAL[Act.PERSUADE]
        case Act.HEAL:
            return ("biomancy",) if How.SPELL in step.how else ("first aid",)
        case Act.ESCAPE:
            return (_struggle(actor, step),) if actor.holder else ("athletics", UNARMED)
    return USUAL.get(step.act, ())


def _stunt(tags: tuple[str, ...], step: Step, item: Item | None) -> Skills:
    if How.THROWN in step.how:
        return ("throwing", "athletics") if "heavy" in tags else ("throwing",)  # a barrel is rolled
    if item and item.skill:
        return (item.skill,)
    return tuple(skill for tag, skill in PROP_SKILLS.items() if tag in tags) or ("athletics",)


def _struggle(held: Fighter, step: Step) -> str:
    if How.FORCE in step.how or step.attribute == "brawn":
        return "brawn"
    stronger = ladder.level(held, "brawn") - 1 > ladder.level(held, UNARMED)
    return "brawn" if stronger and How.FINESSE not in step.how else UNARMED


def check_named(fight: Fight, actor: Fighter, step: Step) -> None:
    """Decline a skill that the player names if it does not fit the deed. A sheet's own skills fit any."""
    fitting = [*skills(fight, actor, step), *ALSO.get(step.act, ())]
    own = step.skill in actor.sheet.skills and step.skill not in ladder.BEHIND
    if fitting and step.skill and step.skill not in fitting and not own:
        others = ", ".join(skill.title() for skill in dict.fromkeys(fitting))
        raise Refusal("elan.unfit-skill", "elan.skills", skill=step.skill.title(), others=others)


def roll(fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Roll:
    allowed = skills(fight, actor, step)
    if not allowed:
        return Roll(actor.id, ladder.FUDGE)
    skill = step.skill or ladder.best(actor, allowed)
    result = ladder.roll(actor, skill)
    if skill == "brawn":
        return result.plus(Modifier("strength against skill", -1, "elan.escape"))
    if target and step.act in BODILY:
        return result.plus(*_footing(actor, step), *_aim(fight, actor, step, target, skill))
    return result


def _footing(actor: Fighter, step: Step) -> Iterator[Modifier]:
    # A held action starts with no pace, and with its count of movement wiped.
    if actor.moved or How.MOVING in step.how or (not actor.pace and actor.marks.get(marks.HELD_AFTER_MOVING)):
        yield Modifier("on the move", -2, "elan.movement")
    if actor.cover:
        yield Modifier("from cover", -1, "elan.cover")
    if actor.conditions and actor.holder:
        yield Modifier("held", -2, "elan.held")
    if actor.members >= CROWD:
        yield Modifier("numbers", 1, "arena.tiers")


def _aim(fight: Fight, actor: Fighter, step: Step, target: Fighter, skill: str) -> Iterator[Modifier]:
    if skill in RANGED:
        yield ranges.modifier(fight, actor, target, skill)
    if step.act is Act.GRAPPLE and is_armed(target):
        yield Modifier("an armed target", -2, "elan.grapple")
    if step.act is Act.DISARM and How.RANGED in step.how:
        yield Modifier("a shot at the weapon", -2, "elan.disarm-ranged")
    if target.cover and step.act in (Act.GRAPPLE, Act.DISARM):  # the engine counts it for the rest
        yield Modifier("cover", -1, "elan.cover")
