"""Conditions and effects under one ruleset: the shared ones, the ruleset's own, and an author's on top."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import cache
from typing import Any

from arena import rulesets
from arena.engine.state.conditions import Change, Condition, Occasion, Seen
from arena.engine.state.effects import Effect, Gambit
from arena.engine.state.steps import GAMBIT, HOSTILE, SOCIAL
from arena.loading.effect_schema import ChangeSpec, EffectSpec, GambitSpec, StatusSpec
from arena.loading.files import Table, shipped
from arena.loading.spelling import as_key, spelt
from arena.loading.vocabulary import figures

GROUPS = {"blows": sorted(HOSTILE - SOCIAL), "words": sorted(SOCIAL)}
RULE_OF = {"fighter": "arena.manoeuvres", "zone": "arena.terrain", "prop": "arena.stunts"}
NOT_KEPT = ("id", "of", "base", "scaled", "rules")


def conditions(system: str, own: Iterable[StatusSpec] = ()) -> dict[str, Condition]:
    """All that can arise in a scene, by id."""
    known = {key: _shared(key, system) for key in shipped("conditions")}
    for key, entry in figures(system)["statuses"].items():
        known[key] = replace(known.get(key) or Condition(key, key), **_values(entry))
    for made in [condition(spec, system, known) for spec in own]:
        if not (made.id in known and known[made.id].quiet):  # the ordinary acts count on those
            known[made.id] = made
    return known


@cache
def _shared(key: str, system: str) -> Condition:
    entry = shipped("conditions")[key]
    values = {"rule": RULE_OF[entry.get("of", "fighter")], "stacks": entry.get("quiet", False)}
    return Condition(key, **values | _values(_scaled(entry, system)))


def condition(spec: StatusSpec, system: str, known: dict[str, Condition]) -> Condition:
    """A bare id is the known one. One that says more is laid over the ruleset's own, or else is new."""
    key, given = spelt(spec.id, known), spec.given()
    shared = key in shipped("conditions") and known.get(key) == _shared(key, system)
    base = (
        known.get(spelt(spec.base, known))
        if spec.base
        else None
        if shared and len(given) > 1
        else known.get(key)
    )
    if base is None or spec.base:
        name, rule = as_key(spec.id).replace("_", " ").title(), RULE_OF[spec.of] if spec.of else "arena.acts"
        base = replace(base, id=key, name=name, label="") if base else Condition(key, name, rule)
    made = replace(base, **_values(_scaled(given, system) if spec.scaled else given))
    return made if made.text or key in known else replace(made, text=_described(made))


def _described(condition: Condition) -> str:
    """A text for a new status whose author gave none."""
    say = shipped("words/sheets")["status"]
    figures = {key: getattr(condition, key) for key in ("attack", "defence", "actions", "health")}
    parts = [say["figure"].format(n=n, what=key) for key, n in figures.items() if n]
    parts += [say[flag] for flag in ("roots", "burns") if getattr(condition, flag)]
    parts += [say["forbids"].format(acts=", ".join(condition.forbids))] if condition.forbids else []
    if condition.can_be_shaken_off:
        roll = f" {condition.skill.title()}" if condition.skill else ""
        roll += f" against {condition.difficulty}" if condition.difficulty else ""
        parts.append(say["ends"].format(name=condition.name, roll=roll))
    return " ".join(parts)


def _scaled(entry: Table, system: str) -> Table:
    scale = rulesets.find(system).figures
    units = {"attack": scale.edge, "defence": scale.edge, "deals": scale.blow, "suffers": scale.blow}
    scaled = {key: entry[key] * unit for key, unit in units.items() if key in entry}
    if "bonus" in entry:
        scaled["bonus"] = {word: edges * scale.edge for word, edges in entry["bonus"].items()}
    return entry | scaled


def _values(entry: Table) -> Table:
    """A table's keys as a `Condition` holds them."""
    values = {key: tuple(v) if isinstance(v, list) else v for key, v in entry.items() if key not in NOT_KEPT}
    convert: dict[str, Callable[[Any], object]] = {
        "only": _acts,
        "forbids": _acts,
        "bonus": lambda bonus: tuple((act, n) for word, n in bonus.items() for act in _acts([word])),
        "swaps": lambda swaps: tuple((a.replace("_", " "), b.replace("_", " ")) for a, b in swaps.items()),
        "does": _changes,
        "until": lambda words: tuple(map(Occasion, words)),
        "seen": Seen,
        "skill": lambda skill: skill.replace("_", " "),
    }
    return values | {key: make(values[key]) for key, make in convert.items() if key in values}


def _acts(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(str(act) for word in words for act in GROUPS.get(word, [word]))


def _changes(specs: Iterable[str | ChangeSpec]) -> tuple[Change, ...]:
    return tuple(Change(c.do, c.to, c.condition) for c in map(ChangeSpec.from_table, specs))


def effects(own: Iterable[EffectSpec] = ()) -> dict[str, Effect]:
    """By key. An author's takes the place of a shipped one with the same key."""
    return {each.key: each for each in (*_shipped_effects(), *map(_effect, own))}


@cache
def _shipped_effects() -> tuple[Effect, ...]:
    return tuple(_effect(EffectSpec.from_table(entry)) for entry in shipped("effects")["effects"])


def _effect(spec: EffectSpec) -> Effect:
    values: Table = dict(spec) | {"changes": _changes(spec.changes), "spares": tuple(spec.spares.items())}
    if isinstance(spec, GambitSpec):
        gambit = Gambit(**{each.name: values.pop(each.name) for each in fields(Gambit)})
        values |= {"id": GAMBIT, "sort": spec.id, "offered": False, "gambit": gambit}
    return Effect(**values)


def guessed(names: Iterable[str], among: Iterable[str]) -> tuple[str, ...]:
    """The bodies or features that the last word of one of these names gives away."""
    heads = {re.split(r" (?:of|in|on|with|from) ", name.lower())[0].rpartition(" ")[2] for name in names}
    return tuple(kind for kind in among if heads.intersection(shipped("tags")["guessed"].get(kind, ())))
