"""Which weapon an attack uses: one that can stun, one for a named skill, or one in each hand."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import gear
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.elan import ladder
from arena.rulesets.elan.ladder import DUAL, LEGENDARY, NONEXISTENT, UNARMED

# Main hand and off hand, by Dual Wielding from Nonexistent up.
HANDS = ((-4, -4), (-3, -4), (-3, -3), (-2, -3), (-2, -2), (-1, -2), (-1, -1), (0, -1), (0, 0))
ONE_HAND_AT_FAIR = 3  # the weight that Fair Brawn manages in one hand


def armed(actor: Fighter, step: Step, target: Fighter) -> Step:
    """The step with its weapon settled, and marked as stunning if that weapon always stuns."""
    if step.act is Act.CAST:
        return step
    if step.skill == DUAL:
        step = replace(_also(step, How.BOTH), skill=None)
    if step.act is Act.STRIKE and (target.holder == actor.id or step.skill == UNARMED):
        if (named := actor.item(step.item)) and "unarmed" not in named.tags and target.holder == actor.id:
            raise Refusal("elan.hands-busy", "elan.holding")
        return _also(step, How.UNARMED)
    if not step.item and (step.skill or How.STUN in step.how):
        step = _suited(actor, step)
    item = gear.wielded(actor, step)
    if item is None:
        return step
    if How.STUN in step.how and not stuns(item, step.act):
        raise Refusal("elan.cannot-stun", "elan.stun", item=item.name)
    if "explosive" in item.tags:  # named, so that the throw is foiled if it is snatched
        return replace(step, item=item.id)
    return _also(step, How.STUN) if "stun" in item.tags and How.BOTH not in step.how else step


def stuns(item: Item, act: Act) -> bool:
    """Up close, anything but an edge or a point has a side to hit with."""
    blunt = "blunt" in item.tags or (act is Act.STRIKE and "melee" not in item.tags)
    return blunt or "stun" in item.tags


def _suited(actor: Fighter, step: Step) -> Step:
    if How.UNARMED in step.how or step.words.thing:
        return step
    for item in actor.items:
        fits = item.skill == step.skill if step.skill else stuns(item, step.act)
        if fits and gear.TAG_FOR[step.act] in item.tags:
            return replace(step, item=item.id)
    return _also(step, How.UNARMED) if step.act is Act.STRIKE and not step.skill else step


def _also(step: Step, how: How) -> Step:
    return step if how in step.how else replace(step, how=(*step.how, how))


def of_kind(actor: Fighter, act: Act) -> list[Item]:
    return [item for item in actor.items if gear.TAG_FOR[act] in item.tags]


def pair(actor: Fighter, step: Step) -> tuple[Item, Item]:
    """The weapons for the main hand and the off hand."""
    weapons = of_kind(actor, step.act)
    if How.STUN in step.how:
        weapons = [item for item in weapons if stuns(item, step.act)]
    if len(weapons) < 2 or How.UNARMED in step.how or step.power:
        raise Refusal("elan.needs-two-weapons", "elan.dual")
    limit = ONE_HAND_AT_FAIR + ladder.level(actor, "brawn")
    heavy = [item for item in weapons if item.figures.get("weight", 0) > limit]
    light = sorted((item for item in weapons if item not in heavy), key=lambda item: item.id != step.item)
    if len(light) < 2 or actor.item(step.item) in heavy:
        raise Refusal("elan.too-heavy", "elan.dual", item=heavy[0].name)
    return light[0], light[1]


def hands(actor: Fighter) -> tuple[int, int]:
    return HANDS[max(NONEXISTENT, min(LEGENDARY, ladder.level(actor, DUAL))) - NONEXISTENT]
