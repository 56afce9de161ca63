"""How the player's hero finds things out, plays on them, and weighs a deal."""

from __future__ import annotations

from collections.abc import Iterator

from ai.tactics.picks import Pick
from arena.engine.actions import asking, knowledge, manoeuvres, terms
from arena.engine.actions.reach import visible_foes
from arena.engine.actions.rule import offer
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import MERCY, Act, Gist, Step, Subject

WORTH_A_FACT = ("demand.leave", "demand.join", "demand.give")


def opener(seen: Fight, actor: Fighter) -> Pick | None:
    """A sound deal, or else a free question, comes before any other move."""
    if actor.id != seen.player or not actor.actions or seen.stage.strict:
        return None
    if (foe := terms.proposer(seen)) and not terms.would_cheat(foe):
        return Pick(offer(Act.TALK, foe.id, gist=Gist(subject=Subject.ACCEPT)), ("the offer looks honest",))
    question = next(questions(seen, actor), None)
    return Pick(question, ("asking is free, and the answer could be leverage",)) if question else None


def can_wait(seen: Fight, actor: Fighter, step: Step) -> bool:
    """Whether it is only a further question, while there is leverage in hand that may be the best move."""
    asks = step.gist.subject is not Subject.ACCEPT
    return asks and any(knowledge.levers(seen, foe) for foe in seen.foes(actor))


def questions(seen: Fight, actor: Fighter) -> Iterator[Step]:
    """For each foe with more to tell, on whom there is no leverage in hand."""
    for foe in visible_foes(seen, actor):
        if foe.persona.untold and not (asking.is_busy(seen, foe) or knowledge.levers(seen, foe)):
            for subject in (Subject.WANT, Subject.FEAR):
                if asking.exhausted(subject) not in foe.marks:
                    yield offer(Act.TALK, foe.id, gist=Gist(subject=subject))


def appeals(seen: Fight, actor: Fighter) -> Iterator[Step]:
    """Words and demands that play on a known want or fear. A foe who is hurt is offered mercy."""
    for foe in seen.foes(actor) if actor.id == seen.player and actor.actions else ():
        for kind, fact in {fact.kind: fact for fact in reversed(knowledge.levers(seen, foe))}.items():
            act, gist = knowledge.PLAYS_ON[kind], Gist(fact.id)
            yield offer(act, foe.id, gist=gist)
            for effect in filter(None, map(seen.stage.effects.get, WORTH_A_FACT)):
                if act in effect.acts and not manoeuvres.unsuited(effect, foe):
                    spared = effect.sort != "give" and terms.strength(seen, foe) < 1
                    said = Gist(fact.id, offer=MERCY) if spared else gist
                    yield offer(act, foe.id, effect=effect.id, sort=effect.sort, gist=said)
