"""Answers about the scene: what is here, where it is, and what it is all for."""

from __future__ import annotations

from arena.engine.actions import moves, reach
from arena.engine.state.fighters import Fighter
from arena.engine.state.goals import rounds_left
from arena.engine.state.stage import Prop, Zone
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.narration import looks
from arena.narration.grammar import counted, listed
from arena.session.answers import glance, people, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told
from arena.session.mode import afterwards


def describe(q: Query) -> Answer:
    if q.people and q.asks("allegiance"):
        sides = (q.say(f"side-{who.side}", who) for who in q.people)
        return told(*sides, q.subject.persona.description, glance.whereabouts(q, q.subject))
    if q.items and not (q.people and not q.subject.item(q.items[0].id)) and not q.asks("who"):
        return told(people.described(q, q.items[0]))
    if q.people and q.unseen(q.subject):
        return told(q.subject.persona.description, glance.glance(q, q.subject, "where"))
    if q.people:
        return [*looks.examine(q.seen, Step(Act.ASK, q.subject.id)), *told(glance.whereabouts(q, q.subject))]
    if q.step.target == q.me.id:
        return looks.examine(q.seen, Step(Act.ASK, q.me.id))
    return _spot(q) or mentioned(q) or (looks.look(q.seen) if q.asks("around") else [])


def mentioned(q: Query) -> Answer:
    """The author's sentence about something that is only in the prose."""
    return told(looks.mention(q.seen, q.step.words.thing or q.text.strip("?!. ").rpartition(" the ")[2]))


def around(q: Query) -> Answer:
    return _spot(q) or looks.look(q.seen)


def _spot(q: Query) -> Answer:
    """The prop or the place that is named: what it is like, and how to get there."""
    return _prop(q, q.prop) if q.prop else _zone(q, q.zone) if q.zone else []


def _prop(q: Query, prop: Prop) -> Answer:
    way = q.say("that-is", far=glance.far(q, prop.zone)), *_way(q, prop.zone)
    company = _company(q, prop.zone) if q.asks("anyone") else ""
    return [*looks.examine(q.seen, Step(Act.ASK, prop=prop.id)), *told(*way, company)]


def _zone(q: Query, zone: Zone) -> Answer:
    empty = "" if _at(q, zone.id) else q.say("nobody-there")
    ways = q.say("ways", places=listed(map(q.place, zone.next_to))) if zone.next_to else ""
    return [*looks.examine(q.seen, Step(Act.ASK, place=zone.id)), *told(empty, *_way(q, zone.id), ways)]


def scenery(q: Query) -> Answer:
    """For "is there anything to hide behind?": the props with the tags that it calls for, or else all."""
    tags = {tag for tag, pattern in words.table("scenery").items() if words.find(pattern, q.text)}
    if not tags and (found := _spot(q)):
        return found
    props = [prop for prop in q.seen.props.values() if not prop.spent]
    props.sort(key=lambda prop: q.seen.stage.distance(q.me.zone, prop.zone))
    fitting = [prop for prop in props if tags & set(prop.tags)]

    def placed(prop: Prop) -> str:
        notes = [*(() if fitting else prop.tags), "here" if prop.zone == q.me.zone else q.place(prop.zone)]
        return f"{prop.name} ({', '.join(notes)})"

    shown = listed(map(placed, fitting or props))
    return told(
        "" if fitting or (props and not tags) else q.say("no-scenery"),
        shown and q.say("scenery" if fitting else "all-scenery", props=shown),
        _ways(q) if "exit" in tags else "",
    )


def where(q: Query) -> Answer:
    if q.people:
        seen = [who for who in q.people if not (q.unseen(who) or who.out)]
        moves_apart = q.seen.distance(*seen[:2]) if seen[1:] else 0
        return told(
            *(glance.glance(q, who, "where") for who in q.people),
            q.say("apart", moves=counted(moves_apart, "moves")) if moves_apart else "",
            *(_way(q, seen[0].zone) if len(seen) == 1 else ()),
        )
    if found := _spot(q):
        return found
    if q.items:
        return told(people.described(q, q.items[0]))
    if q.asks("foes", "everyone"):
        return positions(q)
    if q.stranger or not (q.of_me or q.asks("around")):
        return []
    return _zone(q, q.seen.stage.zones[q.me.zone])


def positions(q: Query) -> Answer:
    """Everyone in view, the nearest first."""
    if found := _spot(q):
        return found
    zones = sorted(q.seen.stage.zones, key=lambda zone: q.seen.stage.distance(q.me.zone, zone))
    return told(
        *(
            q.say("at", place=q.place(zone), far=glance.far(q, zone), people=there or q.say("nobody-else"))
            for zone in zones
            if (there := q.listed(_at(q, zone))) or zone == q.me.zone
        ),
        *(glance.whereabouts(q, foe) for foe in q.foes if foe.hidden),
    )


def _ways(q: Query) -> str:
    ways = listed(map(q.place, q.seen.stage.zones[q.me.zone].next_to))
    return ways and q.say("one-move", places=ways)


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


def _at(q: Query, zone: str) -> list[Fighter]:
    return [
        f for f in q.seen.fighters.values() if f.zone == zone and f is not q.me and not (f.out or q.unseen(f))
    ]


def _company(q: Query, zone: str) -> str:
    return q.say("there", people=q.listed(_at(q, zone))) if _at(q, zone) else q.say("nobody-there")


def threats(q: Query) -> Answer:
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
        *(glance.glance(q, foe, "where") for foe in asked if foe.hidden or q.people),
    ) or told(q.say("no-foes"))


def goal(q: Query) -> Answer:
    if own := q.game.mode.aim(q.game):
        return told(own, *(() if q.seen.over else aims(q)))
    return told(q.say("over")) if q.seen.over else told(*aims(q))


def bearings(q: Query) -> Answer:
    """For one who is lost: what there is to do, and who is about to do what to them."""
    if q.game.mode.aim(q.game) or not q.seen.round:
        return []  # a lesson repeats its own task
    if q.seen.over:
        return told(afterwards(q.seen)) if q.game.mode.lone_fight else []
    after = [foe for foe in q.foes_in_view if foe.intent and q.me.id in foe.intent.targets]
    return told(aims(q)[0], *(glance.intends(q, foe) for foe in after))


def aims(q: Query) -> list[str]:
    """How the fight is won, with the time and the work that are left."""
    aim = q.seen.stage.goal
    if not aim:
        return [q.say("no-goal")]
    left = rounds_left(q.seen)
    props = [q.seen.props[prop] for prop in aim.work]
    return [
        q.say("goal", text=aim.text),
        *(
            q.say("work", prop=p.name, place=q.place(p.zone), actions=counted(p.work - p.worked, "actions"))
            for p in props
            if not p.done
        ),
        q.say("deadline" if aim.deadline else "survive", rounds=counted(left, "rounds")) if left else "",
        q.say("or-beat-all"),
    ]
