"""Answers about the scene: what is here, where it is, and what it is all for."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import moves, reach
from arena.engine.state.fighters import Fighter
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.narration import looks
from arena.narration.grammar import counted, listed
from arena.session.answers import words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told


def look(q: Query) -> Answer:
    if q.asks("any") and (found := _scenery_for(q)):
        return found
    if q.people and q.unseen(q.subject):
        return told(q.subject.persona.description, whereabouts(q, q.subject))
    step = replace(q.step, target=q.people[0].id if q.people else q.step.target)
    if q.people or q.item or q.prop or (step.target and not q.zone and not q.asks("around")):
        return looks.examine(q.seen, replace(step, prop=q.prop.id if q.prop else None))
    if q.zone:
        return looks.examine(q.seen, Step(Act.ASK, place=q.zone.id))
    if q.asks("foes"):
        return told(standing(q))
    if q.asks("around") and not q.asks("any"):
        return looks.look(q.seen)
    return told(looks.mention(q.seen, step.words.thing or q.text.strip("?!. ").rpartition(" the ")[2]))


def standing(q: Query) -> str:
    foes = (f"{q.name(f)} ({f.members})" if f.members > 1 else q.name(f) for f in q.foes)
    return q.say("foes", foes=listed(foes)) if q.foes else q.say("no-foes")


def _scenery_for(q: Query) -> Answer:
    """For "is there anything to hide behind?": the props with the tags that it calls for."""
    tags = {tag for tag, pattern in words.table("scenery").items() if words.find(pattern, q.text)}
    if not tags and not q.asks("scenery"):
        return []
    props = [p for p in q.seen.props.values() if not p.spent and (not tags or tags & set(p.tags))]
    props.sort(key=lambda prop: q.seen.stage.distance(q.me.zone, prop.zone))
    found = [f"{p.name} ({'here' if p.zone == q.me.zone else q.place(p.zone)})" for p in props]
    return told(q.say("scenery", props=listed(found)) if found else q.say("no-scenery"))


def place(q: Query) -> Answer:
    if q.asks("reach-me"):
        return _threats(q)
    if len(q.people) > 1 and not any(map(q.unseen, q.people)):
        one, other = q.people[:2]
        apart = q.say("apart", moves=counted(q.seen.distance(one, other), "moves"))
        return told(*(whereabouts(q, each) for each in q.people), apart if one.zone != other.zone else "")
    if q.people:
        there = not (q.unseen(q.subject) or q.subject.out)
        return told(whereabouts(q, q.subject), *(_way(q, q.subject.zone) if there else ()))
    if q.prop:
        return told(
            _lies(q, q.prop), *_way(q, q.prop.zone), _company(q, q.prop.zone) if q.asks("who") else ""
        )
    if q.zone:
        return told(
            q.say("zone", place=q.zone.name, far=_far(q, q.zone.id)),
            *_way(q, q.zone.id),
            _company(q, q.zone.id),
        )
    if q.item:
        return told(item_place(q))
    if q.asks("nearest", "furthest") and q.foes_in_view:
        far = (max if q.asks("furthest") else min)(q.seen.distance(q.me, foe) for foe in q.foes_in_view)
        return told(
            *(whereabouts(q, f) for f in q.foes_in_view if q.seen.distance(q.me, f) == far), *_hiding(q)
        )
    if found := _scenery_for(q):
        return found
    if q.asks("foes", "everyone"):
        return told(*(whereabouts(q, foe) for foe in q.foes)) or told(standing(q))
    if q.stranger or not (q.of_me or q.asks("around")):
        return [looks.chart(q.seen)] if q.asks("map") else []
    ways = listed(map(q.place, q.seen.stage.zones[q.me.zone].next_to))
    return told(whereabouts(q, q.me), _company(q, q.me.zone), ways and q.say("ways", places=ways))


def whereabouts(q: Query, who: Fighter) -> str:
    if q.unseen(who):
        return q.say("hidden", who, place=q.place(who.zone))
    if who.out:
        return q.say("out", who, fate=who.out)
    key = "i-am-at" if who is q.me else "is-at"
    return q.say(key, who, place=q.place(who.zone), far=_far(q, who.zone))


def item_place(q: Query) -> str:
    assert q.item
    holders = [f for f in q.seen.fighters.values() if f.item(q.item.id)]
    lying = [zone for zone, item in q.seen.loose if item.id == q.item.id]
    if lying and q.subject not in holders:
        return q.say("lying", item=q.item.name, place=q.place(lying[0]), far=_far(q, lying[0]))
    return q.say("carried", item=q.item.name, holders=q.listed(holders))


def _hiding(q: Query) -> list[str]:
    return [whereabouts(q, foe) for foe in q.foes if foe.hidden]


def _lies(q: Query, prop: Prop) -> str:
    return q.say("prop-at", prop=prop.name, place=q.place(prop.zone), far=_far(q, prop.zone))


def _far(q: Query, zone: str) -> str:
    distance = q.seen.stage.distance(q.me.zone, zone)
    return q.say("away", moves=counted(distance, "moves")) if distance else q.say("with-you")


def _way(q: Query, zone: str) -> list[str]:
    """The way there, and whether this turn's movement covers it."""
    if zone == q.me.zone or q.seen.over:
        return []
    between = q.seen.stage.route(q.me.zone, zone)[:-1]
    me = q.me if q.seen.actor == q.me.id else moves.refreshed(q.seen, q.me)
    try:
        reach.approach(q.seen, me, zone, q.place(zone))
        verdict = "in-reach"
    except Refusal:
        verdict = "out-of-reach"
    return [q.say("by-way", places=listed(map(q.place, between))) if between else "", q.say(verdict)]


def _company(q: Query, zone: str) -> str:
    cast = q.seen.fighters.values()
    there = [f for f in cast if f.zone == zone and f is not q.me and not (f.out or q.unseen(f))]
    key = "with-me" if zone == q.me.zone else "there"
    return q.say(key, people=q.listed(there)) if there else q.say("nobody-there")


def _threats(q: Query) -> Answer:
    """Which foes could strike the player's hero on their next turn, and which could only shoot or cast."""

    def can(foe: Fighter, act: Act) -> bool:
        try:
            moves.plan(q.seen, moves.refreshed(q.seen, foe), Step(act, q.me.id))
        except Refusal:
            return False
        return True

    asked = [foe for foe in q.people if foe in q.foes] or q.foes
    close = [foe for foe in asked if not foe.hidden and can(foe, Act.STRIKE)]
    far = [foe for foe in asked if not foe.hidden and foe not in close]
    ranged = [foe for foe in far if can(foe, Act.SHOOT) or can(foe, Act.CAST)]
    groups = {"can-strike": close, "can-shoot": ranged, "cannot-reach": [f for f in far if f not in ranged]}
    return told(
        *(q.say(key, foes=q.listed(foes)) for key, foes in groups.items() if foes),
        *(whereabouts(q, foe) for foe in asked if foe.hidden),
    ) or told(standing(q))


def goal(q: Query) -> Answer:
    if own := q.game.mode.aim(q.game):
        return told(own, *(aims(q) if q.seen.stage.goal and not q.seen.over else ()))
    return told(q.say("over")) if q.seen.over else told(*aims(q))


def aims(q: Query) -> list[str]:
    """How the fight is won, with the time and the work that are left."""
    aim = q.seen.stage.goal
    if not aim:
        return [q.say("no-goal")]
    limit = aim.deadline or aim.survive
    props = [q.seen.props[prop] for prop in aim.work]
    return [
        q.say("goal", text=aim.text),
        *(
            q.say("work", prop=p.name, actions=counted(p.work - p.worked, "actions"))
            for p in props
            if not p.done
        ),
        q.say("time", rounds=counted(limit - q.seen.round + 1, "rounds")) if limit else "",
        q.say("or-beat-all"),
    ]
