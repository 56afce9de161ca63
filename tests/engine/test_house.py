"""The house rules, on dvv's scale."""

import pytest

from arena.engine.flow import rounds
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, Gist, Step
from arena.engine.state.tasks import Refusal
from arena.narration.refusals import reason
from tests.table import cited, duel, scene, sheet, terms

SURE = [18, 3]
MISS = [3, 18]


def housed(**cast):
    return duel(strict=False, **cast)


def worth(table, rule, act, target=None, **step):
    """What one rule adds to the roll for this step."""
    return sum(m.value for m in table.contest(act, target, **step).attack.modifiers if m.rule == rule)


def test_a_prop_earns_its_bonus_once():
    table = housed()
    assert worth(table, "arena.scenery", Act.STUNT, "grell", prop="curtains") == 3
    assert "arena.scenery" in cited(table.do(Act.HIDE, prop="curtains", dice=MISS))
    assert worth(table, "arena.scenery", Act.STUNT, "grell", prop="curtains") == 0


def test_a_foe_grows_wise_to_one_defence_whatever_the_weapon():
    table, penalties = housed(), []
    for act in (Act.STRIKE, Act.SHOOT, Act.CAST) * 2:
        penalties.append(worth(table, "arena.wise", act, "grell"))
        table.do(act, "grell", dice=MISS)
        table.turn_of("wren")
    assert penalties == [0, -2, -4, -6, -8, -9]
    assert "arena.wise" in cited(event for event in table.events if isinstance(event, ev.GrewWise))
    assert worth(table, "arena.wise", Act.PERSUADE, "grell") == 0
    assert worth(table, "arena.wise", Act.STUNT, "grell", prop="table") == 0


def test_words_take_a_foes_mind_off_blows():
    table = housed()
    table.do(Act.STRIKE, "grell", dice=MISS)
    table.do(Act.DECEIVE, "grell", dice=MISS)
    table.turn_of("wren")
    assert [worth(table, "arena.wise", act, "grell") for act in (Act.STRIKE, Act.PERSUADE)] == [0, -2]


def test_hiding_again_is_harder():
    table = housed()
    table.do(Act.HIDE, dice=SURE)
    table.do(Act.SHOOT, "grell", dice=MISS)
    table.turn_of("wren")
    assert worth(table, "arena.wise", Act.HIDE) == -4


def test_a_weakness_must_be_found_and_is_spent_by_the_hit():
    table, apt = housed(), Gist(weakness=True)
    assert worth(table, "arena.weakness", Act.PERSUADE, "grell", gist=apt) == 0
    table.do(Act.SEARCH, "grell", dice=SURE)
    assert table.one(ev.WeaknessFound).rules == ("arena.weakness",)
    assert [worth(table, "arena.weakness", act, "grell") for act in (Act.PERSUADE, Act.STRIKE)] == [0, 0]
    assert worth(table, "arena.weakness", Act.PERSUADE, "grell", gist=apt) == 3  # the words must touch it
    table.do(Act.PERSUADE, "grell", gist=apt, dice=[8, 10])
    assert table["grell"].strain == 2
    table.turn_of("wren")
    assert worth(table, "arena.weakness", Act.PERSUADE, "grell", gist=apt) == 0


def test_foes_in_view_show_their_intent_as_the_players_turn_begins():
    fight, _ = rounds.begin(scene(morwen={"hidden": True}, guards=None, imp=None))
    with pytest.raises(Refusal):
        rounds.advance(fight, Step(Act.STRIKE, "nobody"))
    fight, events = rounds.advance(fight, Step(Act.STRIKE, "pip"))
    assert events == [ev.Intends("grell", Step(Act.STRIKE, "pip"), rules=("arena.intent",))]
    assert fight.need.who == "wren"


@pytest.fixture
def gathering():
    table = housed(morwen={}, pip={})
    table.turn_of("morwen")
    assert "arena.intent" in cited(table.do(Act.CAST, "pip", power="wrath"))
    return table


def test_a_big_power_lands_harder_as_the_next_turn_opens(gathering):
    table = gathering
    assert (table.all(ev.Attack), table["morwen"].actions) == ([], 1)
    assert "not ready" in reason(table.refusal(Act.CAST, "pip", power="wrath"))
    table.turn_of("pip")
    table.do(Act.WAIT, dice=[10, 10])  # 11 + 5 + staff 1 + edge 2 against 15
    assert (table["pip"].harm, table["morwen"].actions, table["morwen"].winding) == (2, 1, None)


@pytest.mark.parametrize("act", [Act.SHOOT, Act.DECEIVE, Act.GRAPPLE, Act.DISARM])
def test_a_wind_up_can_be_broken(gathering, act):
    table = gathering
    table.turn_of("wren")
    table.do(act, "morwen", dice=[14, 10])
    assert table.one(ev.WindUpBroken).power == "wrath"
    table.turn_of("morwen")
    assert (table["pip"].harm, table["morwen"].actions) == (0, 2)


def test_a_wind_up_lands_on_its_place_whoever_hides_there(gathering):
    table = gathering
    table.turn_of("pip")
    table.do(Act.HIDE, dice=SURE)
    table.turn_of("morwen")
    assert "pip" in {attack.target for attack in table.all(ev.Attack)}


def test_quiet_rounds_raise_the_stakes_until_something_lands():
    table, stakes = housed(grell=sheet(health=9)), []
    for _ in range(2):
        assert "arena.pressure" in cited(table.turn_of("wren"))
        stakes.append(worth(table, "arena.pressure", Act.STRIKE, "grell"))
    table.do(Act.STRIKE, "grell", dice=SURE)
    assert [*stakes, worth(table, "arena.pressure", Act.STRIKE, "grell")] == [2, 4, 0]


def test_strict_play_has_none_of_it():
    table = duel(morwen={})
    table.do(Act.STRIKE, "grell", dice=MISS)
    table.turn_of("wren")
    assert table.contest(Act.STUNT, "grell", prop="table").attack.bonus == 17
    assert set(terms(table.contest(Act.STRIKE, "grell").attack)) == {"Agility", "Melee", "sword"}
    table.turn_of("morwen")
    assert not table.plan(Act.CAST, "wren", power="wrath").winds_up
