"""Answers to "why?": a roll, a foe's choice, a status or a refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator

from arena.engine.state import events as ev
from arena.engine.state.steps import Act
from arena.engine.state.tasks import Throw
from arena.loading import rulebook
from arena.narration import sums
from arena.narration.lines import Kind, Line
from arena.narration.refusals import reason
from arena.session import advice, preview
from arena.session.answers import glance, people, rules, words
from arena.session.answers.past import Past, Rolled, history, retell, undergoer, with_totals
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told


def motive(q: Query) -> Answer:
    choice = advice.reasons_of(q.game, q.subject.id) if q.people else ""
    return told(choice) or roll(q)


def roll(q: Query) -> Answer:
    past = history(q)
    rolls = [p for p in past if isinstance(p.event, Rolled) and _involves(q, p.event)]
    pending = q.say("roll-pending") if isinstance(q.seen.need, Throw) else ""
    if not rolls:
        return told(pending, q.say("no-roll-of", q.subject) if q.people else q.say("no-roll-yet"))
    best = max(reversed(rolls), key=lambda each: _fit(q, each))
    rolled, (by_them, _, went_so, *_) = best.event, _fit(q, best)
    assert isinstance(rolled, Rolled)
    doubt = "" if by_them and went_so else q.say("no-such-roll")
    return [
        *told(pending, doubt, *_explained(q, rolled)),
        Line(Kind.SUMS, sums.sums(rolled, q.seen, "verbose")),
        *told(_the_other_way(q, rolls, rolled)),
    ]


def _the_other_way(q: Query, rolls: list[Past], told: Rolled) -> str:
    """ "What did he roll?" may mean his attack or his defence."""
    turned = [p.event for p in rolls if isinstance(p.event, Rolled) and p.event.target == told.actor]
    either = q.people and not q.asks("success", "failure", "defended", "suffered", "modifier", "damage")
    return with_totals(q, turned[-1]) if either and turned else ""


def _involves(q: Query, roll: Rolled) -> bool:
    return not q.people or q.subject.id in (roll.actor, roll.target)


def _fit(q: Query, past: Past) -> tuple[int, ...]:
    """How well a roll fits the question: by who made it, how it went, and how lately."""
    roll = past.event
    assert isinstance(roll, Rolled)
    as_target = bool(q.people) and q.asks("to-hit")
    first = q.me if q.me_first or as_target else q.people[0] if q.people else None
    role: str | None = (
        roll.target if q.asks("defended", "suffered") or (first is q.me and q.asks("at-me")) else roll.actor
    )
    if role != roll.actor and isinstance(roll, ev.Check) and roll.purpose == Act.HIDE and not q.people:
        role = None  # to miss someone slipping away is no defence
    failed = q.asks("failure", "defended") or (q.asks("success") and q.asks("not"))
    went = roll.outcome.hit != failed if failed or q.asks("success", "suffered", "damage") else True
    if q.asks("did-it") or as_target:
        went = True
    labels = [m.label for side in (roll.outcome.attack, roll.outcome.defence) for m in side.roll.modifiers]
    penalties = [str(-m.value) for m in roll.outcome.attack.roll.modifiers if m.value < 0]
    return (
        first is None or role == first.id,
        sum(who.id in (roll.actor, roll.target) for who in q.people)
        + (q.asks("at-me") and roll.target == q.me.id),
        roll.outcome.margin == 0 if q.asks("tie") else went,
        any(map(q.names, labels)) or any(words.find(re.escape(value), q.text) for value in penalties),
        past.line,
        first is None and roll.actor == q.me.id,
    )


def _explained(q: Query, roll: Rolled) -> Iterator[str]:
    outcome = roll.outcome
    yield with_totals(q, roll)
    against = [
        m
        for m in outcome.attack.roll.modifiers
        if m.value < 0 and m.label != sums.formula(outcome.attack.roll)
    ]
    extras = against or (list(outcome.attack.roll.modifiers[2:]) if q.asks("modifier") else [])
    for modifier in extras if not outcome.hit or q.asks("modifier") else ():
        condition = next(
            (c for c in q.seen.stage.conditions.values() if modifier.label in (c.name, c.label)), None
        )
        rule = rulebook.rule(modifier.rule)
        text = rules.meaning(condition) if condition else rule.brief if rule else ""
        yield q.say("modifier", value=f"{modifier.value:+}", label=modifier.label, text=text)
    if q.asks("damage") and isinstance(roll, ev.Attack) and outcome.hit:
        yield q.say("why-in-full")


def why_status(q: Query) -> Answer:
    """The roll that brought it on."""
    past = history(q)
    for at in reversed(range(len(past))):
        event = past[at].event
        if not (isinstance(event, ev.StatusGained) and q.condition and event.status.id == q.condition.id):
            continue
        if event.who == q.subject.id or not (q.people or q.of_me):
            causes = [p for p in past[max(0, at - 2) : at] if undergoer(p.event) == event.who]
            return told(*(retell(q, p.event) for p in (*causes, past[at])), rules.meaning(event.status))
    return people.health(q)


def why_not(q: Query) -> Answer:
    """Why a deed is refused: the one in the question, or else the last that was."""
    if q.people and q.unseen(q.subject):
        return told(glance.whereabouts(q, q.subject), q.say("search"))
    opening = words.find(words.table("cues")["cannot"], q.text)
    rest = q.text.replace("'", "").replace("’", "")[opening.end() :] if opening else ""
    asked = [s for s in q.game.read(rest.strip(" ?")).steps if s.act not in (Act.ASK, Act.NONE, Act.TALK)]
    unplayed = q.game.dialogue.unplayed
    for step in asked or (unplayed.steps if unplayed else ()):
        if refusal := preview.refusal(q.seen, step):
            return told(reason(refusal))
        if asked:
            return [*told(q.say("you-can")), Line(Kind.INFO, preview.outline(q.seen, step))]
    return []
