"""What is declared along with an action: focus, and traits."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.actions.attacks import Harming, Shoot, Strike
from arena.engine.actions.rule import offer
from arena.engine.actions.stunts import Stunt
from arena.engine.dice.rolls import Modifier
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import SOCIAL, Act, How, Step
from arena.rulesets.kahara import dying
from arena.rulesets.kahara.events import FocusSpent

RULE = "kahara.declare"
SPENT = "kahara focus spent"
CRUSHING_BLOW = "crushing blow"

FOCUS_DICE = Modifier("focus", 2, RULE)
CRUSHING_DICE = Modifier(CRUSHING_BLOW, -2, RULE)
CRUSHING_DAMAGE = Modifier(CRUSHING_BLOW, 10, RULE)


def focus(fighter: Fighter) -> int:
    return fighter.sheet.figures.get("focus", 0) - fighter.marks.get(SPENT, 0)


def crushes(actor: Fighter, step: Step) -> bool:
    return How.BRUTAL in step.how and step.act is Act.STRIKE and CRUSHING_BLOW in actor.sheet.traits


def dice(actor: Fighter, step: Step) -> Iterator[Modifier]:
    if How.FOCUS in step.how and focus(actor) > 0:
        yield FOCUS_DICE
    if crushes(actor, step):
        yield CRUSHING_DICE


def pay(fight: Fight, plan: Plan) -> None:
    """Focus goes only on a roll."""
    if plan.contests and FOCUS_DICE in plan.contests[0].attack.modifiers:
        actor = fight[plan.actor]
        actor.tally(SPENT)
        fight.emit(FocusSpent(actor.id, focus(actor), rules=(RULE,)))


class Declared(Harming):
    """An attack that may come with focus or a trait, and may be aimed at someone who is lying at 0 HP."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        focused = focus(actor) > 0
        crushing = self.act is Act.STRIKE and CRUSHING_BLOW in actor.sheet.traits
        for step in super().offers(fight, actor):
            yield step
            if focused:
                yield offer(step.act, step.target, step.others, step.prop, power=step.power, how=(How.FOCUS,))
            if crushing and not step.power and fight[step.target or actor.id].named:
                yield offer(step.act, step.target, how=(How.BRUTAL,))
        if self.act is Act.STRIKE:
            for foe in fight.fighters.values():
                if foe.out and foe.side is not actor.side and dying.stable(foe):
                    yield offer(self.act, foe.id)

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.target and self.act not in SOCIAL and dying.stable(fight[step.target]):
            fight = fight.copy()
            fight[step.target].out = None  # so that they can be aimed at
        return super().plan(fight, actor, step)


class DeclaredStrike(Declared, Strike):
    pass


class DeclaredShot(Declared, Shoot):
    pass


class DeclaredStunt(Declared, Stunt):
    pass
