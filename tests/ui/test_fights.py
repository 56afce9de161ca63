"""The menu of fights."""

import io

from arena.cli import main
from arena.ui import fights


def test_a_row_gives_the_system_and_the_problem_and_fits_a_narrow_screen():
    rows = fights.menu()
    assert rows["duel"].split()[:5] == ["An", "Affair", "of", "Honour", "elan"]
    assert rows["duel"].endswith("a duel with a better blade than yours")
    assert (next(iter(rows)), list(rows)[-1]) == ("ballroom", "random")
    assert max(len(f"  13. {row}") for row in rows.values()) < 80


def test_a_broken_file_of_the_players_is_listed_with_advice(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))
    (tmp_path / "encounters").mkdir()
    (tmp_path / "encounters" / "mill.toml").write_text("title = ")
    assert "arena check" in fights.menu()["mill"]


def test_the_front_door_leads_to_a_random_fight(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"choose a fight\nrandom\nperil\nnib\n")))
    assert main(["--plain"]) == 0
    shown = capsys.readouterr().out
    assert "Peril Patrol rules" in shown
    assert "You are Nib" in shown


def test_a_players_file_may_capitalise_its_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))
    (tmp_path / "encounters").mkdir()
    (tmp_path / "encounters" / "mill.toml").write_text('Title = "Grist"\nRules = "elan"')
    assert fights.menu()["mill"].split() == ["Grist", "elan"]
