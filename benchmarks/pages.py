"""Writing a benchmark's table into the docs."""

import os
import platform
import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def write(page: str, mark: str, table: str) -> None:
    """In place of what stands between `<!-- mark -->` and `<!-- /mark -->`."""
    path = DOCS / f"{page}.md"
    before, _, rest = path.read_text(encoding="utf-8").partition(f"<!-- {mark} -->\n")
    after = rest[rest.index(f"<!-- /{mark} -->") :]
    path.write_text(f"{before}<!-- {mark} -->\n{table}{after}", encoding="utf-8", newline="\n")


def measured(load: float) -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text(encoding="utf-8")) if info.exists() else None
    return (
        f"Measured on {os.cpu_count()} cores of {named[1] if named else platform.processor()}, "
        f"{platform.system()}, Python {platform.python_version()}, "
        f"with a load average of {load:.1f} beforehand."
    )
