"""A session's replies as the JSON that the page draws. Every word in them is the session's own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict

from ai.reader import exploring
from arena.engine.dice.rolls import Rolled
from arena.engine.state.fight import Ending
from arena.engine.state.stage import Stage
from arena.engine.state.steps import Step
from arena.loading import rulebook
from arena.loading.campaign.library import words
from arena.modes import starting
from arena.modes.campaign.figures import Road, Stop
from arena.narration import reference
from arena.narration.board import Board, Feature, Member, board
from arena.narration.lines import Figure, Glossary, Kind, Line, Question
from arena.narration.sheets import Sheet
from arena.narration.sums import Row, Working
from arena.session import commands
from arena.session.advice import HarmChart
from arena.session.meanings import Explore, Inquire
from arena.session.mode import verdict
from arena.session.reply import Output, Record, Reply
from arena.session.session import GameSession

ASIDES = {  # each panel, and the commands that fill it
    "sheet": ("sheet", "inventory"),
    "notes": ("notes",),
    "road": ("road",),
    "progress": ("progress",),
    "help": ("help",),
}


def blocks(
    parts: Iterable[Output], working: Callable[[Line], Working | None] = lambda _: None
) -> list[Record]:
    return [block for part in parts for block in _blocks(part, working)]


def _blocks(part: Output, working: Callable[[Line], Working | None]) -> Iterator[Record]:
    match part:
        case Line(kind, text) if found := working(part):
            rolls = [_roll(rolled) | {"by": side} for rolled, side in found.rolls if rolled.faces]
            yield {"kind": kind, "text": text, "rolls": rolls, "rows": list(map(_row, found.rows))}
        case Line(kind, text):
            yield {"kind": kind, "text": text}
        case Board():
            rows = [line.text.strip() for line in part.words()[1:]]
            yield {"kind": "round", "text": " · ".join(part.heading), "rows": rows}
        case Question(text, options, closing):
            listed = [option._asdict() for option in options]
            yield {"kind": Kind.QUESTION, "text": text, "options": listed, "closing": closing}
        case Sheet(heading, entries):
            yield {"kind": "sheet", "text": heading, "rows": list(entries.items())}
        case Road(stops=stops):
            summary, *rest = blocks(part.words())
            yield {"kind": "road", "text": summary["text"], "stops": list(map(_stop, stops))}
            yield from rest[len(stops) :]
        case Glossary():
            yield {"kind": "glossary", "entries": part.entries}
        case HarmChart(contest, unit) if contest.harm:
            chances, mean = reference.spread(contest, unit)
            bars = [(label, reference.percent(chance), float(chance)) for label, chance in chances.items()]
            yield {"kind": "chart", "bars": bars, "text": mean}
        case Figure():
            yield from blocks(part.words())
        case {"event": "transcript"}:
            yield {"kind": "transcript"}


def _stop(stop: Stop) -> Record:
    return asdict(stop) | {"kinds": [(kind, words(f"kinds.{kind}")) for kind in dict.fromkeys(stop.kinds)]}


def _roll(rolled: Rolled) -> Record:
    dice = rolled.roll.thrown
    faces = [
        {"face": face, "counts": counts}
        for face, counts in zip(rolled.faces, dice.counted(rolled.faces), strict=True)
    ]
    return {"sides": "F" if dice.lowest < 0 else dice.sides, "faces": faces}


def _row(row: Row) -> Record:
    cited = [{"id": found.id, "title": found.title} for found in map(rulebook.rule, row.rules) if found]
    return {"text": row.text, "figure": row.figure, "rules": cited}


def state(session: GameSession, reply: Reply) -> Record:
    """How things stand after a reply."""
    game, seen, prompt = session.game, session.context.seen, reply.prompt
    about = game.mode.about(game)
    known = {name for command in commands.known(session.context) for name in command.names}
    return {
        "kind": game.mode.kind,
        "title": about.title,
        "stage": about.stage,
        "task": game.mode.aim(game) if prompt and game.mode.kind == "lesson" else "",
        "verdict": verdict(seen) if game.mode.lone_fight else "",
        "system": seen.stage.system,
        "rules": seen.rules.title,
        "board": _board(reply.board or board(seen), seen.stage, fighting=reply.board is not None)
        | {"lost": game.mode.lone_fight and seen.ending is Ending.LOST},
        "prompt": prompt and {"kind": prompt.kind, "actions": prompt.actions, "midturn": prompt.midturn},
        "travels": [] if reply.board else blocks(session.aside("road" if "road" in known else "map")),
        "panels": [panel for panel, names in ASIDES.items() if known.issuperset(names)],
        "sequels": list((starting.sequels(game) or {}).items()),
    }


def aside(session: GameSession, panel: str) -> list[Record]:
    return blocks(part for name in ASIDES[panel] for part in session.aside(name))


def _board(shown: Board, stage: Stage, fighting: bool) -> Record:
    holders: tuple[Member | Feature, ...] = (*shown.cast, *shown.zones, *shown.props)
    present = {key for holder in holders for key in holder.conditions}
    return {
        "conditions": {key: (c.name, c.text) for key, c in stage.conditions.items() if key in present},
        "fighting": fighting,
        "heading": " · ".join(shown.heading),
        "cast": list(map(_member, shown.cast)),
        "zones": [zone._asdict() for zone in shown.zones],
        "props": [prop._asdict() for prop in shown.props],
        "aims": shown.aims,
    }


def _member(member: Member) -> Record:
    health = member.health
    gauge = health.body._asdict() | {"mob": health.mob, "frail": health.frail, "text": str(health)}
    return {
        "id": member.id,
        "name": member.name,
        "side": member.side,
        "zone": member.zone,
        "health": gauge if member.gauged else None,
        "conditions": member.conditions,
        "intent": member.intent and _aim(member.intent),
        "out": member.out,
        "notes": member.notes,
    }


def _aim(step: Step) -> Record:
    return {"act": step.act, "targets": step.targets, "prop": step.prop, "place": step.place}


def preview(session: GameSession, text: str) -> Record:
    found = session.preview(text)
    meaning = found.meaning
    only_looks = isinstance(meaning, Inquire) or (
        isinstance(meaning, Explore) and meaning.match.kind in exploring.LOOKS
    )
    return {"text": found.text, "aims": list(map(_aim, found.steps)), "free": only_looks}
