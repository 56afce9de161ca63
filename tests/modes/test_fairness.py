"""Scaling a fight to its ruleset, its heroes and the difficulty."""

import pytest

from arena.loading import encounters, files
from arena.modes import fairness, generator
from arena.rulesets import SHIPPED
from tests.table import SCENES


def test_every_shipped_encounter_asks_to_be_scaled_and_has_a_lead_under_each_ruleset():
    names = set(files.catalogue("encounters"))
    assert all(encounters.load(name).stage.scaled for name in names)
    for rules in SHIPPED:
        assert files.shipped("fairness")["leads"][rules].keys() == names | {"any"}


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_harder_game_has_tougher_foes(rules):
    easy, hard = (generator.load("ballroom", rules=rules, difficulty=level) for level in ("easy", "hard"))
    assert easy.stage.grade < hard.stage.grade
    assert fairness.lead(easy) > fairness.lead(hard)


def test_grades_change_named_foes_and_mobs_and_nobody_else():
    written = encounters.load(str(SCENES / "ballroom.toml"))
    graded = fairness.graded(written, 5)
    # 1.1 to the fifth is 1.61, and five grades of dvv are two points.
    assert (graded["morwen"].sheet.health, graded["guards"].members) == (8, 10)
    assert graded["morwen"].sheet.attributes["charm"] == written["morwen"].sheet.attributes["charm"] + 2
    assert [graded[who] for who in ("wren", "pip", "imp")] == [written[who] for who in ("wren", "pip", "imp")]


def test_an_authors_file_plays_as_written_unless_it_asks(tmp_path):
    text, path = (SCENES / "ballroom.toml").read_text(encoding="utf-8"), tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    assert {generator.load(str(path), difficulty=level).stage.grade for level in ("easy", "hard")} == {0}
    path.write_text(f"scaled = true\n{text}", encoding="utf-8")
    assert len({generator.load(str(path), difficulty=level).stage.grade for level in ("easy", "hard")}) == 2
