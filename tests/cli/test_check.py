import json

import pytest

from arena.cli import main
from tests.loading.samples import YARD, changed, saved

HERO = 'format = 1\nid = "ann"\nname = "Ann"\npronoun = "her"'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))


def test_every_file_is_checked_and_a_bad_one_fails_the_call(tmp_path, capsys):
    bad, good = saved(tmp_path, changed('"boss"', '"bos"'), "bad.toml"), saved(tmp_path, YARD)
    assert main(["check", str(bad), str(tmp_path / "gone.toml"), str(good)]) == 1
    out, err = capsys.readouterr()
    assert f'{bad}:27: error: tier = "bos": not one of the choices. Did you mean "boss"?' in err
    assert "gone.toml: error: it cannot be read" in err
    assert f"{good}: ready to play." in out


def test_a_warning_does_not_fail_the_call(tmp_path, capsys):
    assert main(["check", str(saved(tmp_path, changed('"rope"', '"gizmo"')))]) == 0
    assert "ready to play, 1 warning" in capsys.readouterr().out


def test_a_hero_is_known_by_its_keys(tmp_path, capsys):
    assert main(["check", "--json", str(saved(tmp_path, HERO))]) == 1
    record = json.loads(capsys.readouterr().out)
    assert not record["ok"]
    assert [(problem["line"], problem["level"]) for problem in record["problems"]] == [(4, "error")]


def test_ids_folders_and_by_default_the_players_own_files(tmp_path, capsys):
    (tmp_path / "encounters").mkdir()
    saved(tmp_path / "encounters", YARD)
    for names in ([], ["Yard"], [str(tmp_path)], [str(tmp_path / "encounters")]):
        assert main(["check", *names]) == 0
        assert capsys.readouterr().out == f"{tmp_path / 'encounters' / 'yard.toml'}: ready to play.\n"


def test_an_escape_code_in_a_file_never_reaches_the_terminal(tmp_path, capsys):
    assert main(["check", str(saved(tmp_path, changed('"boss"', '"\\u001b[2J\\u009b"')))]) == 1
    assert not {"\x1b", "\x9b"} & set("".join(capsys.readouterr()))


@pytest.mark.parametrize("entry", ['[[items]]\nname = "sword"', '[[traits]]\nname = "Riposte"'])
def test_extras_of_one_sort_are_known_outside_their_folder(tmp_path, entry):
    assert main(["check", str(saved(tmp_path, f"format = 1\n{entry}\n"))]) == 0
