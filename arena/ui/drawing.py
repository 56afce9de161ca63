"""Figures as rows of text: the board, the map, charts, tables and a question's options."""

from collections.abc import Iterable, Iterator

from arena.narration import reference
from arena.narration.board import Board, Health
from arena.narration.lines import Figure, Glossary, Kind, Line, Question
from arena.narration.looks import Map
from arena.session.advice import HarmChart
from arena.session.reply import Output
from arena.ui.layout import columns, pad

MOST_PIPS = 8
NARROW = 70  # a board has no columns on a narrower screen
ROOM_FOR_NOTES = 28
TERM, MEANING = 13, 24  # a glossary's columns


def draw(parts: Iterable[Output], width: int, plain: bool = False) -> Iterator[Line]:
    """The prose, with each figure drawn to fit the width, or put in words if `plain`."""
    for part in parts:
        if isinstance(part, Question) and columns(part.words()[0].text) > width:
            yield Line(Kind.QUESTION, "\n  ".join(part.parts()))
        elif isinstance(part, Figure):
            yield from part.words() if plain else _figure(part, width)
        elif isinstance(part, Line):
            yield part


def _figure(figure: Figure, width: int) -> list[Line]:
    match figure:
        case Board():
            rows = [*_cast(figure, width), *figure.ground, *figure.aims]
            return [Line(Kind.HEADING, " · ".join(figure.heading)), *_indented(Kind.BOARD, rows)]
        case Map():
            return _indented(Kind.INFO, [*_branch(figure, "", ""), "Each branch is one move."])
        case HarmChart(contest, unit):
            return reference.chart(contest, unit)
        case Glossary(entries) if width >= 2 * (TERM + MEANING + 2):
            cells = [pad(term, TERM) + pad(meaning, MEANING) for term, meaning in entries]
            half = (len(cells) + 1) // 2
            return _indented(Kind.INFO, map(" ".join, zip(cells[:half], [*cells[half:], ""], strict=False)))
    return figure.words()


def _indented(kind: Kind, rows: Iterable[str]) -> list[Line]:
    return [Line(kind, f"  {row}".rstrip()) for row in rows]


def _cast(board: Board, width: int) -> Iterator[str]:
    """Notes that do not fit go on beneath their own column."""
    rows = [
        (m.name, m.where, _gauges(m.health) if m.gauged else "", ", ".join(m.notes)) for m in board.listed
    ]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)][:3]
    if width < NARROW or sum(widths) > width - ROOM_FOR_NOTES:
        yield from (f"{name}: {', '.join(filter(None, rest))}." for name, *rest in rows)
        return
    for *cells, notes in rows:
        row = "".join(pad(cell, size + 2) for cell, size in zip(cells, widths, strict=True))
        margin = columns(row)
        for word in notes.split():
            if columns(f"  {row}{word}") > width and columns(row) > margin:
                yield row
                row = " " * margin
            row += f"{word} "
        yield row


def _gauges(health: Health) -> str:
    body, mind = health.body, health.mind
    if health.mob or health.frail:
        return f"×{body.left}" if health.mob else str(health)
    shaken = f", {mind.left}/{mind.full} {mind.unit}" if mind else ""
    if body.full > MOST_PIPS or body.unit == "HP":
        return f"{body.left}/{body.full} {body.unit}{shaken}"
    return "●" * body.left + "○" * (body.full - body.left) + shaken


def _branch(zone: Map, stem: str, twig: str) -> Iterator[str]:
    yield f"{stem}{twig}[{zone.name.removeprefix('the ')}] {', '.join(zone.people)}"
    under = stem + {"├─": "│ ", "└─": "  ", "": ""}[twig]
    yield from (f"{under}{'│' if zone.beyond else ' '}   {condition}" for condition in zone.conditions)
    for other in zone.beyond:
        yield from _branch(other, under, "└─" if other is zone.beyond[-1] else "├─")
