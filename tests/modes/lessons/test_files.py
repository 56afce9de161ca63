"""Each fault of a lesson file is reported on its line, with a fix."""

import json

import pytest

from arena.cli import main
from arena.loading import encounters, files
from arena.loading.lessons import library, names
from arena.loading.lessons.schema import LessonFile
from arena.loading.parsing import examine, parse
from arena.loading.schema import EncounterFile
from arena.modes.lessons.patterns import record_of
from arena.rulesets import SHIPPED
from tests.modes.lessons.test_lesson import EXAMPLE
from tests.table import play_out

GOAL = 'goal = { event = "attack", actor = "grell" }'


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
        ('act = "strike", target = "wren"', 'act = "strike", item = "sowrd"', '"sword"'),
        ('act = "strike", target = "wren"', 'act = "cast", power = "wrath"', "not a power in this scene"),
        (
            'on = { event = "attack", actor = "grell" }',
            'on = { event = "attack", act = "stirke" }',
            '"strike"',
        ),
        ('ask = "result"', 'ask = "reslut"', '"result"'),
        ('ask = "result"', 'ask = "attack.modifiers.0.vlaue"', '"value"'),
        ('ask = "result"', 'ask = "harm.total"', "harm is a plain value"),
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


def checked(tmp_path, capsys, text):
    """What `arena check` says, each with the text of its line."""
    (path := tmp_path / "ties.toml").write_text(text, encoding="utf-8")
    main(["check", "--json", str(path)])
    found = json.loads(capsys.readouterr().out)["problems"]
    return [(each["level"], text.split("\n")[each["line"] - 1], each["text"]) for each in found]


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ('event = "attack", target = ["wren", "!grel"]', '"grell"'),
        ('event = "attack", step.target = "wern"', '"wren"'),
        ('event = "attack", "defence.who" = "wern"', '"wren"'),
        ('event = "attack", step.traget = "wren"', '"target"'),
        ('event = "attack", step.how = "brutl"', '"brutal"'),
        ('event = "attack", step.prop = "gate"', "not a prop"),
        ('event = "attack", result = "hti"', '"hit"'),
        ('event = "attack", attack.modifiers.rule = "dvv.tie"', '"dvv.ties"'),
        ('event = "ordered", order.trigger.cue = "movse"', '"moves"'),
        ('event = "initiative", order.0 = "wern"', '"wren"'),
        ('event = "down", by = "wern"', '"wren"'),
        ('event = "guarding", ward = "wern"', '"wren"'),
        ('event = "took", source = "wern"', '"wren"'),
        ('event = "took", item = "sowrd"', '"sword"'),
        ('event = "moved", place = "gate"', "not a zone"),
        ('event = "status_gained", status = "stuned"', '"stunned"'),
        ('event = "power_used", power = "wrath"', "not a power"),
        ('event = "end", outcome = "wno"', '"won"'),
        ('event = "command", name = "inv"', '"inventory"'),
        ('event = "attack", actor = "wren"', "the model answer does not meet this goal"),
        ('event = "check", purpose = "hdie"', "the model answer does not meet this goal"),
    ],
)
def test_a_goal_that_nothing_meets(tmp_path, capsys, pattern, said):
    goal = f"goal = {{ {pattern} }}"
    ((level, line, text),) = checked(tmp_path, capsys, EXAMPLE.replace(GOAL, goal))
    assert (level, line) == ("error", goal)
    assert said in text


def test_the_ids_of_a_step_in_an_encounter(tmp_path, capsys):
    text = EXAMPLE.replace('scene = "yard"', 'encounter = "ballroom"').replace(GOAL, GOAL.replace("ll", "l"))
    ((_, line, said),) = checked(tmp_path, capsys, text)
    assert line.startswith("goal") and 'Did you mean "grell"?' in said


def test_ids_and_keys_may_be_in_any_case_as_elsewhere(tmp_path, capsys):
    text = EXAMPLE.replace('"grell"', '"Captain Grell"').replace('event = "attack"', 'Event = "Attack"')
    text = text.replace('"dvv.ties"', '"DVV.Ties"').replace('"result"', '"Result"')
    assert checked(tmp_path, capsys, f'{text}\n[[steps]]\nencounter = "Duel"\nfree = true') == []


def test_an_encounter_with_errors_of_its_own(tmp_path, capsys, home):
    (home / "encounters").mkdir(parents=True)
    (home / "encounters" / "mill.toml").write_text("format = 1", encoding="utf-8")
    ((_, line, said),) = checked(tmp_path, capsys, EXAMPLE.replace('scene = "yard"', 'encounter = "mill"'))
    assert line == 'encounter = "mill"' and "errors of its own" in said


@pytest.mark.parametrize(
    ("sound", "faulty", "said"),
    [
        (
            'on = { event = "attack", actor = "grell" }',
            'on = { event = "attack", actor = "wren" }',
            "never put",
        ),
        ('target = "wren" }]', 'target = "wren" }, { who = "grell", choose = "yse" }]', "never offered"),
    ],
)
def test_staging_that_goes_unused_gets_a_warning(tmp_path, capsys, sound, faulty, said):
    ((level, line, text),) = checked(tmp_path, capsys, EXAMPLE.replace(sound, faulty))
    assert level == "warning" and faulty in line and said in text


@pytest.mark.parametrize(
    ("name", "system"),
    [
        pytest.param(name, system, marks=() if row == column else pytest.mark.slow)
        for row, name in enumerate(["ballroom", "moon-magnet", "skyrail", "wyrm-ford"])
        for column, system in enumerate(SHIPPED)
    ],
)
def test_whatever_really_happens_may_be_a_goal(name, system):
    scene = parse(EncounterFile, files.find("encounters", name))
    known = names.everywhere() | names.in_scene(scene, system, strict=False)
    for policy in ("random", "tactical"):
        for event in play_out(encounters.build(scene, name, rules=system), policy)[1]:
            goal = without_blanks(record_of(event))
            assert [*names.keys((), goal), *names.values((), goal, known)] == [], goal


def without_blanks(value):
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: without_blanks(entry) for key, entry in value.items() if entry is not None}
    return list(map(without_blanks, value)) if isinstance(value, list) else value


def test_a_course_runs_in_the_order_of_its_numbers_and_takes_in_your_own(home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "dvv-10-mine.toml").write_text(EXAMPLE, encoding="utf-8")
    course = library.course("dvv")
    assert (course[0], *course[-2:]) == ("dvv-1-strikes", "dvv-10-mine", "dvv-exam")
