"""Getting Strikes back. Wren heals at Intelligence 10 + Science 5 + bandages 1, and consoles at 16."""

import pytest

from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How, Step
from arena.rulesets.dvv.care import DriveFollowed, LockedOut
from tests.table import cited, duel, sheet, terms

SPIRITS = (How.SPIRITS,)


def win(table):
    table.do(Act.STRIKE, "grell", dice=[18, 3])
    assert table.fight.over
    return table


def afterwards(**cast):
    return win(duel(grell={"harm": 3}, **cast))


def test_a_total_above_25_heals_and_a_failure_locks_that_healer_out():
    table = afterwards(wren={"harm": 3}, pip={"harm": 1})
    assert table["wren"].harm == 3
    table.do(Act.HEAL, dice=[10])
    assert table.one(ev.Healed) == ev.Healed("wren", "wren", 1, rules=("dvv.healing",))
    table.do(Act.HEAL, dice=[9])
    assert table.one(LockedOut).who == "wren"
    assert table.refusal(Act.HEAL).rule == "dvv.healing"
    table.do(Act.HEAL, "pip", dice=[10])
    table.do(Act.ORDER, "pip", order=Step(Act.HEAL, "wren"), dice=[18])  # Intelligence 8, untrained
    assert (table["wren"].harm, table["pip"].harm) == (1, 0)


def test_a_mental_strike_takes_persuasion_and_no_bandages():
    table = duel(grell={"harm": 3})
    table.turn_of("grell")
    table.do(Act.INTIMIDATE, "wren", dice=[14, 10])
    table.turn_of("wren")
    assert terms(win(table).contest(Act.HEAL).attack) == {"Charm": 11, "Persuasion": 5}
    table.do(Act.HEAL, dice=[10])
    assert table["wren"].strain == 0


def test_sleep_restores_everyone_and_lifts_the_lock_out():
    cursed = {"id": "hurt", "cursed": True}
    table = afterwards(wren={"harm": 2, "statuses": ["hurt"]}, pip={"harm": 1, "statuses": [cursed]})
    table.do(Act.HEAL, dice=[3])
    assert "dvv.recovery" in cited(table.do(Act.REST))
    assert [table.fight.rules.gauge(table[who])[:2] for who in ("wren", "pip")] == [(3, 3), (2, 2)]
    table["wren"].harm = 1
    table.do(Act.HEAL, dice=[10])
    assert table["wren"].harm == 0


def test_there_is_no_sleeping_in_a_fight():
    assert duel().refusal(Act.REST).rule == "dvv.recovery"


@pytest.mark.parametrize(("mental", "skill"), [(False, "science"), (True, "persuasion")])
@pytest.mark.parametrize(("dice", "cured"), [(14, False), (15, True)])
def test_hurt_outlasts_the_fight_until_a_total_above_30(mental, skill, dice, cured):
    table = afterwards(wren={"statuses": [{"id": "hurt", "mental": mental}]})
    assert table.contest(Act.HEAL).attack.skill == skill
    assert "dvv.hurt" in cited(table.do(Act.HEAL, dice=[dice]))
    assert table.fight.rules.gauge(table["wren"]).full == 2 + cured


def test_a_medic_heals_in_a_fight_an_action_a_try():
    table = duel(wren={"harm": 2})
    table.do(Act.HEAL, dice=[9])
    assert (table["wren"].harm, table["wren"].actions) == (2, 1)
    table.do(Act.HEAL, dice=[10])
    assert table.one(ev.Healed).rules == ("dvv.medic",)
    assert table["wren"].harm == 1


def test_nobody_else_heals_in_a_fight():
    assert duel(wren={"harm": 2, **sheet(traits=[])}).refusal(Act.HEAL).rule == "dvv.healing"


def test_kind_words_in_a_fight_inspire_for_two_turns():
    table = duel(pip={})
    assert "arena.acts" in cited(table.do(Act.HEAL, "pip", how=SPIRITS, dice=[10]))
    bonuses = []
    for _ in range(3):
        table.turn_of("pip")
        bonuses.append(terms(table.contest(Act.STRIKE, "grell").attack).get("Inspired"))
    assert bonuses == [2, 2, None]


def test_each_drive_pays_once_a_scene_and_one_a_round():
    table = duel(wren={"harm": 3}, pip={})
    table.do(Act.PROTECT, "pip")
    assert table.one(DriveFollowed).rules == ("dvv.drives",)
    table.do(Act.SEARCH, "grell", dice=[3, 18])
    assert table["wren"].harm == 2
    table.turn_of("grell")
    assert terms(table.contest(Act.STRIKE, "wren").attack)["an opening"] == 2
    table.turn_of("wren")
    table.do(Act.PROTECT, "pip")
    assert table["wren"].harm == 2
    table.do(Act.SEARCH, "grell", dice=[3, 18])
    assert table["wren"].harm == 1


@pytest.mark.parametrize("safety", [{"zone": "balcony"}, {"hidden": True}])
def test_a_drive_followed_in_safety_costs_nothing_and_pays_nothing(safety):
    table = duel(wren={"harm": 1, **safety})
    table.do(Act.SEARCH, "grell")
    assert table["wren"].harm == 1
