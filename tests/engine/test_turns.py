"""Held actions, which stop a move halfway, and the keyed dice."""

import pytest

from arena.engine.flow import rounds
from arena.engine.state import events as ev
from arena.engine.state.fight import Phase
from arena.engine.state.steps import Act, Cue, Step, Trigger
from arena.engine.state.tasks import Refusal, keyed_dice
from tests.table import Table, duel, scene

SURE = [18, 3]


def holding(cue=Cue.ACTS, order=Step(Act.SHOOT), **cast):  # noqa: B008
    table = duel(**cast)
    table.do(Act.WAIT, trigger=Trigger("grell", cue), order=order)
    assert table["wren"].actions == 1
    table.turn_of("grell")
    return table


def test_a_held_shot_stops_a_charge_in_the_reaction_phase():
    table = holding(grell={"zone": "dais", "harm": 3}, imp={})
    table.do(Act.STRIKE, "wren")
    assert (table.fight.phase, table.fight.need.who, table["grell"].zone) == (Phase.REACTION, "wren", "floor")
    table.answer("yes", SURE)
    assert [(attack.actor, attack.target) for attack in table.all(ev.Attack)] == [("wren", "grell")]
    assert (table.fight.phase, table.fight.need.who) == (Phase.VILLAIN_TURN, "imp")


def test_a_move_that_survives_the_interruption_goes_on():
    table = holding()
    table.do(Act.STRIKE, "wren")
    table.answer("yes", [3, 18, 12, 10])
    assert [attack.actor for attack in table.all(ev.Attack)] == ["wren", "grell"]
    assert (table["wren"].harm, table["grell"].actions, table["wren"].readied) == (1, 1, None)


def test_a_move_made_impossible_is_lost_with_its_action():
    table = holding(order=Step(Act.HIDE))
    table.do(Act.STRIKE, "wren")
    table.answer("yes", SURE)
    assert (table.one(ev.Foiled).who, table["grell"].actions) == ("grell", 1)


def test_with_no_deed_named_the_holder_picks_one_action():
    table = holding(order=None)
    table.do(Act.DEFEND)
    table.answer("yes")
    assert table.refusal(Act.MOVE, place="dais")
    table.do(Act.STRIKE, "grell", dice=[10, 10])
    assert (table["grell"].harm, table.fight.need.who) == (1, "grell")


def test_a_hold_waits_for_its_cue_may_be_declined_and_lapses():
    table = holding(Cue.MOVES)
    table.do(Act.DEFEND)
    assert table.fight.phase is Phase.VILLAIN_TURN
    table.do(Act.MOVE, place="dais")
    table.answer("no")
    table.turn_of("wren")
    assert table.one(ev.Lapsed).who == "wren"


def test_any_step_with_a_trigger_is_held():
    table = duel()
    table.do(Act.SHOOT, "grell", trigger=Trigger("grell"))
    assert (table.all(ev.Attack), table.one(ev.Readied).step.order) == ([], Step(Act.SHOOT, "grell"))


def thrown(step, seed=0):
    fight, _ = rounds.advance(Table(scene(seed=seed)).fight, step)
    return keyed_dice(fight, fight.need)


def test_the_dice_depend_on_the_seed_and_not_on_the_deed():
    assert thrown(Step(Act.STRIKE, "grell")) == thrown(Step(Act.DECEIVE, "morwen"))
    assert len({thrown(Step(Act.STRIKE, "grell"), seed) for seed in range(4)}) == 4


@pytest.mark.parametrize("faces", [((7, 1, 1), (1, 1, 1)), ((1, 1), (1, 1, 1)), ((1, 1, 1),)])
def test_impossible_dice_are_refused(faces):
    fight, _ = rounds.advance(duel().fight, Step(Act.STRIKE, "grell"))
    with pytest.raises(Refusal):
        rounds.advance(fight, faces)
