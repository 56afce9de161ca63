"""How fights end: goals, morale, fighting on, and draws."""

import pytest

from arena.engine.flow.turns import END_TURN
from arena.engine.state import events as ev
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Act, How
from arena.engine.state.tasks import Refusal
from arena.narration.refusals import reason
from tests.table import Table, cited, duel, scene, spec

SURE = [18, 3]


def aiming(goal, **cast):
    winch = {"id": "winch", "name": "the winch", "work": 2}
    return Table(scene(spec() | {"goal": {"text": "Go.", **goal}, "props": [winch]}, strict=True, **cast))


def idle(table):
    while not table.fight.over:
        table.answer(END_TURN)
    return table.one(ev.End)


def test_defeating_the_named_foes_wins():
    table = aiming({"defeat": ["grell", "imp"]}, grell={"harm": 3})
    table.do(Act.STRIKE, "grell", dice=SURE)
    assert table.fight.ending is None
    table.do(Act.SHOOT, "imp", dice=[18])
    assert table.fight.ending == "won"


@pytest.mark.parametrize(("act", "ending"), [(Act.PERSUADE, "won"), (Act.STRIKE, None)])
def test_winning_someone_over_takes_persuasion(act, ending):
    table = aiming({"win_over": "grell"}, grell={"harm": 3})
    table.do(act, "grell", dice=SURE)
    assert table.fight.ending == ending


def test_finishing_the_work_wins():
    table = aiming({"work": ["winch"]})
    table.do(Act.USE, prop="winch")
    assert table.fight.ending is None
    table.do(Act.USE, prop="winch")
    assert table.fight.ending == "won"


def test_all_of_a_goals_conditions_must_hold_at_once():
    table = aiming({"carry": "keys", "reach": "balcony"})
    table.do(Act.STEAL, "grell", dice=SURE)
    assert (table.one(ev.Took).item.id, table.fight.ending) == ("keys", None)
    table.do(Act.MOVE, place="balcony")
    assert table.fight.ending == "won"


@pytest.mark.parametrize(
    ("goal", "outcome"),
    [({"survive": 2}, "won"), ({"deadline": 2}, "lost"), ({"survive": 2, "deadline": 2}, "won")],
)
def test_rounds_count_once_they_are_over(goal, outcome):
    table = aiming(goal)
    assert idle(table) == ev.End(outcome, 2)
    assert [event.who for event in table.events if isinstance(event, ev.TurnBegan)].count("imp") == 2


def test_losing_the_one_to_protect_loses():
    table = aiming({"protect": "pip"}, pip={"harm": 3})
    table.turn_of("grell")
    table.do(Act.STRIKE, "pip", dice=SURE)
    assert table.fight.ending == "lost"


def test_an_ally_who_fled_is_safe_and_takes_no_more_turns():
    table = aiming({"protect": "pip"}, pip={"harm": 1})
    table.turn_of("pip")
    table.do(Act.FLEE, dice=SURE)
    table.turn_of("wren")
    assert "fled" in reason(table.refusal(Act.HEAL, "pip"))
    table.do(Act.WAIT)
    assert (table.fight.ending, table.fight.need.who) == (None, "morwen")


def test_twelve_rounds_of_nothing_are_a_draw():
    table = duel()
    assert idle(table).outcome == "draw"
    assert table.one(ev.End) == ev.End("draw", 12, rules=("arena.fallen",))


def test_surrender_ends_the_fight_whoever_else_stands():
    table = Table()
    table.do(Act.SURRENDER)
    assert table.one(ev.End).outcome == "surrendered"


@pytest.fixture
def fallen():
    table = duel(wren={"harm": 3}, pip={})
    table.turn_of("grell")
    table.do(Act.STRIKE, "wren", dice=SURE)
    assert table.fight.need.options(table.fight) == ("pip", "concede")
    return table


def test_the_player_may_fight_on_as_an_ally(fallen):
    with pytest.raises(Refusal):
        fallen.answer("grell")
    assert cited(fallen.answer("pip")) == {"arena.fallen"}
    fallen.turn_of("pip")
    assert (fallen.fight.player, fallen.fight.round) == ("pip", 2)


def test_the_player_may_concede(fallen):
    fallen.answer("concede")
    assert fallen.one(ev.End).outcome == "lost"


def test_followers_hold_yield_or_run_when_their_leader_falls():
    table = Table(scene(strict=True, morwen={"harm": 5}))
    assert "arena.morale" in cited(table.do(Act.SHOOT, "morwen", dice=[*SURE, 4, 3, 2]))
    assert [table[who].out for who in ("grell", "guards", "imp")] == [None, "surrendered", "fled"]


@pytest.mark.parametrize(("die", "nerve", "out"), [(2, 0, None), (1, 0, "surrendered"), (1, 1, None)])
def test_a_mob_down_to_half_rolls_at_two_better(die, nerve, out):
    table = duel(guards={"nerve": nerve})
    table.do(Act.STUNT, "guards", prop="table", dice=[12, die])
    assert (table["guards"].members, table["guards"].out) == (3, out)


def test_a_courted_follower_changes_sides_and_fights_for_the_heroes():
    table = duel(morwen={"harm": 5}, guards={}, pip={})
    table.do(Act.PERSUADE, "grell", dice=[10, 10])
    table.do(Act.GRAPPLE, "grell", how=(How.UNARMED,), dice=SURE)
    table.turn_of("pip")
    table.do(Act.SHOOT, "morwen", dice=[*SURE, 1, 6])
    assert (table.one(ev.ChangedSides).who, table["grell"].side) == ("grell", Side.HERO)
    assert table["grell"].holder is None
    table.turn_of("grell")
    table.do(Act.STRIKE, "guards", dice=[11])  # 27 against 27, and ties are his now
    assert (table.fight.phase, table["guards"].members) == ("hero_turn", 5)
