"""Each fault of a lesson file is reported on its line, with a fix."""

import pytest

from arena.loading.lessons import library
from arena.loading.lessons.schema import LessonFile
from arena.loading.parsing import examine
from tests.modes.lessons.test_lesson import EXAMPLE


@pytest.mark.parametrize(
    ("sound", "faulty", "said"),
    [
        ('scene = "yard"', 'scene = "yrad"', '"yard"'),
        ('rules = ["dvv.ties"]', 'rules = ["dvv.tie"]', '"dvv.ties"'),
        ('goal = { event = "attack", actor = "grell" }', 'goal = { event = "atack" }', '"attack"'),
        (
            'goal = { event = "attack", actor = "grell" }',
            'goal = { event = "down", actor = "grell" }',
            "a key of down",
        ),
        (
            'goal = { event = "attack", actor = "grell" }',
            'goal = { event = "attack", actor = "grel" }',
            '"grell"',
        ),
        ('{ who = "wren", margin = 0 }', '{ who = "wren" }', "one of faces, score, total and margin"),
        ('{ who = "wren", margin = 0 }', '{ roll = "defense", score = 3 }', '"defence"'),
        ('{ who = "wren", margin = 0 }', '{ roll = "damage", margin = 3 }', "Write score or total"),
        ('act = "strike", target = "wren"', 'act = "stirke"', '"strike"'),
        ('act = "strike", target = "wren"', 'act = "stunt", prop = "gate"', "not a prop"),
        ('act = "strike", target = "wren"', 'target = "wren"', "act or choose"),
        ('answers = ["end turn", "stand still", "pass"]', "answers = []", "model answer"),
        ('ask = "result"', 'ask = "reslut"', '"result"'),
        ("His {attack.total}", "His {atack.total}", '"attack"'),
        ('teach = "Heroes', 'taech = "Heroes', '"teach"'),
        ('tier = "lieutenant"', 'tier = "leutenant"', '"lieutenant"'),
    ],
)
def test_a_fault(tmp_path, sound, faulty, said):
    path, text = tmp_path / "ties.toml", EXAMPLE.replace(sound, faulty)
    path.write_text(text, encoding="utf-8")
    spec, (message,) = examine(LessonFile, path)
    assert spec is None
    assert said in message.text
    assert message.line == EXAMPLE[: EXAMPLE.index(sound)].count("\n") + 1


def test_a_course_runs_in_the_order_of_its_numbers_and_takes_in_your_own(home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "dvv-10-mine.toml").write_text(EXAMPLE, encoding="utf-8")
    course = library.course("dvv")
    assert (course[0], course[-1]) == ("dvv-1-strikes", "dvv-10-mine")
