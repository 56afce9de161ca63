"""Steps that explain or ask, exams, and dice off the task."""

import re

import pytest

from arena import rulesets
from arena.engine.state.events import Attack
from arena.loading.lessons import library
from arena.loading.lessons.schema import LessonFile
from arena.loading.parsing import examine
from arena.modes.lessons import rehearsal
from arena.session.coach import progress
from tests.modes.lessons.learner import Learner

HEAD = 'format = 1\ntitle = "Words"\n'
YARD = """
[scenes.yard]
cast = [
  { id = "wren", name = "Wren", side = "hero", player = true, items = ["sword"] },
  { id = "grell", name = "Grell", side = "villain", tier = "lieutenant" },
]
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        path = tmp_path / f"words-{len(list(tmp_path.iterdir()))}.toml"
        path.write_text(HEAD + text)
        return path

    return write


def test_a_lesson_of_words_alone_needs_no_scene(written, profile):
    path = written("""
[[steps]]
teach = "Heroes win ties."
[[steps]]
question = { text = "You win by 14. How many Strikes?", answers = 2, rule = "dvv.strikes", explain = "Ten." }
""")
    spec, messages = examine(LessonFile, path)
    assert (messages, list(rehearsal.problems(spec))) == ([], [])
    learner = Learner(path)
    assert "Heroes win ties." in learner.text
    assert "answer with a number" in learner.types("stab him")
    assert "The answer is 2. Ten." in learner.types("one")
    assert learner.records("end")[0]["outcome"] == "passed"
    assert progress.load(profile).wrong == {"dvv.strikes": 1}
    assert Learner(path, auto=True).records("call")[0]["right"]


@pytest.mark.parametrize(
    ("question", "reply", "right"),
    [
        ("answers = 2", "I make it two", True),
        ("answers = true", "nope", False),
        ('answers = ["the heroes", "we do"]', "heroes, I think", True),
        ('answers = ["the heroes"]', "not the heroes", False),
        ('answers = ["the heroes"]', "the villains", False),
        ('answers = "Agility", options = ["Charm", "Agility"]', "2", True),
        ('answers = "Agility", options = ["Charm", "Agility"]', "it's charm", False),
        ('answers = "3", options = ["5", "3"]', "3", True),
    ],
)
def test_a_plain_question_is_marked(written, question, reply, right):
    learner = Learner(written(f'[[steps]]\nquestion = {{ text = "Well?", {question} }}'))
    learner.types(reply)
    assert [call["right"] for call in learner.records("call")] == [right]


def test_the_fight_stands_still_between_played_steps(written):
    attack = 'task = "Attack."\ngoal = { event = "attack", actor = "wren" }\nanswers = ["stab Grell"]\n'
    path = written(f"""{YARD}
[[steps]]
story = "First, a word."
[[steps]]
scene = "yard"
{attack}
[[steps]]
question = {{ text = "Ready?", answers = "yes" }}
[[steps]]
{attack}""")
    assert list(rehearsal.problems(examine(LessonFile, path)[0])) == []
    learner = Learner(path)
    learner.types("stab Grell")
    fight = learner.game.fight
    learner.types("yes")
    assert (learner.step, learner.game.fight) == (3, fight)
    learner.types("stab Grell")
    assert learner.game.done


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ('question = { text = "?", answers = "c", options = ["a", "b"] }', "not among the options"),
        ('task = "Go."\nquestion = { text = "?", answers = 1 }', "a step of its own"),
        ('teach = "Hm."\n[[steps]]\ngoal = { event = "attack" }', "needs a scene"),
        ('hints = ["Hm."]', "goal is missing"),
    ],
)
def test_a_step_of_no_one_kind_is_refused(written, step, complaint):
    assert complaint in str(examine(LessonFile, written(f"[[steps]]\n{step}"))[1][0])


def refereed(question):
    """A call under `dvv`, worked out from the question's own words by the chapter."""
    if harm := re.search(r"with (\d+) against (\d+)(.*)How much", question):
        return str(1 + (int(harm[1]) - int(harm[2])) // 10 + sum(map(int, re.findall(r"[+-]\d+", harm[3]))))
    totals = []
    for side in question.partition("The attack is")[2].split("The defence is"):
        dice = re.search(r"\[(.*)\]|flat (\d+)", side)
        faces = sorted(map(int, (dice[1] or dice[2]).split(",")))[-3:]
        totals.append(sum(faces) + sum(map(int, re.findall(r"[+-]\d+", side))))
    hero = "(a hero) against" in question
    return "hit" if totals[0] > totals[1] or (totals[0] == totals[1] and hero) else "miss"


def test_an_exam_can_be_passed_from_its_questions_and_the_chapter(profile):
    learner = Learner("dvv-exam")
    while not learner.game.done:
        learner.types(refereed(learner.lesson.call(learner.game).question.text))
    assert learner.records("exam")[0]["missed"] == []
    assert len(learner.records("call")) > 5
    assert progress.load(profile).passed("dvv-exam")


@pytest.mark.parametrize("system", rulesets.SHIPPED)
def test_a_failed_exam_names_the_rules_to_go_over(system, profile):
    learner = Learner(name := library.course(system)[-1])
    while not learner.game.done:
        learner.types("skip")
    assert learner.records("end")[0]["outcome"] == "failed"
    assert all(f"({call['rule']}," in learner.text for call in learner.records("call"))
    assert not progress.load(profile).passed(name)


def test_dice_off_the_task_are_not_staged():
    """The step stages 2 successes for the sentinel. Ten dice on the goblin show just 2 one time in eight."""
    totals = set()
    for seed in range(8):
        learner = Learner("kahara-2-ranks", seed=seed)
        learner.calls()
        learner.types("stab the goblin")
        totals.add(next(part for part in learner.output if isinstance(part, Attack)).outcome.attack.total)
    assert len(totals) > 2


@pytest.mark.parametrize("line", ["trip the sentinel", "throw sand in the sentinel's eyes"])
def test_a_manoeuvre_passes_where_the_task_is_any_attack(line):
    learner = Learner("kahara-2-ranks")
    learner.calls()
    learner.says(line)
    assert learner.step > 1


def test_why_explains_the_learners_own_roll_after_the_scene_is_reset():
    learner = Learner("first")
    learner.types("hit him with my staff", "hit him with my staff", "tell him a lie about my grandmother")
    assert "the scene is now reset" in learner.text
    (dice,) = re.findall(r"(\d\+\d\+\d) \+11 Charm", learner.text)
    learner.types("why me")
    assert f"on 3d6: {dice}" in learner.text
    assert "Deceit" in learner.text
