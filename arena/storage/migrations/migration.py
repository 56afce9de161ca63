"""One step between two formats: rewrites that reach every table of a kind, wherever a save holds one."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from arena.storage.codec import TAG
from arena.storage.journal import Save

Table = dict[str, Any]
Rewrite = Callable[[Table], Table | None]


class Migration:
    """It works on JSON alone, so today's classes may be renamed or deleted.

    `format_N.json` describes each kind of table in the old format: its `defaults`, its new wire `name`, and
    the kind that each field `holds`, alone or in lists. "{Kind}" is a table of them, and "$" any tagged kind.
    """

    def __init__(self, old_format: int) -> None:
        self._layout_file = Path(__file__).with_name(f"format_{old_format}.json")
        self.rewrites: defaultdict[str, list[Rewrite]] = defaultdict(list)

    @cached_property
    def layout(self) -> dict[str, Table]:
        return dict(json.loads(self._layout_file.read_bytes()))

    def rewrite(self, *kinds: str) -> Callable[[Rewrite], None]:
        """Decorates a function that changes a table's own keys in place, or returns another table.

        The table has its defaults filled in. What it holds is migrated already, and must not be changed.
        """

        def register(function: Rewrite) -> None:
            for kind in kinds:
                self.rewrites[kind].append(function)

        return register

    def rename(self, kind: str, /, **names: str) -> None:
        self.rewrite(kind)(lambda table: {names.get(key, key): part for key, part in table.items()})

    def drop(self, kind: str, *names: str) -> None:
        self.rewrite(kind)(lambda table: {key: part for key, part in table.items() if key not in names})

    def apply(self, save: Save) -> Save:
        parts = (
            ("Setup", save.setup),
            ("Moment", save.snapshots),
            ("Entry", save.log),
            ("Waiting", save.waiting),
        )
        done: dict[tuple[int, str], Any] = {}
        return Save(save.about, *(self.convert(kind, data, done) for kind, data in parts))

    def convert(self, kind: str, data: Any, done: dict[tuple[int, str], Any]) -> Any:
        """`done` remembers each table, so that what two snapshots share stays shared."""
        if isinstance(data, list):
            return [self.convert(kind, part, done) for part in data]
        if not isinstance(data, dict):
            return data
        if kind.startswith("{"):
            return {key: self.convert(kind[1:-1], part, done) for key, part in data.items()}
        kind = data.get(TAG, kind)
        if (id(data), kind) not in done:
            done[id(data), kind] = self._table(kind, data, done) if kind in self.layout else data
        return done[id(data), kind]

    def _table(self, kind: str, data: Table, done: dict[tuple[int, str], Any]) -> Table:
        layout = self.layout[kind]
        table: Table = layout.get("defaults", {}) | data
        table.pop(TAG, None)
        for key, held in layout.get("holds", {}).items():
            if key in table:
                table[key] = self.convert(held, table[key], done)
        if "name" in layout:
            table[TAG] = layout["name"]
        for rewrite in self.rewrites.get(kind, ()):
            table = table if (other := rewrite(table)) is None else other
        return table
