"""Our house rules for a challenge to single combat and for a disguise, which change who may attack whom."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import conditions, home_truths, knowledge, situation
from arena.engine.actions.attacks import deal
from arena.engine.actions.change_rule import Parties
from arena.engine.actions.reach import victim, visible_foes
from arena.engine.actions.rule import ActRule
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Modifier, Rolled
from arena.engine.state.conditions import DUELLING, STANDING_BACK, TAKEN_IN, Change
from arena.engine.state.events import Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import PLOYS, SOCIAL, Act, How, Step
from arena.engine.state.tasks import Refusal

CHALLENGE, DISGUISE = "arena.challenges", "arena.disguises"
KEEN = 3 / 4  # the least chance that one who welcomes a duel takes it up
WORN = 2  # edges, for each earlier try


def fitted(fight: Fight, actor: Fighter, step: Step) -> Step:
    """The ploy as it is rolled. Where it has no place, the step is left to its own act and effect."""
    if fight.stage.strict or actor.id != fight.player or DUELLING not in fight.stage.conditions:
        return replace(step, how=tuple(how for how in step.how if how not in PLOYS))
    act = Act.DECEIVE if step.ploy is How.DISGUISE else step.act if step.act in SOCIAL else Act.INTIMIDATE
    return Step(act, step.target, how=(step.ploy or How.CHALLENGE,), words=step.words, gist=step.gist)


def _worn(fight: Fight, actor: Fighter, ploy: How, rule: str) -> Iterator[Modifier]:
    if tries := actor.marks.get(ploy):
        yield Modifier("seen before", -WORN * tries * fight.rules.figures.edge, rule)


def _change(fight: Fight, do: str, parties: Parties) -> None:
    fight.rules.changes[do].apply_to_each(fight, Change(do), parties)


class Challenge(ActRule):
    """It does harm only if it plays on a want or a fear."""

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        target = victim(fight, actor, step.target, unseen=True)
        if target.side is not actor.side.other:
            raise Refusal("not-a-foe", target=target.name)
        if duel := target.has(DUELLING):
            raise Refusal("already-so", CHALLENGE, who=target.name, condition=duel.name)
        extra = [*_worn(fight, actor, How.CHALLENGE, CHALLENGE)]
        if target.persona.duels == "shuns":
            extra.append(Modifier("shuns a duel", -fight.rules.figures.edge, CHALLENGE))
        contest = situation.contest(fight, actor, step, target, *extra)
        if target.persona.duels == "welcomes" and not extra:
            contest = home_truths.raised(contest, KEEN, "welcomes a duel", CHALLENGE)
        if not knowledge.lever(fight, step, target):
            contest = contest._replace(harm=None)
        return Plan(actor.id, step, contests=(contest,), rules=(CHALLENGE,))

    def land(self, fight: Fight, plan: Plan, outcome: Outcome, damage: Rolled | None) -> None:
        actor, target, step = fight[plan.actor], fight[plan.step.target or ""], plan.step
        actor.tally(How.CHALLENGE)
        if outcome.contest.harm:
            deal(fight, plan, outcome, damage)
        else:
            fight.emit(Check(actor.id, target.id, step.act, outcome, step, rules=outcome.rules + plan.rules))
        if outcome.hit and not target.out:
            self._square_up(fight, actor, target)

    def _square_up(self, fight: Fight, hero: Fighter, foe: Fighter) -> None:
        conditions.call_off_ploys(fight)
        try:
            way = fight.rules.changes["draw"].fit(fight, hero, Step(Act.NONE, foe.id), Change("draw")).place
        except Refusal:
            way = None
        parties = Parties(hero, foe, way or foe.zone, CHALLENGE)
        _change(fight, "draw", parties)
        _change(fight, "provoke", parties)
        if foe.out:  # something lay in the way
            return
        conditions.give(fight, foe, DUELLING, source=hero.id)
        sides = ((foe, hero), (hero, foe)) if foe.named else ()
        seconds = [(f, other) for one, other in sides for f in fight.friends(one) if f.tier not in LEADERS]
        for second, other in seconds:
            conditions.give(fight, second, STANDING_BACK, source=other.id)
        for second, _ in seconds:
            _think_again(fight, second)


def _think_again(fight: Fight, fighter: Fighter) -> None:
    """They give up whatever they had in mind that is now ruled out."""
    shown = fighter.winding or fighter.intent
    if shown and (bar := conditions.forbidding(fight, fighter, shown)):
        _change(fight, "interrupt", Parties(None, fighter, fighter.zone, bar.rule))


class Disguise(ActRule):
    """One roll, against each foe in view. The one who is addressed comes first."""

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        foes = [foe for foe in visible_foes(fight, actor) if not foe.has(TAKEN_IN)]
        if not foes:
            raise Refusal("nobody-to-fool", DISGUISE)
        foes.sort(key=lambda foe: (foe.id != step.target, foe.tier not in LEADERS))
        step = replace(step, target=foes[0].id, others=tuple(foe.id for foe in foes[1:]))
        extra = [*_worn(fight, actor, How.DISGUISE, DISGUISE)]
        contests = (situation.contest(fight, actor, step, foe, *extra)._replace(harm=None) for foe in foes)
        return Plan(actor.id, step, contests=tuple(contests), rules=(DISGUISE,))

    def perform(self, fight: Fight, plan: Plan) -> None:
        fight[plan.actor].tally(How.DISGUISE)
        super().perform(fight, plan)

    def succeed(self, fight: Fight, plan: Plan, target: Fighter | None) -> None:
        assert target
        target.shed(DUELLING)
        conditions.give(fight, target, TAKEN_IN, source=plan.actor)
        _think_again(fight, target)
