import errno
import json
import os

import pytest

from arena.session import preferences
from arena.session.coach import progress
from arena.storage.profile import Profile
from tests.storage.games import new, resumed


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
    ("stored", "kept"), [('{"format": 99, "detail": "verbose", "theme": "dark"}', True), ('{"form', False)]
)
def test_newer_preferences_are_left_alone_and_garbled_ones_replaced(stored, kept, home, profile):
    home.mkdir()
    (path := home / "preferences.json").write_text(stored)
    assert preferences.change(profile, preferences.load(profile), detail="brief").detail == "brief"
    assert path.read_text() == stored if kept else json.loads(path.read_text())["detail"] == "brief"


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
