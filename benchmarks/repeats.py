"""How often a sentence of narration comes twice in a fight: `python -m benchmarks.repeats [FIRST_SEED]`."""

import re
import sys
from collections import Counter

from arena.loading import encounters, files
from arena.narration.lines import Kind, Line
from arena.session import conversation
from arena.session.game import Game, Options

SEEDS = 10  # for each shipped encounter


def sentences(name: str, seed: int) -> Counter[str]:
    output = conversation.start(Game(encounters.load(name, seed=seed), Options(auto=True)))
    story = (line.text for line in output if isinstance(line, Line) and line.kind is Kind.STORY)
    return Counter(sentence for text in story for sentence in re.split(r'(?<=[.!?])"? ', text))


def main() -> None:
    first = int(sys.argv[1]) if sys.argv[1:] else 1000
    seeds = range(first, first + SEEDS)
    fights = [sentences(name, seed) for name in files.catalogue("encounters") for seed in seeds]
    repeats = [fight - Counter(set(fight)) for fight in fights]
    again = sum(repeats, Counter[str]())
    print(f"{sum(map(bool, repeats))} of {len(fights)} fights repeat a sentence.")
    print(f"{again.total()} of {sum(fight.total() for fight in fights)} sentences are repeats.")
    for sentence, times in again.most_common(20):
        print(f"{times:4}  {sentence}")


if __name__ == "__main__":
    main()
