"""Other people's gear: artifacts, waking a stolen magic item, and paying EP to keep one."""

from __future__ import annotations

from dataclasses import dataclass, replace

from arena.engine.actions import gear, situation
from arena.engine.actions.holds import Disarm, Steal
from arena.engine.actions.using import Use
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.state.events import Event
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.memo import by_build
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal

ARTIFACT = 4
ARTIFACT_PENALTY = Modifier("artifact", -5, "dvv.artifacts")
CHARGES = 2
HANDLING = frozenset({How.DROP, How.BREAK, How.GIVE, How.DOUSE, How.TAKE})
IN_HAND = frozenset({*gear.TAG_FOR, Act.GRAPPLE, Act.DISARM})
EP_SPENT = "dvv ep spent"
STOLEN = "dvv stolen "  # and the item's id, on its owner


@dataclass(frozen=True)
class Awakened(Event, name="awakened"):
    who: str
    item: Item


@dataclass(frozen=True)
class Bought(Event, name="bought"):
    who: str
    item: Item
    cost: int


def works(fighter: Fighter, item: Item) -> bool:
    """Once stolen, an item serves neither thief nor owner for the rest of the scene."""
    return not gear.borrowed(fighter, item) and STOLEN + item.id not in fighter.marks


@by_build
def _serving(fighter: Fighter, step: Step) -> Item | None:
    """A weapon or a rope counts only when it is the one in use; a cloak or a charm whenever it is had."""
    item = gear.wielded(fighter, step)
    if item and step.act in item.serves:
        return item
    if step.act in IN_HAND or How.UNARMED in step.how or (item and step.act is Act.STUNT):
        return None
    fitting = [item for item in fighter.items if step.act in item.serves]
    return max(fitting, key=lambda item: (not gear.borrowed(fighter, item), item.bonus), default=None)


def _for_skill(fighter: Fighter, skill: str | None, wielded: Item | None) -> Item | None:
    """The best that serves a skill. For Melee or Ranged it must be the one in use."""
    items = fighter.items if skill not in gear.WEAPON_TAGS else (wielded,) if wielded else ()
    fitting = [item for item in items if skill in item.serves and item.bonus and works(fighter, item)]
    return max(fitting, key=lambda item: item.bonus) if fitting else None


def skilled(roll: Roll, fighter: Fighter) -> Roll:
    """A test, with what gear adds to its skill."""
    item = _for_skill(fighter, roll.skill, None)
    return roll.plus(Modifier(item.name, item.bonus, "dvv.items")) if item else roll


def equipped(roll: Roll, fighter: Fighter, step: Step) -> Roll:
    """The roll with what gear adds. A stolen item adds nothing unless it has been woken."""
    item, for_skill = _serving(fighter, step), _for_skill(fighter, roll.skill, gear.wielded(fighter, step))
    if for_skill and (item is None or for_skill.bonus > item.bonus):
        item = for_skill
    if item is None or not item.bonus:
        return roll
    if works(fighter, item):
        return roll.plus(Modifier(item.name, item.bonus, "dvv.items"))
    woken = fighter.marks.get(f"charges {item.id}")
    return roll.plus(Modifier(item.name, item.bonus if woken else 0, "dvv.steal"))


def use_charge(fighter: Fighter, step: Step) -> None:
    item = _serving(fighter, step)
    if item and not works(fighter, item) and fighter.marks.get(f"charges {item.id}"):
        fighter.tally(f"charges {item.id}", -1)


def ep_left(fighter: Fighter) -> int:
    return fighter.sheet.figures.get("ep", 0) - fighter.marks.get(EP_SPENT, 0)


def _minding_artifacts(fight: Fight, plan: Plan) -> Plan:
    (contest,) = plan.contests
    item = fight[contest.target or ""].item(plan.step.item)
    assert item
    if "exalted" in item.tags and "stealable" not in item.tags:
        raise Refusal("dvv.exalted", "dvv.artifacts", item=item.name)
    if item.bonus < ARTIFACT:
        return plan
    return plan._replace(contests=(contest._replace(attack=contest.attack.plus(ARTIFACT_PENALTY)),))


class Stealing(Steal):
    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        return _minding_artifacts(fight, super().plan(fight, actor, step))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        if target and target.members == 1 and (item := target.item(plan.step.item)) and works(target, item):
            target.tally(STOLEN + item.id)
        super().succeed(fight, plan, target)


class Disarming(Disarm):
    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        return _minding_artifacts(fight, super().plan(fight, actor, step))


def _loot(fighter: Fighter, item_id: str | None) -> Item | None:
    """Someone else's item of this id, even if they have one of their own."""
    return next((item for item in fighter.items if item.id == item_id and gear.borrowed(fighter, item)), None)


class Using(Use):
    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        item = _loot(actor, step.item)
        if item is None or step.prop or (How.BUY not in step.how and HANDLING.intersection(step.how)):
            return super().plan(fight, actor, step)
        if How.BUY in step.how:
            if not fight.over:
                raise Refusal("dvv.keep-it-later", "dvv.steal")
            if price(item) > ep_left(actor):
                raise Refusal("dvv.too-dear", "dvv.steal", price=price(item), left=ep_left(actor))
            return Plan(actor.id, replace(step, how=(How.BUY,)))
        if fight.over or "magic" not in item.tags or f"charges {item.id}" in actor.marks:
            return super().plan(fight, actor, step)
        waking = replace(step, act=Act.USE, target=None, how=(How.SPELL,))
        return Plan(actor.id, waking, contests=(situation.contest(fight, actor, waking, None),))

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        actor = fight[plan.actor]
        item = _loot(actor, plan.step.item)
        if item and plan.step.how == (How.SPELL,):
            actor.marks[f"charges {item.id}"] = CHARGES
            fight.emit(Awakened(actor.id, item, rules=("dvv.steal",)))
        elif item and plan.step.how == (How.BUY,):
            gear.remove(actor, item)
            actor.items = (*actor.items, replace(item, owner=actor.id))
            actor.tally(EP_SPENT, price(item))
            fight.emit(Bought(actor.id, item, price(item), rules=("dvv.steal",)))
        else:
            super().succeed(fight, plan, target)


def price(item: Item) -> int:
    return max(1, item.bonus)
