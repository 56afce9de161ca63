"""The ruleset itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from arena.engine.actions import conditions, gear
from arena.engine.actions.going import Flee
from arena.engine.dice.contests import Contest, Harm, Naturals, Outcome, Verdict
from arena.engine.dice.rolls import NO_DICE, Dice, Modifier, Roll
from arena.engine.ruleset import FATES, Figures, Ruleset
from arena.engine.standard import STANDARD_ACTS, STANDARD_CHANGES
from arena.engine.state.conditions import BRACED, Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Sheet
from arena.engine.state.steps import ATTACKS, HOSTILE, PHYSICAL, SOCIAL, Act, How, Size, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.peril import attacks, kabooms, panel, rolls, scenery, twists
from arena.rulesets.peril.events import KaboomSpent, TakenToLair

TARGET = Roll.fixed("target", 10, "peril.target")
NATURALS = Naturals(misses=2, hits=12)
ORDINARY, HUGE, WORDS = Harm(dice=Dice(1)), Harm(dice=Dice(2)), Harm(dice=Dice(1), mental=True)
HARDEST = 20  # two sixes, the best attribute and a Talent
ATTACK_RULES = {
    **dict.fromkeys(SOCIAL, ("arena.acts",)),
    Act.STRIKE: ("peril.attack", "peril.damage"),
    Act.SHOOT: ("peril.attack", "peril.damage"),
    Act.CAST: ("peril.attack", "peril.powers", "peril.damage"),
    Act.STUNT: ("peril.stunts", "peril.damage"),
}


class RunAway(Flee):
    """Nobody stops a hero who runs."""

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if actor.side is Side.HERO:
            return Plan(actor.id, replace(step, target=None))
        return super().plan(fight, actor, step)


class Peril(Ruleset):
    id = "peril"
    title = "Peril Patrol"
    attributes = rolls.ATTRIBUTES
    skills = rolls.TALENTS
    traits = rolls.POWERS
    figures = Figures(
        edge=1, ambush=1, scenery=2, weakness=2, wise=1, wisest=3, blow=4, grades=3.5, great=4, disaster=None
    )
    acts: ClassVar = {
        **STANDARD_ACTS,
        **{act: attacks.AnyAttack(act) for act in (Act.CAST, Act.PERSUADE, Act.DECEIVE, Act.INTIMIDATE)},
        Act.STRIKE: attacks.Strike(),
        Act.SHOOT: attacks.Shoot(),
        Act.STUNT: attacks.Stunt(),
        Act.FLEE: RunAway(),
    }
    changes: ClassVar = {**STANDARD_CHANGES, "push": scenery.Knockback()}
    usual_tests: ClassVar = {How.RECALL: rolls.BRAINS, How.FEAT: rolls.ZIP}
    lasting_marks = (kabooms.KABOOMS,)
    labels: ClassVar = {"Skills": "Talents", "Traits": "Powers"}
    spills = True
    citations: ClassVar = {
        "actions": "peril.turns",
        "defeat": "peril.out",
        "defence": "peril.defence",
        "first": "peril.turns",
        "flee": "peril.flee",
        "minion": "peril.goons",
        "mob": "peril.mobs",
        "morale": "peril.morale",
        "move": "peril.turns",
        "powers": "peril.powers",
        "rounds": "peril.turns",
        "sprint": "peril.turns",
        "stunts": "peril.stunts",
        "surrender": "peril.surrender",
    }

    def roll(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Roll:
        return rolls.attempt(actor, step)

    def skill_roll(self, fight: Fight, actor: Fighter, step: Step) -> Roll:
        usual = next((names[0] for names, talents in rolls.DEEDS.values() if step.skill in talents), None)
        attribute = step.attribute or usual or self.usual_tests[step.test or How.FEAT]
        talents = (
            (step.skill, "acrobatics") if step.test is How.FEAT and attribute == rolls.ZIP else (step.skill,)
        )
        return rolls.build(actor, attribute, talents, "arena.tests")

    def oppose(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None, roll: Roll) -> Contest:
        if target is None:
            snare = conditions.escaping(fight, actor, step)
            if snare and not snare.roots and snare.difficulty > HARDEST:  # a figure meant for other dice
                snare = None
            bar = Roll.fixed("target", snare.difficulty, snare.rule) if snare and snare.difficulty else TARGET
            return Contest(None, roll, bar, Verdict.HIT, naturals=NATURALS)
        harm = _harm(fight, actor, step, target) if step.act in ATTACKS else None
        rules = ATTACK_RULES.get(step.act, ())
        if target.has(BRACED) and step.act in PHYSICAL and rolls.FORCE_FIELD in target.sheet.traits:
            field = Roll.fixed("force field", 1, "peril.powers", target.id)
            return Contest(target.id, Roll(actor.id, NO_DICE), field, Verdict.MISS, harm, ("peril.defence",))
        if defence := rolls.defence(actor, step, target):
            return Contest(target.id, roll, defence, Verdict.TIE, harm, (*rules, "peril.defence"), NATURALS)
        return Contest(target.id, roll, TARGET, Verdict.HIT, harm, rules, NATURALS)

    def bare(self, attack: int, defence: int | None) -> Contest:
        mine = Roll(None, rolls.TWO_DICE, (Modifier("attack", attack, "peril.attack"),))
        if defence is None:
            return Contest(None, mine, TARGET, Verdict.HIT, ORDINARY, ATTACK_RULES[Act.STRIKE], NATURALS)
        theirs = Roll(None, rolls.TWO_DICE, (Modifier("defence", defence, "peril.defence"),))
        return Contest(None, mine, theirs, Verdict.TIE, ORDINARY, ATTACK_RULES[Act.STRIKE], NATURALS)

    def permit(self, fight: Fight, actor: Fighter, step: Step) -> None:
        if step.act is Act.CAST and not step.power and not _has_power(actor):
            raise Refusal("peril.no-power", "peril.powers")
        item = gear.wielded(actor, step) if step.act in HOSTILE and _jammed(actor) else None
        if item and twists.JAMMED + item.id in actor.marks:
            raise Refusal("peril.jammed", "peril.two", item=item.name)
        if (step.attribute or step.skill) and step.act in rolls.DEEDS:
            _check_named(actor, step)

    def improvise(self, fight: Fight, actor: Fighter, step: Step) -> None:
        if step.words.size is Size.VAST:
            super().improvise(fight, actor, step)
        if not kabooms.count(actor):
            raise Refusal("peril.scenery-costs-a-kaboom", "arena.improvising", thing=step.words.thing)

    def add_harm(self, contest: Contest, terms: list[Modifier]) -> Contest:
        """There are no flat bonuses to damage: whatever would add one makes it a huge hit instead."""
        harm = contest.harm
        if not (harm and harm.dice.number):
            return super().add_harm(contest, terms)
        dice = HUGE.dice if sum(term.value for term in terms) > 0 else harm.dice
        return contest._replace(
            harm=harm._replace(dice=dice), rules=(*contest.rules, *(t.rule for t in terms))
        )

    def rolled(self, fight: Fight, plan: Plan, outcomes: tuple[Outcome, ...]) -> None:
        if not fight.over and kabooms.worth_asking(fight[plan.actor], outcomes):
            fight.push(kabooms.SpendKaboom(plan.actor, plan, outcomes))
        else:
            fight.push(twists.Stand(plan, outcomes))

    def landed(self, fight: Fight, plan: Plan, outcome: Outcome) -> None:
        if plan.step.act is Act.HIDE and outcome.hit:
            kabooms.reward_cowardice(fight, fight[plan.actor])

    def performed(self, fight: Fight, plan: Plan) -> None:
        if _bought(plan.step):
            fight[plan.actor].tally(kabooms.KABOOMS, -1)
            fight.emit(KaboomSpent(plan.actor, rules=("arena.improvising",)))
        if plan.contests:
            fight.push(panel.TakeStock())

    def open(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            if given := fighter.sheet.figures.get(kabooms.KABOOMS):
                fighter.marks[kabooms.KABOOMS] = max(given, kabooms.count(fighter))
        super().open(fight)

    def round_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            for mark in _jammed(fighter):
                if fighter.marks[mark] <= fight.round:
                    del fighter.marks[mark]
        fight.push(panel.TakeStock())

    def scene_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            fighter.marks = {mark: n for mark, n in fighter.marks.items() if not mark.startswith("peril ")}
            if fighter.side is Side.HERO and fighter.out == scenery.OUT_OF_THE_PANEL:
                panel.come_back(fight, fighter)

    def sharpened(self, sheet: Sheet, points: int) -> Sheet:
        """A Talent is always 2, so the attributes take it."""
        return replace(sheet, attributes={name: max(1, n + points) for name, n in sheet.attributes.items()})

    def fate(self, fighter: Fighter, step: Step | None) -> str:
        return FATES[step.act] if step and step.act in FATES else scenery.OUT_OF_THE_PANEL

    def fell(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.side is Side.HERO and fighter.out in (Fate.FLED, Fate.SURRENDERED):
            kabooms.reward_cowardice(fight, fighter)
            if fighter.out == Fate.SURRENDERED and fighter.id == fight.player:
                fight.emit(TakenToLair(fighter.id, rules=("peril.surrender",)))

    def burn(self, fight: Fight, fighter: Fighter, status: Condition) -> None:
        fight.push(scenery.Hazard(fighter.id, status.id))

    def notes(self, fighter: Fighter) -> list[str]:
        return list(_notes(fighter))


def _bought(step: Step) -> bool:
    """Whether it attacks with a piece of scenery that a Kaboom has paid for."""
    return step.words.size is Size.LARGE and step.act in ATTACKS and not step.prop


def _harm(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> Harm:
    if step.act in SOCIAL:
        return WORDS
    if step.act is Act.STUNT and step.prop:
        prop = fight.props[step.prop]
        if scenery.ABSURD in prop.tags:
            everything = max(1, target.sheet.health) * target.members
            return Harm((Modifier("beyond dice", everything, "peril.hazards"),))
        return HUGE if scenery.danger(prop) > 1 else ORDINARY
    item, power = gear.wielded(actor, step), actor.power(step.power)
    if _bought(step) or (item and "huge" in item.tags) or (power and power.big):
        return HUGE
    mighty = How.BRUTAL in step.how or rolls.GIANT in actor.sheet.traits
    return HUGE if mighty and step.act is Act.STRIKE else ORDINARY


def _has_power(actor: Fighter) -> bool:
    traits = actor.sheet.traits
    return rolls.BLAST in traits or rolls.TELEKINESIS in traits or gear.best(actor, "magic") is not None


def _jammed(fighter: Fighter) -> list[str]:
    return [mark for mark in fighter.marks if mark.startswith(twists.JAMMED)]


def _check_named(actor: Fighter, step: Step) -> None:
    allowed = rolls.DEEDS[step.act][0]
    if step.attribute and step.attribute not in allowed:
        names = " or ".join(name.title() for name in allowed)
        raise Refusal("peril.unfit-attribute", "peril.attack", allowed=names, named=step.attribute.title())
    if step.skill and step.skill not in rolls.talents(step, gear.wielded(actor, step)):
        raise Refusal("peril.unfit-talent", "peril.attack", talent=step.skill)


def _notes(fighter: Fighter) -> Iterator[str]:
    if held := kabooms.count(fighter):
        yield f"{held} Kaboom{'s' * (held > 1)}"
    yield from (f"{item.name} jammed" for item in fighter.items if twists.JAMMED + item.id in fighter.marks)
    if fighter.has(BRACED) and rolls.FORCE_FIELD in fighter.sheet.traits:
        yield "force field up"
