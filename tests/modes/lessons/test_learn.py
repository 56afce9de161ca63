"""`arena learn`."""

import io
import json

import pytest

from arena.cli import main
from arena.loading.lessons import library
from arena.session.coach import progress


@pytest.fixture
def learn(monkeypatch, capsys):
    def run(*args, typed="", command="learn"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert main([command, *args]) == 0
        return capsys.readouterr().out

    return run


def test_alone_it_shows_progress_and_offers_a_newcomer_the_first_lesson(learn):
    shown = learn(typed="\n")
    assert f"(dvv): 0 of {len(library.course('dvv'))} lessons passed" in shown
    assert "plum pie" in shown


def test_a_ruleset_takes_its_next_lesson_and_then_offers_the_one_after(learn, profile):
    progress.record_lesson(profile, "dvv-1-strikes", "passed")
    progress.record_lesson(profile, "dvv-2-turns", "skipped")
    shown = learn("DVV", typed="skip\n" * 3 + "1\n")
    assert (
        shown.index("The library")
        < shown.index("Victorious, lesson 4 of")
        < shown.index("Deal with the footman")
    )


def test_a_finished_course_shows_its_rules_and_offers_a_drill(learn, profile):
    for name in library.course("dvv"):
        progress.record_lesson(profile, name, "passed")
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


def test_a_resumed_lesson_ends_with_the_offer_of_the_next(learn):
    assert "What next?" not in learn("dvv-3-pairs", typed="skip\nquit\n")
    shown = learn(command="resume", typed="skip\n" * 2 + "1\n")
    assert shown.index("Victorious, lesson 4 of") < shown.index("Deal with the footman")


def test_a_finished_lesson_is_not_taken_up_again(learn):
    learn("dvv-3-pairs", typed="skip\n" * 3)
    shown = learn(command="resume")
    assert "What next?" in shown
    assert "Your task" not in shown


def test_a_save_holds_the_encounter_that_a_later_step_names(learn, home):
    step = '[[steps]]\nfree = true\ntask = "Win."\nencounter = "{}"\n'
    files = {
        "lessons/two.toml": f'format = 1\ntitle = "Two"\n{step.format("duel")}{step.format("mine")}',
        "encounters/mine.toml": 'format = 1\ntitle = "Mine"\nintro = "A troll looms."\ncast = ['
        '{ id = "a", name = "Ada", side = "hero" }, { id = "t", name = "Troll", side = "villain" }]',
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(text, encoding="utf-8")
    learn("two", "--seed", "1", typed="save as here\n")
    for name in files:
        (home / name).unlink()
    assert "A troll looms." in learn("here", command="resume", typed="skip\n")
