"""Which dice a step rolls: a skill, a specialisation, and what helps."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.actions import gear, powers
from arena.engine.dice.rolls import Dice, Modifier, Roll
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.sheets import Item
from arena.engine.state.stage import Stage
from arena.engine.state.steps import ELEMENTS, Act, How, Step

D10 = Dice(0, 10, success=7)
FIRST_RESPONSE = "first response"

SKILL_FOR = {
    Act.STRIKE: "melee",
    Act.SHOOT: "ranged",
    Act.CAST: "magic",
    Act.STUNT: "athletics",
    Act.PERSUADE: "persuasion",
    Act.DECEIVE: "deception",
    Act.INTIMIDATE: "intimidation",
    Act.GRAPPLE: "brawl",
    Act.ESCAPE: "athletics",
    Act.DISARM: "melee",
    Act.STEAL: "larceny",
    Act.HIDE: "stealth",
    Act.SEARCH: "perception",
    Act.HEAL: "medicine",
    Act.USE: "larceny",
    Act.FLEE: "athletics",
}
SKILLS = tuple(dict.fromkeys(SKILL_FOR.values()))
WEAPONS = ("swords", "knives", "axes", "clubs", "polearms", "bows", "firearms", "throwing")
SCHOOLS = tuple(element.value for element in ELEMENTS if element is not How.ILLUSION)
SPECIALISATIONS = (*WEAPONS, *SCHOOLS, FIRST_RESPONSE)

RULE_FOR_TIER = {
    Tier.MINION: "kahara.minion",
    Tier.MOB: "kahara.minion",
    Tier.ELITE: "kahara.enhanced",
    Tier.LIEUTENANT: "kahara.weak",
    Tier.BOSS: "kahara.parity",
    Tier.LEGEND: "kahara.superior",
}


def die(stage: Stage) -> Dice:
    """An empty pool of the encounter's die."""
    if not stage.options:
        return D10
    sides = max(2, stage.options.get("die", D10.sides))
    face = stage.options.get("face", sides - round(0.4 * sides) + 1)  # as near as it comes to 4 in 10
    return Dice(0, sides, success=face)


def training(step: Step, item: Item | None) -> tuple[str | None, str | None]:
    """The skill and the specialisation that a deed calls for."""
    skill = SKILL_FOR.get(step.act)
    if step.act is Act.HEAL:
        if How.SPIRITS in step.how:
            return "persuasion", None
        return ("magic", How.LIFE.value) if How.SPELL in step.how else (skill, FIRST_RESPONSE)
    if step.act is Act.CAST:
        return skill, next((how.value for how in step.how if how in SCHOOLS), None)
    if step.act is Act.DISARM and How.RANGED in step.how:
        skill = "ranged"
    if skill == "melee" and not step.words.thing and (item is None or "unarmed" in item.tags):
        return "brawl", None
    if skill == "ranged" and not (item and "ranged" in item.tags):
        return skill, "throwing"
    if skill == "melee" and not (item and "melee" in item.tags):
        return skill, None
    return skill, item.skill if item and skill in ("melee", "ranged") else None


def pool(stage: Stage, actor: Fighter, step: Step) -> Roll:
    """A skill that is not on the sheet rolls its `dice` figure, which is all that a Minion has."""
    item = gear.wielded(actor, step)
    skill, speciality = training(step, item)
    skill = powers.own_skill(actor, step) or skill
    if skill is None:
        return Roll(actor.id, die(stage))
    sheet = actor.sheet
    rank = sheet.skills.get(skill, sheet.figures.get("dice", 0))
    dice = [Modifier(skill.title(), rank, RULE_FOR_TIER.get(actor.tier, "kahara.dice"))]
    if speciality and speciality in sheet.skills:
        dice.append(Modifier(speciality.title(), sheet.skills[speciality], "kahara.dice"))
    dice += _help(actor, step, item, skill)
    return Roll(actor.id, die(stage), tuple(dice), skill=skill)


def tested(stage: Stage, actor: Fighter, skill: str) -> Roll:
    """A specialisation adds to the dice that stand in for any skill."""
    sheet, usual = actor.sheet, actor.sheet.figures.get("dice", 0)
    rank = usual + sheet.skills.get(skill, 0) if skill in SPECIALISATIONS else sheet.skills.get(skill, usual)
    return Roll(actor.id, die(stage), (Modifier(skill.title(), rank, "kahara.dice"),), skill=skill)


def _help(actor: Fighter, step: Step, wielded: Item | None, skill: str) -> Iterator[Modifier]:
    """The weapon in hand, or else the best tool for the job."""
    in_hand = step.act in gear.TAG_FOR or step.act is Act.GRAPPLE
    items = (wielded,) if wielded else () if in_hand else actor.items
    useful = [item for item in items if item.bonus and (step.act in item.serves or skill in item.serves)]
    if useful and not (step.act is Act.HEAL and (How.SPELL in step.how or How.SPIRITS in step.how)):
        best = max(useful, key=lambda item: item.bonus)
        yield Modifier(best.name, best.bonus, "kahara.dice")
