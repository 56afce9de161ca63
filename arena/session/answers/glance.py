"""How someone stands, in the few facts that neighbouring questions want together."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.state.fighters import Fighter, Side
from arena.narration import board, effects, phrases
from arena.narration.grammar import counted, listed
from arena.session.answers.query import Query

FACTS = ("health", "where", "intent")


def glance(q: Query, who: Fighter, first: str) -> str:
    """One sentence on their health, their place and their next move, with the fact asked for first."""
    if who.out:
        return q.say("out", who, fate=who.out)
    facts = {"health": _health(q, who), "where": _where(q, who), "intent": _intent(q, who, first == "intent")}
    told = [fact for name in dict.fromkeys((first, *FACTS)) if (fact := facts[name])]
    return f"{q.name(who)} {', '.join(told[:-1])}{', and ' if told[1:] else ''}{told[-1]}"


def gauge(q: Query, who: Fighter) -> str:
    return q.say("out", who, fate=who.out) if who.out else f"{q.name(who)} {_health(q, who)}"


def whereabouts(q: Query, who: Fighter) -> str:
    return q.say("out", who, fate=who.out) if who.out else f"{q.name(who)} {_where(q, who)}"


def intends(q: Query, who: Fighter) -> str:
    return whereabouts(q, who) if who.out or q.unseen(who) else f"{q.name(who)} {_intent(q, who, True)}"


def _health(q: Query, who: Fighter) -> str:
    if who.side is Side.NEUTRAL:
        return q.say("bystander", who)
    health = board.health(q.seen, who)
    states = listed(each.name for each in q.conditions(who) if not each.quiet)
    return q.say("gauge" if health[:1].isdigit() else "frail", who, health=health) + (
        states and f" ({states})"
    )


def _where(q: Query, who: Fighter) -> str:
    key = "hidden" if q.unseen(who) else "i-am-at" if who is q.me else "is-at"
    return q.say(key, who, place=q.place(who.zone), far=far(q, who.zone))


def _intent(q: Query, who: Fighter, asked: bool) -> str:
    """That nothing is known of it is said only to one who asks."""
    if q.unseen(who) or q.seen.over or who is q.me:
        return ""
    if who.side is q.me.side:
        if who.orders:
            return q.say("ordered", who, deed=phrases.deed(who.orders, q.seen, who))
        return q.say("unordered", who) if asked else ""
    if not (step := who.winding or who.intent):
        return q.say("no-intent", who) if asked else ""
    secret = effects.is_secret(step, q.seen)
    return q.say("scheming", who) if secret else q.say("intends", who, deed=phrases.intent(step, q.seen, who))


def far(q: Query, zone: str) -> str:
    distance = q.seen.stage.distance(q.me.zone, zone)
    return q.say("away", moves=counted(distance, "moves")) if distance else q.say("with-you")


def share(q: Query, who: Fighter) -> float:
    """What is left of their strength, from 0 to 1, by whichever gauge is lower."""
    if who.out:
        return 0
    fresh = replace(who, harm=0, strain=0, members=who.size)
    left = q.seen.rules.endurance
    return min(left(who, mental) / left(fresh, mental) for mental in (False, True))
