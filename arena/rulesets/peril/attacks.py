"""Attacks as Peril Patrol has them: several targets on one roll, SFX, knockback and outsized Stunts."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.actions import attacks, conditions, stunts
from arena.engine.actions.reach import victim, visible_foes
from arena.engine.actions.rule import offer
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.rolls import Modifier, Rolled
from arena.engine.state.conditions import BRACED
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.stage import Prop
from arena.engine.state.steps import PHYSICAL, SOCIAL, Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.peril import events, panel, scenery

MULTI = "peril.multi-target"
STEEPEST = 2
DRAMATIC = 6  # the damage that sends its victim flying
ALL_OUT = Modifier("all out", -2, "peril.damage")


class AnyAttack(attacks.Harming):
    """Any attack may take several targets, has its SFX, and can knock its victim back."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        if actor.named and self.act in (Act.STRIKE, Act.SHOOT, Act.CAST):
            zones: dict[str, list[str]] = {}
            for foe in self.marks(fight, actor):
                zones.setdefault(foe.zone, []).append(foe.id)
            yield from (offer(self.act, first, tuple(rest)) for first, *rest in zones.values() if rest)

    def others(self, fight: Fight, actor: Fighter, step: Step) -> list[Fighter]:
        names = [who for who in dict.fromkeys(step.others) if who != step.target]
        others = [victim(fight, actor, who, unseen=self.act in SOCIAL) for who in names]
        for other in others:
            if self.act in (Act.STRIKE, Act.STUNT) and other.zone != fight[step.target or ""].zone:
                raise Refusal("peril.one-blow", MULTI, other=other.name)
        return others

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        plan = super().plan(fight, actor, step)
        contests = plan.contests
        if len(contests) > 1:
            penalty = _penalty(fight, contests)
            contests = tuple([_spread(contest, penalty) for contest in contests])
        return plan._replace(contests=contests)

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor, target, step = fight[plan.actor], fight[outcome.contest.target or ""], plan.step
        if target.out:  # gone already, on the fall of an earlier target of the same roll
            return
        bodily = outcome.hit and step.act in PHYSICAL and not (step.act is Act.STUNT and step.prop)
        sfx = scenery.sfx_of(actor, step) if bodily else None
        super().land(fight, plan, outcome, damage)
        if not outcome.attack.faces:
            target.shed(BRACED)
            fight.emit(events.FieldHeld(target.id, rules=("peril.defence", "peril.powers")))
        if sfx:
            scenery.sfx_on_scenery(fight, sfx, target.zone)
            if not plan.inflicts:
                scenery.sfx_on_target(fight, sfx, target, outcome.margin)
        shoved = sfx in (How.AIR, How.EARTH, How.WATER) and outcome.margin >= scenery.SOLID
        if bodily and damage and (shoved or damage.total >= DRAMATIC) and not plan.inflicts:
            scenery.knock_back(fight, actor, target, outcome.attack.natural)


def _penalty(fight: Fight, contests: tuple[Contest, ...]) -> int:
    """One for each target past the first. All the Goons in one place count as one target."""
    targets = [fight[contest.target or ""] for contest in contests]
    groups = {(target.named, target.id if target.named else target.zone) for target in targets}
    return min(STEEPEST, len(groups) - 1)


def _spread(contest: Contest, penalty: int) -> Contest:
    contest = contest._replace(rules=(*contest.rules, MULTI))
    if not penalty or not contest.attack.dice.number:
        return contest
    if contest.defence.dice.number:
        return contest._replace(attack=contest.attack.plus(Modifier("more targets", -penalty, MULTI)))
    return contest._replace(defence=contest.defence.plus(Modifier("more targets", penalty, MULTI)))


class Strike(AnyAttack, attacks.Strike):
    """An all-out blow deals 2d6, but is clumsy and leaves an opening."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        if actor.named:
            foes = [foe for foe in self.marks(fight, actor) if foe.named]
            yield from (offer(Act.STRIKE, foe.id, how=(How.BRUTAL,)) for foe in foes)

    def modifiers(self, fight: Fight, actor: Fighter, step: Step) -> tuple[Modifier, ...]:
        return (ALL_OUT,) if How.BRUTAL in step.how else ()

    def perform(self, fight: Fight, plan: Plan) -> None:
        if How.BRUTAL in plan.step.how:
            conditions.expose(fight, fight[plan.actor], ALL_OUT.rule)
        super().perform(fight, plan)


class Shoot(AnyAttack, attacks.Shoot):
    def modifiers(self, fight: Fight, actor: Fighter, step: Step) -> Iterator[Modifier]:
        """A brick is as good as a raygun."""
        return iter(())


class Stunt(AnyAttack, stunts.Stunt):
    """One with an absurd prop is a wild plan, which may take work to set up."""

    def offers(self, fight: Fight, actor: Fighter) -> Iterator[Step]:
        yield from super().offers(fight, actor)
        for prop in fight.props.values():
            if prop.done and scenery.ABSURD in prop.tags and not prop.spent:
                yield from (offer(Act.STUNT, foe.id, prop=prop.id) for foe in visible_foes(fight, actor))

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        prop = fight.props.get(step.prop or "")
        if prop and scenery.ABSURD in prop.tags:
            if prop.work and not prop.done:
                raise Refusal("peril.plan-not-ready", "peril.ending", prop=prop.name)
            if prop.work and actor.side is not Side.HERO:
                raise Refusal("peril.heroes-plan", "peril.ending", prop=prop.name)
        return super().plan(fight, actor, step)

    def _victims(self, fight: Fight, actor: Fighter, step: Step, prop: Prop) -> list[Fighter]:
        if scenery.ABSURD in prop.tags:  # it is big enough to reach anywhere, and falls on one
            return [victim(fight, actor, step.target)]
        return super()._victims(fight, actor, step, prop)

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        prop, target = fight.props.get(plan.step.prop or ""), fight[outcome.contest.target or ""]
        super().land(fight, plan, outcome, damage)
        if prop and target.id == plan.contests[-1].target:
            stunts.use_up(fight, fight.props[prop.id])
        wild = prop is not None and scenery.ABSURD in prop.tags and outcome.hit
        if prop and wild and target.tier in LEADERS and target.side is Side.VILLAIN:
            fight.emit(events.WildPlanWorked(plan.actor, prop.id, rules=("peril.ending",)))
            panel.give_up(fight, Side.VILLAIN)
