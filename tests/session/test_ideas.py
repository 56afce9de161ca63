"""Clever ideas, typed: each is previewed, rolled, told and shown afterwards."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from ai.reader import Reading
from arena import rulesets
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, Size, Step, Wording
from arena.loading import encounters
from arena.loading.parsing import examine
from arena.loading.schema import EncounterFile
from arena.session import preview as planning
from arena.session.context import Context
from arena.session.saving import Saver, open_save
from arena.session.sizes import sized
from tests.player import Player, preview
from tests.table import play_out, scene, spec

MANUAL = (Path(__file__).parents[2] / "docs" / "effects.md").read_text(encoding="utf-8")
SHED, _ = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def first(line, load, success=True):
    """A player who has typed the line, on the first seed where it ends that way."""
    for seed in range(40):
        player = Player(load(seed))
        player.types(line)
        mine = [event for event in player.output if isinstance(event, ev.Manoeuvre)][:1]
        assert mine and mine[0].actor == player.fight.player, player.text
        if mine[0].success is success and not mine[0].great:
            return player
    pytest.fail("no seed ends that way")


def ballroom(seed):
    return encounters.load("ballroom", seed=seed)


@pytest.mark.parametrize(
    ("line", "who", "condition", "promise"),
    [
        ("trip Grell", "grell", "prone", "puts him on the floor"),
        ("feint at Grell", "grell", "distracted", "leaves him wide open"),
        ("taunt the queen so she comes down here", "morwen", "goaded", "draws her to the dance floor"),
        ("throw sand in Grell's eyes", "grell", "blinded", "blinds him"),
    ],
)
def test_an_idea_has_its_effect_in_place_of_harm(line, who, condition, promise):
    assert promise in preview(Player(ballroom(5)).game, line)
    player = first(line, ballroom)
    assert player.fight[who].has(condition) and not player.events("attack")
    assert player.fight["wren"].item("dagger")
    assert condition.title() in player.types("status")
    assert player.fight[who].has(condition).text in player.types(f"examine {who}")


def test_a_taunted_queen_comes_down():
    assert first("taunt the queen so she comes down here", ballroom).fight["morwen"].zone == "floor"


def test_a_foe_kicked_off_the_train_hangs_on():
    line = "I kick Coupling Joe off the side of the train"
    player = Player(encounters.load("skyrail", rules="dvv"))
    assert preview(player.game, line).endswith("sends him over the edge")
    player = first(line, lambda seed: encounters.load("skyrail", rules="dvv", seed=seed))
    assert player.events("status_gained", who="mauler", status="hanging-on")


def test_scenery_is_left_for_the_player_and_a_fountain_is_never_used_up():
    player = Player(ballroom(21))
    player.types("defend", "end turn", "defend", "end turn")
    spent = {prop.id for prop in player.fight.props.values() if prop.spent}
    assert len(spent) < 3 and not spent & {"fountain", "pillar"}


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("I drop the piano on Grell", "dvv"),
        ("topple the harmonium onto Grell", "elan"),
        ("drop the moon on Grell", "peril"),
    ],
)
def test_what_is_too_large_to_be_lying_about_is_refused_free(line, rules):
    player = Player(scene(rules=rules, seed=1))
    before = player.fight
    assert "There is no " in player.types(line) and "Kaboom" not in player.text
    assert player.fight == before


def test_a_vast_thing_is_no_paraphrase_of_a_prop():
    drop = Step(Act.STUNT, "grell", prop="chandelier", words=Wording(thing="the moon"))
    (step,) = sized(Reading("drop the moon on Grell", (drop,)), scene()).steps
    assert (step.prop, step.words.size) == (None, Size.VAST)


@pytest.mark.parametrize("thing", ["wall", "floor", "chair", "goblet", "harmonium"])
def test_walls_small_things_and_what_the_scene_describes_are_at_hand(thing):
    table = spec() | {"intro": "A harmonium wheezes in the corner."}
    assert "There is no" not in preview(Player(scene(table)).game, f"tip the {thing} onto Grell")


def test_a_fallen_chandelier_has_fallen_everywhere():
    player = Player(ballroom(3))
    assert "silk cord" in player.types("x chandelier")
    player.types("drop the chandelier on the guards")
    assert "where it fell" in player.types("x chandelier") and "cord" not in player.text
    assert "under the chandelier" not in player.types("x guards")
    assert "the chandelier (fallen)" in player.types("look")
    assert "chandelier" not in player.types("drop something on the guards")


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_each_idea_reads_back_as_itself_and_two_are_manoeuvres(rules):
    player = Player(scene(rules=rules, seed=1))
    offered = re.findall(r"^ *`(.+?)` \((\d+%)", player.types("ideas"), re.MULTILINE)
    steps = [Context(player.game).read(line).steps[0] for line, _ in offered]
    chances = [planning.chance(planning.planned(player.game.seen, step)) for step in steps]
    assert chances == [chance for _, chance in offered]
    assert sum(bool(step.effect) for step in steps) == 2


def test_an_opening_is_offered_with_what_could_follow():
    player = Player(scene(seed=1, morwen=None, guards=None, imp=None))
    assert re.search(r"\), then `\w+ Captain Grell", player.types("ideas"))


def test_a_foes_trap_shows_nowhere():
    fight = scene(seed=1)
    fight.places["dais"] = (replace(fight.stage.conditions["trapped"], source="morwen"),)
    player = Player(fight)
    assert all("trap" not in player.types(line).lower() for line in ("status", "map", "look", "x dais"))


class TestASeventeenthEffect:
    """The example of docs/effects.md, which no Python and no shipped content knows of."""

    @pytest.fixture
    def shed(self, tmp_path):
        path = tmp_path / "shed.toml"
        path.write_text(SHED, encoding="utf-8")
        return lambda seed, rules="dvv": encounters.load(str(path), seed=seed, rules=rules, warn=pytest.fail)

    @pytest.mark.parametrize("rules", rulesets.SHIPPED)
    def test_it_is_typed_previewed_rolled_and_told(self, shed, rules):
        line = "I souse him in vinegar"
        assert re.fullmatch(
            r"pickle · Lord Gherkin · .+% · leaves him too sour to fight well",
            preview(Player(shed(0, rules)).game, line),
        )
        player = first(line, lambda seed: shed(seed, rules))
        assert player.events("status_gained", who="gherkin", status="pickled")
        assert "in brine, and he puckers all over." in player.text
        assert "only the floor." in first(line, lambda seed: shed(seed, rules), success=False).text

    def test_it_is_saved_and_plays_on_without_its_file(self, shed, tmp_path):
        player = first("pickle Gherkin", shed)
        path = Saver(player.game).autosave()
        (tmp_path / "shed.toml").unlink()
        game = open_save(player.game.profile, path, lambda kind: None).game
        assert game.fight["gherkin"].has("pickled")
        assert game.fight.stage.effects["pickle"] == player.fight.stage.effects["pickle"]

    def test_the_ai_uses_it(self, shed):
        events = [event for seed in range(4) for event in play_out(shed(seed))[1]]
        assert any(isinstance(event, ev.Manoeuvre) and event.effect == "pickle" for event in events)

    def test_its_line_serves_where_it_has_no_cues_or_prose(self, shed, tmp_path):
        bare = re.sub(r"^(cues|success|failure) = .*\n", "", SHED, flags=re.MULTILINE)
        (tmp_path / "shed.toml").write_text(bare, encoding="utf-8")
        player = first("pickle him", shed)
        assert re.search(r"to pickle Lord Gherkin\b.* pickled", player.text)
        assert player.events("check")[0]["step"]["act"] in (Act.SHOOT, Act.STRIKE)

    @pytest.mark.parametrize(
        ("wrong", "advice"),
        [("{victim}", '"victim"'), ("{target.shoes}", ".shoes"), ("{target", "not closed")],
    )
    def test_its_prose_is_checked(self, tmp_path, wrong, advice):
        path = tmp_path / "shed.toml"
        path.write_text(SHED.replace("{target} in brine", f"{wrong} in brine"), encoding="utf-8")
        (message,) = examine(EncounterFile, path)[1]
        assert advice in str(message) and "shed.toml:11: error" in str(message)
