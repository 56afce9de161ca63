"""The ruleset itself."""

from __future__ import annotations

from functools import cache
from typing import ClassVar

from arena.engine.actions import conditions, gear
from arena.engine.dice.contests import Contest, Harm, Outcome, Verdict
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.flow.initiative import RollInitiative
from arena.engine.ruleset import FATES, Figures, Ruleset
from arena.engine.standard import STANDARD_ACTS
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item
from arena.engine.state.steps import ATTACKS, HOSTILE, PHYSICAL, SOCIAL, Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.kahara import declaring, dying, pools

TO_HIT = 3
TO_GIVE_FIRST_AID = 2
HARDEST_SNARE = 6  # a higher difficulty was written for another system's dice
DAMAGE = 10
INITIATIVE = Modifier("initiative", 10, "kahara.initiative")
AWARENESS = Modifier("Awareness", 5, "kahara.initiative")
MINIONS_TO_AN_ATTACK = 6
MOST_ATTACKS = 5


class Kahara(Ruleset):
    id = "kahara"
    title = "Kingdoms of Kahara"
    attributes = ()
    skills = pools.SKILLS + pools.SPECIALISATIONS
    traits = ("awareness", declaring.CRUSHING_BLOW, dying.SPELL)
    figures = Figures(
        edge=2, ambush=2, scenery=2, weakness=4, wise=1, wisest=4, blow=DAMAGE, great=2, disaster=3
    )
    acts: ClassVar = {
        **STANDARD_ACTS,
        **{act: declaring.Declared(act) for act in (Act.CAST, *sorted(SOCIAL))},
        Act.STRIKE: declaring.DeclaredStrike(),
        Act.SHOOT: declaring.DeclaredShot(),
        Act.STUNT: declaring.DeclaredStunt(),
        Act.HEAL: dying.Tending(),
    }
    usual_tests: ClassVar = {How.RECALL: "lore", How.FEAT: "athletics"}
    citations: ClassVar = {
        **{tier.value: rule for tier, rule in pools.RULE_FOR_TIER.items()},
        "actions": "kahara.initiative",
        "defeat": "kahara.damage",
        "defence": "kahara.hit",
        "powers": "kahara.declare",
        "rest": "kahara.dying",
        "rounds": "kahara.initiative",
    }

    def roll(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Roll:
        roll = pools.pool(fight.stage, actor, step)
        return roll.plus(*declaring.dice(actor, step)) if step.how else roll

    def skill_roll(self, fight: Fight, actor: Fighter, step: Step) -> Roll:
        return pools.tested(fight.stage, actor, step.skill or "")

    def oppose(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None, roll: Roll) -> Contest:
        who = target.id if target else None
        if target is None or step.act not in HOSTILE:
            return Contest(who, roll, _task(fight, actor, step), Verdict.HIT, rules=("kahara.dice",))
        needed = target.sheet.figures.get("threshold", TO_HIT)
        threshold = _threshold(needed, pools.RULE_FOR_TIER.get(target.tier, "kahara.hit"))
        rules = ("kahara.dice", "kahara.hit", *(() if step.act in PHYSICAL else ("arena.acts",)))
        harms = step.act in ATTACKS and not dying.stable(target)
        return Contest(
            who, roll, threshold, Verdict.HIT, _harm(actor, step, needed) if harms else None, rules
        )

    def bare(self, attack: int, defence: int | None) -> Contest:
        """The defence is the successes needed."""
        needed = TO_HIT if defence is None else defence
        pool = Roll(None, pools.D10, (Modifier("pool", attack, "kahara.dice"),))
        return Contest(None, pool, _threshold(needed, "kahara.hit"), Verdict.HIT, _damage(needed, False))

    def permit(self, fight: Fight, actor: Fighter, step: Step) -> None:
        if actor.out and fight.over and step.act is Act.HEAL:
            raise Refusal("kahara.cannot-tend-now", "kahara.dying")
        if step.act is Act.CAST and not step.power and not actor.sheet.skills.get("magic"):
            raise Refusal("kahara.no-magic", "kahara.dice")
        if How.FOCUS in step.how and step.act in pools.SKILL_FOR and declaring.focus(actor) <= 0:
            raise Refusal("kahara.no-focus", declaring.RULE)
        if How.STANDING in step.how:
            raise Refusal("kahara.no-defence-roll", "kahara.hit")
        if step.act is Act.REST and fight.over and (patients := dying.everyone_at_risk(fight)):
            raise Refusal("kahara.would-not-last", "kahara.dying", patient=patients[0].name)

    def performed(self, fight: Fight, plan: Plan) -> None:
        declaring.pay(fight, plan)
        if fight.over and plan.cost:
            fight.push(dying.RoundPasses())

    def landed(self, fight: Fight, plan: Plan, outcome: Outcome) -> None:
        target = outcome.contest.target
        if target and plan.step.act in PHYSICAL and dying.stable(fight[target]):
            dying.relapse(fight, fight[target])

    def open(self, fight: Fight) -> None:
        die, rolls = pools.die(fight.stage), []
        for fighter in fight.combatants():
            fighter.marks.pop(declaring.SPENT, None)
            aware = "awareness" in fighter.sheet.traits
            rolls.append(Roll(fighter.id, die, (INITIATIVE, AWARENESS) if aware else (INITIATIVE,)))
        fight.push(RollInitiative((tuple(rolls),), ("kahara.initiative", "kahara.dice")))

    def actions(self, fighter: Fighter) -> int:
        return min(MOST_ATTACKS, -(-fighter.members // MINIONS_TO_AN_ATTACK))

    def round_ended(self, fight: Fight) -> None:
        dying.count_round(fight)

    def scene_ended(self, fight: Fight) -> None:
        if fight[fight.player].out:
            dying.spare(fight)

    def rest(self, fight: Fight, fighter: Fighter) -> None:
        super().rest(fight, fighter)
        dying.forget(fighter)
        fighter.marks.pop(declaring.SPENT, None)

    def dying(self, fighter: Fighter) -> bool:
        return dying.at_risk(fighter)

    def worth(self, item: Item) -> int:
        return item.bonus + item.figures.get("damage", 0)

    def loss(self, fighter: Fighter, harm: int, mental: bool = False) -> int:
        if harm and fighter.tier in (Tier.MINION, Tier.ELITE):  # one hit, whatever their sheet says
            return self.endurance(fighter, mental)
        return super().loss(fighter, harm, mental)

    def fate(self, fighter: Fighter, step: Step | None) -> str:
        return FATES.get(step.act, dying.INCAPACITATED) if step else dying.INCAPACITATED

    def fell(self, fight: Fight, fighter: Fighter) -> None:
        dying.start(fight, fighter)

    def notes(self, fighter: Fighter) -> list[str]:
        if dying.at_risk(fighter):
            left = fighter.marks[dying.COUNT]
            return [f"dying: {left} round{'s' * (left > 1)} left"]
        if dying.stable(fighter):
            return ["stable"]
        return [f"{declaring.focus(fighter)} focus"] if fighter.sheet.figures.get("focus") else []


@cache
def _threshold(needed: int, rule: str) -> Roll:
    return Roll.fixed("needed", needed, rule)


def _task(fight: Fight, actor: Fighter, step: Step) -> Roll:
    """The threshold of a roll that attacks nobody."""
    if step.act is Act.HEAL:
        rule = "kahara.stabilize" if How.STABILIZE in step.how else "arena.acts"
        return _threshold(TO_HIT if How.SPELL in step.how else TO_GIVE_FIRST_AID, rule)
    snare = conditions.escaping(fight, actor, step)
    if snare and 0 < snare.difficulty <= HARDEST_SNARE:
        return _threshold(snare.difficulty, snare.rule)
    return _threshold(TO_HIT, "arena.acts")


@cache
def _damage(needed: int, mental: bool) -> Harm:
    """The extra comes from the successes above 3, whatever it took to hit."""
    hit = Modifier("a hit", DAMAGE, "arena.acts" if mental else "kahara.damage")
    return Harm((hit,), DAMAGE, grace=TO_HIT - needed, mental=mental)


def _harm(actor: Fighter, step: Step, needed: int) -> Harm:
    harm = _damage(needed, step.act in SOCIAL)
    if declaring.crushes(actor, step):
        harm = harm.plus(declaring.CRUSHING_DAMAGE)
    if (item := gear.wielded(actor, step)) and step.act in PHYSICAL and "damage" in item.figures:
        harm = harm.plus(Modifier(item.name, item.figures["damage"], "kahara.damage"))
    return harm
