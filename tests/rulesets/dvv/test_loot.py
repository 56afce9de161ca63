"""Items and theft. Wren steals at Agility 11 + Legerdemain 4, and Grell guards his things at 9 + 5."""

import pytest

from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How
from arena.rulesets.dvv.loot import Awakened, Bought
from tests.table import cited, duel, sheet, terms

SURE = [18, 3]


def test_an_item_adds_its_bonus_only_to_what_it_serves():
    table = duel(grell={"items": ["armour"]})
    blow = table.contest(Act.STRIKE, "grell")
    assert (terms(blow.attack)["sword"], terms(blow.defence)["armour"]) == (1, 1)
    assert table.contest(Act.PERSUADE, "grell").defence.bonus == 13
    assert table.contest(Act.STRIKE, "grell", item="crossbow").attack.bonus == 16
    assert "dvv.items" in cited(table.do(Act.STRIKE, "grell"))


def test_a_weapon_or_a_rope_counts_only_in_use():
    table = duel()
    assert table.contest(Act.GRAPPLE, "grell").attack.bonus == 15
    assert table.contest(Act.GRAPPLE, "grell", item="rope").attack.bonus == 16
    assert table.contest(Act.DISARM, "grell", how=(How.UNARMED,)).attack.bonus == 15


@pytest.mark.parametrize(("acrobatics", "skill"), [(4, "Prevent Harm"), (6, "Acrobatics")])
def test_the_victim_picks_the_better_defence(acrobatics, skill):
    contest = duel(grell=sheet(skills={"acrobatics": acrobatics})).contest(Act.STEAL, "grell")
    assert terms(contest.attack) == {"Agility": 11, "Legerdemain": 4}
    assert terms(contest.defence) == {"Agility": 9, skill: max(5, acrobatics)}


def test_a_stolen_item_serves_nobody_for_the_rest_of_the_scene():
    table = duel()
    assert "dvv.steal" in cited(table.do(Act.STEAL, "grell", item="axe", dice=[10, 11]))
    assert table.contest(Act.STRIKE, "grell", item="axe").attack.bonus == 16
    table.turn_of("grell")
    table.do(Act.STEAL, "wren", item="axe", dice=SURE)
    assert table["grell"].item("axe")
    assert table.contest(Act.STRIKE, "wren").attack.bonus == 15


def test_heroes_get_back_what_was_stolen_or_thrown():
    table = duel(grell={"harm": 3})
    table.turn_of("grell")
    table.do(Act.STEAL, "wren", item="sword", dice=SURE)
    table.turn_of("wren")
    table.do(Act.SHOOT, "grell", item="dagger", dice=SURE)
    assert {event.item.id for event in table.all(ev.Returned)} == {"sword", "dagger"}
    assert (len(table["wren"].items), table["grell"].item("sword"), table.fight.loose) == (5, None, ())


def test_occult_wakes_a_stolen_staff_for_two_uses():
    table = duel(grell={"items": ["staff"], **sheet(health=9)})
    table.do(Act.STEAL, "grell", dice=SURE)
    table.do(Act.USE, item="staff", dice=[11])  # 11 + Charm 11 + Occult 4 = 26
    assert table.one(Awakened).item.id == "staff"
    bonuses = []
    for _ in range(3):
        table.turn_of("wren")
        bonuses.append(table.contest(Act.CAST, "grell").attack.bonus)
        table.do(Act.CAST, "grell")
    assert bonuses == [16, 16, 15]


def looted(item):
    table = duel(grell={"harm": 3, "items": [item]})
    table.do(Act.STRIKE, "grell", dice=SURE)
    table.do(Act.USE, item=table["grell"].items[0].id, how=(How.TAKE,))
    return table


def test_keeping_loot_costs_its_ep_and_only_when_asked():
    table = looted({"name": "axe", "bonus": 2})
    table.do(Act.USE, item="axe")
    assert not table.all(Bought)
    table.do(Act.USE, item="axe", how=(How.BUY,))
    assert (table.one(Bought).cost, table["wren"].item("axe").owner) == (2, "wren")


def test_loot_beyond_ones_ep_cannot_be_kept():
    assert (
        looted({"name": "axe", "bonus": 4}).refusal(Act.USE, item="axe", how=(How.BUY,)).rule == "dvv.steal"
    )


def test_loot_can_be_kept_beside_an_item_of_the_same_id():
    table = looted({"name": "sword", "bonus": 3})
    table.do(Act.USE, item="sword", how=(How.BUY,))
    swords = [(item.bonus, item.owner) for item in table["wren"].items if item.id == "sword"]
    assert sorted(swords) == [(1, "wren"), (3, "wren")]


@pytest.mark.parametrize(("bonus", "roll"), [(3, 15), (4, 10)])
def test_an_artifact_is_five_harder_to_steal(bonus, roll):
    table = duel(grell={"items": [{"name": "axe", "bonus": bonus}]})
    assert table.contest(Act.STEAL, "grell").attack.bonus == roll
    assert ("dvv.artifacts" in cited(table.do(Act.STEAL, "grell"))) == (bonus == 4)


@pytest.mark.parametrize("act", [Act.STEAL, Act.DISARM])
def test_an_exalted_artifact_stays_put_unless_its_text_says_otherwise(act):
    axe = {"name": "axe", "bonus": 6, "tags": ["exalted"]}
    assert duel(grell={"items": [axe]}).refusal(act, "grell").rule == "dvv.artifacts"
    table = duel(grell={"items": [axe | {"tags": ["exalted", "stealable"]}]})
    table.do(act, "grell", dice=SURE)
    assert not table["grell"].items
