"""`arena learn`."""

import io
import json

import pytest

from arena.cli import main
from arena.game.coach import progress
from arena.loading import lessons


@pytest.fixture
def learn(monkeypatch, capsys):
    def run(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert main(["learn", *args]) == 0
        return capsys.readouterr().out

    return run


def test_alone_it_shows_progress_and_offers_a_newcomer_the_first_lesson(learn):
    shown = learn(typed="\n")
    assert f"(dvv): 0 of {len(lessons.course('dvv'))} lessons passed" in shown
    assert "plum pie" in shown


def test_a_ruleset_takes_its_next_lesson_and_then_offers_the_one_after(learn):
    progress.record_lesson("dvv-1-strikes", "passed")
    progress.record_lesson("dvv-2-turns", "skipped")
    shown = learn("DVV", typed="skip\n" * 3 + "1\n")
    assert shown.index("The library") < shown.index("1. dvv 4 of") < shown.index("Deal with the footman")


def test_a_finished_course_shows_its_rules_and_offers_a_drill(learn):
    for name in lessons.course("dvv"):
        progress.record_lesson(name, "passed")
    assert "1. A quick drill" in learn("dvv")


@pytest.mark.parametrize(
    ("args", "typed", "outcome"), [(["--auto"], "", "passed"), ([], "skip\n" * 9, "skipped")]
)
def test_json_closes_with_the_outcome(learn, args, typed, outcome):
    records = list(map(json.loads, learn("first", "--json", *args, typed=typed).splitlines()))
    assert (records[-1]["event"], records[-1]["outcome"]) == ("end", outcome)


@pytest.mark.parametrize(
    ("args", "status"), [(["frist"], 1), (["first", "dvv"], 2), (["drill", "--auto"], 2)]
)
def test_a_wrong_name_or_call_is_refused(capsys, args, status):
    assert main(["learn", *args]) == status
    assert capsys.readouterr().err
