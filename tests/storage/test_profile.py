import errno
import os

import pytest

from arena.session import preferences
from arena.session.coach import progress
from arena.session.game import Game, Options
from arena.session.session import GameSession
from arena.storage.profile import Profile
from tests.storage.games import new, resumed
from tests.table import scene


def test_two_profiles_share_nothing(tmp_path):
    one, other = Profile(tmp_path / "one"), Profile(tmp_path / "other")
    preferences.change(one, preferences.load(one), detail="brief")
    progress.record_lesson(one, "first", "passed")
    assert (preferences.load(one).detail, progress.load(one).passed("first")) == ("brief", True)
    assert (preferences.load(other).detail, progress.load(other).passed("first")) == ("normal", False)


def test_a_tilde_in_arena_home_is_the_users_folder(tmp_path, monkeypatch):
    for name, value in {"ARENA_HOME": "~/arena", "HOME": tmp_path, "USERPROFILE": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    assert new().plays(1).path.parent == tmp_path / "arena" / "saves"


@pytest.mark.parametrize(
    ("stored", "why"),
    [('{"format": 99, "theme": "dark"}', "newer version"), ('{"format": 1, "coach": false,}', "damaged")],
)
def test_newer_or_garbled_preferences_are_reported_and_left_alone(stored, why, home, profile):
    home.mkdir()
    (path := home / "preferences.json").write_text(stored)
    assert preferences.change(profile, preferences.load(profile), detail="brief").detail == "brief"
    assert path.read_text() == stored
    assert why in GameSession(Game(scene(), Options())).start().lines[0].text


def test_a_preference_may_be_in_any_letter_case(home, profile):
    home.mkdir()
    (home / "preferences.json").write_text('{"format": 1, "detail": " Brief "}')
    assert preferences.load(profile).detail == "brief"


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_file_system_without_locks_still_saves(code, monkeypatch, profile):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    seat = new()
    assert "cannot be saved" not in seat.types("kick grell")
    assert resumed().game.now == seat.game.now
    assert progress.record_answer(profile, "dvv.ties", True)


def test_a_name_that_format_1_escaped_is_found_and_replaced(profile):
    seat = new()
    seat.types("save as zoë")
    escaped = profile.saves.find("ZOË").rename(profile.saves.path / "zo%C3%AB.json")
    assert profile.saves.find("Zoe\u0308") == escaped
    assert "replaces is `zoë.previous`" in seat.types("save as Zoë")
