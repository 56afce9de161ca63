"""An author's own folder, and what `arena new` writes there, as typed at the command line."""

import io
import shutil

import pytest

from ai.tactics.personalities import personality
from arena.cli import main
from arena.engine.state.steps import Act
from arena.loading import encounters
from tests.loading.samples import saved
from tests.loading.test_sheets import INK, MARISOL
from tests.table import Table, terms

FIGHT = """format = 1
title = "Mine"
[[cast]]
id = "ada"
name = "Ada"
side = "hero"
player = true
harm = 1
items = ["moon sickle"]
powers = ["second-wind", "call-the-hound"]
sheets.dvv.traits = ["Stage Presence"]
[[cast]]
id = "rex"
name = "Rex"
side = "villain"
tier = "boss"
personality = "show-off"
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*argv, lines=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main([*map(str, argv)]) == 0
        out, err = capsys.readouterr()
        return " ".join((out + err).split())

    return run


@pytest.fixture
def mine(run, tmp_path):
    run("new", "extras")
    (tmp_path / "mine.toml").write_text(FIGHT, encoding="utf-8")
    return str(tmp_path / "mine.toml")


def test_a_file_may_name_anything_in_the_extras(mine):
    table = Table(encounters.load(mine, warn=pytest.fail))
    assert terms(table.contest(Act.STRIKE, "rex").attack)["moon sickle"] == 2
    assert terms(table.contest(Act.PERSUADE, "rex").attack)["Stage Presence"] == 2
    nature = personality(table["rex"])
    assert (nature.id, nature.tastes[Act.STUNT]) == ("duellist", 2)
    assert "spin" in encounters.load("ballroom").stage.effects


def test_a_save_needs_no_extras(run, mine, tmp_path):
    run("play", mine, "--seed", 1, lines=["summon the hound", "save as kept"])
    shutil.rmtree(tmp_path / "extras")
    told = run("resume", "kept", lines=["sheet", "use Second Wind", "sheet"])
    assert "Stage Presence" in told and "Call the Hound (0 of 1 left)" in told
    assert "Second Wind (1 of 1 left)" in told and "Second Wind (0 of 1 left)" in told


def test_bad_extras_are_reported_by_line_and_stop_no_other_game(run, tmp_path, capsys):
    (tmp_path / "extras").mkdir()
    (tmp_path / "extras" / "bad.toml").write_text('format = 1\n[[traits]]\nname = "Odd"\nturns = 2\n')
    assert main(["check"]) == 1
    assert "bad.toml:4: error" in capsys.readouterr().err
    assert "left out" in run("play", "duel")


def test_a_new_lesson_plays_to_its_end(run):
    run("new", "lesson")
    assert "ready to play." in run("check")
    assert "The gate is yours" in run("learn", "my-lesson", lines=["hit the goose with my broom", "hit", "2"])


def test_a_new_adventure_plays_to_its_end(run):
    run("new", "adventure")
    assert "ready to play." in run("check")
    lines = ["west", "search the nets", "east", "give him the oar", "north"]
    assert "The lamps are lit" in run("adventure", "my-adventure", lines=lines)


@pytest.mark.parametrize(
    ("calling", "weapon", "act", "skill"),
    [
        (["an illusionist"], ["a deck of razor-edged cards", "I flick them"], Act.SHOOT, "ranged"),
        (["beekeeper", "talker"], ["a smoker", "1"], Act.STRIKE, "melee"),
        (["wandering knight"], ["a wand"], Act.CAST, "occult"),
    ],
)
def test_a_hero_in_the_players_own_words_is_trained_as_promised(run, calling, weapon, act, skill):
    run("new", "hero", lines=["Zed", "he", *calling, "", *weapon, "Find my lost father"])
    table = Table(encounters.load("ballroom", hero="zed", strict=True, warn=pytest.fail))
    zed = table["zed"]
    rolled = terms(table.contest(act, "grell", item=zed.items[0].id).attack)
    assert rolled[skill.title()] >= 4 and "improvised" not in rolled
    assert calling[0].split()[-1] in zed.persona.description.lower()
    assert (zed.persona.drives[0].text, zed.persona.drives[0].act) == ("Find my lost father", Act.SEARCH)


@pytest.mark.parametrize("line", ["shake off Inked", "I try to wipe the inked mess away", "shake it off"])
def test_a_status_is_shaken_off_in_words(run, tmp_path, line):
    inked = INK.read_text(encoding="utf-8").replace("player = true", 'player = true\nstatuses = ["inked"]')
    told = run("play", saved(tmp_path, inked), "--strict", "--seed", 1, lines=[f"odds {line}"])
    assert "+5 Insight, against 30" in told


@pytest.mark.parametrize("line", ["sing a lullaby", "use Lullaby on myself", "heal myself with Lullaby"])
def test_a_healing_power_is_used_by_name(run, tmp_path, line):
    hurt = saved(
        tmp_path,
        INK.read_text(encoding="utf-8")
        .replace('first="villain"', "")
        .replace("player = true", "player = true\nharm = 1"),
    )
    assert "+13 Charm +6 Music +1 guitar" in run("play", hurt, "--hero", MARISOL, lines=[f"odds {line}"])


@pytest.mark.parametrize("line", ["throw my cards at Grell", "attack Grell with my cards"])
def test_a_weapon_answers_to_the_word_that_its_owner_would_use(run, line):
    run("new", "hero", lines=["Zed", "he", "mage", "", "a deck of razor-edged cards", "thrown"])
    assert "+4 Ranged +1 deck" in run("play", "ballroom", "--hero", "zed", lines=[f"odds {line}"])


@pytest.mark.parametrize("line", ["what is Inked?", "What does inked do"])
def test_a_status_is_explained(run, line):
    assert "-3 to attack" in run("play", INK, "--strict", "--seed", 1, lines=[line]).rpartition(line)[2]


@pytest.mark.parametrize("line", ["I whistle for my hound", "use Call the Hound"])
def test_a_summons_is_made_in_words(run, mine, line):
    assert "Call the Hound (0 of 1 left)" in run("play", mine, "--seed", 1, lines=[line, "sheet"])


def test_a_trait_is_explained(run):
    assert "stands in for the rank" in run(
        "play", "ballroom", "--hero", MARISOL, lines=["what is Artful Dodger?"]
    )
