import json

import pytest

from arena.session.coach import progress
from arena.session.coach.progress import Mark


def test_a_rule_climbs_from_unseen_to_answered(profile):
    marks = [progress.load(profile).mark("dvv.ties")]
    for record in (
        lambda: progress.record_play(profile, ["dvv.ties"], [], []),
        lambda: progress.record_play(profile, [], ["dvv.ties"], []),
        lambda: progress.record_answer(profile, "dvv.ties", False),
        lambda: progress.record_answer(profile, "dvv.ties", True),
    ):
        record()
        marks.append(progress.load(profile).mark("dvv.ties"))
    assert marks == [Mark.UNSEEN, Mark.SEEN, Mark.USED, Mark.USED, Mark.ANSWERED]


def test_a_passed_lesson_stays_passed(profile):
    for lesson, outcome in [("one", "skipped"), ("one", "passed"), ("one", "skipped"), ("two", "skipped")]:
        progress.record_lesson(profile, lesson, outcome)
    assert progress.load(profile).lessons == {"one": "passed", "two": "skipped"}


def test_the_report_puts_each_rule_under_its_mark(profile):
    progress.record_answer(profile, "dvv.ties", True)
    progress.record_play(profile, ["dvv.burning", "peril.tie"], ["dvv.attack"], [])
    texts = [line.text for line in progress.report(profile, "dvv")]
    assert texts[0].endswith(": 1 answered correctly, 1 used, 1 seen, 27 unseen.")
    assert texts[1:4] == ["  Answered correctly: Ties.", "  Used: Attacking.", "  Seen: Burning."]
    assert len(progress.report(profile)) == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"format": 1, "seen": {"dvv.ti', "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[]", "damaged"),
        (b'{"format": 1, "right": {"dvv.ties": "2"}}', "damaged"),
        (b'{"format": 2, "right": []}', "newer version"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(home, data, cause, profile):
    home.mkdir()
    progress.file(profile).path.write_bytes(data)
    progress.record_answer(profile, "dvv.ties", True)
    assert progress.file(profile).path.read_bytes() == data
    assert cause in progress.report(profile, "dvv")[0].text


def test_a_file_saved_by_an_editor_still_counts(home, profile):
    home.mkdir()
    progress.file(profile).path.write_text(
        json.dumps({"format": 1, "right": {"dvv.ties": 1}}), encoding="utf-8-sig"
    )
    progress.record_answer(profile, "dvv.ties", True)
    assert progress.load(profile).right == {"dvv.ties": 2}


def test_a_folder_that_cannot_be_written_stops_nothing(home, profile):
    home.write_text("a file where the folder should be")
    progress.record_lesson(profile, "one", "passed")
    assert progress.load(profile).lessons == {}
