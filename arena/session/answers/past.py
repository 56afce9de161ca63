"""Answers from the log, which holds only what the heroes saw: what happened, and why."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from arena.engine.dice.contests import Verdict
from arena.engine.state import events as ev
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.steps import Act
from arena.engine.state.tasks import Throw
from arena.loading import rulebook
from arena.narration import phrases, sums
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line
from arena.narration.refusals import reason
from arena.narration.witness import doer
from arena.session import advice, preview
from arena.session.answers import rules, scene, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told

MOST_RETOLD = 7
MOST_WITH_TOTALS = 2  # rolls
Rolled = ev.Attack | ev.Check


class Past(NamedTuple):
    event: ev.Event
    round: int
    line: int  # its place in the log


def history(q: Query) -> list[Past]:
    """What has befallen the present cast since this fight began, the latest last."""
    found: list[Past] = []
    number = 0
    for line, entry in enumerate(q.game.log):
        for event in (part for part in entry.output if isinstance(part, ev.Event)):
            if isinstance(event, ev.RoundBegan):
                found, number = ([] if event.round == 1 and number else found), event.round
            elif event.name in words.table("recap") and _all_present(q, event):
                found.append(Past(event, number, line))
    return found


def _all_present(q: Query, event: ev.Event) -> bool:
    cast = {doer(event), getattr(event, "target", None), getattr(event, "who", None)} - {None}
    place = getattr(event, "place", None)
    return cast <= set(q.seen.fighters) and place in (None, *q.seen.stage.zones)


def _undergoer(event: ev.Event) -> str | None:
    if isinstance(event, Rolled):
        return event.target
    return None if isinstance(event, ev.Moved | ev.Waited | ev.Defended) else getattr(event, "who", None)


def _acts(event: ev.Event, who: Fighter) -> bool:
    return doer(event) == who.id and (isinstance(event, Rolled | ev.Took) or _undergoer(event) != who.id)


def retell(q: Query, event: ev.Event) -> str:
    """One plain sentence in the past tense."""
    cast = q.seen.fighters
    slots: dict[str, object] = {}
    for field, value in vars(event).items():
        if field in ("actor", "who", "target") and value:
            slots[field] = q.name(cast[value])
        elif field == "place":
            slots[field] = q.place(value)
        else:
            slots[field] = getattr(value, "name", value)
    if isinstance(event, Rolled):
        deed = phrases.deed(event.step, q.seen, cast[event.actor]) if event.step else ""
        purpose = event.purpose if isinstance(event, ev.Check) else ""
        slots |= {"tried": q.say("tried", deed=deed) if deed else q.say("rolled-for", purpose=purpose)}
        slots |= {"result": _result(q, event)}
    elif isinstance(event, ev.Suffered | ev.Healed):
        amount = event.harm if isinstance(event, ev.Suffered) else event.amount
        slots["amount"] = counted(amount, q.seen.rules.gauge(cast[event.who]).unit)
    elif isinstance(event, ev.PlaceChanged) and event.ended:
        return ""
    return str(words.table("recap")[event.name]).format_map(slots)


def _result(q: Query, roll: Rolled) -> str:
    if roll.outcome.verdict is Verdict.TIE:
        return q.say("tied")
    if isinstance(roll, ev.Check):
        return q.say("succeeded" if roll.outcome.hit else "failed")
    target, harm = q.seen[roll.target], roll.outcome.contest.harm
    if not roll.outcome.hit or target.tier is Tier.MOB:
        return q.say("hit" if roll.outcome.hit else "missed")
    return q.say(
        "hit-for", harm=counted(roll.harm, q.seen.rules.gauge(target, bool(harm and harm.mental)).unit)
    )


def recap(q: Query) -> Answer:
    past = history(q)
    if q.asks("which-round") and not q.seen.over:
        return told(q.say("round", round=q.seen.round))
    if q.asks("roll") or (q.asks("did-it") and q.asks("success", "failure")):
        return why(q)
    if q.asks("fallen"):
        falls = [p for p in past if isinstance(p.event, ev.Down | ev.Thinned)]
        return _retold(q, falls) or told(q.say("none-fallen"))
    if q.asks("said") or (q.seen.over and not q.people):
        return _last_story(q)
    if q.people or q.asks("at-me", "i-did"):
        who = q.me if q.me_first else q.subject
        if q.asks("befell", "suffered") or (who is q.me and not q.asks("i-did")):
            own = [p for p in past if _undergoer(p.event) == who.id]
            own = [
                p for p in own if isinstance(p.event, ev.Attack) and p.event.outcome.hit and q.asks("who")
            ] or own
        else:
            own = [p for p in past if _acts(p.event, who)]
        latest = [p for p in own if p.round == own[-1].round]
        return _retold(q, latest) or told(q.say("nothing-of", who))
    if q.asks("last-round") and (earlier := [p for p in past if p.round == q.seen.round - 1]):
        return _retold(q, earlier)
    return _retold(q, [p for p in past if p.line == past[-1].line]) or _last_story(q)


def _retold(q: Query, past: list[Past]) -> Answer:
    """Of many events, the walks are left out first, and then the misses."""
    events = [each.event for each in past]
    if len(events) > MOST_RETOLD:
        events = [event for event in events if not isinstance(event, ev.Moved | ev.Waited)]
    if len(events) > MOST_RETOLD:
        events = [
            e for e in events if not isinstance(e, Rolled) or e.outcome.hit or e.actor == q.me.id
        ] or events
    few = sum(isinstance(event, Rolled) for event in events) <= MOST_WITH_TOTALS
    return told(*(_with_totals(q, e) if few and isinstance(e, Rolled) else retell(q, e) for e in events))


def _last_story(q: Query) -> Answer:
    for entry in reversed(q.game.log):
        story = [p for p in entry.output if isinstance(p, Line) and p.kind is Kind.STORY]
        if q.asks("said"):
            story = [line for line in story if any(mark in line.text for mark in '"“')]
            story = [line for line in story if not q.people or q.subject.name.split()[-1] in line.text]
        if story:
            return [Line(Kind.INFO, line.text) for line in story[-2:]]
    return []


def why(q: Query) -> Answer:
    if q.asks("cannot"):
        return _why_not(q)
    past = history(q)
    if q.condition and not q.asks("success", "failure", "roll") and (found := _why_condition(q, past)):
        return found
    of_a_choice = q.people and q.asks("chose") and not q.asks("success", "failure", "roll", "modifier")
    if of_a_choice and (choice := advice.reasons_of(q.game, q.subject.id)):
        return told(choice)
    rolls = [p for p in past if isinstance(p.event, Rolled) and _involves(q, p.event)]
    pending = q.say("roll-pending") if isinstance(q.seen.need, Throw) else ""
    if not rolls:
        return told(pending, q.say("no-roll-of", q.subject) if q.people else q.say("no-roll-yet"))
    best = max(reversed(rolls), key=lambda each: _fit(q, each))
    roll, (by_them, _, went_so, *_) = best.event, _fit(q, best)
    assert isinstance(roll, Rolled)
    doubt = "" if by_them and went_so else q.say("no-such-roll")
    return [*told(pending, doubt, *_explained(q, roll)), Line(Kind.SUMS, sums.sums(roll, q.seen, "verbose"))]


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


def _with_totals(q: Query, roll: Rolled) -> str:
    outcome = roll.outcome
    if outcome.attack.natural in (outcome.contest.naturals or ()):
        margin = q.say("natural", natural=outcome.attack.natural)
    elif outcome.margin:
        margin = q.say("over-by" if outcome.margin > 0 else "short-by", margin=abs(outcome.margin))
    else:
        margin = q.say(f"tie-{outcome.verdict}")
    return q.say(
        "totals",
        told=retell(q, roll),
        attack=outcome.attack.total,
        defence=outcome.defence.total,
        margin=margin,
    )


def _explained(q: Query, roll: Rolled) -> Iterator[str]:
    outcome = roll.outcome
    yield _with_totals(q, roll)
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


def _why_condition(q: Query, past: list[Past]) -> Answer:
    """The roll that brought it on."""
    for at in reversed(range(len(past))):
        event = past[at].event
        if not (isinstance(event, ev.StatusGained) and q.condition and event.status.id == q.condition.id):
            continue
        if event.who == q.subject.id or not (q.people or q.of_me):
            causes = [p for p in past[max(0, at - 2) : at] if _undergoer(p.event) == event.who]
            return told(*(retell(q, p.event) for p in (*causes, past[at])), rules.meaning(event.status))
    return []


def _why_not(q: Query) -> Answer:
    """Why a deed is refused: the one in the question, or else the last that was."""
    if q.people and q.unseen(q.subject):
        return told(scene.whereabouts(q, q.subject), q.say("search"))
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
