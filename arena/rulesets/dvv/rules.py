"""The ruleset itself."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from arena.engine.actions import conditions
from arena.engine.actions.attempts import Contested
from arena.engine.actions.harm import wound
from arena.engine.dice.contests import Contest, Harm, Outcome, Verdict
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.ruleset import Figures, Ruleset
from arena.engine.standard import STANDARD_ACTS
from arena.engine.state.conditions import Condition
from arena.engine.state.events import Check, Suffered
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Gauge, Side, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item, Sheet
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.dvv import care, defences, loot, pairs

TASK_TN, RECALL_TN = 25, 22
BARE_TARGET = 10
TIES = {side: Verdict.HIT if side is Side.HERO else Verdict.MISS for side in Side}
PHYSICAL_STRIKES = Harm((Modifier("a hit", 1, "dvv.strikes"),), per=1, every=10)
MENTAL_STRIKES = PHYSICAL_STRIKES._replace(mental=True)
RULE_FOR = {
    **dict.fromkeys(ATTACKS, "dvv.attack"),
    Act.CAST: "dvv.traits",
    Act.STEAL: "dvv.steal",
    Act.HIDE: "dvv.stealth",
    Act.ESCAPE: "dvv.snared",
}


class Dvv(Ruleset):
    id = "dvv"
    title = "Disney Villains Victorious"
    attributes = pairs.BODY + pairs.MIND
    skills = tuple(pairs.SKILLS)
    traits = ("magic", "logical", "nimble", "medic")
    figures = Figures(edge=2, ambush=3, scenery=3, weakness=3, wise=2, wisest=9, blow=1)
    acts: ClassVar = {
        **STANDARD_ACTS,
        Act.HEAL: care.Healing(),
        Act.STEAL: loot.Stealing(),
        Act.DISARM: loot.Disarming(),
        Act.USE: loot.Using(),
    }
    words_attack = True
    lasting_marks = (loot.EP_SPENT,)
    citations: ClassVar = {
        "actions": "dvv.actions",
        "checks": "dvv.checks",
        "defeat": "dvv.defeat",
        "defence": "dvv.defence",
        "drives": "dvv.drives",
        "first": "dvv.first",
        "items": "dvv.items",
        "minion": "dvv.minions",
        "mob": "dvv.mobs",
        "move": "dvv.actions",
        "overrides": "dvv.overrides",
        "powers": "arena.tiers",
        "rest": "dvv.recovery",
        "rounds": "dvv.rounds",
        "sprint": "dvv.sprint",
        "status": "dvv.status",
        "steal": "dvv.steal",
        "stealth": "dvv.stealth",
        "traits": "dvv.traits",
        "work": "dvv.multi-action",
    }

    def roll(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Roll:
        rule = _rule(step, target) or "dvv.checks"
        return loot.equipped(pairs.chosen(actor, step, rule, _way_out(fight, actor, step)), actor, step)

    def skill_roll(self, fight: Fight, actor: Fighter, step: Step) -> Roll:
        return loot.skilled(pairs.tested(actor, step), actor)

    def oppose(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None, roll: Roll) -> Contest:
        if target is None:
            snare = conditions.escaping(fight, actor, step)
            usual = RECALL_TN if step.test is How.RECALL else TASK_TN
            tn = Roll.fixed("TN", snare.difficulty if snare else usual, snare.rule if snare else "dvv.checks")
            return Contest(None, roll, tn, Verdict.MISS)
        if step.act in ATTACKS:
            harm, rule = MENTAL_STRIKES if step.act in SOCIAL else PHYSICAL_STRIKES, "dvv.attack"
        elif step.act is Act.HEAL:
            return care.treatment(fight, step, target, roll)
        else:
            harm, rule = None, _rule(step, target) or "arena.acts"
        defence = defences.against(actor, step, target)
        return Contest(target.id, roll, defence, TIES[actor.side], harm, (rule,))

    def bare(self, attack: int, defence: int | None) -> Contest:
        mine = Roll(None, pairs.THREE_DICE, (Modifier("attack", attack, "dvv.attack"),))
        theirs = Roll.fixed("target", BARE_TARGET, "dvv.checks")
        if defence is not None:
            theirs = Roll(None, pairs.THREE_DICE, (Modifier("defence", defence, "dvv.defence"),))
        return Contest(None, mine, theirs, Verdict.HIT, PHYSICAL_STRIKES, ("dvv.attack", "dvv.ties"))

    def permit(self, fight: Fight, actor: Fighter, step: Step) -> None:
        if "magic" not in actor.sheet.traits and step.act is Act.CAST and not step.power:
            raise Refusal("dvv.no-magic", "dvv.traits")
        if step.attribute or step.skill:
            pairs.check_named(actor, step, _way_out(fight, actor, step))

    def rolled(self, fight: Fight, plan: Plan, outcomes: tuple[Outcome, ...]) -> None:
        super().rolled(fight, plan, tuple(map(_cited, outcomes)))

    def performed(self, fight: Fight, plan: Plan) -> None:
        loot.use_charge(fight[plan.actor], plan.step)
        care.follow_drive(fight, plan)

    def actions(self, fighter: Fighter) -> int:
        if fighter.tier is Tier.MOB:
            return pairs.rank(fighter)
        return 1 if fighter.tier is Tier.MINION else 2

    def sprints(self, fighter: Fighter) -> list[tuple[int, int]]:
        if fighter.pace == 2:  # a second action makes it all of them, if nothing else was done
            return [(fighter.actions, 4)] if fighter.acted == 1 and fighter.actions else []
        return [(1, 2), (fighter.actions, 4)] if fighter.actions > 1 and not fighter.acted else [(1, 2)]

    def scene_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            fighter.marks = {mark: n for mark, n in fighter.marks.items() if not mark.startswith(loot.STOLEN)}
            if fighter.side is Side.HERO and fighter.out not in (None, Fate.FLED, Fate.SURRENDERED):
                fighter.harm = fighter.strain = 0  # Strikes are carried only until one is defeated

    def rest(self, fight: Fight, fighter: Fighter) -> None:
        super().rest(fight, fighter)
        fighter.marks = {mark: n for mark, n in fighter.marks.items() if not mark.startswith(care.LOCKED_OUT)}

    def carry_over(self, was: Fighter, fresh: Fighter) -> None:
        super().carry_over(was, fresh)
        if fresh.harm or fresh.strain or fresh.conditions:  # a healer's failure stands while the wound does
            fresh.marks |= {mark: n for mark, n in was.marks.items() if mark.startswith(care.LOCKED_OUT)}

    def sharpened(self, sheet: Sheet, points: int) -> Sheet:
        """A skill stays from 3 to 6, so the attributes take it."""
        return replace(sheet, attributes={name: max(1, n + points) for name, n in sheet.attributes.items()})

    def price(self, fighter: Fighter, item: Item) -> str:
        return f"{loot.price(item)} of your {loot.ep_left(fighter)} EP"

    def gauge(self, fighter: Fighter, mental: bool = False) -> Gauge:
        if fighter.tier is Tier.MOB:
            return super().gauge(fighter)
        most = fighter.sheet.health
        if fighter.conditions:
            most = max(0, most + sum(status.health for status in self.in_force(fighter)))
        return Gauge(max(0, most - fighter.harm - fighter.strain), most, "Strikes")

    def endurance(self, fighter: Fighter, mental: bool = False) -> int:
        """Defeat comes on a Strike taken with none left."""
        return self.gauge(fighter).left + (fighter.tier is not Tier.MOB)

    def loss(self, fighter: Fighter, harm: int, mental: bool = False) -> int:
        return harm

    def fate(self, fighter: Fighter, step: Step | None) -> str:
        if step and step.act not in SOCIAL:
            if any(status.roots for status in fighter.conditions):
                return Fate.CAPTURED
            if How.BRUTAL in step.how and How.STUN not in step.how and fighter.side is Side.VILLAIN:
                return Fate.KILLED
        return super().fate(fighter, step)

    def in_force(self, fighter: Fighter) -> tuple[Condition, ...]:
        """The worst bad status and the best good one. The others wait."""
        if len(fighter.conditions) < 2:
            return fighter.conditions
        rivals = sorted(
            (status for status in fighter.conditions if not status.stacks), key=lambda s: s.severity
        )
        foremost = {status.good: status for status in rivals}
        return tuple(
            status for status in fighter.conditions if status.stacks or foremost[status.good] is status
        )

    def burn(self, fight: Fight, fighter: Fighter, status: Condition) -> None:
        tn = Roll.fixed("TN", status.difficulty, status.rule)
        roll = defences.physical(fighter, status.rule)
        fight.push(Burn(fighter.id, status, Contest(None, roll, tn, Verdict.MISS)))


def _rule(step: Step, target: Fighter | None) -> str | None:
    """The chapter's own rule for a deed, where it has one."""
    if target and target.last_seen and step.act is Act.SEARCH:
        return "dvv.stealth"
    if step.sort and step.act is Act.ESCAPE:
        return "dvv.status"
    return "dvv.attack" if step.power and step.act is Act.CAST else RULE_FOR.get(step.act)


def _way_out(fight: Fight, actor: Fighter, step: Step) -> str | None:
    """The skill that a snare demands of whoever would escape it."""
    snare = conditions.escaping(fight, actor, step)
    return snare.skill if snare else None


def _cited(outcome: Outcome) -> Outcome:
    """Name the rules that only the fall of the dice brings in."""
    contest = outcome.contest
    tied = ("dvv.ties",) if outcome.margin == 0 and contest.defence.who else ()
    harmed = ("dvv.harm",) if contest.harm and outcome.hit else ()
    return outcome._replace(contest=contest._replace(rules=contest.rules + tied + harmed))


@dataclass(frozen=True)
class Burn(Contested, name="burn"):
    who: str
    status: Condition
    contest: Contest

    def contests(self) -> tuple[Contest, ...]:
        return (self.contest,)

    def resolve(self, fight: Fight, outcomes: tuple[Outcome, ...]) -> None:
        (outcome,), fighter = outcomes, fight[self.who]
        fight.emit(Check(self.who, None, "burning", outcome, rules=(*outcome.rules, "dvv.checks")))
        if outcome.hit:
            conditions.lift(fight, fighter, self.status)
        else:
            fight.emit(Suffered(self.who, 1, self.status.id, rules=(self.status.rule, "dvv.harm")))
            wound(fight, fighter, 1)
