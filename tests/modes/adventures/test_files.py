"""The adventure in the guide plays, and each kind of fault in it is reported on its line."""

import re
from pathlib import Path

import pytest

from arena.cli import main
from arena.loading.adventures.schema import AdventureFile
from arena.loading.parsing import examine
from tests.modes.adventures.party import Adventurer

GUIDE = Path(__file__).parents[3] / "docs" / "adventures.md"
SAMPLE = "\n".join(re.findall(r"```toml\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL))


def written(tmp_path, text):
    path = tmp_path / "tale.toml"
    path.write_text(text, encoding="utf-8")
    return path


def test_the_guides_adventure_is_sound_and_plays(tmp_path):
    path = written(tmp_path, SAMPLE)
    assert examine(AdventureFile, path)[1] == []
    player = Adventurer(str(path))
    player.types("search the reeds", "give the troll the turnip", "north")
    assert player.story.ending == "home"


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ('go = "larder"', 'go = "lardr"', 'Did you mean "larder"?'),
        ('fight = "toll"', 'fight = "tol"', 'Did you mean "toll"?'),
        ('end = "home"', 'end = "hom"', 'Did you mean "home"?'),
        ('when = ["turnip"]', 'when = ["turnips"]', 'Did you mean "turnip"?'),
        ('on = "reeds"', 'on = "reed"', 'Did you mean "reeds"?'),
        ('outcomes = ["won"]', 'outcomes = ["wno"]', 'Did you mean "won"?'),
        ('tier = "boss"', 'tier = "bos"', 'Did you mean "boss"?'),
        ("greeting = ", "greting = ", 'Did you mean "greeting"?'),
        ('items = ["sword"]', 'powers = [{ id = "wrath", status = "stuned" }]', 'Did you mean "stunned"?'),
        ('on = "reeds"', 'roll = "persuade"', "one of the people here"),
    ],
)
def test_a_fault_is_reported_on_its_line(tmp_path, old, new, fix):
    text = SAMPLE.replace(old, new, 1)
    spec, messages = examine(AdventureFile, written(tmp_path, text))
    line = text[: text.index(new)].count("\n") + 1
    assert spec is None
    assert [message.line for message in messages if fix in message.text] == [line]


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ('about the toll",', 'about the toll", when = ["playing-nibb"],', 'Did you mean "playing-nib"?'),
        ('["won"], gain = ["paid"]', '["won"], gain = ["piad"]', 'Did you mean "paid"?'),
        ('kind = "sundry"', 'kind = "sundry", tags = ["rnaged"]', 'Did you mean "ranged"?'),
        ('title = "Teeth, Then"', 'rules = "elan"\ntitle = "Teeth"', 'played under "dvv"'),
    ],
)
def test_a_likely_slip_gets_a_warning_on_its_line(tmp_path, old, new, fix):
    text = SAMPLE.replace(old, new, 1)
    spec, (message,) = examine(AdventureFile, written(tmp_path, text))
    assert spec
    assert fix in message.text
    assert message.line == text[: text.index(new)].count("\n") + 1


def test_a_fight_is_checked_under_the_adventures_rules(tmp_path):
    grumbling = SAMPLE.replace('tier = "boss"', 'tier = "boss", statuses = ["grumbling"]')
    assert examine(AdventureFile, written(tmp_path, f'rules = "peril"\n{grumbling}'))[1] == []
    assert '"grumbling" is not a status' in examine(AdventureFile, written(tmp_path, grumbling))[1][0].text


def test_a_dead_end_is_reported_with_the_way_into_it(tmp_path):
    text = SAMPLE.replace('exits = [{ go = "bank", aliases = ["out"] }]', "")
    spec, (message,) = examine(AdventureFile, written(tmp_path, text))
    assert spec is None
    assert 'from "larder" after: attack the troll; lost.' in message.text


def test_an_ending_that_nobody_can_reach_gets_a_warning(tmp_path):
    text = SAMPLE.replace("endings = [", 'endings = [{ id = "moon", title = "Moon", text = "Up." }, ')
    spec, (message,) = examine(AdventureFile, written(tmp_path, text))
    assert spec
    assert 'no play can reach "moon"' in message.text


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ('bribe = "easy"', 'brbie = "easy"', 'Did you mean "bribe"'),
        ('bribe = "easy"', 'bribe = "trivial"', "desperate"),
        (
            'failed = { text = "He sighs, and stands up.", fight = "toll" }',
            'failed = "No."',
            "must each lead on",
        ),
        ('clue = ["reeds"]', 'clue = ["reads"]', 'Did you mean "reeds"'),
        ("replies.smell", "replies.smel", 'Did you mean "smell"'),
    ],
)
def test_a_fault_in_an_obstacle_a_clue_or_a_reply_is_reported(tmp_path, capsys, old, new, fix):
    assert old in SAMPLE
    (tmp_path / "toll.toml").write_text(SAMPLE.replace(old, new), encoding="utf-8")
    assert main(["check", str(tmp_path / "toll.toml")]) != 0
    assert fix in "".join(capsys.readouterr())
