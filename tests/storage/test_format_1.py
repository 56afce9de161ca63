"""Files that format 1 wrote, which every later version must open whole."""

import gzip
import json
import shutil

import pytest

from arena.session import preferences
from arena.session.coach import progress
from tests.storage.games import FIXTURES, resumed

SAVES = sorted(path.name for path in FIXTURES.glob("*.json.gz"))


@pytest.mark.parametrize(("kind", "line"), [("fight", "roll"), ("lesson", "skip"), ("adventure", "3")])
def test_an_old_save_opens_and_plays_on(kind, line):
    seat = resumed(FIXTURES / f"{kind}.json")
    assert seat.game.mode.kind == kind
    lines = len(seat.game.log)
    seat.types(line)
    assert len(seat.game.log) == lines + 1
    assert resumed().game.now == seat.game.now
    seat.types("undo 99")
    assert len(seat.game.log) == 1


@pytest.mark.parametrize("name", SAVES)
def test_every_old_save_opens_whole_and_plays_on(name, tmp_path):
    (path := tmp_path / "old.json").write_bytes(gzip.decompress((FIXTURES / name).read_bytes()))
    old, seat = json.loads(path.read_bytes()), resumed(path)
    game, fight = seat.game, old["now"]["fight"]
    assert [(entry.typed, len(entry.output)) for entry in game.log] == [
        (row["typed"], len(row["output"])) for row in old["log"]
    ]
    assert len(game.past) == len(old["undo"])
    assert (game.fight.round, len(game.fight.pending)) == (
        fight.get("round", 0),
        len(fight.get("pending", ())),
    )
    assert [(one.id, one.zone, one.harm) for one in game.fight.fighters.values()] == [
        (one["id"], one["zone"], one.get("harm", 0)) for one in fight["fighters"].values()
    ]

    seat.session.saver.save_as("again")
    twin = resumed("again")
    assert (twin.game.now, twin.game.past, twin.game.log) == (game.now, game.past, game.log)
    assert seat.plays(1).text == twin.plays(1).text
    twin.types(f"undo {len(twin.game.past)}")
    assert twin.game.past == []
    assert twin.plays(1).text


def test_an_old_progress_file_opens_and_grows(home, profile):
    home.mkdir()
    shutil.copy(FIXTURES / "progress-full.json", home / "progress.json")
    old = json.loads((home / "progress.json").read_bytes())
    assert progress.load(profile).right == old["right"]
    progress.record_lesson(profile, "another", "passed")
    grown = old | {"lessons": old["lessons"] | {"another": "passed"}}
    assert json.loads((home / "progress.json").read_bytes()) == grown


def test_old_preferences_open_whole(home, profile):
    home.mkdir()
    old = json.loads(shutil.copy(FIXTURES / "preferences.json", home / "preferences.json").read_bytes())
    assert preferences.load(profile) == preferences.Preferences(old["detail"], old["coach"], old["taught"])


def test_a_correction_in_an_old_save_takes_back_one_line_of_two_alike(tmp_path):
    packed = (FIXTURES / "fight-same-line-twice.json.gz").read_bytes()
    (path := tmp_path / "old.json").write_bytes(gzip.decompress(packed))
    seat = resumed(path)
    seat.types("no, I meant the guards")
    assert [entry.typed for entry in seat.game.log] == [None, "kick grell", "no, I meant the guards"]
