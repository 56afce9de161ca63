"""Claws, fangs and beaks stay on their owners, under every ruleset."""

import pytest

from arena import rulesets
from arena.engine.actions import moves
from arena.engine.state.steps import Act, How
from arena.narration.refusals import reason
from tests.table import duel


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
@pytest.mark.parametrize("act", [Act.DISARM, Act.STEAL])
def test_they_are_neither_offered_nor_allowed_as_a_prize(rules, act):
    table = duel(rules=rules, grell={"items": ["fangs"]})
    if table.fight.need.who != "wren":
        table.turn_of("wren")
    assert act not in {plan.step.act for plan in moves.legal(table.fight, table["wren"])}
    assert "will not come off" in reason(table.refusal(act, "grell", item="fangs"))


def test_a_disarm_goes_for_what_is_held():
    assert duel(grell={"items": ["beak", "sword"]}).plan(Act.DISARM, "grell").step.item == "sword"


def test_their_owner_cannot_drop_them():
    table = duel(wren={"items": ["claws"]})
    assert "part of you" in reason(table.refusal(Act.USE, item="claws", how=(How.DROP,)))
