"""Sheets, items, powers and statuses under one ruleset: the defaults, with an author's word on top."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from arena.engine.sheets import Item, Power, Sheet, Status
from arena.loading.files import Table, shipped
from arena.loading.schema import CharacterSpec, ItemSpec, PowerSpec, SheetSpec, StatusSpec

IMPROVISED = "improvised"

_registered: dict[str, Table] = {}


def register_figures(system: str, table: Table) -> None:
    """Give the figures of a ruleset that has no file in content/systems."""
    _registered[system] = table


def figures(system: str) -> Table:
    return _registered.get(system) or shipped(f"systems/{system}")


def sheet(spec: CharacterSpec, system: str) -> Sheet:
    result = Sheet()
    for layer in (SheetSpec.model_validate(figures(system)["tiers"][spec.tier]), spec.sheets.get(system)):
        if layer:
            changes = layer.model_dump(exclude_none=True)
            for table in ("attributes", "skills", "figures"):
                changes[table] = {**getattr(result, table), **changes[table]}
            result = replace(result, **changes)
    return result


@cache
def _kinds() -> dict[str, str]:
    return {name: kind for kind, entry in shipped("items").items() for name in entry["names"]}


def kind_of(name: str) -> str:
    """The catalogue's kind for a plain name. A "silver sword" is a sword, and "spears" are spears."""
    words = name.lower().split()
    endings = [" ".join(words[start:]) for start in range(len(words))] + words[::-1]
    guesses = (_kinds().get(guess) or _kinds().get(guess.removesuffix("s")) for guess in endings)
    return next(filter(None, guesses), IMPROVISED)


def item(spec: str | ItemSpec, system: str, owner: str | None) -> Item:
    spec = ItemSpec(name=spec) if isinstance(spec, str) else spec
    kind = spec.kind or kind_of(spec.name)
    entry, worth = shipped("items")[kind], figures(system)["kinds"].get(kind, {})
    return Item(
        id=spec.id or "-".join(spec.name.lower().split()),
        name=spec.name,
        kind=kind,
        aliases=(*spec.aliases, *entry.get("aliases", ())),
        tags=(*entry["tags"], *spec.tags),
        description=spec.description,
        bonus=worth.get("bonus", 0) if spec.bonus is None else spec.bonus,
        serves=tuple(worth.get("serves", ())) if spec.serves is None else spec.serves,
        skill=worth.get("skill"),
        figures={**worth.get("figures", {}), **spec.figures},
        owner=owner,
    )


def statuses(system: str, own: tuple[StatusSpec, ...]) -> dict[str, Status]:
    known = {key: Status(key, **entry) for key, entry in figures(system)["statuses"].items()}
    return known | {spec.id: status(spec, known) for spec in own}


def status(spec: str | StatusSpec, known: dict[str, Status]) -> Status:
    if isinstance(spec, str):
        return known[spec]
    standard = known.get(spec.id) or Status(spec.id, spec.id.title(), "arena.acts")
    return replace(standard, **spec.model_dump(exclude_none=True))


def power(spec: str | PowerSpec, known: dict[str, Status]) -> Power:
    spec = PowerSpec(id=spec, **shipped("powers")[spec]) if isinstance(spec, str) else spec
    return Power(
        **spec.model_dump(exclude={"status"}), status=status(spec.status, known) if spec.status else None
    )
