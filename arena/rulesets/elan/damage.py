"""Weapon + Brawn above Fair + margin − armour, and the ways in which shots and spells differ."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.actions import gear
from arena.engine.dice.contests import Harm
from arena.engine.dice.rolls import Modifier
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step
from arena.rulesets.elan import deeds, ladder
from arena.rulesets.elan.ladder import GOOD, LEGENDARY, MEDIOCRE, SUPERB, UNARMED

RULE = "elan.damage"
IMPROVISED = 1
SCENERY = Modifier("scenery", 4, "arena.stunts")
WORDS = Harm((Modifier("words", 2, "arena.acts"),), per=1, mental=True)
MAGIC_COMBAT_STEPS = (MEDIOCRE, GOOD, SUPERB, LEGENDARY)  # each is worth a point


def harm(actor: Fighter, step: Step, skill: str | None, target: Fighter) -> Harm:
    terms = tuple(_force(actor, step, skill))
    worn = [item.figures.get("armour", 0) for item in target.items]
    if armour := max([target.sheet.figures.get("armour", 0), *worn]):
        terms += (Modifier("armour", -armour, RULE),)
    return Harm(terms, per=1)


def of_weapon(item: Item) -> int:
    """A fine weapon, one with a bonus, adds half of it."""
    return item.figures.get("damage", IMPROVISED) + item.bonus // 2


def _force(actor: Fighter, step: Step, skill: str | None) -> Iterator[Modifier]:
    if step.act is Act.CAST:
        trained = sum(ladder.level(actor, "magic combat") >= rung for rung in MAGIC_COMBAT_STEPS)
        yield Modifier("magic", (skill != "aeromancy") + trained, RULE)
        return
    if step.act is Act.STUNT and step.prop:
        yield SCENERY
        return
    if item := gear.best(actor, "unarmed") if skill == UNARMED else gear.wielded(actor, step):
        misused = "ranged" in item.tags and item.skill != skill  # a pistol as a club, or thrown
        yield Modifier(item.name, IMPROVISED if misused else of_weapon(item), RULE)
    elif skill != UNARMED:
        yield Modifier("improvised", IMPROVISED, RULE)
    if deeds.is_melee(step) and (brawn := ladder.level(actor, "brawn")) > ladder.FAIR:
        yield Modifier("Brawn", brawn, RULE)
