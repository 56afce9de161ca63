import io
import json
import tomllib

import pytest

from arena.cli import main
from arena.loading import encounters, hero_text, heroes
from arena.loading.parsing import examine
from arena.loading.schema import EncounterFile, HeroFile
from tests.table import play_out


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))


@pytest.fixture
def answer(tmp_path, monkeypatch):
    def answer(typed, *where):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["new", "hero", *where]) == 0
        (path,) = tmp_path.rglob("*.toml")
        return examine(HeroFile, path)[0]

    return answer


def test_a_new_encounter_plays_as_it_is(tmp_path):
    assert main(["new", "encounter"]) == 0
    path = tmp_path / "encounters" / "my-fight.toml"
    assert examine(EncounterFile, path)[1] == []
    assert play_out(encounters.load("my-fight"), "greedy")[0].over
    text = path.read_text(encoding="utf-8")
    for line in ("[goal]", "text =", "carry ="):
        text = text.replace(f"# {line}", line)
    path.write_text(text, encoding="utf-8")
    assert encounters.load("my-fight").stage.goal.carry == "keys"


def test_nothing_is_overwritten(tmp_path, capsys):
    mine = tmp_path / "mine.toml"
    mine.write_text("precious")
    assert main(["new", "encounter", str(mine)]) == main(["new", "hero", str(mine)]) == 1
    assert mine.read_text() == "precious" and "there already" in capsys.readouterr().err
    assert (
        main(["new", "encounter"]) == main(["new", "encounter"]) == main(["new", "encounter", "Big Day"]) == 0
    )
    made = {path.stem for path in (tmp_path / "encounters").iterdir()}
    assert made == {"my-fight", "my-fight-2", "big-day"}


def test_the_answers_make_the_hero(answer):
    hero = answer("Ann Oak\nShe/her\nmaeg\nA mage\n2\nrusty halberd\nloot\n")
    assert (hero.id, hero.name, hero.pronoun) == ("ann-oak", "Ann Oak", "she")
    assert "magic" in hero.sheets["dvv"].traits and hero.sheets["dvv"].skills["deceit"] == 5
    assert hero.items[0].name == "rusty halberd" and hero.sheets["elan"].skills["polearms"] == 2
    assert hero.drives[0].act == "steal" and len(hero.drives) == 3


def test_the_end_of_input_loses_no_answer(answer):
    hero = answer("Bo\nhe\nthief")
    assert (hero.name, hero.pronoun, hero.sheets["dvv"].skills["stealth"]) == ("Bo", "he", 6)


@pytest.mark.parametrize(
    "name", ['Al "x" \\ [sheets] # {y}', '"""\ttier = "mob"', "../../up", "NUL", "花木蘭", "???", "Nib"]
)
def test_any_name_stays_text_and_in_the_heroes_folder(answer, tmp_path, name):
    assert answer(f"{name}\n").name == name.replace("\t", " ")
    (path,) = (tmp_path / "heroes").iterdir()
    assert path.stem not in ("nul", "nib")


def test_a_hero_who_cannot_be_written_is_shown(tmp_path, monkeypatch, capsys):
    (tmp_path / "heroes").write_text("a file in the folder's way")
    monkeypatch.setattr("sys.stdin", io.StringIO("Bo\n"))
    assert main(["new", "hero"]) == 1
    out, err = capsys.readouterr()
    assert 'name = "Bo"' in out and "cannot be written" in err


def test_json_keeps_the_questions_off_standard_output(answer, tmp_path, capsys):
    answer("Bo\n", str(tmp_path / "far" / "bo"), "--json")
    assert json.loads(capsys.readouterr().out)["file"] == str(tmp_path / "far" / "bo.toml")


@pytest.mark.parametrize("nth", range(5))
def test_every_choice_gives_a_sound_hero(tmp_path, nth):
    choices = [question["choices"][nth % len(question["choices"])] for question in heroes.questions()]
    hero = heroes.make("Bo", choices)
    (tmp_path / "bo.toml").write_text(hero_text.as_toml(hero), encoding="utf-8")
    assert tomllib.loads(hero_text.as_toml(hero)) == hero
    assert examine(HeroFile, tmp_path / "bo.toml")[1] == []
