"""Statuses and stealth. Wren tests Prevent Harm at 17 and sneaks at 16."""

import pytest

from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How
from tests.table import cited, duel, sheet, terms

SURE = [18, 3]


def in_force(table, who):
    return [status.id for status in table.fight.rules.in_force(table[who])]


@pytest.mark.parametrize(("dice", "strikes", "left"), [(13, 1, ["burning"]), (14, 0, [])])
def test_burning_takes_a_total_above_30_at_the_end_of_the_turn(dice, strikes, left):
    table = duel(wren={"statuses": ["burning"]})
    table.do(Act.WAIT, dice=[dice])
    assert set(table.one(ev.Check).rules) == {"dvv.burning", "dvv.checks"}
    assert (table["wren"].harm, in_force(table, "wren")) == (strikes, left)


@pytest.mark.parametrize("way", [{"how": (How.DOUSE,)}, {"prop": "fountain"}])
def test_an_action_puts_out_the_flames(way):
    table = duel(wren={"statuses": ["burning"]})
    table.do(Act.USE, **way)
    assert (in_force(table, "wren"), table["wren"].actions) == ([], 1)


def test_a_powers_tn_beats_the_standard_one_and_a_lesser_fire_does_not_lower_it():
    table = duel(grell={"powers": ["inferno", "firebolt"]})
    table.turn_of("grell")
    assert "dvv.overrides" in cited(table.do(Act.CAST, "wren", power="inferno", dice=[18, 9]))
    table.do(Act.CAST, "wren", power="firebolt", dice=[18, 7])
    table.turn_of("wren")
    table.do(Act.WAIT, dice=[18])
    assert (table.one(ev.Check).outcome.defence.total, in_force(table, "wren")) == (35, ["burning"])


def test_content_may_define_a_status():
    hex_ = {"id": "hex", "name": "a hex", "status": {"id": "dazzled", "attack": -3}}
    table = duel(wren={"powers": [hex_]})
    assert "dvv.overrides" in cited(table.do(Act.CAST, "grell", power="hex", dice=[11, 10]))
    table.turn_of("grell")
    assert table.contest(Act.STRIKE, "wren").attack.bonus == 16 - 3


def test_the_snared_cannot_move_until_they_break_free():
    table = duel(wren={"statuses": ["snared"]}, imp={})
    for act, parts in [(Act.MOVE, {"place": "dais"}), (Act.HIDE, {}), (Act.STRIKE, {"target": "imp"})]:
        assert table.refusal(act, **parts).rule == "dvv.snared"
    assert table.plan(Act.STRIKE, "grell").contests
    assert "dvv.snared" in cited(table.do(Act.ESCAPE, dice=[10]))  # 10 + 11 + 4 = 25
    assert in_force(table, "wren") == ["snared"]
    table.do(Act.ESCAPE, dice=[11])
    table.do(Act.MOVE, place="dais")
    assert table["wren"].zone == "dais"


def test_the_way_out_depends_on_the_snare():
    contest = duel(wren={"statuses": [{"id": "snared", "skill": "occult", "difficulty": 28}]}).contest(
        Act.ESCAPE
    )
    assert (contest.attack.skill, contest.defence.bonus) == ("occult", 28)


def test_stunned_costs_one_action_for_one_turn():
    table = duel()
    table.do(Act.STUNT, "grell", prop="fountain", dice=[10, 10])
    assert table.one(ev.StatusGained).rules == ("dvv.stunned",)
    assert "dvv.stunned" in cited(table.turn_of("grell"))
    assert table["grell"].actions == 1
    table.turn_of("grell")
    assert table["grell"].actions == 2


def test_a_suppressed_status_comes_back():
    table = duel(wren={"powers": ["firebolt"]}, grell={"statuses": ["snared"]})
    assert "dvv.status" in cited(table.do(Act.CAST, "grell", power="firebolt", dice=[13, 10]))
    table.turn_of("grell")
    table.do(Act.MOVE, place="dais")
    table.do(Act.USE, how=(How.DOUSE,))
    assert table.one(ev.StatusResumed).status.id == "snared"
    assert table.refusal(Act.MOVE, place="floor").rule == "dvv.snared"


def test_a_waiting_stun_keeps_until_it_is_in_force():
    table = duel(wren={"statuses": ["snared", "stunned"]})
    assert table["wren"].actions == 2
    table.do(Act.ESCAPE, dice=[18])
    table.turn_of("wren")
    assert table["wren"].actions == 1


def test_one_bad_and_one_good_status_apply_and_hurt_always_does():
    table = duel(wren={"statuses": ["stunned", "hurt", "inspired", "burning"]}, grell={"harm": 3})
    assert in_force(table, "wren") == ["hurt", "inspired", "burning"]
    table.do(Act.STRIKE, "grell", dice=SURE)
    assert in_force(table, "wren") == ["hurt"]


def test_the_hurt_fall_a_strike_sooner():
    table = duel(wren={"powers": ["maim"]}, grell={"harm": 1})
    assert "dvv.hurt" in cited(table.do(Act.STRIKE, "grell", power="maim", dice=[10, 10]))
    table.do(Act.STRIKE, "grell", dice=[10, 10])
    assert (table["grell"].harm, table["grell"].out) == (3, "knocked out")


def test_a_hurt_dealt_by_words_is_social():
    barb = {"id": "barb", "name": "a barb", "act": "intimidate", "status": "hurt"}
    table = duel(wren={"powers": [barb]})
    table.do(Act.INTIMIDATE, "grell", power="barb", dice=[10, 10])
    assert table.one(ev.StatusGained).status.mental


@pytest.mark.parametrize(("dice", "hidden"), [([8, 10], True), ([7, 10], False)])
def test_hiding_is_rolled_against_the_keenest_foe(dice, hidden):
    table = duel(morwen={}, imp={})
    assert "dvv.stealth" in cited(table.do(Act.HIDE, dice=dice))
    assert terms(table.one(ev.Check).outcome.contest.defence) == {"Sensibility": 10, "Insight": 4}
    assert table["wren"].hidden == hidden


def test_only_words_and_areas_reach_the_hidden_until_a_search_finds_them():
    table = duel(wren={"hidden": True}, grell={"powers": ["inferno"]})
    table.turn_of("grell")
    assert table.refusal(Act.STRIKE, "wren").rule == table.refusal(Act.SHOOT, "wren").rule == "dvv.stealth"
    assert table.contest(Act.INTIMIDATE, "wren").target == "wren"
    assert table.contest(Act.CAST, "wren", power="inferno").target == "wren"
    table.do(Act.SEARCH, dice=[14, 10])  # 14 + 12 ties with 10 + 16
    assert (table["wren"].hidden, set(table.one(ev.Check).rules)) == (True, {"dvv.stealth", "dvv.ties"})
    table.do(Act.SEARCH, dice=[15, 10])
    assert table.one(ev.Revealed).by == "grell"


@pytest.mark.parametrize("act", [Act.SHOOT, Act.PERSUADE])
def test_an_attack_from_hiding_is_at_three_and_reveals(act):
    table = duel(wren={"hidden": True}, grell=sheet(health=9))
    table.do(act, "grell")
    assert (table.one(ev.Attack).outcome.contest.attack.bonus, table["wren"].hidden) == (19, False)
