"""Simple loops that a player might settle into. None should beat `tactical`."""

from __future__ import annotations

from collections.abc import Callable

from ai.tactics.mind import RANKS
from ai.tactics.sparring import attempt
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.steps import Act, How, Step
from arena.modes.simulation import Tally, answer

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


def _study_then_talk(fight: Fight, hero: Fighter, count: int) -> list[Step]:
    boss = fight[_boss(fight, hero)]
    return _sword_then_taunt(boss.id, count) if boss.studied else [Step(Act.SEARCH, boss.id)]


LOOPS: dict[str, Loop] = {
    "sword, taunt": lambda f, hero, n: _sword_then_taunt(_weakest(f, hero), n),
    "rush the boss": lambda f, hero, n: _blow(_boss(f, hero)),
    "sword, taunt the boss": lambda f, hero, n: _sword_then_taunt(_boss(f, hero), n),
    "study, then the same": _study_then_talk,
    "attack, hide": lambda f, hero, n: [Step(Act.HIDE)] * (n % 2) + _blow(_boss(f, hero)),
    "talk from hiding": lambda f, hero, n: [Step(Act.HIDE), Step(Act.DECEIVE, _boss(f, hero))],
    "attack, brace": lambda f, hero, n: (
        [Step(Act.DEFEND, how=(How.BLOCK,))] * (n % 2) + _blow(_boss(f, hero))
    ),
    "grapple the boss": lambda f, hero, n: [Step(Act.GRAPPLE, _boss(f, hero)), *_blow(_boss(f, hero))],
    "hide and wait": lambda f, hero, n: [Step(Act.HIDE)],
}


def run(scene: Fight, loop: Loop, fights: int) -> Tally:
    """The player's hero follows the loop, and everyone else is `tactical`."""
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
