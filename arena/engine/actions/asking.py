"""Plain conversation: a question gets the fact that it asks for, or an honest shrug."""

from __future__ import annotations

from arena.engine.actions import knowledge, terms
from arena.engine.actions.rule import ActRule
from arena.engine.state.events import Talked
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fate, Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import Gist, How, Step, Subject
from arena.engine.state.talk_events import Said
from arena.engine.state.tasks import Refusal

ANSWERED = "answered"  # a mark: the last round in which a foe gave a new fact away
SILENT = (Fate.KNOCKED_OUT, Fate.KILLED, Fate.FLED, Fate.OVERBOARD)
GIVES_AWAY: dict[Subject | None, str] = {  # the kind of fact, by the subject of a question
    Subject.WANT: "want",
    Subject.WHY: "want",
    Subject.FEAR: "fear",
    Subject.LORE: "lore",
    Subject.ADVICE: "lore",
}
PRYING = (Subject.WANT, Subject.WHY, Subject.FEAR, Subject.WEAKNESS)  # when they are asked about another


class Talk(ActRule):
    """It is free, apart from the action that it takes to accept a deal."""

    peaceful = True

    def plan(self, fight: Fight, actor: Fighter, step: Step) -> Plan:
        if step.gist.subject in (Subject.ACCEPT, Subject.DECLINE):
            haggles = step.gist.subject is Subject.DECLINE and terms.hagglers(fight)
            if not (terms.proposer(fight) or haggles):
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
        elif step.gist.subject is Subject.DECLINE:
            haggler = terms.hagglers(fight)[0]
            del haggler.marks[terms.PRICED]
            fight.emit(Said(haggler.id, tone=Subject.DECLINE))
        elif step.target and How.OFFER in step.how and not step.gist.fact:
            fight.emit(Said(step.target, tone="thanks"))
        elif step.target and step.target != actor.id and actor.side is Side.HERO:
            answer(fight, fight[step.target], step.gist)


def answer(fight: Fight, speaker: Fighter, gist: Gist) -> None:
    """Emit one `Said`. A foe in a fight gives away one new fact a round, and repeats old ones freely."""
    about = fight.fighters.get(gist.about or "", speaker)
    if about is speaker:
        _of_themselves(fight, speaker, gist)
    elif fact := _betrayed(speaker, about, gist):
        busy = is_busy(fight, speaker)
        fight.emit(Said(speaker.id, tone="busy" if busy else "informs"))
        if not busy:
            speaker.marks[ANSWERED] = fight.round
            knowledge.learn(fight, about, fact, speaker)
    elif (tone := _opinion(speaker, about, gist)) is Subject.ADVICE:
        _of_themselves(fight, speaker, Gist(subject=Subject.ADVICE))
    else:
        fight.emit(Said(speaker.id, tone=tone))


def _of_themselves(fight: Fight, speaker: Fighter, gist: Gist) -> None:
    """An author's line on a subject gives away the first fact of its kind. To ask again gets the next."""
    subject, hostile = gist.subject, speaker.side is Side.VILLAIN
    written = subject in speaker.persona.lines
    if subject in (Subject.WEAKNESS, Subject.ADVICE):
        if hostile and not knowledge.informs(speaker):
            fight.emit(Said(speaker.id, tone=subject if written else "discreet"))
            return
        subject = subject if written else Subject.ADVICE
    kind = GIVES_AWAY.get(subject, "")
    first = next((fact for fact in speaker.persona.facts if fact.kind == kind), None)
    unknown = knowledge.unknown(speaker, kind)
    recites = written and not (unknown and speaker.marks.get(f"spoke of {subject}"))
    fact = speaker.persona.fact(gist.fact) or (first if recites else unknown or first)
    if fact and fact.id not in speaker.learned:
        if is_busy(fight, speaker):
            fight.emit(Said(speaker.id, tone=subject if recites and subject is Subject.WHY else "busy"))
            return
        speaker.marks[ANSWERED] = fight.round
    elif subject and not unknown:
        speaker.tally(exhausted(subject))
    elif fact and not subject:  # it met a known fact, whatever it was meant to ask
        speaker.tally(exhausted(Subject.FEAR if exhausted(Subject.WANT) in speaker.marks else Subject.WANT))
    if recites:
        speaker.tally(f"spoke of {subject}")
    if hostile and subject is Subject.WANT and fact is first:
        terms.name_price(fight, speaker)
    tone = None if fact and not recites else subject or "shrug"
    fight.emit(Said(speaker.id, fact.id if fact else None, tone))
    knowledge.learn(fight, speaker, fact)


def _betrayed(speaker: Fighter, about: Fighter, gist: Gist) -> Fact | None:
    """The new fact that a follower gives away about one of their own side."""
    if not (knowledge.informs(speaker) and about.side is Side.VILLAIN):
        return None
    kind = "fear" if gist.subject is Subject.WEAKNESS else GIVES_AWAY.get(gist.subject, "")
    fact = about.persona.fact(gist.fact) or knowledge.unknown(about, kind)
    return fact if fact and fact.id not in about.learned else None


def _opinion(speaker: Fighter, about: Fighter, gist: Gist) -> str:
    """The tone of an answer about someone else. An author's `others` are the villain, or a villain's own."""
    prying = gist.fact or gist.subject in PRYING
    if about.side is not Side.VILLAIN:
        return "shrug"
    if speaker.side is Side.VILLAIN:
        if prying and speaker.tier not in LEADERS:
            return "shrug" if knowledge.informs(speaker) else "discreet"
        return "shrug" if LEADERS.isdisjoint((speaker.tier, about.tier)) else Subject.OTHERS
    if gist.subject is Subject.ADVICE:
        return Subject.ADVICE
    if about.tier not in LEADERS:
        return "shrug"
    if prying:
        return Subject.WEAKNESS if Subject.WEAKNESS in speaker.persona.lines else Subject.ADVICE
    return Subject.OTHERS


def is_busy(fight: Fight, speaker: Fighter) -> bool:
    fighting = speaker.side is Side.VILLAIN and not (fight.over or speaker.out)
    return fighting and speaker.marks.get(ANSWERED) == fight.round


def exhausted(subject: Subject) -> str:
    """The mark of someone who has nothing new to say about this."""
    return f"asked about {subject}"
