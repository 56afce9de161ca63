"""Whole fights, and the acts that the chapter lacks."""

import pytest

from arena.engine.state.steps import HOSTILE, Act
from arena.loading.encounters import load
from tests.rulesets.kahara.ballroom import ballroom
from tests.table import play_out, scene, spec

AIMS = {
    **dict.fromkeys(HOSTILE | {Act.SEARCH}, "grell"),
    **dict.fromkeys((Act.HIDE, Act.HEAL, Act.FLEE, Act.ESCAPE)),
}


@pytest.mark.parametrize("act", sorted(AIMS))
def test_a_default_hero_has_a_pool_for_every_act_that_rolls(act):
    table = ballroom(wren={"harm": 20, "statuses": ["snared"] if act is Act.ESCAPE else []})
    assert table.plan(act, AIMS[act]).contests[0].attack.thrown.number >= 7
    events = table.do(act, AIMS[act], dice=[3])
    assert any(event.outcome.hit for event in events if event.name in ("attack", "check"))


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3))])
def test_random_play_ends(seed):
    scenes = [
        scene(spec(name), rules="kahara", seed=seed, strict=seed == 0) for name in ("ballroom", "mirror")
    ]
    for start in (*scenes, load("wyrm-ford", seed=seed)):
        fight, events = play_out(start, "random")
        assert fight.over
        assert [event.name for event in events].count("end") == 1
