"""The ladder of words, the skills that stand on it, and the wounds that drag every roll down."""

from __future__ import annotations

from arena.engine.dice.rolls import Dice, Modifier, Roll
from arena.engine.state.fighters import Fighter, Tier

FUDGE = Dice(4, sides=3, lowest=-1)

WORDS = ("Nonexistent", "Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
NONEXISTENT, TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = range(-4, 5)

ATTRIBUTES = (
    "agility",
    "brawn",
    "creativity",
    "dexterity",
    "empathy",
    "focus",
    "logic",
    "calculation",
    "perception",
    "education",
)

UNARMED = "unarmed combat"
DUAL = "dual wielding"
MELEE = ("axes", "blunt weapons", "polearms", "small blades", "swords", UNARMED)
RANGED = ("archery", "handguns", "rifles", "throwing")
MAGIC = {
    **dict.fromkeys(("pyromancy", "aeromancy", "illusion"), "creativity"),
    **dict.fromkeys(("avatar", "biomancy"), "empathy"),
    **dict.fromkeys(("geomancy", "hydromancy", "exomancy"), "focus"),
}

# For deeds that the chapter does not cover.
OUR_SKILLS = {
    "willpower": "focus",
    "intimidation": "focus",
    "persuasion": "empathy",
    "deception": "creativity",
    "first aid": "education",
    "mechanics": "dexterity",
    "sleight of hand": "dexterity",
}

# The attribute behind each skill. From Dodging on, the pairing is ours.
BEHIND = {
    **dict.fromkeys((*MELEE, "stealth"), "agility"),
    **dict.fromkeys(RANGED, "perception"),
    **MAGIC,
    "athletics": "brawn",
    "explosives": "logic",
    "poisons": "logic",
    "dodging": "agility",
    DUAL: "agility",
    "observation": "perception",
    "magic combat": "focus",
    **OUR_SKILLS,
}

UNTRAINED = -2
HP_AT_MEDIOCRE = 14
THRESHOLDS = {"high pain threshold": 1, "low pain threshold": -1}


def word(total: int) -> str:
    """Past either end of the ladder, the last word and the distance beyond it."""
    rung = max(NONEXISTENT, min(LEGENDARY, total))
    return WORDS[rung - NONEXISTENT] + (f"{total - rung:+}" if total != rung else "")


def level(fighter: Fighter, name: str) -> int:
    """Of a skill or an attribute."""
    sheet = fighter.sheet
    if name in sheet.skills:
        return sheet.skills[name]
    if name == DUAL:
        return NONEXISTENT
    if name in BEHIND:
        return max(NONEXISTENT, sheet.attributes.get(BEHIND[name], FAIR) + UNTRAINED)
    return sheet.attributes.get(name, FAIR)


def best(fighter: Fighter, names: tuple[str, ...]) -> str:
    return names[0] if len(names) == 1 else max(names, key=lambda name: level(fighter, name))


def roll(fighter: Fighter, name: str, rule: str = "elan.skills") -> Roll:
    """A skill or an attribute, less any wound penalty."""
    rule = "arena.acts" if name in OUR_SKILLS else rule
    modifiers: tuple[Modifier, ...] = (Modifier(name.title(), level(fighter, name), rule),)
    if fighter.harm and (pain := wound_penalty(fighter)):
        modifiers += (Modifier("wounds", pain, "elan.wounds"),)
    if name in ATTRIBUTES:
        return Roll(fighter.id, FUDGE, modifiers, name)
    return Roll(fighter.id, FUDGE, modifiers, skill=name)  # its attribute is not added, so is not shown


def full_hp(fighter: Fighter) -> int:
    """From Brawn, unless the sheet gives a figure of its own."""
    usual = fighter.sheet.health or HP_AT_MEDIOCRE + level(fighter, "brawn") - MEDIOCRE
    return max(1, usual + sum([status.health for status in fighter.conditions]))


def wound_penalty(fighter: Fighter) -> int:
    full = full_hp(fighter)
    left = full - fighter.harm
    if 2 * left > full or fighter.tier is Tier.MOB:
        return 0
    return (-2 if 4 * left <= full else -1) + sum(THRESHOLDS.get(trait, 0) for trait in fighter.sheet.traits)
