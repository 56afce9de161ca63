"""A hero as the text of a file that its owner can go on editing."""

import json
import re
from collections.abc import Iterator

from arena.loading.files import Table

HEADER = """\
# A hero. Change anything, then run `arena check` on this file.
# Each ruleset reads its own sheet. docs/writing.md explains every key.
"""


def as_toml(hero: Table) -> str:
    lines = [HEADER, *_pairs({key: value for key, value in hero.items() if key != "sheets"})]
    for system, sheet in hero["sheets"].items():
        tables = {key: value for key, value in sheet.items() if isinstance(value, dict)}
        lines += ["", f"[sheets.{system}]", *_pairs({k: v for k, v in sheet.items() if k not in tables})]
        for name, table in tables.items():
            lines += ["", f"[sheets.{system}.{name}]", *_pairs(table)]
    return "\n".join([*lines, ""])


def _pairs(table: Table) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, list) and any(isinstance(entry, dict) for entry in value):
            yield "\n".join([f"{key} = [", *(f"    {_value(entry)}," for entry in value), "]"])
        else:
            yield _pair(key, value)


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch(r'[a-z_-]+', key) else _value(key)} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(key, entry) for key, entry in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    # JSON's escapes are TOML's, except that TOML also forbids a bare DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
