"""How fast is the reader? `python -m benchmarks.reader` times it on its training lines, in CPU time."""

import time
from statistics import mean, quantiles

from ai.reader import LONGEST_LINE, Scene, read, warm_up
from ai.reader.training.corpus import lines

TARGET_MS = 5
EVERY = 5  # One line in so many is timed.


def milliseconds(text: str, scene: Scene) -> float:
    start = time.process_time()
    read(text, scene)
    return (time.process_time() - start) * 1000


def main() -> int:
    start = time.process_time()
    warm_up()
    print(f"loading: {(time.process_time() - start) * 1000:.0f} ms")
    sample = list(lines())[::EVERY]
    times = [milliseconds(line.text, line.scene) for line in sample]
    slow = quantiles(times, n=100)[98]
    print(f"{len(times):,} lines: mean {mean(times):.1f} ms, 99% within {slow:.1f} ms")
    longest = " ".join(line.text for line in sample)[:LONGEST_LINE]
    print(f"a line of {LONGEST_LINE:,} characters: {milliseconds(longest, sample[0].scene):.0f} ms")
    return int(mean(times) > TARGET_MS)


if __name__ == "__main__":
    raise SystemExit(main())
