"""A line appends to the autosave, and a row that was being written when the game died is left out."""

import json

import pytest

from arena.loading.files import ContentError
from arena.session.coach import progress
from arena.storage import files, folder, journal
from tests.storage.games import new, resumed


def test_a_line_rewrites_nothing_but_the_header(monkeypatch):
    seat = new().plays(2)
    monkeypatch.setattr(progress, "record_play", lambda *_: None)
    monkeypatch.setattr(files, "write_whole", None)
    for line in ("stab grell", "undo 2", "kick grell", "punch grell"):
        before = seat.path.read_bytes()
        seat.types(line)
        body = before[journal.HEADER_BYTES : -len(journal.CLOSING)]
        assert seat.path.read_bytes()[journal.HEADER_BYTES :].startswith(body)
        assert folder.previous(seat.path).read_bytes() == before
        assert resumed(seat.path).game.past == seat.game.past
    assert len(json.loads(seat.path.read_bytes())["journal"]) == 6


def test_a_row_torn_at_any_point_loses_only_its_own_line(tmp_path):
    seat = new().plays(2)
    before, moment = seat.path.read_bytes(), seat.game.now
    after = seat.plays(1).path.read_bytes()
    end = len(before) - len(journal.CLOSING)
    for written in (end + 1, end + 3, end + 9, (end + len(after)) // 2, len(after) - 2):
        (torn := tmp_path / "torn.json").write_bytes(before[:end] + after[end:written] + before[written:])
        assert resumed(torn).game.now == moment


def test_a_torn_autosave_is_mended_by_the_next_line():
    path = new().plays(2).path
    path.write_bytes(path.read_bytes()[: -len(journal.CLOSING)] + b',\n{"kept":[3,')
    seat = resumed().plays(2)
    assert seat.path == path
    assert resumed().game.past == seat.game.past


def test_a_copy_that_lost_whole_rows_is_not_taken_for_a_torn_one(tmp_path):
    data = new().plays(3).path.read_bytes()
    (cut := tmp_path / "cut.json").write_bytes(data[: data.rindex(b',\n{"kept"')])
    with pytest.raises(ContentError, match="cut short"):
        resumed(cut)


def test_undo_past_what_the_save_has_forgotten_is_still_saved(monkeypatch):
    seat = new().plays(8)
    monkeypatch.setattr(journal, "MOST_BYTES", seat.path.stat().st_size * 3 // 4)
    seat.plays(1).types("undo 4")
    assert resumed().game.now == seat.game.now


def test_a_named_save_between_lines_leaves_the_autosave_in_step():
    seat = new()
    seat.types("kick grell", "stab grell", "save one", "undo", "save two", "punch grell")
    assert resumed(seat.path).game.log == seat.game.log


def test_the_longest_title_fits_in_the_header():
    about = journal.About("adventure", "\x01" * 1000, finished=False)
    assert len(journal.header(about, journal.MOST_BYTES)) == journal.HEADER_BYTES
