"""Plain conversation: a question gets the fact that it asks for, or an honest shrug."""

from __future__ import annotations

from arena.engine.actions import knowledge, terms
from arena.engine.actions.rule import ActRule
from arena.engine.state.events import Talked
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import Gist, Step, Subject
from arena.engine.state.talk_events import Said
from arena.engine.state.tasks import Refusal

ANSWERED = "answered"  # a mark: the last round in which a foe gave a new fact away
SILENT = (Fate.KNOCKED_OUT, Fate.KILLED, Fate.FLED, Fate.OVERBOARD)


class Talk(ActRule):
    """It is free, apart from the action that it takes to accept a deal."""

    peaceful = True

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.gist.subject in (Subject.ACCEPT, Subject.DECLINE):
            if terms.proposer(fight) is None:
                raise Refusal("no-deal", terms.RULE)
            return Plan(actor.id, step, int(step.gist.subject is Subject.ACCEPT))
        if step.target and fight[step.target].out in SILENT:
            raise Refusal("past-talking", target=fight[step.target].name)
        return Plan(actor.id, step, 0)

    def perform(self, fight: Fight, plan: Plan) -> None:
        actor, step = fight[plan.actor], plan.step
        fight.emit(Talked(actor.id, step))
        if step.gist.subject is Subject.ACCEPT and (foe := terms.proposer(fight)):
            terms.accept(fight, actor, foe)
        elif step.gist.subject is Subject.DECLINE and (foe := terms.proposer(fight)):
            terms.decline(foe)
            fight.emit(Said(foe.id, tone=Subject.DECLINE))
        elif step.target and step.target != actor.id and actor.side is Side.HERO:
            answer(fight, fight[step.target], step.gist)


def answer(fight: Fight, speaker: Fighter, gist: Gist) -> None:
    """Emit one `Said`. A foe in a fight gives away one new fact a round, and repeats old ones freely."""
    about = fight.fighters.get(gist.about or "", speaker)
    willing = about is speaker or (knowledge.informs(speaker) and about.side is Side.VILLAIN)
    fact = _asked_for(about, gist) if willing else None
    new = fact is not None and fact.id not in about.learned
    if new and is_busy(fight, speaker):
        fight.emit(Said(speaker.id, tone="busy"))
        return
    if new:
        speaker.marks[ANSWERED] = fight.round
    elif gist.subject and about is speaker:
        speaker.tally(exhausted(gist.subject))
    elif fact and about is speaker:  # it met a known fact, whatever it was meant to ask
        speaker.tally(exhausted(Subject.FEAR if exhausted(Subject.WANT) in speaker.marks else Subject.WANT))
    if fact and about is speaker:
        knowledge.tell(fight, speaker, fact)
    elif new:
        fight.emit(Said(speaker.id, tone="informs"))
        knowledge.learn(fight, about, fact, speaker)
    else:
        fight.emit(Said(speaker.id, tone=gist.subject if gist.subject and about is speaker else "shrug"))


def is_busy(fight: Fight, speaker: Fighter) -> bool:
    fighting = speaker.side is Side.VILLAIN and not (fight.over or speaker.out)
    return fighting and speaker.marks.get(ANSWERED) == fight.round


def exhausted(subject: Subject) -> str:
    """The mark of someone who has nothing new to say about this."""
    return f"asked about {subject}"


def _asked_for(about: Fighter, gist: Gist) -> Fact | None:
    if gist.fact:
        return about.persona.fact(gist.fact)
    of_that_kind = (fact for fact in about.persona.facts if fact.kind == gist.subject)
    return knowledge.unknown(about, gist.subject or "") or next(of_that_kind, None)
