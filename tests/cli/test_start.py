import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
OPENING = "import sys; from arena.cli import main; main(['play']); print(*sys.modules, file=sys.stderr)"


def test_the_first_prompt_waits_for_neither_the_reader_nor_other_rulesets():
    done = subprocess.run(
        [sys.executable, "-c", OPENING], cwd=ROOT, input=b"", capture_output=True, check=True
    )
    loaded = set(done.stderr.decode().split())
    assert "arena.rulesets.dvv" in loaded
    assert loaded.isdisjoint(
        {"ai.reader.reader", "rapidfuzz", "charset_normalizer", "arena.rulesets.elan", "arena.modes.lessons"}
    )
