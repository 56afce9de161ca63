"""Every shipped lesson. `-k peril` runs one course."""

from functools import cache
from random import Random

import pytest

import content
from arena import rulesets
from arena.loading import files, rulebook
from arena.loading.lessons import library
from arena.loading.lessons.schema import LessonFile
from arena.loading.parsing import examine
from arena.modes.lessons.lesson import ASTRAY
from tests.modes.lessons.learner import Learner, load

NAMES = [path.stem for path in files.within(content.ROOT / "lessons")]
PHRASINGS = 3
OF_OTHER_MODES = {"arena.campaign", "arena.obstacles"}  # which cannot arise in a lesson
WANDERINGS = (
    *("run away", "I surrender", "wait", "end turn", "drop my weapon", "hide", "attack", "kill them all"),
    *(
        "threaten him",
        "defend",
        "rest",
        "yes",
        "no",
        "2",
        "xyzzy",
        "undo",
        "look",
        "why",
        "rules cover",
        "hint",
    ),
)


@cache
def demonstrated(name):
    return Learner(name, auto=True)


@pytest.mark.parametrize("name", NAMES)
def test_the_file_has_no_errors_or_warnings(name):
    assert [str(message) for message in examine(LessonFile, files.find("lessons", name))[1]] == []


@pytest.mark.parametrize("name", NAMES)
def test_the_model_answers_pass_and_every_question_is_put(name):
    learner = demonstrated(name)
    assert [step for step in learner.records("step") if step["outcome"] != "passed"] == [], learner.text
    assert learner.records("end")[-1]["outcome"] == "passed"
    written = sum(len(step.calls) + bool(step.question) for step in learner.lesson.spec.steps)
    assert len(learner.records("call")) == written + sum(exam["asked"] for exam in learner.records("exam"))


@pytest.mark.parametrize("name", NAMES)
def test_each_step_passes_in_three_phrasings(name):
    steps = load(name)[1].steps
    assert all(len(set(step.answers)) >= PHRASINGS for step in steps if step.answers)
    for phrasing in range(1, max(len(step.answers) for step in steps)):
        learner = Learner(name)
        learner.calls()
        while not learner.game.done and steps[learner.step].answers:
            at = learner.step
            lines = steps[at].answers[phrasing % len(steps[at].answers)]
            learner.says(*lines)
            assert learner.step > at or learner.game.done, f"step {at + 1}, {lines}:\n{learner.text}"
            while steps[learner.step].free and not learner.game.done:
                learner.types("skip")
        assert learner.game.done or steps[learner.step].free


@pytest.mark.parametrize("name", NAMES)
def test_no_wandering_strands_the_learner(name):
    """After any lines, doing as the last hint says passes the step."""
    learner, chance = Learner(name), Random(name)
    steps = learner.lesson.spec.steps
    for _ in range(4 * len(steps)):
        if not learner.game.done:
            learner.types(*chance.sample(WANDERINGS, 1))
        if not learner.game.done:
            learner.types(chance.choice(WANDERINGS))
            learner.calls()
        if learner.game.done:
            break
        at = learner.step
        if steps[at].free:
            learner.types("skip")
        elif ASTRAY in learner.types(*["hint"] * (len(steps[at].hints) + 1)):
            learner.types("retry")
            learner.says(*steps[at].model)
        else:
            learner.says(*learner.text.split("\n")[0].split("`")[1::2])
        assert learner.step > at or learner.game.done, f"step {at + 1}:\n{learner.text}"
    assert learner.game.done


@pytest.mark.parametrize("system", rulesets.SHIPPED)
def test_the_course_shows_every_rule_in_play_and_ends_in_a_free_fight_and_an_exam(system):
    """Free fights do not count: the dice could go another way."""
    names = library.course(system)
    cited = set().union(*(demonstrated(name).cited for name in names))
    books = (system, rulebook.SHARED) if system == rulesets.DEFAULT else (system,)
    assert (
        sorted({rule for book in books for rule in rulebook.book(book).rules} - cited - OF_OTHER_MODES) == []
    )
    assert {load(name)[1].rules for name in names} == {system}
    assert load(names[-2])[1].steps[-1].free
    assert load(names[-1])[1].steps[-1].exam
