"""Simple loops that a player might settle into. None should beat `tactical`."""

from __future__ import annotations

from collections.abc import Callable

from ai.tactics.attention import RANKS
from ai.tactics.sparring import attempt
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.steps import Act, Step
from arena.modes.simulation import Tally, Trial, answer, scene_of

# Given the fight, the hero and a count of their actions so far: the steps to try, in order.
Loop = Callable[[Fight, Fighter, int], list[Step]]


def _boss(fight: Fight, hero: Fighter) -> str:
    return max(fight.foes(hero), key=lambda foe: (not foe.hidden, RANKS.get(foe.tier, 0))).id


def _weakest(fight: Fight, hero: Fighter) -> str:
    return min(fight.foes(hero), key=lambda foe: (foe.hidden, RANKS.get(foe.tier, 0))).id


def _blow(target: str) -> list[Step]:
    return [Step(Act.STRIKE, target), Step(Act.SHOOT, target), Step(Act.MOVE, target), Step(Act.SEARCH)]


def _sword_then_taunt(target: str, count: int) -> list[Step]:
    return [Step(Act.INTIMIDATE, target)] if count % 2 else _blow(target)


def _trick(effect: str, act: Act, whom: Callable[[Fight, Fighter], str] = _boss) -> Loop:
    """The same manoeuvre whenever it can be made on anyone, and otherwise a blow."""

    def steps(fight: Fight, hero: Fighter, count: int) -> list[Step]:
        first = whom(fight, hero)
        targets = (first, *(foe.id for foe in fight.foes(hero)))
        return [*(Step(act, who, effect=effect) for who in targets), *_blow(first)]

    return steps


LOOPS: dict[str, Loop] = {
    "trips for ever": _trick("topple", Act.STRIKE),
    "blinds for ever": _trick("blind", Act.SHOOT),
    "pushes everyone": _trick("push", Act.STRIKE, _weakest),
    "feints for ever": _trick("distract", Act.DECEIVE),
    "taunts for ever": _trick("lure", Act.INTIMIDATE),
    "silences for ever": _trick("silence", Act.STRIKE),
    "rushes the boss": lambda f, hero, n: _blow(_boss(f, hero)),
    "strikes and threatens the boss by turns": lambda f, hero, n: _sword_then_taunt(_boss(f, hero), n),
    "attacks and hides by turns": lambda f, hero, n: [Step(Act.HIDE)] * (n % 2) + _blow(_boss(f, hero)),
}


def run(trial: Trial, name: str, fights: int) -> Tally:
    """The player's hero follows the loop, and everyone else is `tactical`."""
    scene, loop = scene_of(trial), LOOPS[name]
    tally, policies = Tally(), dict.fromkeys(Side, "tactical")
    for seed in range(fights):
        seeded, count = scene.copy(), 0
        seeded.seed = seed
        fight, events = rounds.begin(seeded)
        while need := fight.need:
            hero = fight[scene.player]
            if isinstance(need, Turn) and need.who == hero.id and fight.foes(hero):
                steps = loop(fight, hero, count) if hero.actions else []
                step = next((step for step in steps if attempt(fight, hero, step)), END_TURN)
                count += step is not END_TURN and step.act is not Act.MOVE
                fight, more = rounds.advance(fight, step)
            else:
                fight, more = rounds.advance(fight, answer(fight, policies))
            events += more
        tally.record(scene, fight, events)
    return tally
