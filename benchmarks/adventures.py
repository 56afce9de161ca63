"""How often a tactical party wins each fight of the adventures: `python -m benchmarks.adventures [HERO]`."""

from __future__ import annotations

import sys

from arena import rulesets
from arena.engine.state.fight import Ending
from arena.loading.adventures.plot import State
from arena.modes.adventures import scenes
from arena.modes.adventures.adventure import Adventure, load
from arena.modes.simulation import Known, play
from benchmarks import pages

FIGHTS = 25
USUAL_FACTS = {
    "late-koschei": {
        "bailiffs": "goose",
        "hut": "goose wolf",
        "vodyanoy": "goose wolf",
        "zmey": "goose wolf",
        "nightingale": "goose wax",
        "gate": "goose",
        "koschei": "goose needle one-night",
    },
    "big-nap": {"brigade": "decaf", "sheep": "decaf", "baron": "decaf"},
}


def wins(adventure: Adventure, fight: str, facts: str) -> float:
    state = State("", frozenset(facts.split()), fight)
    scene = scenes.battle(adventure, state, adventure.party(state.facts), seed=0)
    known = Known()
    endings = [play(scene, "tactical", "tactical", seed, known)[0].ending for seed in range(FIGHTS)]
    return endings.count(Ending.WON) / FIGHTS


def main(hero: str | None = None) -> None:
    systems = list(rulesets.names())
    rows = [f"| fight | with | {' | '.join(f'`{system}`' for system in systems)} |"]
    rows.append("| --- " * (2 + len(systems)) + "|")
    for name, fights in USUAL_FACTS.items():
        versions = [load(name, rules=system, hero=hero) for system in systems]
        for fight, facts in fights.items():
            rates = " | ".join(f"{wins(version, fight, facts):.0%}" for version in versions)
            rows.append(f"| {versions[0].spec.battle(fight).title} | {', '.join(facts.split())} | {rates} |")
    print(table := "\n".join(rows))
    if hero is None:
        pages.write("adventures", "wins", f"{table}\n")


if __name__ == "__main__":
    main(*sys.argv[1:2])
