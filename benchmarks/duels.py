"""One-on-one fights small enough to solve: the best possible win rate, and a policy's exact one.

The villain is `tactical`, so the hero faces a Markov decision process. Its states are found by trying every
legal move and every outcome, and valued by iteration. Rounds are not counted, so nothing is ever a draw.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ai.tactics import choose
from arena.engine.actions import moves
from arena.engine.flow import rounds
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Answer, Choice, Decision, Throw
from arena.engine.state.view import view
from arena.loading.encounters import build
from arena.loading.schema import EncounterSpec

Spread = list[tuple[float, str]]  # chances of states

WON, LOST = "won", "lost"
SETTLED = 1e-9

# The ruleset, the hero's health, the villain's, and the tags of any prop.
DUELS: dict[str, tuple[str, int, int, list[str]]] = {
    "dvv, 1 Strike each": ("dvv", 1, 1, []),
    "dvv, 0 Strikes against 2, a curtain": ("dvv", 0, 2, ["entangling"]),
    "dvv, 1 Strike against 2, a chandelier": ("dvv", 1, 2, ["hanging"]),
}


def scene(rules: str, ours: int, theirs: int, tags: list[str]) -> Fight:
    def member(side: str, tier: str, health: int) -> dict[str, Any]:
        sheet = {"health": health, "morale": health, "traits": []}
        return {"id": side, "name": side, "side": side, "tier": tier, "drives": [], "sheets": {rules: sheet}}

    table = {
        "title": "Duel",
        "first": "hero",
        "cast": [member("hero", "hero", ours), member("villain", "boss", theirs) | {"powers": []}],
        "props": [{"id": "prop", "name": "the prop", "tags": tags}] if tags else [],
    }
    duel = build(EncounterSpec.from_table(table), "duel", rules=rules, strict=True)
    duel.stage = replace(duel.stage, effects={})  # with manoeuvres there would be millions of positions
    return duel


class Solver:
    def __init__(self, start: Fight) -> None:
        self.fights: dict[str, Fight] = {}
        self.moves: dict[str, dict[Step, Spread]] = {}
        self.opening = list(self._settle(rounds.begin(start)[0], 1.0))
        while unexplored := [key for key in self.fights if key not in self.moves]:
            for key in unexplored:
                fight = self.fights[key]
                self.moves[key] = {step: list(self._answer(fight, step, 1.0)) for step in self._steps(fight)}

    def win_rate(self, policy: str | None = None) -> float:
        """The hero's, playing this policy, or else as well as can be."""
        allowed: dict[str, list[Spread]] = {}
        reached = [key for _, key in self.opening]
        for key in reached:
            if key in self.moves and key not in allowed:
                allowed[key] = self._spreads(key, policy)
                reached += [after for spread in allowed[key] for _, after in spread]
        values, change = dict.fromkeys([*allowed, LOST], 0.0) | {WON: 1.0}, 1.0
        while change > SETTLED:
            change = 0.0
            for key, spreads in reversed(allowed.items()):
                value = max(sum(chance * values[after] for chance, after in spread) for spread in spreads)
                change, values[key] = max(change, value - values[key]), value
        return sum(chance * values[key] for chance, key in self.opening)

    def _spreads(self, key: str, policy: str | None) -> list[Spread]:
        fight, spreads = self.fights[key], self.moves[key]
        if policy is None or len(spreads) == 1:
            return list(spreads.values())
        step = choose(view(fight, Side.HERO), fight.player, policy).step
        return [spreads[moves.plan(fight, fight[fight.player], step).step]]

    def _steps(self, fight: Fight) -> list[Step]:
        need = fight.need
        assert isinstance(need, Decision)
        if need.who == fight.player:
            return [plan.step for plan in moves.legal(fight, fight[need.who])]
        return [choose(view(fight, Side.VILLAIN), need.who, "tactical").step]

    def _answer(self, fight: Fight, answer: Answer, chance: float) -> Iterator[tuple[float, str]]:
        return self._settle(rounds.advance(fight, answer, rounds.by_table)[0], chance)

    def _settle(self, fight: Fight, chance: float) -> Iterator[tuple[float, str]]:
        """Run on to the next decisions."""
        need = fight.need
        if need is None:
            yield chance, WON if fight.ending is Ending.WON else LOST
        elif isinstance(need, Throw):
            for likelihood, thrown in need.branches(fight):
                yield from self._answer(fight, thrown, chance * likelihood)
        elif isinstance(need, Choice):
            yield from self._answer(fight, need.options(fight)[0], chance)
        else:
            fight.round, fight.lull, fight.throws = 1, 1, 0
            for fighter in fight.fighters.values():
                if fighter.id != fight.actor:  # these are set afresh when their turn begins
                    fighter.actions = fighter.acted = fighter.moved = fighter.pace = 0
            key = repr((fight.fighters, fight.props, fight.loose, fight.waiting, fight.order, fight.pending))
            self.fights.setdefault(key, fight)
            yield chance, key
