"""The rules as a player reads them, by id and by ruleset."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import content
from arena.loading.files import Table, shipped
from arena.rulesets import SHIPPED

SHARED = "arena"
RULING_MARK = "Our ruling:"


@dataclass(frozen=True)
class Rule:
    id: str
    kind: Literal["source", "ruling", "house"]
    title: str
    brief: str
    text: str
    ruling: str = ""  # the part of a source rule that is our decision
    example: str = ""
    words: tuple[str, ...] = ()

    @property
    def system(self) -> str:
        return self.id.partition(".")[0]

    @property
    def topic(self) -> str:
        return self.id.partition(".")[2]

    @property
    def full_text(self) -> str:
        """The whole rule, with our part marked as ours."""
        return f"{self.text} {RULING_MARK} {self.ruling}" if self.ruling else self.text


class Book(NamedTuple):
    """One system's rules, or the shared ones."""

    id: str
    title: str
    credit: str
    summary: str
    rules: dict[str, Rule]


@cache
def systems() -> tuple[str, ...]:
    """Those that have a book, the shared one last."""
    found = {path.stem for path in (content.ROOT / "rules").glob("*.toml")}
    return tuple(name for name in (*SHIPPED, *sorted(found - {*SHIPPED, SHARED}), SHARED) if name in found)


@cache
def book(system: str) -> Book:
    table = shipped(f"rules/{system}")
    rules = (Rule(**_tidied(entry)) for entry in table["rules"])
    return Book(system, **_tidied(table["system"]), rules={entry.id: entry for entry in rules})


def _tidied(table: Table) -> Table:
    return {
        key: _unwrapped(value) if isinstance(value, str) else tuple(value) for key, value in table.items()
    }


def _unwrapped(prose: str) -> str:
    """One line for each paragraph or list item, however the file wraps them."""
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n|\n(?=- )", prose.strip()))


def rule(rule_id: str) -> Rule | None:
    system = rule_id.partition(".")[0]
    return book(system).rules.get(rule_id) if system in systems() else None


def rules_of(system: str | None = None) -> list[Rule]:
    """A system's rules and then the shared ones; with no system, every rule."""
    wanted = (name for name in systems() if system is None or name in (system, SHARED))
    return [entry for name in wanted for entry in book(name).rules.values()]
