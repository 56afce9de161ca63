"""What a ruleset must say, and what it may. The defaults are our rulings for whatever a chapter lacks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from arena.engine.actions import conditions
from arena.engine.actions.aiming import Aimed
from arena.engine.actions.attempts import Land
from arena.engine.actions.change_rule import ChangeRule
from arena.engine.actions.harm import wound
from arena.engine.actions.manoeuvres import Manoeuvring
from arena.engine.actions.remedies import HealingPower, ShakingOff
from arena.engine.actions.rule import ActRule
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.rolls import Modifier, Roll
from arena.engine.flow import initiative
from arena.engine.standard import STANDARD_ACTS, STANDARD_CHANGES, STANDARD_PLOYS, STANDARD_TESTS
from arena.engine.state.conditions import Condition
from arena.engine.state.events import Suffered
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Gauge, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Item, Sheet
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal, Task

FATES = {Act.PERSUADE: Fate.WON_OVER, Act.DECEIVE: Fate.TRICKED, Act.INTIMIDATE: Fate.COWED}


class Figures(NamedTuple):
    """What the shared rulings and house rules are worth on this ruleset's scale."""

    edge: int  # a modest advantage: cover, a guard, an opening, a step of a power
    ambush: int
    scenery: int
    weakness: int
    wise: int  # for each repeat
    wisest: int
    blow: int  # the harm of one ordinary hit
    sweep: int = 3  # members of a mob that a stunt takes out
    grades: float = 2.5  # of a scaled foe, to each point on their rolls
    situational: int = 0  # the most that its own ranges and counters can add to a plain attack
    great: int = 4  # the margin by which a manoeuvre deals its harm as well
    disaster: int | None = 8  # the margin of failure that turns it on the doer


class Ruleset(ABC):
    """Stateless: all that changes lives in the fight, with a ruleset's own counters in `Fighter.marks`."""

    id: ClassVar[str]
    title: ClassVar[str]
    attributes: ClassVar[tuple[str, ...]]
    skills: ClassVar[tuple[str, ...]]
    traits: ClassVar[tuple[str, ...]] = ()
    figures: ClassVar[Figures]
    acts: ClassVar[Mapping[Act, ActRule]] = STANDARD_ACTS
    changes: ClassVar[Mapping[str, ChangeRule]] = STANDARD_CHANGES
    tests: ClassVar[Mapping[How, ActRule]] = STANDARD_TESTS
    usual_tests: ClassVar[Mapping[How, str]] = {How.RECALL: "academics", How.FEAT: "athletics"}
    manoeuvring: ClassVar[ActRule] = Manoeuvring()
    aiming: ClassVar[ActRule] = Aimed()
    remedies: ClassVar[Mapping[Act, ActRule]] = {Act.HEAL: HealingPower(), Act.ESCAPE: ShakingOff()}
    citations: ClassVar[Mapping[str, str]] = {}  # its own rule for a shared mechanism, by topic
    lasting_marks: ClassVar[tuple[str, ...]] = ()  # the beginnings of those that outlast a scene
    labels: ClassVar[Mapping[str, str]] = {}  # its own words for the rows of a sheet, such as "Skills"
    guards_by_roll: ClassVar[bool] = False  # a guard rolls a second defence, in place of our modifier
    moves_after_attack: ClassVar[bool] = True  # what is left of a turn's movement can still be used
    words_attack: ClassVar[bool] = False  # the chapter itself makes words an attack, which can defeat a hero
    spills: ClassVar[bool] = False  # one hit on a mob takes out as many members as its harm would fell

    def cite(self, topic: str) -> str:
        return self.citations.get(topic, "arena.acts")

    def rule_for(self, step: Step) -> ActRule:
        if step.how and step.test:
            return self.tests[step.test]
        if step.how and step.ploy:
            return STANDARD_PLOYS[step.ploy]
        if (step.power and step.act is Act.HEAL) or (
            step.sort and step.act is Act.ESCAPE and not step.effect
        ):
            return self.remedies[step.act]
        return self.manoeuvring if step.effect else self.aiming if step.aimed else self.acts[step.act]

    # Rolls.

    @abstractmethod
    def roll(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Roll:
        """The actor's side of a step. It never refuses, so that any reading can be shown as a roll."""

    @abstractmethod
    def oppose(self, fight: Fight, actor: Fighter, step: Step, target: Fighter | None, roll: Roll) -> Contest:
        """Set the roll against a defence or a target number.

        The target is the victim, the keenest watcher (hide), the holder (escape), the foe in the way (flee)
        or the patient (heal). There is none for a task with a prop,
        for a snare that nobody holds, or for a manoeuvre on no foe.
        """

    @abstractmethod
    def bare(self, attack: int, defence: int | None) -> Contest:
        """A hero's ordinary attack from its figures alone, for odds and drills."""

    def skill_roll(self, fight: Fight, actor: Fighter, step: Step) -> Roll:
        """The skill or attribute that the step names, for a test with no foe."""
        return self.roll(fight, actor, step, None)

    def word(self, total: int) -> str | None:
        """What a roll's total is called, in a ruleset that names its results."""
        return None

    def permit(self, fight: Fight, actor: Fighter, step: Step) -> None:  # noqa: B027
        """Raise a `Refusal` for a step that this ruleset forbids."""

    def own_way(self, fight: Fight, actor: Fighter, step: Step) -> Step | None:
        """The chapter's own step for what a manoeuvre is after, if it has one. That comes first."""
        return None

    def improvise(self, fight: Fight, actor: Fighter, step: Step) -> None:
        """Raise a `Refusal` unless the actor may use something large that is not in the scene."""
        raise Refusal("no-such-scenery", "arena.improvising", thing=step.words.thing)

    def add_harm(self, contest: Contest, terms: list[Modifier]) -> Contest:
        """An attack with what a weakness, a power or a condition adds to a hit."""
        return contest._replace(harm=contest.harm and contest.harm.plus(*terms))

    def hold(self, fight: Fight, holder: Fighter) -> Condition:
        """What being held by this fighter is."""
        return replace(fight.stage.conditions["snared"], holder=holder.id)

    def rolled(self, fight: Fight, plan: Plan, outcomes: tuple[Outcome, ...]) -> None:
        """The dice have fallen, with no effect yet: the place for rerolls and second defences."""
        fight.push(*(Land(plan, outcome) for outcome in outcomes))

    def landed(self, fight: Fight, plan: Plan, outcome: Outcome) -> None:  # noqa: B027
        """One contest has had its usual effect."""

    def interruptions(self, fight: Fight, plan: Plan) -> Iterable[Task]:
        """Reactions of its own to a move that has been chosen. They come before any held action."""
        return ()

    def performed(self, fight: Fight, plan: Plan) -> None:  # noqa: B027
        """A move has been paid for, and is about to take effect."""

    # Turns.

    def open(self, fight: Fight) -> None:
        """Settle who goes first: by sides, unless the ruleset rolls for each fighter."""
        initiative.by_sides(fight)

    def actions(self, fighter: Fighter) -> int:
        return 1

    def sprints(self, fighter: Fighter) -> list[tuple[int, int]]:
        """The actions that buy each multiple of speed, the cheapest first."""
        return [(1, 2)]

    def turn_began(self, fight: Fight, fighter: Fighter) -> None:  # noqa: B027
        pass

    def round_ended(self, fight: Fight) -> None:  # noqa: B027
        pass

    def scene_ended(self, fight: Fight) -> None:  # noqa: B027
        pass

    def rest(self, fight: Fight, fighter: Fighter) -> None:
        """A night's sleep."""
        fighter.harm = fighter.strain = 0
        if fighter.out != Fate.KILLED:
            fighter.out, fighter.members = None, fighter.size
        for status in fighter.conditions:
            if not status.cursed:
                conditions.lift(fight, fighter, status)

    def carry_over(self, was: Fighter, fresh: Fighter) -> None:
        """What someone brings from one scene to the next. The fallen come round at half strength."""
        fresh.items, fresh.learned = was.items, was.learned
        fresh.conditions = tuple(status for status in was.conditions if status.lasting)
        fresh.marks = {mark: n for mark, n in was.marks.items() if mark.startswith(self.lasting_marks)}
        fresh.harm, fresh.strain = was.harm, was.strain
        if was.out not in (None, Fate.FLED, Fate.SURRENDERED):
            fresh.harm = min(was.harm, self.gauge(was).full // 2)
            fresh.strain = min(was.strain, self.gauge(was, mental=True).full // 2)

    def dying(self, fighter: Fighter) -> bool:
        """Whether the scene must stay open until they have been saved or lost."""
        return False

    def sharpened(self, sheet: Sheet, points: int) -> Sheet:
        """The sheet of someone who is this much better, or worse, at all that they are trained in."""
        return replace(sheet, skills={skill: rank + points for skill, rank in sheet.skills.items()})

    def worth(self, item: Item) -> int:
        """For telling the better of two items of a kind."""
        return item.bonus

    def price(self, fighter: Fighter, item: Item) -> str:
        """What it costs to keep another's item beyond the scene, in words. Nothing, if it is free."""
        return ""

    # Harm.

    def gauge(self, fighter: Fighter, mental: bool = False) -> Gauge:
        if fighter.tier is Tier.MOB:
            return Gauge(fighter.members, fighter.size, "members")
        if mental:
            return Gauge(max(0, fighter.sheet.morale - fighter.strain), fighter.sheet.morale, "morale")
        return Gauge(max(0, fighter.sheet.health - fighter.harm), fighter.sheet.health, "HP")

    def endurance(self, fighter: Fighter, mental: bool = False) -> int:
        """The loss that would put them out."""
        return max(1, self.gauge(fighter, mental).left)

    def loss(self, fighter: Fighter, harm: int, mental: bool = False) -> int:
        """What this much harm takes off their gauge."""
        if fighter.tier is not Tier.MOB or not harm:
            return harm
        return max(1, harm // max(1, fighter.sheet.health)) if self.spills else 1

    def fate(self, fighter: Fighter, step: Step | None) -> str:
        """The form that a defeat takes."""
        return FATES.get(step.act, Fate.KNOCKED_OUT) if step else Fate.KNOCKED_OUT

    def fell(self, fight: Fight, fighter: Fighter) -> None:  # noqa: B027
        pass

    def in_force(self, fighter: Fighter) -> tuple[Condition, ...]:
        return fighter.conditions

    def burn(self, fight: Fight, fighter: Fighter, status: Condition) -> None:
        """The end of a turn spent on fire."""
        fight.emit(Suffered(fighter.id, self.figures.blow, status.id, rules=(status.rule,)))
        wound(fight, fighter, self.figures.blow)

    def notes(self, fighter: Fighter) -> list[str]:
        """Short words for the board about what only this ruleset counts, such as "2 focus"."""
        return []
