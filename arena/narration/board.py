"""The board that opens each of the player's turns: who is where, how hurt, and meaning to do what."""

from __future__ import annotations

from arena.engine.actions.house import WISE_MARKS
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Gauge, Side, Tier
from arena.narration import phrases
from arena.narration.grammar import capital, counted
from arena.narration.lines import Kind, Line

MOST_PIPS = 8
NARROW = 70


def title(fighter: Fighter) -> str:
    return capital(fighter.name)


def board(seen: Fight, width: int, plain: bool) -> list[Line]:
    me = seen[seen.player]
    present = sorted(seen.fighters.values(), key=lambda f: (f is not me, f.side is not me.side))
    present = [fighter for fighter in present if not fighter.out or fighter.side is me.side]
    rows = [
        (title(f), whereabouts(seen, f), health(seen, f, plain), ", ".join(doings(seen, f))) for f in present
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if plain or width < NARROW or sum(widths[:3]) > width - 28:
        body = [f"  {name}: {', '.join(filter(None, rest))}." for name, *rest in rows]
    else:
        body = [text for row in rows for text in _columns(row, widths, width)]
    return [
        Line(Kind.HEADING, _heading(seen, plain)),
        *(Line(Kind.BOARD, text) for text in body + _aims(seen)),
    ]


def _columns(row: tuple[str, ...], widths: list[int], width: int) -> list[str]:
    """Notes that do not fit go on beneath their own column."""
    left = "  " + "".join(cell.ljust(size + 2) for cell, size in zip(row[:3], widths, strict=False))
    texts = [left]
    for word in row[3].split():
        if len(texts[-1]) + len(word) > width and len(texts[-1]) > len(left):
            texts.append(" " * len(left))
        texts[-1] += f"{word} "
    return [text.rstrip() for text in texts]


def _heading(seen: Fight, plain: bool) -> str:
    if seen.over:
        return "As things stand"
    actions = seen[seen.player].actions
    parts = (f"Round {seen.round}", "your turn", counted(actions, "actions"))
    return (", " if plain else " · ").join(parts)


def _aims(seen: Fight) -> list[str]:
    goal, aims = seen.stage.goal, []
    if goal and not seen.over:
        limit = goal.deadline or goal.survive
        left = limit and limit - seen.round + 1
        aims.append(f"  Goal: {goal.text}" + (f" ({counted(left, 'rounds')} left)" if left else ""))
    if seen.order and not seen.over:
        aims.append(f"  Order: {', '.join(seen[who].name for who in seen.order if not seen[who].out)}")
    return aims


def whereabouts(seen: Fight, fighter: Fighter) -> str:
    if fighter.hidden and fighter.side is not seen[seen.player].side:
        return "somewhere"
    return seen.stage.zones[fighter.zone].name.removeprefix("the ")


def health(seen: Fight, fighter: Fighter, plain: bool) -> str:
    if fighter.out or fighter.side is Side.NEUTRAL:
        return ""
    body, mind = seen.rules.gauge(fighter), seen.rules.gauge(fighter, mental=True)
    if fighter.tier is Tier.MOB:
        return f"{body.left} of {body.full} left" if plain else f"×{body.left}"
    if body.full <= 1 and seen.rules.endurance(fighter) == 1 and not fighter.named:
        return "one hit"
    shaken = (
        f", {mind.left}{' of ' if plain else '/'}{mind.full} {mind.unit}"
        if mind != body and fighter.strain
        else ""
    )
    return _gauge(body, plain) + shaken


def _gauge(gauge: Gauge, plain: bool) -> str:
    if plain:
        return f"{gauge.left} of {gauge.full} {gauge.unit} left"
    if gauge.full > MOST_PIPS or gauge.unit == "HP":
        return f"{gauge.left}/{gauge.full} {gauge.unit}"
    return "●" * gauge.left + "○" * (gauge.full - gauge.left)


def doings(seen: Fight, fighter: Fighter) -> list[str]:
    notes = seen.rules.notes(fighter)
    if fighter.out:
        return [fighter.out, *notes]
    active = seen.rules.in_force(fighter)
    states = [status.name if status in active else f"{status.name} (waiting)" for status in fighter.statuses]
    flags = {
        "one hit from defeat": fighter.named and not seen.rules.gauge(fighter).left,
        "hidden": fighter.hidden,
        "in cover": fighter.cover,
        "braced": fighter.braced,
        "off guard": fighter.exposed,
        "holding an action": fighter.readied,
        "weakness known": fighter.studied and fighter.weakness,
    }
    states += [words for words, so in flags.items() if so]
    states += [mark for mark, times in fighter.marks.items() if mark in WISE_MARKS.values() and times > 1]
    if fighter.ward:
        states.append(f"guarding {'you' if fighter.ward == seen.player else seen[fighter.ward].name}")
    if coming := fighter.winding or fighter.intent:
        states.append(phrases.intent(coming, seen, fighter.id))
    if fighter.orders:
        states.append(f"told to {phrases.deed(fighter.orders, seen, fighter)}")
    return notes + states
