"""A rule explained, and a roll's odds drawn: the same at the command line and in play."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from arena.engine.dice.contests import Contest
from arena.engine.dice.odds import odds
from arena.loading.rulebook import RULING_MARK, Rule
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line

STANDING = {"source": "as published", "ruling": "our ruling", "house": "our house rule, off under --strict"}
LONGEST_BAR = 30
MOST_ROWS = 12
RARE = Fraction(1, 200)


def standing(rule: Rule) -> str:
    """Whose rule it is."""
    return (
        "as published, with a ruling of ours"
        if rule.kind == "source" and rule.ruling
        else STANDING[rule.kind]
    )


def explain(rule: Rule) -> list[Line]:
    parts = (
        rule.text,
        rule.ruling and f"{RULING_MARK} {rule.ruling}",
        rule.example and f"Example: {rule.example}",
    )
    body = (Line(Kind.INFO, f"  {paragraph}") for part in parts for paragraph in part.splitlines())
    return [Line(Kind.INFO, f"{rule.title} ({rule.id}, {standing(rule)})"), *body]


def listing(rules: Iterable[Rule]) -> list[Line]:
    """A line for each rule, to pick one from."""
    rules = list(rules)
    width = max((len(rule.id) for rule in rules), default=0)
    return [Line(Kind.INFO, f"  {rule.id:{width}}  {rule.kind:6}  {rule.title}") for rule in rules]


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"


def chart(contest: Contest, unit: str, plain: bool = False) -> list[Line]:
    """How likely each amount of harm is. There is none for a roll that deals no harm."""
    if contest.harm is None:
        return []
    rows, mean = spread(contest, unit)
    width, tallest = max(map(len, rows)), max(rows.values())
    lines = []
    for label, chance in rows.items():
        bar = "█" * round(LONGEST_BAR * chance / tallest)
        text = f"{label}: {percent(chance)}" if plain else f"{label:>{width}} {percent(chance):>6} {bar}"
        lines.append(Line(Kind.INFO, f"  {text}".rstrip()))
    return [*lines, Line(Kind.INFO, f"  {mean}")]


def spread(contest: Contest, unit: str) -> tuple[dict[str, Fraction], str]:
    """The chance of each amount of harm by its label, and a sentence on the mean."""
    harms = odds(contest).harm
    mean = sum(harm * chance for harm, chance in harms.items())
    return _rows(harms, unit), f"On average {float(mean):.1f} {unit}, misses included."


def _rows(spread: dict[int, Fraction], unit: str) -> dict[str, Fraction]:
    """The rare ends of a spread share a row each, and a wide one goes in bands."""
    harms = [harm for harm in spread if harm]
    common = [harm for harm in harms if spread[harm] >= RARE] or harms[:1]
    size = -(-len(common) // MOST_ROWS) or 1
    bands = [common[at : at + size] for at in range(0, len(common), size)]
    if common:
        bands = [[h for h in harms if h < common[0]], *bands, [h for h in harms if h > common[-1]]]
    rows = {"no harm": spread[0]} if 0 in spread else {}
    for band in filter(None, bands):
        low, high = band[0], band[-1]
        amount = f"{low} to {high} {unit}" if low < high else counted(low, unit)
        rows[amount] = sum((chance for harm, chance in spread.items() if low <= harm <= high), Fraction())
    return rows
