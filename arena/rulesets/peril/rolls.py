"""Which Attribute and Talent a deed rolls, and what meets it."""

from __future__ import annotations

from arena.engine.actions import gear
from arena.engine.actions.powers import own_skill
from arena.engine.dice.rolls import Dice, Modifier, Roll
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.sheets import Item
from arena.engine.state.steps import PHYSICAL, SOCIAL, Act, How, Step

TWO_DICE = Dice(2)
TALENT = 2
MOB_BONUS = 2
SMALLEST_MOB = 3

BRAWN, ZIP, BRAINS, MOXIE = ATTRIBUTES = ("brawn", "zip", "brains", "moxie")
BLAST, TELEKINESIS, SPEED, ARMOUR, FORCE_FIELD, GIANT = POWERS = (
    "blast",
    "telekinesis",
    "super-speed",
    "armour",
    "force field",
    "giant",
)

# The Attributes that can do each deed, the usual one first, and the Talents that bear on it.
DEEDS: dict[Act, tuple[tuple[str, ...], tuple[str, ...]]] = {
    Act.STRIKE: ((BRAWN,), ("brawling",)),
    Act.SHOOT: ((ZIP,), ("throwing",)),
    Act.CAST: ((ZIP, BRAINS, BRAWN), ("blasting",)),
    Act.STUNT: ((BRAWN, ZIP, BRAINS), ("demolition", "forklifts")),
    Act.PERSUADE: ((MOXIE, BRAINS), ("speeches",)),
    Act.DECEIVE: ((MOXIE, BRAINS), ("bluffing",)),
    Act.INTIMIDATE: ((MOXIE, BRAWN), ("menace",)),
    Act.GRAPPLE: ((BRAWN, ZIP), ("brawling", "abduction")),
    Act.ESCAPE: ((BRAWN, ZIP), ("brawling", "acrobatics")),
    Act.DISARM: ((BRAWN, ZIP), ("brawling",)),
    Act.STEAL: ((ZIP,), ("sneaking",)),
    Act.HIDE: ((ZIP,), ("sneaking",)),
    Act.SEARCH: ((BRAINS,), ("detection", "security")),
    Act.HEAL: ((BRAINS, MOXIE), ("medicine", "science")),
    Act.USE: ((BRAINS, BRAWN), ("science", "forklifts")),
    Act.FLEE: ((ZIP,), ("acrobatics",)),
}
ARMED = {"melee": ("weapons", "security"), "ranged": ("marksmanship", "security")}
TALENTS = tuple(
    dict.fromkeys(
        [name for _, names in DEEDS.values() for name in names] + ["weapons", "marksmanship", "grit"]
    )
)
RULE_FOR = {
    Act.STRIKE: "peril.attack",
    Act.SHOOT: "peril.attack",
    Act.CAST: "peril.powers",
    Act.STUNT: "peril.stunts",
}

Way = tuple[str, tuple[str, ...], str]  # an Attribute, the Talents that help it, and the rule that allows it

DODGE: Way = (ZIP, ("acrobatics",), "peril.defence")
BLOCK: Way = (BRAWN, ("brawling",), "peril.defence")
SHRUG: Way = (BRAWN, (), "peril.powers")
CATCH: Way = (BRAINS, (), "peril.powers")
OUTRUN: Way = (ZIP, ("acrobatics",), "peril.powers")
STAND_FIRM: Way = (MOXIE, ("grit",), "arena.acts")
NOTICE: Way = (BRAINS, ("detection", "security"), "peril.defence")
SNEAK: Way = (ZIP, ("sneaking",), "peril.defence")
ONLY_WAY = {
    Act.PERSUADE: STAND_FIRM,
    Act.INTIMIDATE: STAND_FIRM,
    Act.DECEIVE: NOTICE,
    Act.HIDE: NOTICE,
    Act.STEAL: NOTICE,
    Act.ESCAPE: BLOCK,
    Act.FLEE: DODGE,
}


def build(who: Fighter, attribute: str, talents: tuple[str | None, ...], rule: str) -> Roll:
    """However many Talents apply, they add 2 once."""
    crowd = who.tier is Tier.MOB
    source = "peril.goons" if crowd or who.tier is Tier.MINION else rule
    modifiers = [Modifier(attribute.title(), who.sheet.attributes.get(attribute, 0), source)]
    talent = next((name for name in talents if name and who.sheet.skills.get(name)), None)
    if talent:
        modifiers.append(Modifier(talent.title(), TALENT, source))
    if crowd and who.members >= SMALLEST_MOB and attribute in (BRAWN, ZIP):
        modifiers.append(Modifier("numbers", MOB_BONUS, "peril.mobs"))
    return Roll(who.id, TWO_DICE, tuple(modifiers), attribute, talent)


def attempt(actor: Fighter, step: Step) -> Roll:
    if step.act not in DEEDS:
        return Roll(actor.id, TWO_DICE)
    item = gear.wielded(actor, step)
    attribute = step.attribute if step.attribute in ATTRIBUTES else _attribute(actor, step, item)
    own = own_skill(actor, step)
    return build(actor, attribute, (own, *talents(step, item)), RULE_FOR.get(step.act, "arena.acts"))


def talents(step: Step, item: Item | None) -> tuple[str | None, ...]:
    """A sheet may also hold a Talent of its own, named after a prop, a power or an item."""
    usual = DEEDS[step.act][1]
    if item and step.act in (Act.STRIKE, Act.DISARM) and "unarmed" not in item.tags:
        usual = ARMED["ranged" if How.RANGED in step.how else "melee"]
    elif item and step.act is Act.SHOOT and "ranged" in item.tags:
        usual = ARMED["ranged"]
    return (*usual, step.prop, step.power, item.id if item else None)


def _attribute(actor: Fighter, step: Step, item: Item | None) -> str:
    allowed, how = DEEDS[step.act][0], step.how
    if step.act is Act.CAST:
        traits = actor.sheet.traits
        mental = How.MIND in how or How.ILLUSION in how
        only_mind = TELEKINESIS in traits and BLAST not in traits and not step.power
        return BRAINS if mental or only_mind else ZIP
    if How.FORCE in how and BRAWN in allowed:
        return BRAWN
    from_afar = How.RANGED in how or How.THROWN in how or (item is not None and "ranged" in item.tags)
    if (How.FINESSE in how or from_afar) and ZIP in allowed:
        return ZIP
    return MOXIE if How.SPIRITS in how and MOXIE in allowed else allowed[0]


def defence(actor: Fighter, step: Step, target: Fighter) -> Roll | None:
    """The best active defence that the target has, or their standing choice. None if they make none."""
    if not target.named or step.act is Act.HEAL:
        return None
    ways = _ways(actor, step, target)
    if target.stance:
        ways = [way for way in ways if way[0] == (ZIP if target.stance is How.DODGE else BRAWN)] or ways
    if len(ways) < 2:
        return build(target, *ways[0]) if ways else None
    scores, known = target.sheet.attributes, target.sheet.skills.get
    best = max(ways, key=lambda way: scores.get(way[0], 0) + TALENT * any(map(known, way[1])))
    return build(target, *best)


def _ways(actor: Fighter, step: Step, target: Fighter) -> list[Way]:
    act, powers = step.act, target.sheet.traits
    if act is Act.SEARCH:
        return [SNEAK] if target.hidden else []
    if actor.hidden and act not in SOCIAL:
        return [OUTRUN] if SPEED in powers and act in PHYSICAL and not _rooted(target) else []
    if act in ONLY_WAY:
        return [ONLY_WAY[act]]
    ways = [] if _rooted(target) else [DODGE]
    if act not in (Act.SHOOT, Act.CAST) and How.RANGED not in step.how:
        return [*ways, BLOCK]
    if ARMOUR in powers or any("armour" in item.tags for item in target.items):
        ways.append(SHRUG)
    if TELEKINESIS in powers and act is Act.SHOOT:
        ways.append(CATCH)
    return ways


def _rooted(fighter: Fighter) -> bool:
    return any(status.roots for status in fighter.conditions)
