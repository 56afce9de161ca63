"""Events and readings as the JSON objects of `--json`."""

from __future__ import annotations

from dataclasses import fields

from ai.reader import Reading
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Rolled
from arena.engine.state.conditions import Condition
from arena.engine.state.events import Event
from arena.engine.state.fight import Fight
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step
from arena.narration.board import Board
from arena.session.reply import Prompt, Record


def of_event(event: Event) -> Record:
    record: Record = {"event": event.name}
    for field in fields(event):
        value = getattr(event, field.name)
        record |= _outcome(value) if isinstance(value, Outcome) else {field.name: _plain(value)}
    record["rules"] = list(dict.fromkeys(record.pop("rules")))
    return record


def of_reading(reading: Reading, fight: Fight) -> Record:
    return {
        "event": "reading",
        "text": reading.text,
        "unsure": reading.unsure,
        "tentative": reading.tentative,
        "steps": [_step(step) | _pair(step, fight) for step in reading.steps],
    }


def of_prompt(prompt: Prompt) -> Record:
    record = {"event": "prompt", "round": prompt.round, "actor": prompt.actor, "actions": prompt.actions}
    return record | ({"options": prompt.choices} if prompt.choices else {})


def of_board(board: Board) -> Record:
    cast = [
        {
            "id": member.id,
            "zone": member.zone,
            "health": member.health.body.left,
            "conditions": member.conditions,
            "intent": _plain(member.intent),
            "out": member.out,
        }
        for member in board.cast
    ]
    zones, props = (
        [{"id": feature.id, "conditions": feature.conditions} for feature in features]
        for features in (board.zones, board.props)
    )
    return {"event": "board", "cast": cast, "zones": zones, "props": props}


def _pair(step: Step, fight: Fight) -> Record:
    if step.act in (Act.ASK, Act.NONE):
        return {"attribute": None, "skill": None}
    roll = fight.rules.roll(fight, fight[fight.player], step, fight.fighters.get(step.target or ""))
    return {"attribute": roll.attribute, "skill": roll.skill}


def _step(step: Step) -> Record:
    optional = ("effect", "sort", "topic", "others", "place", "item", "power", "how", "order")
    record = {"act": step.act, "target": step.target, "prop": step.prop}
    extras = {key: _plain(getattr(step, key)) for key in optional if getattr(step, key)}
    trigger = {"trigger": {"who": step.trigger.who, "cue": step.trigger.cue}} if step.trigger else {}
    return record | extras | trigger


def _outcome(outcome: Outcome) -> Record:
    return {"result": outcome.verdict, "attack": _plain(outcome.attack), "defence": _plain(outcome.defence)}


def _plain(value: object) -> object:
    match value:
        case Rolled(roll=roll):
            return {
                "dice": list(value.faces),
                "total": value.total,
                "who": roll.who,
                "attribute": roll.attribute,
                "skill": roll.skill,
                "modifiers": [modifier._asdict() for modifier in roll.modifiers],
            }
        case Outcome():
            return _outcome(value)
        case Step():
            return _step(value)
        case Item() | Condition():
            return value.id
        case tuple():
            return [_plain(part) for part in value]
    return value
