"""The ruleset itself."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from arena.engine.actions import conditions, situation
from arena.engine.actions.attempts import Land
from arena.engine.dice.contests import Contest, Harm, Outcome, Verdict
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.ruleset import Figures, Ruleset
from arena.engine.standard import STANDARD_ACTS, STANDARD_TESTS
from arena.engine.state.conditions import Condition
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Fate, Fighter, Gauge, Side, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.steps import PHYSICAL, SOCIAL, Act, How, Step
from arena.engine.state.tasks import Task
from arena.rulesets.elan import (
    attacks,
    damage,
    deeds,
    defences,
    disarming,
    grappling,
    ladder,
    luck,
    marks,
    timing,
)
from arena.rulesets.elan.deeds import BODILY
from arena.rulesets.elan.events import CameRound, OutCold

BARE_HARM = Harm((Modifier("weapon", 5, "elan.damage"),), per=1)
WEAPON_ACTS = (Act.STRIKE, Act.SHOOT, Act.CAST)
RULE_FOR = {
    Act.STRIKE: "elan.melee",
    Act.SHOOT: "elan.range",
    Act.CAST: "elan.magic",
    Act.GRAPPLE: "elan.grapple",
    Act.DISARM: "elan.disarm",
    Act.ESCAPE: "elan.escape",
}
# What answers each deed that is no attack.
RESISTED_BY = {
    **dict.fromkeys(SOCIAL, "willpower"),
    Act.STEAL: "observation",
    Act.HIDE: "observation",
    Act.SEARCH: "deception",
    Act.ESCAPE: ladder.UNARMED,
    Act.FLEE: "athletics",
}


class Elan(Ruleset):
    id = "elan"
    title = "Elan Vital"
    attributes = ladder.ATTRIBUTES
    skills = tuple(ladder.BEHIND)
    traits = tuple(ladder.THRESHOLDS)
    figures = Figures(
        edge=1,
        ambush=0,
        scenery=1,
        weakness=2,
        wise=1,
        wisest=2,
        blow=3,
        grades=5,
        situational=2,
        great=3,
        disaster=4,
    )
    acts: ClassVar = {
        **STANDARD_ACTS,
        Act.STRIKE: attacks.Strike(),
        Act.SHOOT: attacks.Shoot(),
        Act.CAST: attacks.Cast(),
        Act.GRAPPLE: grappling.Grapple(),
        Act.ESCAPE: grappling.Escape(),
        Act.DISARM: disarming.Disarm(),
        Act.WAIT: timing.Wait(),
    }
    tests: ClassVar = {**STANDARD_TESTS, How.LUCK: luck.TemptFate()}
    usual_tests: ClassVar = {How.RECALL: "education", How.FEAT: "athletics"}
    spills = guards_by_roll = True
    moves_after_attack = False
    citations: ClassVar = {
        "actions": "elan.initiative",
        "cover": "elan.cover",
        "defeat": "elan.hp",
        "defence": "elan.defence",
        "disarm": "elan.disarm",
        "first": "elan.initiative",
        "hold": "elan.hold",
        "mob": "arena.tiers",
        "move": "elan.movement",
        "powers": "arena.tiers",
        "protect": "elan.protect",
        "rounds": "elan.initiative",
    }

    def word(self, total: int) -> str:
        return ladder.word(total)

    def roll(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Roll:
        return deeds.roll(fight, actor, step, target)

    def skill_roll(self, fight: Fight, actor: Fighter, step: Step) -> Roll:
        return ladder.roll(actor, step.skill or step.attribute or "")

    def oppose(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None, roll: Roll) -> Contest:
        if target is None or (step.act not in BODILY and step.act not in RESISTED_BY):
            return Contest(target.id if target else None, roll, _difficulty(fight, actor, step), Verdict.MISS)
        rules: tuple[str, ...] = (RULE_FOR.get(step.act, "arena.acts"), "elan.dice")
        if step.act not in BODILY:
            skill = "stealth" if step.act is Act.SEARCH and target.hidden else RESISTED_BY[step.act]
            words = damage.WORDS if step.act in SOCIAL else None
            return Contest(target.id, roll, ladder.roll(target, skill), Verdict.MISS, words, rules)
        if target.holder == actor.id:
            rules += ("elan.holding",)
        if How.STUN in step.how:
            rules += ("elan.stun",)
        second = None
        if (guard := situation.guard_of(fight, target)) and guard.id != actor.id and not guard.hidden:
            second = defences.against(actor, step, roll.skill, guard)
        harm = damage.harm(actor, step, roll.skill, target) if step.act in PHYSICAL else None
        defence = defences.against(actor, step, roll.skill, target)
        return Contest(target.id, roll, defence, Verdict.MISS, harm, rules, second=second)

    def bare(self, attack: int, defence: int | None) -> Contest:
        """A weapon of damage 5, against no armour. A defender who is not given is Fair."""
        mine = Roll(None, ladder.FUDGE, (Modifier("attack", attack, "elan.skills"),))
        theirs = Roll(None, ladder.FUDGE, (Modifier("defence", defence or ladder.FAIR, "elan.defence"),))
        return Contest(None, mine, theirs, Verdict.MISS, BARE_HARM, ("elan.dice",))

    def permit(self, fight: Fight, actor: Fighter, step: Step) -> None:
        if actor.conditions and actor.holder:
            grappling.check_held(fight[actor.holder], step)
        if step.act is Act.CAST and step.place and not step.target:
            attacks.check_spell(fight, actor, step, step.place)
        if step.skill and step.act not in WEAPON_ACTS:  # those choose their weapon first
            deeds.check_named(fight, actor, step)

    def own_way(self, fight: Fight, actor: Fighter, step: Step) -> Step | None:
        """A holder forces a posture, or drags, with no roll."""
        if not step.target or fight[step.target].holder != actor.id:
            return None
        if How.RAISE in step.how:
            return Step(Act.GRAPPLE, step.target, how=(How.RAISE,), words=step.words)
        if step.effect == "topple":
            return Step(Act.GRAPPLE, step.target, how=(How.POSTURE,), words=step.words)
        if step.effect == "push" and step.place not in (None, actor.zone):
            return Step(Act.GRAPPLE, step.target, place=step.place, how=(How.DRAG,), words=step.words)
        return None

    def hold(self, fight: Fight, holder: Fighter) -> Condition:
        return grappling.hold(holder.id)

    def interruptions(self, fight: Fight, plan: Plan) -> Iterable[Task]:
        return timing.catchers(fight, plan)

    def performed(self, fight: Fight, plan: Plan) -> None:
        actor, step = fight[plan.actor], plan.step
        if step.act in PHYSICAL:
            marks.forget(actor, marks.COUNTER)
        if step.trigger and step.act is Act.WAIT:
            actor.marks[marks.HELD_AFTER_MOVING] = actor.moved
        if (step.act in BODILY and plan.contests and How.MOVING not in step.how) or step.trigger:
            actor.pace = 0  # moving now would have cost the roll 2

    def rolled(self, fight: Fight, plan: Plan, outcomes: tuple[Outcome, ...]) -> None:
        tasks: list[Task] = []
        for outcome in outcomes:
            contest = outcome.contest
            if plan.step.act in BODILY and contest.target:
                fight[contest.target].tally(marks.DEFENCES)
            if contest.second and outcome.hit:
                tasks.append(defences.SecondDefence(plan, outcome, contest.second))
            else:
                tasks.append(Land(plan, outcome))
        fight.push(*tasks)

    def landed(self, fight: Fight, plan: Plan, outcome: Outcome) -> None:
        act = plan.step.act
        if act is Act.HIDE and outcome.hit:
            for foe in fight.foes(fight[plan.actor]):
                foe.marks.pop(marks.NOTICED + plan.actor, None)
        if act not in BODILY or not outcome.contest.target:
            return
        target = fight[outcome.contest.target]
        if not outcome.hit:
            defences.earn_counter(fight, plan, outcome)
            grappling.slip(fight, plan, outcome)
        elif target.out == Fate.KNOCKED_OUT and How.STUN in plan.step.how:
            target.marks[marks.OUT_COLD] = 1
            fight.emit(OutCold(target.id, rules=("elan.stun",)))

    def open(self, fight: Fight) -> None:
        timing.open_fight(fight)

    def sprints(self, fighter: Fighter) -> list[tuple[int, int]]:
        """None: a range band takes a round to cross at the least."""
        return []

    def turn_began(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks.pop(marks.HELD_AFTER_MOVING, None)
        grappling.get_up(fight, fighter)

    def round_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            fighter.marks.pop(marks.DEFENCES, None)

    def scene_ended(self, fight: Fight) -> None:
        """Winners have ten minutes to spare, so their stunned come round."""
        for fighter in fight.fighters.values():
            out_cold = fighter.marks.get(marks.OUT_COLD)
            marks.forget(fighter, "elan ")
            if out_cold and fighter.side is Side.HERO and fight.ending is Ending.WON and fighter.members:
                fighter.out, fighter.harm = None, ladder.full_hp(fighter) - 1
                fight.emit(CameRound(fighter.id, rules=("elan.stun",)))

    def gauge(self, fighter: Fighter, mental: bool = False) -> Gauge:
        if mental or fighter.tier is Tier.MOB:
            return super().gauge(fighter, mental)
        full = ladder.full_hp(fighter)
        return Gauge(max(0, full - fighter.harm), full, "HP")

    def worth(self, item: Item) -> int:
        return item.bonus + item.figures.get("damage", 0) + item.figures.get("armour", 0)

    def fate(self, fighter: Fighter, step: Step | None) -> str:
        """Real damage kills a villain. The heroes' side always lives to be patched up."""
        lethal = step and step.act in WEAPON_ACTS and How.STUN not in step.how
        return Fate.KILLED if lethal and fighter.side is Side.VILLAIN else super().fate(fighter, step)

    def notes(self, fighter: Fighter) -> list[str]:
        pain, defended = ladder.wound_penalty(fighter), fighter.marks.get(marks.DEFENCES)
        notes = (
            pain and f"wounds −{-pain}",
            defended and f"next defence −{defended}",
            any(mark.startswith(marks.COUNTER) for mark in fighter.marks) and "counter ready",
        )
        return [] if fighter.out else [note for note in notes if isinstance(note, str)]


def _difficulty(fight: Fight, actor: Fighter, step: Step) -> Roll:
    """A task must beat Fair. A snare sets its own level, or Great if its figure is not on the ladder."""
    snare = conditions.escaping(fight, actor, step)
    level = snare.difficulty if snare else ladder.FAIR
    return Roll.fixed("difficulty", level if level <= ladder.LEGENDARY else ladder.GREAT, "elan.dice")
