"""`arena resume`, `replay`, `list`, the front door and the crash report."""

import io
import json
import shutil

import pytest

from arena.cli import main
from arena.session import conversation
from tests.table import SCENES


@pytest.fixture
def arena(monkeypatch, capsys):
    def run(*arguments, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(list(arguments)) == status
        return capsys.readouterr()

    return run


def happenings(printed):
    records = map(json.loads, printed.out.splitlines())
    return [record for record in records if record["event"] not in ("prompt", "board", "text", "resumed")]


def test_resume_and_replay_give_the_events_of_the_game_without_its_file(arena, tmp_path):
    file = shutil.copy(SCENES / "ballroom.toml", tmp_path / "mine.toml")
    play = ("play", str(file), "--seed", "4", "--json")
    whole = happenings(arena(*play, typed="kick grell\nstab grell\n"))
    begun = happenings(arena(*play, typed="kick grell\n"))
    file.unlink()
    assert begun + happenings(arena("resume", "--json", typed="stab grell\n")) == whole
    assert happenings(arena("replay", "--json")) == whole
    assert "> stab grell" in arena("replay").out


def test_saves_are_listed_and_the_door_offers_the_unfinished(arena):
    assert "no saved game" in arena("resume", status=1).err
    arena("play", "--auto", "--seed", "1")
    assert "Continue" not in arena().out
    arena("play", "--seed", "1", typed="kick grell\n")
    listed = [json.loads(line) for line in arena("list", "--json").out.splitlines()]
    assert [entry["id"] for entry in listed if entry["kind"] == "save"] == ["ballroom.auto-1"]
    door = arena(typed="1\n").out
    assert "1. Continue: The Midnight Ball" in door
    assert "where you left off" in door
    arena("resume", typed="surrender\nyes\n" + "end turn\n" * 3)
    assert "Continue" not in arena().out


def test_a_cut_save_is_a_bad_file(arena, profile):
    arena("play", "--seed", "1", typed="kick grell\nstab grell\n")
    profile.saves.find(None).write_text('{"format":1,')
    assert "arena resume ballroom.auto-1.previous" in arena("resume", status=1).err
    assert "where you left off" in arena("resume", "ballroom.auto-1.previous").out


def test_an_unexpected_error_leaves_a_save_and_a_report(arena, monkeypatch, home):
    def fail(game, reading):
        game.change(foe="half-made")
        raise ZeroDivisionError("oh dear")

    with monkeypatch.context() as broken:
        broken.setattr(conversation, "carry_out", fail)
        said = arena("play", "--seed", "77", typed="kick grell\n", status=70).err
    (report,) = (home / "crashes").iterdir()
    assert "Traceback" not in said
    assert all(part in said for part in ("seed 77", str(report), "arena resume ballroom.auto-1"))
    assert all(part in report.read_text() for part in ("seed 77", "kick grell", "ZeroDivisionError"))
    assert "where you left off" in arena("resume").out
