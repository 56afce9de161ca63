"""What a line would do, before it does it. It works from the player's view alone."""

from __future__ import annotations

from dataclasses import replace

from ai.reader import LONGEST_LINE, Reading
from arena.engine import moves
from arena.engine.contests import Contest
from arena.engine.fight import Fight
from arena.engine.odds import chances
from arena.engine.plans import Plan
from arena.engine.steps import Act, Step
from arena.engine.tasks import Refusal
from arena.game.game import Game
from arena.narration import phrases, sums

LONG_ODDS = 0.12


def planned(seen: Fight, step: Step) -> Plan:
    """The player's plan for a step, as on their own turn. Several targets may have to be taken one by one."""
    me = seen[seen.player]
    me = me if me.actions else moves.refreshed(seen, me)
    try:
        return moves.plan(seen, me, step)
    except Refusal:
        if not step.others:
            raise
        return moves.plan(seen, me, replace(step, others=()))


def refusal(seen: Fight, step: Step) -> Refusal | None:
    try:
        planned(seen, step)
    except Refusal as refused:
        return refused
    return None


def is_long_shot(seen: Fight, step: Step) -> bool:
    contests = () if refusal(seen, step) else planned(seen, step).contests
    return bool(contests) and chances(contests[0]).hit < LONG_ODDS


def chance(plan: Plan) -> str:
    """Of its first roll. Empty if it has none."""
    return percent(plan.contests[0]) if plan.contests else ""


def percent(contest: Contest) -> str:
    """In whole points, and never rounded to a certainty that is not one."""
    hit = chances(contest).hit
    return f"{min(0.99, max(0.01, hit)) if 0 < hit < 1 else hit:.0%}"


def outline(seen: Fight, step: Step) -> str:
    """Such as "strike · Captain Grell · Agility + Melee · 72%"."""
    try:
        plan = planned(seen, step)
    except Refusal:
        return phrases.summary(step, seen, seen.player)
    roll = sums.formula(plan.contests[0].attack) if plan.contests else ""
    return " · ".join(filter(None, (phrases.summary(plan.step, seen, seen.player), roll, chance(plan))))


def outline_all(seen: Fight, reading: Reading) -> str:
    return ", then ".join(outline(seen, step) for step in reading.steps)


def preview(game: Game, text: str) -> str:
    """For the toolbar, on every key."""
    if len(text) > LONGEST_LINE:
        return f"too long: the limit is {LONGEST_LINE:,} characters"
    if (scripted := game.script.preview(game, text)) is not None:
        return scripted
    seen = game.seen
    reading = game.read(text)
    first = reading.steps[0]
    if first.act is Act.NONE:
        return "…"
    if first.act is Act.ASK:
        return "a question, which costs nothing"
    if reading.missing:
        return f"you have no {reading.missing}"
    if len(reading.steps) == 1 and not (reading.unsure or seen.over) and (refused := refusal(seen, first)):
        return f"{outline(seen, first)} · {refused}"
    return outline_all(seen, reading) + (" · not sure, so I will ask" if reading.unsure else "")
