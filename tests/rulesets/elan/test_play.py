from random import Random

import pytest

from arena.engine.actions import moves
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Declare
from arena.engine.state.events import Attack, Check
from arena.engine.state.steps import Act
from arena.engine.state.tasks import Choice, Throw, keyed_dice
from arena.engine.state.view import view
from arena.loading import rulebook
from arena.loading.encounters import load
from arena.narration.sums import sums
from tests.rulesets.elan.duel import duel
from tests.table import Table, scene, spec

SCENES = {
    "ballroom": lambda seed: scene(rules="elan", seed=seed),
    "mirror": lambda seed: scene(spec("mirror"), rules="elan", seed=seed),
    "skyrail": lambda seed: load("skyrail", seed=seed),
}


def random_play(start, seed):
    """Moves are chosen on a side's view and made on the real fight."""
    chance = Random(seed)
    fight, events = rounds.begin(start)
    while need := fight.need:
        if isinstance(need, Throw):
            answer = keyed_dice(fight, need)
        elif isinstance(need, Choice):
            answer = chance.choice(need.options(fight))
        elif isinstance(need, Declare):
            answer = END_TURN
        else:
            seen = view(fight, fight[need.who].side)
            plans = list(moves.legal(seen, seen[need.who]))
            answer = chance.choice([plan for plan in plans if plan.step.act is not Act.FLEE]).step
        fight, more = rounds.advance(fight, answer)
        events += more
    return fight, events


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_random_legal_play_ends_and_cites_only_written_rules(name, seed):
    fight, events = random_play(SCENES[name](seed), seed)
    assert fight.over
    assert all(rulebook.rule(rule) for rule in {rule for event in events for rule in event.rules})


def test_a_default_hero_can_try_every_act():
    table = Table(scene(spec() | {"first": "hero"}, rules="elan", wren={"harm": 2}))
    aims = {
        **dict.fromkeys(["strike", "shoot", "cast", "persuade", "deceive", "intimidate"], "grell"),
        **dict.fromkeys(["stunt", "grapple", "disarm", "steal", "search"], "grell"),
        **dict.fromkeys(["hide", "heal", "flee"]),
    }
    assert table.fight.need.who == "wren"
    assert all(table.plan(Act(act), target).contests[0].attack.skill for act, target in aims.items())


def test_sums_name_fudge_rolls_by_the_ladder_but_not_the_morale_die():
    table = duel(bob={"tier": "mob", "count": 2})
    table.do(Act.STRIKE, "bob", dice=[2, 0, 3])
    assert "(Great) against 0 (Fair)" in sums(table.one(Attack), table.fight, "normal")
    assert "Legendary" not in sums(table.one(Check), table.fight, "normal")
