"""Answers on staying in the fight: how to heal, and how to get out of harm's way."""

from __future__ import annotations

from arena.engine.actions import moves
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import HOSTILE, Act, Step
from arena.engine.state.tasks import Refusal
from arena.narration import phrases
from arena.narration.grammar import listed
from arena.narration.refusals import reason
from arena.session import ideas, preview
from arena.session.answers import glance, rules
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told


def healing(q: Query) -> Answer:
    """Who could treat the patient as things stand, or else what stops them, and then the rule."""
    friend = next((who for who in q.people if who.side is q.me.side), None)
    patient = q.me if q.asks("heal-me") else friend or q.me
    healer = friend if friend and not q.me_first and not friend.out else q.me
    return [
        *told(_treatment(q, healer, patient), glance.gauge(q, patient)),
        *rules.on_subject("healing", q.seen.stage.system),
    ]


def _treatment(q: Query, healer: Fighter, patient: Fighter) -> str:
    step = Step(Act.HEAL, patient.id)
    try:
        ready = preview.on_turn(q.seen) if healer is q.me else moves.refreshed(q.seen, healer)
        plan = moves.plan(q.seen, ready, step)
    except Refusal as refusal:
        return q.say("cannot-heal", reason=reason(refusal))
    if healer is q.me:
        return q.say("try-this", idea=ideas.suggestion(q.seen, plan))
    line = phrases.command(Step(Act.ORDER, healer.id, order=step), q.seen, q.me)
    return q.say("can-heal", healer, line=line)


def evading(q: Query) -> Answer:
    """A blow that is aimed at a place is walked away from. Any other can only be made harder."""
    if q.seen.over:
        return told(q.say("over"))
    coming = [(foe, step) for foe in q.foes_in_view if (step := foe.winding or foe.intent)]
    coming = [(foe, step) for foe, step in coming if step.act in HOSTILE]
    struck = {step.place: foe for foe, step in coming if step.place and not step.targets}
    aiming = [foe for foe, step in coming if q.me.id in step.targets]
    said = []
    if q.me.zone in struck:
        ways = (Step(Act.MOVE, place=z) for z in q.seen.stage.zones[q.me.zone].next_to if z not in struck)
        said += [
            glance.intends(q, struck[q.me.zone]),
            q.say("step-away" if (way := _open(q, *ways)) else "no-way-out", ways=way),
        ]
    elif struck:
        said += [q.say("keep-off", places=listed(q.place(zone) for zone in struck if zone))]
    if aiming or not said:
        cover = (
            Step(Act.DEFEND, prop=p.id)
            for p in q.seen.props.values()
            if "cover" in p.tags and p.zone == q.me.zone
        )
        guards = _open(q, *cover, Step(Act.DEFEND), Step(Act.HIDE))
        said += [
            *(glance.intends(q, foe) for foe in aiming),
            q.say("defence-is-rolled"),
            guards and q.say("safer", ways=guards),
        ]
    return told(*said)


def _open(q: Query, *steps: Step) -> str:
    """Those that could be done, as lines to type."""
    lines = (f"`{phrases.command(s, q.seen, q.me)}`" for s in steps if not preview.refusal(q.seen, s))
    return listed(lines, "or")
