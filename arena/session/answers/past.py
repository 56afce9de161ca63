"""Answers from the log, which holds only what the heroes saw: what happened."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from arena.engine.dice.contests import Verdict
from arena.engine.state import events as ev
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.steps import Act
from arena.narration import phrases
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line
from arena.narration.witness import doer
from arena.session.answers import glance, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told

MOST_RETOLD = 8
MOST_OF_ONE = 4  # events about one person
MOST_WITH_TOTALS = 3  # rolls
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


def undergoer(event: ev.Event) -> str | None:
    if isinstance(event, Rolled):
        return None if isinstance(event, ev.Check) and event.purpose == Act.HIDE else event.target
    return None if isinstance(event, ev.Moved | ev.Waited | ev.Defended) else getattr(event, "who", None)


def _acts(event: ev.Event, who: Fighter) -> bool:
    return doer(event) == who.id and (isinstance(event, Rolled | ev.Took) or undergoer(event) != who.id)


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
            slots[field] = value if isinstance(value, str) else getattr(value, "name", value)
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
    """From the foes' last turn on."""
    if q.names_someone:
        return _retold(
            q, _latest(q, [p for p in history(q) if q.subject.id in (doer(p.event), undergoer(p.event))])
        )
    past = [] if q.seen.over else history(q)
    theirs = [p.line for p in past if (who := doer(p.event)) and q.seen[who].side is not q.me.side]
    return _retold(q, [p for p in past if p.line >= max(theirs, default=0)]) or _last_story(q)


def did(q: Query) -> Answer:
    if not (q.people or q.of_me) or (q.asks("foes") and not q.people):
        return recap(q)
    who = q.me if q.me_first else q.subject
    own = [p for p in history(q) if _acts(p.event, who)]
    return _retold(q, _latest(q, own)) or told(q.say("nothing-of", who))


def befell(q: Query) -> Answer:
    """What was done to someone, and how they are now."""
    who = q.me if q.me_first or q.asks("at-me") else q.subject
    own = [p for p in history(q) if undergoer(p.event) == who.id]
    return [*(_retold(q, _latest(q, own)) or told(q.say("nothing-of", who))), *told(glance.gauge(q, who))]


def _latest(q: Query, past: list[Past]) -> list[Past]:
    """Those of this round and the last, or failing that the last few."""
    return [p for p in past if p.round >= q.seen.round - 1][-MOST_OF_ONE:] or past[-MOST_OF_ONE:]


def slowed(q: Query) -> str:
    """Why the hero's turn began short of actions, if it did."""
    events = [part for entry in q.game.log for part in entry.output if isinstance(part, ev.Event)]
    turns = [e for e in events if isinstance(e, ev.TurnBegan) and e.who == q.me.id]
    slowing = [
        e.status
        for e in events
        if isinstance(e, ev.StatusGained) and e.who == q.me.id and e.status.actions < 0
    ]
    if not (turns[1:] and slowing) or turns[-1].actions >= max(turn.actions for turn in turns):
        return ""
    return q.say("slowed", actions=counted(turns[-1].actions, "actions"), name=slowing[-1].name)


def fallen(q: Query) -> Answer:
    falls = [p for p in history(q) if isinstance(p.event, ev.Down | ev.Thinned)]
    return _retold(q, falls) or told(q.say("none-fallen"))


def said(q: Query) -> Answer:
    def speaks(line: Line) -> bool:
        theirs = not q.people or q.subject.name.split()[-1] in line.text
        return theirs and any(mark in line.text for mark in '"“')

    return [] if q.asks("another") and not q.names_someone else _last_story(q, speaks)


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
    return told(*(with_totals(q, e) if few and isinstance(e, Rolled) else retell(q, e) for e in events))


def _last_story(q: Query, wanted: Callable[[Line], bool] = bool) -> Answer:
    for entry in reversed(q.game.log):
        if story := [p for p in entry.output if isinstance(p, Line) and p.kind is Kind.STORY and wanted(p)]:
            return [Line(Kind.INFO, line.text) for line in story[-2:]]
    return []


def with_totals(q: Query, roll: Rolled) -> str:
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
