import pytest

from arena import rulesets
from arena.loading import encounters, files
from arena.loading.grading import graded
from tests.player import Player
from tests.table import SCENES, scene

SHEETS = {
    "peril": {"complete": True, "attributes": {"brawn": 7}, "skills": {"brawling": 2}},
    "elan": {"skills": {"unarmed combat": 4}},
    "kahara": {"skills": {"brawl": 5}},
}


def test_before_any_roll_it_says_what_it_is_for():
    assert "rolls dice" in Player().types("compare")


def test_it_uses_the_heros_own_sheet_in_each_system_and_costs_nothing():
    player = Player(scene(seed=1, wren={"sheets": SHEETS}))
    player.types("kick Grell")
    before, text = player.fight, player.types("compare")
    assert "2d6 +7 Brawn +2 Brawling" in text
    assert "4dF +4 Unarmed Combat" in text
    # Three or more of five dice, each a success 4 times in 10: 0.2304 + 0.0768 + 0.01024.
    assert "Kingdoms of Kahara: 32%" in text
    assert player.fight is before


def test_it_judges_the_move_from_before_it_was_made():
    player = Player()
    player.types("drop the chandelier on the guards")
    text = player.types("compare")
    assert player.fight.props["chandelier"].spent
    assert text.count("scenery") == 4


def test_a_scaled_foe_is_scaled_in_every_system():
    fight = scene(seed=1, grell={"sheets": {"peril": {"health": 20}}})
    player = Player(graded(fight, 2))
    player.types("kick Grell")
    (line,) = (line for line in player.types("compare").splitlines() if rulesets.find("peril").title in line)
    assert " of 24 " in line  # a tenth more, twice


def test_healing_has_a_wound_to_mend_in_every_system():
    player = Player(scene(rules="peril", seed=1, pip={"harm": 3}))
    player.types("bandage Pip")
    assert player.types("compare").count("to succeed") == 4


def test_it_needs_no_file_and_keeps_a_stand_in_hero(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes((SCENES / "ballroom.toml").read_bytes())
    fight = encounters.load(str(path), hero="marda")
    wanted = encounters.load(str(path), hero="marda", rules="elan")
    path.unlink()
    assert encounters.recast(fight.stage, "elan") == wanted


@pytest.mark.parametrize("name", files.catalogue("encounters"))
def test_every_encounter_can_be_recast(name):
    fight = encounters.load(name)
    other = next(system for system in rulesets.SHIPPED if system != fight.stage.system)
    assert encounters.recast(fight.stage, other) == encounters.load(name, rules=other)


def test_a_system_that_forbids_the_move_says_why():
    sheets = {"dvv": {"traits": ["magic"]}, "kahara": {"complete": True, "skills": {"melee": 9}}}
    player = Player(scene(seed=1, wren={"sheets": sheets}))
    player.types("cast a fireball at Grell")
    assert "Kingdoms of Kahara: not possible. You have no dice in Magic" in player.types("compare")
