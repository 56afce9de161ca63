"""How often each shipped fight is won by talk alone: `python -m benchmarks.talk [FIGHTS] [FIRST_SEED]`.

The heroes make no move but words and demands, and take their best by the tactical policy's own scores.
A `curious` hero also asks questions, plays on the answers and sees through a false deal.
A `blunt` one finds nothing out, and takes any deal.
"""

import sys

from ai.tactics import talking
from ai.tactics.mind import Mind
from ai.tactics.tactical import VALUE, steps, weigh
from arena.engine.actions import terms
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Side
from arena.engine.state.steps import SOCIAL, Act, Gist, Step, Subject
from arena.engine.state.view import view
from arena.loading import files
from arena.modes import generator
from arena.modes.simulation import Known, answer

POLICIES = {Side.HERO: "tactical", Side.VILLAIN: "tactical"}


def words(seen: Fight, who: str, curious: bool) -> Step:
    actor = seen[who]
    if curious and (opener := talking.opener(seen, actor)):
        return opener.step
    if not curious and who == seen.player and actor.actions and (foe := terms.proposer(seen)):
        return Step(Act.TALK, foe.id, gist=Gist(subject=Subject.ACCEPT))
    mind = Mind(seen, actor, explains=False)
    spoken = (
        s
        for s in steps(mind)
        if s.act in SOCIAL and s.effect in (None, "demand") and not s.power and s.sort != "terms"
    )
    best = max(filter(None, (weigh(mind, step) for step in spoken)), key=VALUE, default=None)
    return best[1].step if best else END_TURN


def wins(scene: Fight, seed: int, curious: bool, known: Known) -> bool:
    scene = scene.copy()
    scene.seed = seed
    fight, _ = rounds.begin(scene)
    while need := fight.need:
        if isinstance(need, Turn) and fight[need.who].side is Side.HERO:
            rounds.feed(fight, words(view(fight, Side.HERO), need.who, curious), rounds.by_table)
        else:
            rounds.feed(fight, answer(fight, POLICIES, known), rounds.by_table)
    return fight.ending is Ending.WON


def main(fights: int = 20, first: int = 1000) -> None:
    print(f"{'won of ' + str(fights):14}curious  blunt")
    totals, names = [0, 0], list(files.catalogue("encounters"))
    for name in names:
        scene, known = generator.load(name), Known()
        seeds = range(first, first + fights)
        won = [sum(wins(scene, seed, curious, known) for seed in seeds) for curious in (True, False)]
        totals = [total + more for total, more in zip(totals, won, strict=True)]
        print(f"{name:14}{won[0]:7}{won[1]:7}")
    print(f"{'all':14}" + "".join(f"{total / (fights * len(names)):7.0%}" for total in totals))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
