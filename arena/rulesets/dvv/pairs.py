"""Which Attribute + Skill a deed rolls."""

from __future__ import annotations

from math import ceil

from arena.engine.actions import gear
from arena.engine.dice.rolls import Dice, Modifier, Roll
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.memo import by_build
from arena.engine.state.sheets import Item
from arena.engine.state.steps import SOCIAL, Act, How, Step
from arena.engine.state.tasks import Refusal

Words = tuple[str, ...]

THREE_DICE = Dice(3)
ROLE_DICE = Dice(4, keep=3)

BODY = ("robustness", "agility")
MIND = ("intelligence", "sensibility", "charm")

# The attributes that can plausibly stand behind each skill.
SKILLS: dict[str, Words] = {
    "academics": MIND,
    "acrobatics": BODY,
    "athletics": BODY,
    "brawl": BODY,
    "craft": ("agility", "intelligence", "sensibility"),
    "deceit": MIND,
    "endure": ("robustness", *MIND),
    "insight": MIND,
    "intimidation": ("robustness", *MIND),
    "legerdemain": ("agility", "charm"),
    "melee": BODY,
    "occult": MIND,
    "persuasion": MIND,
    "prevent harm": BODY,
    "ranged": (*BODY, "sensibility"),
    "science": ("intelligence", "sensibility"),
    "stealth": ("agility", "sensibility", "intelligence"),
}

USUAL: dict[Act, tuple[Words, Words]] = {
    Act.SHOOT: (("agility",), ("ranged",)),
    Act.CAST: (("charm",), ("occult",)),
    Act.PERSUADE: (("charm",), ("persuasion",)),
    Act.DECEIVE: (("charm",), ("deceit",)),
    Act.STEAL: (("agility",), ("legerdemain",)),
    Act.HIDE: (("agility",), ("stealth",)),
    Act.SEARCH: (("sensibility",), ("insight",)),
    Act.FLEE: (BODY, ("athletics", "acrobatics")),
}

LEARNING = ("academics", "occult", "science")
FIGHTING = ("brawl", "melee", "athletics", "acrobatics")
TALKING = ("persuasion", "deceit", "intimidation", "academics", "insight", "science", "occult", "craft")

# The skills that a player may name for each act. A sheet's own skills fit any deed.
FITTING: dict[Act, Words] = {
    **dict.fromkeys((Act.STRIKE, Act.GRAPPLE, Act.FLEE), FIGHTING),
    **dict.fromkeys(SOCIAL, TALKING),
    Act.SHOOT: ("ranged", "athletics", "science", "craft"),
    Act.CAST: ("occult", "science"),
    Act.STUNT: (*FIGHTING, "ranged", "craft", "science"),
    Act.ESCAPE: (*FIGHTING, "legerdemain"),
    Act.DISARM: (*FIGHTING, "ranged", "legerdemain"),
    Act.SEARCH: ("insight", "academics", "science", "occult"),
    Act.USE: ("legerdemain", "craft", "science", "occult", "athletics", "academics"),
}


def rank(mob: Fighter) -> int:
    return ceil(mob.members / 5)


@by_build
def pair(fighter: Fighter, attributes: Words, skills: Words, rule: str) -> Roll:
    """The fighter's best roll from these attributes and skills."""
    sheet = fighter.sheet
    # The Role's fourth die is worth nearly two points.
    attribute = max(attributes, key=lambda name: sheet.attributes.get(name, 0) + 1.75 * (name == sheet.role))
    skill = max(skills, key=lambda name: sheet.skills.get(name, 0))
    role = attribute == sheet.role
    modifiers = [
        Modifier(attribute.title(), sheet.attributes.get(attribute, 0), "dvv.role" if role else rule),
        Modifier(skill.title(), sheet.skills.get(skill, 0), rule),
    ]
    if fighter.tier is Tier.MOB and skill in sheet.skills:
        modifiers.append(Modifier("numbers", 2 * rank(fighter), "dvv.mobs"))
    return Roll(fighter.id, ROLE_DICE if role else THREE_DICE, tuple(modifiers), attribute, skill)


@by_build
def chosen(actor: Fighter, step: Step, rule: str, way_out: str | None) -> Roll:
    """The pair that the player names, or else the best that the wording allows."""
    attributes, skills = usual(step, gear.wielded(actor, step))
    if way_out:
        attributes, skills = SKILLS.get(way_out, attributes), (way_out,)
    if not skills:
        return Roll(actor.id, THREE_DICE)
    if step.skill:
        fitting = SKILLS.get(step.skill, attributes)
        attributes, skills = tuple(a for a in attributes if a in fitting) or fitting, (step.skill,)
    if step.attribute:
        attributes, skills = (step.attribute,), going_with(step.attribute, skills) or skills
    return pair(actor, attributes, skills, rule)


def tested(actor: Fighter, step: Step) -> Roll:
    """A named skill with the attribute that usually stands behind it. An attribute may roll alone."""
    attributes = (step.attribute,) if step.attribute else SKILLS.get(step.skill or "", BODY + MIND)
    if not step.attribute and step.skill in LEARNING:
        attributes = ("intelligence",)
    roll = pair(actor, attributes, (step.skill or "",), "dvv.checks")
    return roll if step.skill else roll._replace(modifiers=roll.modifiers[:1], skill=None)


def usual(step: Step, item: Item | None) -> tuple[Words, Words]:
    """The attributes and skills that the wording allows."""
    how = step.how
    body = ("robustness",) if How.FORCE in how else ("agility",) if How.FINESSE in how else BODY
    match step.act:
        case Act.STRIKE | Act.DISARM if How.RANGED not in how:
            armed = item or (step.words.thing and How.UNARMED not in how) or How.ARMED in how
            return body, ("melee",) if armed else ("brawl",)
        case Act.DISARM:
            return USUAL[Act.SHOOT]
        case Act.STUNT:
            return _stunt(body, how, item)
        case Act.GRAPPLE:
            return body, ("brawl",)
        case Act.ESCAPE:
            return body, ("brawl", "athletics", "acrobatics")
        case Act.INTIMIDATE:
            return ("robustness",) if How.FORCE in how else ("charm",), ("intimidation",)
        case Act.HEAL:
            return USUAL[Act.PERSUADE] if How.SPIRITS in how else (("intelligence",), ("science",))
        case Act.USE:
            return _task(how)
    return USUAL.get(step.act, ((), ()))


def _stunt(body: Words, how: tuple[How, ...], item: Item | None) -> tuple[Words, Words]:
    if item and "ranged" in item.tags:
        return USUAL[Act.SHOOT]
    if item or How.ARMED in how:
        return body, ("melee",)
    return body, ("athletics", "acrobatics", "brawl", "melee")


def _task(how: tuple[How, ...]) -> tuple[Words, Words]:
    if How.SPELL in how:
        return USUAL[Act.CAST]
    return ("agility", "intelligence"), ("legerdemain", "craft", "science")


def check_named(actor: Fighter, step: Step, way_out: str | None) -> None:
    """Decline a pair that the player names if it does not fit the deed."""
    attributes, skills = usual(step, gear.wielded(actor, step))
    skills = (way_out,) if way_out else skills
    fitting = skills if way_out else (*FITTING.get(step.act, ()), *skills)
    own = step.skill in actor.sheet.skills and step.skill not in SKILLS
    if skills and step.skill and step.skill not in fitting and not own:
        others = ", ".join(skill.title() for skill in dict.fromkeys(fitting))
        raise Refusal("dvv.unfit-skill", "dvv.attack", skill=step.skill.title(), others=others)
    skills = (step.skill,) if step.skill else skills
    if attributes and step.attribute and not going_with(step.attribute, skills):
        others = " or ".join(name.title() for name in SKILLS.get(skills[0], BODY + MIND))
        raise Refusal(
            "dvv.unfit-pair",
            "dvv.attack",
            attribute=step.attribute.title(),
            skill=skills[0].title(),
            others=others,
        )


def going_with(attribute: str, skills: Words) -> Words:
    return tuple(skill for skill in skills if attribute in SKILLS.get(skill, BODY + MIND))
