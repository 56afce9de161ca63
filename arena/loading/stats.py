"""Sheets, items and powers under one ruleset: the defaults, with an author's word on top."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from arena import rulesets
from arena.engine.state.conditions import Condition
from arena.engine.state.sheets import Item, Power, Sheet
from arena.engine.state.steps import Act, How
from arena.loading import effects, traits, vocabulary
from arena.loading.effect_schema import StatusSpec
from arena.loading.files import Table, shipped
from arena.loading.schema import CharacterSpec, ItemSpec, PowerSpec, SheetSpec
from arena.loading.spelling import as_id, spelt
from arena.loading.vocabulary import figures, kind_of

PAIR = re.compile(r"(\w+) ?\+ ?(\w+)")  # "Charm + Music"


def _own(word: str, known: Iterable[str]) -> str:
    """The known spelling, or for a word of the author's own, the one that a player would type."""
    return spelt(word.replace("_", " "), known)


def _respelt(table: dict[str, int], known: Iterable[str]) -> dict[str, int]:
    return {_own(name, known): value for name, value in table.items()}


def sheet(spec: CharacterSpec, system: str) -> Sheet:
    base = figures(system)["tiers"][spec.tier]
    usual = Sheet(**base | {"traits": tuple(base.get("traits", ()))})
    own = spec.sheets.get(system)
    made = _laid_over(usual, own, system) if own else usual
    held = traits.held(made.traits, spec.traits, system)
    return replace(made, traits=tuple(held), conditions=tuple(filter(None, held.values())))


def _laid_over(usual: Sheet, own: SheetSpec, system: str) -> Sheet:
    rules = rulesets.find(system)
    counted = vocabulary.figure_names(system, "tiers")
    return replace(
        usual,
        **{key: value for key, value in own.given().items() if key in ("health", "morale", "speed")},
        attributes=usual.attributes | _respelt(own.attributes, rules.attributes),
        skills=({} if own.complete else usual.skills)
        | {vocabulary.skill(name, system): n for name, n in own.skills.items()},
        traits=usual.traits if own.traits is None else tuple(_own(t, rules.traits) for t in own.traits),
        role=spelt(own.role, rules.attributes) if own.role else usual.role,
        figures=usual.figures | {spelt(name, counted): value for name, value in own.figures.items()},
    )


def item(spec: str | ItemSpec, system: str, owner: str | None) -> Item:
    spec = ItemSpec(name=spec) if isinstance(spec, str) else spec
    kind = spelt(spec.kind, shipped("items")) if spec.kind else kind_of(spec.name)
    entry, worth = shipped("items")[kind], figures(system)["kinds"].get(kind, {})
    counted = vocabulary.figure_names(system, "kinds") if spec.figures else ()
    serves = tuple(
        word.replace("_", " ") for word in (worth.get("serves", ()) if spec.serves is None else spec.serves)
    )
    wielded = [tag for tag in ("melee", "ranged") if tag in serves and tag not in entry["tags"]]
    return Item(
        id=spec.key,
        name=spec.name,
        kind=kind,
        aliases=(*spec.aliases, *entry.get("aliases", ())),
        tags=(*entry["tags"], *map(as_id, spec.tags), *wielded),
        description=spec.description,
        bonus=worth.get("bonus", 0) if spec.bonus is None else spec.bonus,
        serves=serves,
        skill=worth.get("skill"),
        figures=worth.get("figures", {}) | {spelt(name, counted): n for name, n in spec.figures.items()},
        owner=owner,
    )


def powers(spec: CharacterSpec, system: str, known: dict[str, Condition]) -> tuple[Power, ...]:
    usual = shipped("tiers").get(spec.tier, {}).get("powers", ())
    return tuple(
        power(each, system, known, spec.id) for each in (usual if spec.powers is None else spec.powers)
    )


def power(spec: str | PowerSpec, system: str, known: dict[str, Condition], owner: str = "") -> Power:
    spec = PowerSpec(id=spec) if isinstance(spec, str) else spec
    key = spelt(spec.id, shipped("powers"))
    standard: Table = shipped("powers").get(key, {})
    fields: dict[str, Any] = {"name": key.replace("-", " ")} | standard | spec.given() | {"id": key}
    effect = spec.status or ("status" in standard and StatusSpec.from_table(standard["status"]))
    fields.update(
        act=Act(fields.get("act", Act.CAST)),
        element=How(fields["element"]) if fields.get("element") else None,
        aliases=tuple(fields.get("aliases", ())),
        defence=tuple(word.replace("_", " ") for word in fields.get("defence", ())),
        status=effects.condition(effect, system, known) if effect else None,
    )
    if spec.summons:
        fields.update(summons=reserve_id(owner, spec), uses=spec.uses or 1)
    roll = spec.attribute, spec.skill
    if spec.act is Act.HEAL and not any(roll) and (told := PAIR.search((spec.description or "").lower())):
        roll = told[1], told[2]
    fields.update(attribute=roll[0], skill=roll[1] and vocabulary.skill(roll[1], system))
    return Power(**fields)


def reserve_id(owner: str, power: PowerSpec) -> str:
    """Of whoever the power summons."""
    return f"{owner}-{power.id}"
