"""The teacher's conduct, on the lesson that docs/lessons.md gives as its example and on the first lesson."""

import re
from pathlib import Path

import pytest

from arena.modes.lessons.lesson import ASTRAY, STAGED
from arena.modes.lessons.patterns import matches, tick
from arena.session.coach import progress
from tests.modes.lessons.learner import Learner
from tests.player import preview

GUIDE = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
TO_THE_CALL = ("kick Grell", "end turn")


@pytest.fixture
def learner(tmp_path):
    (tmp_path / "ties.toml").write_text(EXAMPLE, encoding="utf-8")
    return Learner(tmp_path / "ties.toml")


def test_a_step_says_that_its_dice_are_staged_and_whose_its_rule_is(learner):
    assert STAGED in learner.text
    assert "dvv.ties: as published, with a ruling of ours" in learner.text


@pytest.mark.parametrize("line", ["kick Grell", "stab him", "threaten him", "cast a spell at him"])
def test_a_staged_margin_holds_whatever_is_rolled(learner, line):
    learner.types(line)
    (attack,) = learner.events("attack")
    assert attack["attack"]["total"] == attack["defence"]["total"]
    assert learner.step == 1


def test_a_call_comes_before_its_result_and_commands_leave_it_open(learner, profile):
    learner.types(*TO_THE_CALL)
    assert not learner.events("attack")
    for line in ("look", "why", "rules ties", "hint", "I stab him", "hit him"):
        assert learner.types(line).endswith("hit or miss?")
    assert progress.load(profile).right == progress.load(profile).wrong == {}


@pytest.mark.parametrize("line", ["miss", "He misses!", "no", "it doesn't hit", "failure"])
def test_a_right_call_in_any_words_is_recorded(learner, line, profile):
    assert "Right: miss." in learner.types(*TO_THE_CALL, line)
    assert progress.load(profile).right == {"dvv.ties": 1}
    assert progress.load(profile).passed("ties")


def test_a_wrong_call_is_explained_and_the_lesson_goes_on(learner, profile):
    text = learner.types(*TO_THE_CALL, "hit")
    assert "The answer is miss. A hero wins a tie in defence too." in text
    assert "Margin +0" in text
    assert progress.load(profile).wrong == {"dvv.ties": 1}
    assert learner.records("end")[0]["outcome"] == "passed"


def test_hints_grow_to_the_answer_and_are_not_lines_to_undo(learner):
    assert "You have a sword." in learner.types("hint")
    assert "`stab Grell`" in learner.types("hint")
    assert "nothing to take back" in learner.types("undo")


def test_the_toolbar_reads_neither_a_lesson_word_nor_an_answer_as_a_deed(learner):
    assert preview(learner.game, "skip").startswith("skip:")
    learner.types(*TO_THE_CALL)
    assert preview(learner.game, "it hits him") == "answer: your call"


def test_undo_crosses_steps(learner):
    assert "Attack Grell." in learner.types("kick Grell", "undo")
    assert (learner.step, learner.fight["grell"].harm) == (0, 0)


def test_giving_up_brings_the_offer_of_a_fresh_start(learner):
    assert ASTRAY in learner.types("I surrender", "yes")
    learner.types("retry", "kick Grell")
    assert learner.step == 1


def test_a_harmless_detour_brings_only_a_reminder(learner):
    text = learner.types("drop my sword")
    assert "Still to do: Attack Grell." in text
    assert ASTRAY not in text


def test_skipping_leaves_the_scene_as_the_model_answer_would(learner, profile):
    learner.types("skip")
    assert (learner.step, learner.fight["grell"].harm) == (1, 1)
    learner.types("skip")
    assert progress.load(profile).lessons == {"ties": "skipped"}


def test_a_step_that_the_last_one_spoilt_is_set_up_afresh():
    learner = Learner("first")
    learner.types("roll the barrel at Grub", "threaten him", "miss", "look")
    assert "reset to suit this step" in learner.text
    learner.says("roll the barrel at Grub")
    assert learner.step == 5


def test_auto_records_nothing(home, profile):
    assert Learner("first", auto=True).game.done
    assert not progress.file(profile).path.exists()


RECORD = {"event": "attack", "harm": 2, "rules": ["a", "b"], "step": {"prop": None, "how": ["trip"]}}


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ({"event": ["check", "attack"], "harm": 2}, True),
        ({"rules": ["a", "b"]}, True),
        ({"rules": ["a", "c"]}, False),
        ({"rules": "!a"}, False),
        ({"harm": ">=2"}, True),
        ({"harm": "<2"}, False),
        ({"event": ">2"}, False),
        ({"step": {"how": "trip"}}, True),
        ({"step.prop": "*"}, False),
        ({"step.how.0": "trip"}, True),
        ({"target": "grell"}, False),
    ],
)
def test_patterns(pattern, expected):
    assert matches(pattern, RECORD) is expected


def test_only_a_pattern_written_twice_needs_two_events():
    goal = [{"harm": 2}, {"harm": 2}, {"event": "attack"}]
    assert tick(goal, (), [RECORD]) == (0, 2)
    assert tick(goal, (0, 2), [RECORD]) == (0, 2, 1)
