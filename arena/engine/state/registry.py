"""Rulesets by id. A fight names its ruleset and does not hold it, so that it stays plain data."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.engine.ruleset import Ruleset

SHIPPED = ("dvv", "peril", "elan", "kahara")
DEFAULT = SHIPPED[0]

_loaded: dict[str, Ruleset] = {}


def register(ruleset: Ruleset) -> None:
    _loaded[ruleset.id] = ruleset


def names() -> tuple[str, ...]:
    return tuple(dict.fromkeys([*SHIPPED, *_loaded]))


def find(name: str) -> Ruleset:
    """The ruleset of this name, imported when it is first needed."""
    if name not in _loaded and name in SHIPPED:
        register(import_module(f"arena.rulesets.{name}").RULESET)
    return _loaded[name]
