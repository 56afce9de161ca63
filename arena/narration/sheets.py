"""Figures on paper: the player's sheet and gear."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from arena.engine.actions import powers
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item, Power
from arena.loading.files import shipped
from arena.narration.board import doings, health, title
from arena.narration.grammar import capital
from arena.narration.lines import Figure, Kind, Line


class Entry(NamedTuple):
    name: str
    score: str = ""


@dataclass(frozen=True)
class Sheet(Figure):
    heading: str
    rows: dict[str, list[Entry]]  # by the ruleset's own word for each

    def words(self) -> list[Line]:
        def joined(entries: list[Entry]) -> str:
            comma = "; " if any("," in entry.name for entry in entries) else ", "
            return comma.join(" ".join(filter(None, entry)) for entry in entries)

        rows = (f"  {label}: {joined(entries)}." for label, entries in self.rows.items())
        return [Line(Kind.INFO, text) for text in (self.heading, *rows)]


def sheet(seen: Fight) -> Sheet:
    me, rules = seen[seen.player], seen.rules

    def scores(table: dict[str, int]) -> list[Entry]:
        return [Entry(name.title(), str(rules.word(score) or score)) for name, score in table.items()]

    def names(texts: Iterable[str]) -> list[Entry]:
        return [Entry(text) for text in texts if text]

    body, mind = rules.gauge(me), rules.gauge(me, mental=True)
    kinds = (
        f" ({me.harm} physical and {me.strain} mental taken)" if body == mind and me.harm + me.strain else ""
    )
    rows = {
        "State": names([health(seen, me) + kinds, *doings(seen, me)]),
        "Attributes": scores(me.sheet.attributes),
        "Role": names([(me.sheet.role or "").title()]),
        "Skills": scores(me.sheet.skills),
        "Traits": names(trait_names(me)),
        "Powers": names(_power(me, power) for power in me.powers),
        "Drives": names(
            f"{drive.text} ({drive.act})" for drive in me.persona.drives if "drives" in rules.citations
        ),
        "Gear": names(item.name for item in me.items),
    }
    named: dict[str, list[Entry]] = {}  # a ruleset may have one word for two rows
    for key, entries in rows.items():
        if entries:
            named.setdefault(rules.labels.get(key, key), []).extend(entries)
    return Sheet(f"{title(me)}, under {rules.title}. {me.persona.description}".rstrip(), named)


def trait_names(fighter: Fighter) -> list[str]:
    names = {trait["id"]: trait["name"] for trait in shipped("traits")["traits"]}
    names |= {condition.id: condition.name for condition in fighter.sheet.conditions}
    return [names.get(trait, trait) for trait in fighter.sheet.traits]


def _power(owner: Fighter, power: Power) -> str:
    if power.uses is None:
        return power.name
    return f"{power.name} ({power.uses - powers.uses(owner, power)} of {power.uses} left)"


def inventory(seen: Fight) -> list[Line]:
    me = seen[seen.player]
    texts = [f"  {describe_item(item, me, seen.player)}" for item in me.items]
    return [Line(Kind.INFO, text) for text in ["You carry:" if texts else "You carry nothing.", *texts]]


def describe_item(item: Item, holder: Fighter | None, player: str | None = None) -> str:
    facts = [f"{item.bonus:+} to {', '.join(item.serves)}"] if item.bonus and item.serves else []
    facts += [f"{name} {figure}" for name, figure in item.figures.items()]
    facts += [f"rolls {item.skill.title()}"] if item.skill else []
    if holder is None:
        facts.append("lying on the ground")
    elif holder.id != player:
        facts.append(f"carried by {holder.name}")
    elif item.owner not in (None, player):
        facts.append("someone else's")
    return f"{capital(item.name)}{': ' if facts else ''}{'; '.join(facts)}. {item.description}".rstrip()
