"""Villains leave the player a fight to play."""

import pytest

from ai.tactics import choose
from arena.engine.state.fighters import Side
from arena.engine.state.steps import ATTACKS
from arena.engine.state.view import view
from tests.table import Table, scene, spec

ALONE = dict.fromkeys(("pip", "morwen", "guards", "imp"))


@pytest.mark.parametrize(
    ("first", "policy", "strict", "harm", "later", "attacks"),
    [
        ("villain", "tactical", False, 2, False, False),
        ("villain", "search", False, 2, False, False),
        ("villain", "tactical", False, 0, False, True),
        ("villain", "tactical", True, 2, False, True),
        ("hero", "tactical", False, 2, False, True),
        ("hero", "erring", False, 2, False, False),
        ("hero", "erring", False, 2, True, True),
    ],
)
def test_a_badly_hurt_hero_is_let_be_only_in_the_opening(first, policy, strict, harm, later, attacks):
    table = Table(scene(spec() | {"first": first}, strict=strict, **ALONE))
    for _ in range((first == "hero") + later):
        table.turn_of("grell")
    table["wren"].harm = harm
    steps = [choose(view(table.fight, Side.VILLAIN), "grell", policy, str(noise)).step for noise in range(5)]
    assert any(step.act in ATTACKS and step.target == "wren" and not step.effect for step in steps) == attacks
