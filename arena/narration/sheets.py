"""Figures on paper: the player's sheet and gear."""

from __future__ import annotations

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Item
from arena.narration.board import doings, health, title
from arena.narration.grammar import capital
from arena.narration.lines import Kind, Line


def sheet(seen: Fight) -> list[Line]:
    me, rules = seen[seen.player], seen.rules

    def scores(table: dict[str, int]) -> str:
        return ", ".join(f"{name.title()} {rules.word(score) or score}" for name, score in table.items())

    body, mind = rules.gauge(me), rules.gauge(me, mental=True)
    kinds = (
        f" ({me.harm} physical and {me.strain} mental taken)" if body == mind and me.harm + me.strain else ""
    )
    rows = {
        "State": ", ".join(filter(None, [health(seen, me) + kinds, *doings(seen, me)])),
        "Attributes": scores(me.sheet.attributes),
        "Role": (me.sheet.role or "").title(),
        "Skills": scores(me.sheet.skills),
        "Traits": ", ".join(me.sheet.traits),
        "Powers": ", ".join(power.name for power in me.powers),
        "Drives": ", ".join(
            f"{drive.text} ({drive.act})" for drive in me.persona.drives if "drives" in rules.citations
        ),
        "Gear": ", ".join(item.name for item in me.items),
    }
    named: dict[str, list[str]] = {}  # a ruleset may have one word for two rows
    for key, text in rows.items():
        if text:
            named.setdefault(rules.labels.get(key, key), []).append(text)
    heading = f"{title(me)}, under {rules.title}. {me.persona.description}".rstrip()
    return [
        Line(Kind.INFO, heading),
        *(Line(Kind.INFO, f"  {key}: {', '.join(texts)}.") for key, texts in named.items()),
    ]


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
