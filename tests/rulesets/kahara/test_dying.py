"""The three rounds, and stopping them."""

import pytest

from arena.engine.actions import moves
from arena.engine.state.events import Check, Down
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.rulesets.kahara.events import Died, Dying, Relapsed, Spared, Stabilized
from tests.rulesets.kahara.ballroom import ballroom
from tests.table import refused_with

FIRST_AID, SPELL = (How.STABILIZE,), (How.STABILIZE, How.SPELL)


@pytest.fixture
def table():
    """Pip, a full hero here, fell in round 1. It is Wren's turn in round 2."""
    table = ballroom(strict=True, pip={"tier": "hero", "harm": 90}, morwen=None, guards=None, imp=None)
    table.turn_of("grell")
    table.do(Act.STRIKE, "pip", dice=[3])
    assert (table.one(Down).how, table.one(Dying).left) == ("incapacitated", 3)
    table.turn_of("wren")
    return table


def state(table):
    return table.fight.rules.notes(table["pip"])


def offered(table, who):
    return [plan.step for plan in moves.legal(table.fight, table[who])]


def test_death_comes_at_the_end_of_the_third_round_after_the_fall(table):
    for left in (2, 1):
        table.turn_of("wren")
        assert table.one(Dying).left == left
    assert (table.fight.round, state(table)) == (4, ["dying: 1 round left"])
    table.turn_of("wren")
    assert table.one(Died).rules == ("kahara.dying",)
    assert table["pip"].out == "killed"
    with refused_with("too late"):
        table.plan(Act.HEAL, "pip")


@pytest.mark.parametrize(("how", "needed"), [(FIRST_AID, 2), ((), 2), (SPELL, 3)])
def test_stabilizing_stops_the_count_and_revives_nobody(table, how, needed):
    table.do(Act.HEAL, "pip", how=how, dice=[needed - 1])
    assert not table.all(Stabilized)
    table.turn_of("wren")
    table.do(Act.HEAL, "pip", how=how, dice=[needed])
    assert "kahara.stabilize" in table.one(Check).rules
    assert table.one(Stabilized).spell == (how == SPELL)
    for _ in range(4):
        table.turn_of("wren")
    assert (table["pip"].out, table["pip"].harm, state(table)) == ("incapacitated", 100, ["stable"])


@pytest.mark.parametrize("unnamed", [None, "wren"])
def test_first_aid_rolls_medicine_and_first_response_and_finds_its_patient(table, unnamed):
    plan = table.plan(Act.HEAL, unnamed, how=FIRST_AID)
    dice = [(modifier.label, modifier.value) for modifier in plan.contests[0].attack.modifiers]
    assert (plan.step.target, dice) == ("pip", [("Medicine", 4), ("First Response", 2), ("bandages", 1)])


@pytest.mark.parametrize(("how", "left"), [(FIRST_AID, 3), (SPELL, 2)])
@pytest.mark.parametrize("successes", [0, 5])
def test_a_new_attack_undoes_either(table, how, left, successes):
    table.turn_of("wren")
    assert Step(Act.HEAL, "pip", how=how) in offered(table, "wren")
    table.do(Act.HEAL, "pip", how=how, dice=[3])
    table.turn_of("grell")
    assert Step(Act.STRIKE, "pip") in offered(table, "grell")
    table.do(Act.STRIKE, "pip", dice=[successes])
    assert table.one(Relapsed).left == left
    for _ in range(left + 1):
        assert table["pip"].out == "incapacitated"
        table.turn_of("wren")
    assert table["pip"].out == "killed"


def test_the_spell_must_be_known_and_the_patient_dying(table):
    table.turn_of("grell")
    with pytest.raises(Refusal):
        table.plan(Act.HEAL, "pip", how=SPELL)
    with refused_with("not dying"):
        ballroom().plan(Act.HEAL, "pip", how=FIRST_AID)
    unschooled = ballroom(wren={"sheets": {"kahara": {"traits": []}}})
    unschooled.turn_of("grell")
    unschooled.do(Act.STRIKE, "pip", dice=[7])
    unschooled.turn_of("wren")
    with refused_with("do not know"):
        unschooled.plan(Act.HEAL, "pip", how=SPELL)


def test_after_the_fight_each_action_takes_a_round(table):
    table.do(Act.STRIKE, "grell", dice=[7])
    assert table.fight.over
    assert not table.all(Dying), "a villain gets no count"
    for _ in range(3):
        with refused_with("Stabilize"):
            table.plan(Act.REST)
        table.do(Act.HEAL, "pip", dice=[1])
    assert table.one(Died).who == "pip"
    table.do(Act.REST)
    assert table["pip"].out == "killed"


def test_rest_restores_the_stable_and_the_focus(table):
    table.do(Act.STRIKE, "grell", how=(How.FOCUS,), dice=[7])
    table.do(Act.HEAL, "pip", dice=[2])
    table.do(Act.REST)
    assert (table["pip"].out, table["pip"].harm) == (None, 0)
    assert state(table) == table.fight.rules.notes(table["wren"]) == ["3 focus"]


def test_the_victors_see_to_the_fallen(table):
    table.do(Act.SURRENDER)
    assert (table.one(Spared).who, state(table)) == ("pip", ["stable"])
