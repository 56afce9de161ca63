import errno
import io
import os
from pathlib import Path

import pytest

from arena.session import preferences
from arena.storage import files, folder
from arena.storage.profile import Profile
from tests.storage.games import new, resumed


def names():
    return {card.id for card in Profile.default().saves.list()}


def test_the_previous_copy_is_one_line_behind():
    seat = new().plays(2)
    assert resumed(folder.previous(seat.path)).game.now == seat.game.past[-1]


def test_a_resumed_game_keeps_its_autosave_and_leaves_a_named_save_alone(profile):
    new().types("kick grell", "save mine-1")
    named = profile.saves.find("mine-1").read_bytes()
    resumed("ballroom.auto-1").plays(1)
    assert names() == {"ballroom.auto-1", "mine-1"}
    resumed("mine-1").plays(1)
    assert names() == {"ballroom.auto-1", "ballroom.auto-2", "mine-1"}
    assert profile.saves.find("mine-1").read_bytes() == named


@pytest.mark.parametrize("last", ["stab grell", None])
def test_two_games_from_one_save_both_last(last):
    first = new().plays(1)
    second = resumed()
    second.types("punch the guards")
    first.types(last) if last else first.session.saver.close()
    assert first.path != second.path
    assert [resumed(seat.path).game.now for seat in (first, second)] == [first.game.now, second.game.now]


def test_two_games_keep_each_others_preferences(profile):
    first, second = new(), new()
    first.types("brief")
    preferences.change(profile, second.game.preferences, taught={"yeet": "throw"})
    assert (preferences.load(profile).detail, preferences.load(profile).taught) == (
        "brief",
        {"yeet": "throw"},
    )


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_updates_from_several_processes_all_count(home):
    def count():
        for _ in range(30):
            Profile(home).file("count", 1).update(lambda stored: {"count": stored.get("count", 0) + 1})

    if (child := os.fork()) == 0:
        try:
            count()
        finally:
            os._exit(0)
    count()
    os.waitpid(child, 0)
    assert Profile(home).file("count", 1).read()["count"] == 60


def test_old_autosaves_are_pruned_and_named_saves_never(monkeypatch, profile):
    monkeypatch.setattr(folder, "AUTOSAVES_KEPT", 2)
    new().types("save as ballroom.auto-1")
    for age in range(4):
        os.utime(new().plays(1).path, (age + 1, age + 1))
    kept = {path.name for path in profile.saves.path.glob("*.json")}
    assert kept == {"ballroom-auto-1.json", "ballroom.auto-3.json", "ballroom.auto-4.json"}


class Filling(io.FileIO):
    """A file on a disk with room for ten more bytes."""

    def write(self, data):
        room = self.__dict__.setdefault("limit", os.fstat(self.fileno()).st_size + 10) - self.tell()
        if room <= 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data[:room])


def test_a_full_disk_is_one_warning_and_leaves_the_old_save(monkeypatch, profile):
    seat = new().plays(2)
    before = {path: path.read_bytes() for path in profile.saves.path.iterdir()}
    real = Path.open

    def full(path, mode="r", *args, **kwargs):
        if mode == "r+b":
            return Filling(path, "r+")
        if "w" not in mode:
            return real(path, mode, *args, **kwargs)
        real(path, mode).close()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(Path, "open", full)
        assert "No space left on device. Play goes on" in seat.plays(1).text
        assert "cannot be saved" not in seat.plays(1).text
        assert "cannot be saved" in seat.types("save late-1")
    assert {path: path.read_bytes() for path in profile.saves.path.iterdir()} == before
    seat.session.saver.close()
    assert resumed().game.now == seat.game.now


def test_a_folder_that_cannot_be_made_costs_only_the_saves(home):
    home.write_text("a file in the folder's place")
    seat = new()
    assert "cannot be saved" in seat.plays(1).text
    assert len(seat.plays(1).game.past) == 2


def test_a_save_is_on_the_disk_before_it_replaces_the_old_one(home, monkeypatch):
    path, seen = home / "save", []
    files.write_whole(path, "old")
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file).st_size, path.read_text())))
    files.write_whole(path, "newer")
    assert (seen, path.read_text()) == ([(len("newer"), "old")], "newer")


@pytest.mark.parametrize(("code", "saved"), [(errno.EINVAL, True), (errno.EIO, False)])
def test_a_disk_that_cannot_sync_still_saves_and_one_that_fails_keeps_the_old_save(code, saved, monkeypatch):
    def refuse(file):
        raise OSError(code, os.strerror(code))

    seat = new().plays(1)
    monkeypatch.setattr(os, "fsync", refuse)
    assert ("cannot be saved" not in seat.types("stab grell")) is saved
    assert resumed().game.now == (seat.game.now if saved else seat.game.past[-1])


def test_a_waiting_question_is_put_again_after_a_save_is_reported():
    text = new(own_dice=True).types("kick grell", "save mine-1")
    assert text.index("Saved.") < text.index("Roll 3d6")
    assert text.count("Roll 3d6") == 1
