"""Whether the right words earn leverage, and empty ones do not: `python -m benchmarks.leverage [tuning]`.

Each empty appeal and each idle question is put to every character who has a paraphrase in the set.
ARENA_ENCODER=off measures the game without its encoder.
"""

import sys
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ai import reader
from arena.engine.actions import asking
from arena.engine.state.fight import Fight
from arena.loading import encounters
from arena.session import gist

LINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
load = cache(encounters.load)


@cache
def found_out(encounter: str) -> Fight:
    fight = load(encounter).copy()
    for fighter in fight.fighters.values():
        fighter.learned = tuple(fact.id for fact in fighter.persona.facts)
    return fight


def measure(name: str, load: Callable[[str], Fight] = load) -> dict[str, list[bool]]:
    lines = LINES[name]
    found = [
        (gist.appeal(line, load(encounter)[who], load(encounter)).fact, fact)
        for key, paraphrases in lines["appeals"].items()
        for encounter, who, fact in [key.split(".")]
        for line in paraphrases
    ]
    listeners = dict.fromkeys(tuple(key.split(".")[:2]) for key in lines["appeals"])
    pairs = [(load(encounter)[who], load(encounter)) for encounter, who in listeners]
    return {
        "paraphrases that earn leverage": [touched is not None for touched, _ in found],
        "  by the fact that was meant": [touched == meant for touched, meant in found],
        "empty appeals that earn it": [
            bool(gist.appeal(line, *pair).fact) for line in lines["empty"] for pair in pairs
        ],
        "idle questions that get a fact": [
            bool(asked.fact or asked.subject in asking.GIVES_AWAY)
            for asked in (gist.question(line, *pair) for line in lines["questions"] for pair in pairs)
        ],
    }


def main(name: str = "held-out") -> None:
    print(f"{name}, {'with' if reader.has_encoder() else 'without'} the encoder")
    for heading, scenes in (("nothing learned", load), ("every fact learned", found_out)):
        print(heading)
        for label, results in measure(name, scenes).items():
            print(f"  {label:32}{sum(results):4} of {len(results):<4}{sum(results) / len(results):5.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
