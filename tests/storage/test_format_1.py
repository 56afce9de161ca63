"""Files from format 1, which every later version must open as they are."""

import shutil

import pytest

from arena.session.coach import progress
from tests.storage.games import FIXTURES, resumed


@pytest.mark.parametrize(("kind", "line"), [("fight", "roll"), ("lesson", "skip"), ("adventure", "3")])
def test_an_old_save_opens_and_plays_on(kind, line):
    seat = resumed(FIXTURES / f"{kind}.json")
    assert seat.game.script.kind == kind
    lines = len(seat.game.log)
    seat.types(line)
    assert len(seat.game.log) == lines + 1
    assert resumed().game.now == seat.game.now
    seat.types("undo 99")
    assert len(seat.game.log) == 1


def test_an_old_progress_file_opens_and_grows(home):
    home.mkdir()
    shutil.copy(FIXTURES / "progress.json", progress.path())
    progress.record_lesson("another", "passed")
    assert progress.load().lessons == {"first": "skipped", "another": "passed"}
