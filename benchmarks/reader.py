"""How well and how fast does the reader read scenes that it was never trained on?

`python -m benchmarks.reader` scores the lines in benchmarks/reader_scenes at both strengths, in CPU time.
"""

import argparse
import os
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, quantiles

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads would count as CPU time.

from ai.reader import LONGEST_LINE, pretrained, read, scorer
from ai.reader.training.corpus import Line, whole_lines
from ai.reader.training.marking import kind, shares, verdict

SCENES = Path(__file__).with_name("reader_scenes")
TARGET_MS = {scorer.BUILT_IN: 5, scorer.WITH_ENCODER: 30}


def measure(name: str, lines: list[Line], show: bool) -> bool:
    """Prints one strength's figures, and says whether it is fast enough."""
    start = time.process_time()
    model = scorer.at_strength(pretrained.encoder() if name == scorer.WITH_ENCODER else None)
    read("I kick him, then hide", lines[0].scene, scorer=model)
    print(f"{name}: loads in {time.process_time() - start:.2f} s")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    times = []
    for line in lines:
        start = time.process_time()
        reading = read(line.text, line.scene, line.memory, model)
        times.append((time.process_time() - start) * 1000)
        mark = verdict(reading, line)
        for group in ("all", kind(line), f"scene {line.source}"):
            counts[group][mark] += 1
        if show and mark != "right":
            steps = [(str(s.act), s.target, s.effect or s.topic, s.prop) for s in reading.steps]
            print(f"  {mark}: {line.text}\n    {steps}")
    for group, count in sorted(counts.items()):
        print(f"  {group:20}{count.total():5}  {shares(count)}")
    start = time.process_time()
    read(" ".join(line.text for line in lines)[:LONGEST_LINE], lines[0].scene, scorer=model)
    longest = f"{LONGEST_LINE:,} characters take {time.process_time() - start:.2f} s"
    print(f"  a line takes {mean(times):.1f} ms, 99% under {quantiles(times, n=100)[98]:.0f} ms; {longest}")
    return mean(times) <= TARGET_MS[name]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--show", action="store_true", help="print the errors, after which they are not blind"
    )
    show = parser.parse_args().show
    lines = list(whole_lines(SCENES))
    fast = measure(scorer.BUILT_IN, lines, show)
    if pretrained.folder() is None:
        print("The encoder is not here: `arena setup` fetches it.")
        return int(not fast)
    return int(not (measure(scorer.WITH_ENCODER, lines, show) and fast))


if __name__ == "__main__":
    raise SystemExit(main())
