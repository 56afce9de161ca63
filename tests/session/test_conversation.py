import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena import rulesets
from arena.engine.state.sheets import Power
from arena.session import preferences
from tests.player import Player, preview
from tests.storage.games import new
from tests.table import scene


def test_the_wording_picks_the_roll():
    def pair(line):
        player = Player()
        player.types(line)
        roll = player.events("attack", actor="wren")[0]["attack"]
        return roll["attribute"], roll["skill"]

    assert pair("I smash my sword down on Grell with all my strength") == ("robustness", "melee")
    assert pair("I flick my blade at Grell's wrist") == ("agility", "melee")
    assert pair("lecture the queen, using Intelligence + Academics") == ("intelligence", "academics")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("ugh, brb", "nothing is spent"),
        ("I will never surrender", "nothing is spent"),
        ("I pull out a bazooka and shoot the queen", "You have no bazooka"),
        ("bandage Pip", "no physical Strike"),
        ("stab Grell using Intelligence + Melee", "Intelligence does not go with Melee"),
        ("is the queen hurt?", "5 of 5 Strikes"),
        ("examine the chandelier", "several foes"),
        ("examine the music", "The music stops."),
        ("examine the elephant", "no secret"),
        ("heal myself", "Strike on you"),
        ("how do I win?", "every foe"),
        ("what is my goal", "every foe"),
        ("what are Strikes?", "dvv.strikes"),
        ("what's a mob", "dvv.mobs"),
        ("what is the chandelier?", "several foes"),
        ("why the queen", "no roll by Queen Morwen"),
        ("3", "no question"),
        ("yes", "no question"),
        ("n", "no question"),
        ("roll", "no question"),
        ("who is winning?", "about even"),
        ("rules cover", "has the rest"),
        ("odds stab Grell", "%"),
        ("look", "The dais"),
        ("map", "balcony"),
        ("sheet", "Agility 11"),
        ("inventory", "Crossbow"),
        ("hint", "Try `"),
        ("ideas", "You could try"),
        ("rules ties", "dvv.ties"),
        ("why", "no roll"),
        ("x" * 2001, "2,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_is_not_played_costs_nothing(line, said):
    player = Player()
    before = player.fight
    assert said in player.types(line)
    assert player.fight is before
    assert "nothing to take back" in player.types("undo")


def test_an_attempt_put_as_a_question_waits_for_a_yes():
    player = Player()
    assert "%" in player.types("Could I yank that axe off Grell?")
    assert not player.events()
    player.types("yes")
    assert player.events("check", actor="wren", purpose="disarm", target="grell")


def test_an_attack_on_a_friend_is_confirmed_first():
    player = Player()
    assert "really" in player.types("stab Pip")
    player.types("no")
    assert player.fight["wren"].actions == 2
    player.types("stab Pip", "yes")
    assert player.events("attack", actor="wren", target="pip")


def test_a_bare_attack_takes_the_obvious_foe_and_never_a_friend():
    player = Player(scene(pip={"harm": 1}))
    player.types("I bandage Pip", "hit him")
    assert player.events("attack", actor="wren", target="grell")
    player = Player()
    assert "the obvious foe" in player.types("attack")


def test_a_question_is_answered_by_a_number_or_dropped_for_a_new_line():
    player = Player()
    assert "1)" in player.types("do a stunt on Grell")
    first = player.game.dialogue.question.options[0]
    player.types("1")
    assert player.events("attack", actor="wren")[0]["step"]["prop"] == first.prop
    player = Player()
    player.types("do a stunt on Grell", "shoot the imp")
    assert player.events("attack", actor="wren", target="imp")


def test_undo_goes_back_any_number_of_lines_on_the_same_dice():
    lines = ["stab Grell", "taunt the queen", "shoot the imp"]
    player = Player()
    first = [(player.types(line), player.events()) for line in lines]
    player.types("look", "undo 2", "oops")
    assert [(player.types(line), player.events()) for line in lines] == first


def test_a_correction_takes_the_line_back_and_keeps_its_dice():
    player = Player()
    player.types("shoot the queen")
    (wrong,) = player.events("attack")
    player.types("no, I meant the imp")
    (meant,) = player.events("attack")
    assert (meant["target"], meant["attack"]["dice"]) == ("imp", wrong["attack"]["dice"])
    assert (player.fight["morwen"].harm, player.fight["wren"].actions) == (0, 1)


def test_again_repeats_the_last_line():
    player = Player()
    player.types("shoot the queen", "again")
    assert player.events("attack", actor="wren", target="morwen", act="shoot")


@pytest.mark.parametrize("line", ["break free", "shoot the queen with my bazooka", "do a stunt on Grell"])
def test_again_after_a_line_that_was_not_played_gets_the_same_answer_and_costs_nothing(line):
    player = Player()
    player.types("kick Grell")
    before, answer = player.fight, player.types(line)
    assert answer.startswith(player.types("look", "again"))  # a refusal names its rule only once
    assert player.fight is before


def test_again_forgets_a_refused_line_once_another_is_played_or_taken_back():
    player = Player()
    player.types("break free", "kick Grell", "again")
    assert player.events("attack", actor="wren", target="grell")
    player.types("break free", "undo", "again")
    assert player.events("attack", actor="wren", target="grell")


@pytest.mark.parametrize(
    ("refused", "meant"),
    [("shoot the imp", "no, I meant the queen"), ("shoot the queen with my bazooka", "I meant the crossbow")],
)
def test_a_correction_of_a_refused_line_takes_no_earlier_line_back(refused, meant):
    fight = scene(seed=1)
    fight["imp"].out = "fled"
    player = Player(fight)
    assert "Taken back" not in player.types("kick Grell", refused, meant)
    assert player.events("attack", actor="wren", target="morwen", act="shoot")


@pytest.mark.parametrize("command", ["end turn", "rematch"])
def test_a_question_lapses_when_a_command_moves_the_fight_on(command):
    player = Player()
    assert "no question" in player.types("do a stunt on Grell", command, "1")


def test_targets_taken_one_at_a_time_are_outlined_one_at_a_time():
    first, second = preview(Player().game, "shoot the queen and the imp").split(", then ")
    assert first.startswith("shoot · Queen Morwen · ")
    # 3d6 + 16 reaches a minion's 22 unless it shows 5 or less: 206 throws in 216.
    assert second == "shoot · the imp · Agility + Ranged · 95%"


def test_targets_of_one_roll_each_get_their_own_chance():
    player = Player(scene(rules="peril", seed=1))
    # 2d6 + 8 against 11 fails only on a natural 2: 35 throws in 36.
    assert re.search(
        r"one roll: Queen Morwen \d+%, the imp 97%$", preview(player.game, "shoot the queen and the imp")
    )
    text = player.types("odds shoot the queen and the imp")
    assert text.index("Against Queen Morwen:") < text.index("Against the imp:")


def test_the_sums_of_several_targets_name_each_and_those_of_one_do_not():
    def sums(line):
        player = Player(scene(rules="peril", seed=1))
        player.types(line)
        return [part.text for part in player.output if getattr(part, "kind", "") == "sums"]

    first, second, *_ = sums("shoot the queen and Grell")
    assert (first.partition(":")[0], second.partition(":")[0]) == ("at Morwen", "at Grell")
    assert ":" not in sums("shoot the queen")[0]


def test_an_outline_marks_what_the_turn_has_no_room_for():
    parts = preview(Player().game, "punch Grell, then taunt the queen, then shoot the imp").split(", then ")
    assert ["no action left" in part for part in parts] == [False, False, True]
    assert "no action left" not in preview(Player().game, "punch Grell twice, then run to the balcony")


def test_a_held_action_is_outlined_by_its_trigger():
    outline = preview(Player().game, "wait until the queen acts, then shoot her")
    assert outline.startswith("hold · until Queen Morwen acts: shoot")


def test_a_target_out_of_reach_is_walked_to():
    player = Player()
    player.types("stab the queen")
    assert player.events("moved", who="wren", place="dais")


def test_a_long_line_does_what_fits_and_says_what_was_left():
    player = Player()
    text = player.types("punch Grell, then taunt the queen, then shoot the imp")
    assert [event["target"] for event in player.events("attack", actor="wren")] == ["grell", "morwen"]
    assert "no room for" in text


def test_movement_may_follow_the_last_action():
    player = Player()
    player.types("punch Grell", "punch Grell and then run to the balcony")
    assert player.events("moved", who="wren", place="balcony")


def test_two_targets_are_taken_one_at_a_time_where_the_rules_have_no_spread():
    player = Player()
    player.types("shoot the queen and the imp")
    assert [event["target"] for event in player.events("attack", actor="wren")] == ["morwen", "imp"]


def test_a_taught_word_and_the_choice_of_detail_are_remembered(profile):
    Player().types("florp means kick", "brief")
    player = Player()
    player.types("florp Grell")
    assert player.events("attack", actor="wren")[0]["attack"]["skill"] == "brawl"
    assert preferences.load(profile).detail == "brief"


def test_a_held_action_stops_the_villains_move_for_an_answer():
    player = Player(scene(seed=1, pip=None))
    player.types("I hold my shot until the queen acts", "end turn")
    assert player.fight.phase == "reaction"
    assert "comes first" in player.types("stab Grell")
    player.types("yes")
    assert player.events("attack")[0]["actor"] == "wren"


def test_own_dice_are_asked_for_again_until_they_are_possible():
    player = Player(own_dice=True)
    assert "Roll 3d6" in player.types("stab Grell")
    assert "cannot show" in player.types("7 1 1")
    assert "cannot show" in player.types("6 6")
    player.types("6, 5, 4")
    assert player.events("attack")[0]["attack"]["dice"] == [6, 5, 4]


def test_a_call_for_real_dice_in_defence_says_who_attacks_and_how():
    player = Player(scene(seed=1, pip=None, imp=None, guards=None, morwen=None), own_dice=True)
    assert re.match(r"Captain Grell tries to .*you.*\. Roll 3d6", player.types("end turn").splitlines()[-1])


def test_why_names_each_modifier_and_its_rule():
    text = Player().types("stab Grell with my sword", "why")
    assert all(part in text for part in ("Agility", "Melee", "sword", "dvv.items", "dvv.defence"))


def test_why_a_villain_gives_its_reasons():
    assert re.match(r"Captain Grell chose to .*, because", Player().types("end turn", "why Grell"))


def test_why_explains_the_shot_and_not_the_step_back_after_it():
    sniper = {"personality": "sniper", "items": ["crossbow"], "zone": "floor"}
    player = Player(scene(pip=None, morwen=None, guards=None, imp=None, grell=sniper))
    player.types("end turn")
    assert player.game.fight["grell"].zone != "floor"
    assert not re.search(r"chose to (move|go|back)", player.types("why Grell"))


def test_no_preview_depends_on_a_hidden_fact():
    def previews(zone, weakness):
        fight = scene(imp={"hidden": True}, grell={"weakness": {"text": "x", "to": [weakness]}})
        fight["imp"].zone = zone
        game = Player(fight).game
        return [
            preview(game, line) for line in ("stab Grell", "drop the chandelier on Grell", "search", "hide")
        ]

    assert previews("floor", "strike") == previews("dais", "persuade")


def test_the_transcript_keeps_the_players_text_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new().types("*stab* <b>Grell</b> \x1b[31m{now}", "transcript", "transcript")
    text = (tmp_path / "ballroom-transcript.md").read_text(encoding="utf-8")
    assert r"\*stab\* \<b\>Grell\</b\> \[31m\{now\}" in text
    assert (tmp_path / "ballroom-transcript-2.md").exists()


def test_help_fits_one_screen_and_leads_with_examples():
    rows = Player().types("help").splitlines()
    assert len(rows) <= 22
    assert "example" in rows[0]


WORDS = "stab hide yes no 1 2 undo again odds why grell pip queen me rope the then wait flee heal dais ? rest"
PHRASES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=5).map(" ".join)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["dvv", "peril", "elan", "kahara"]), st.lists(PHRASES | st.text(max_size=20), max_size=12)
)
def test_the_same_seed_and_any_lines_give_the_same_game(rules, lines):
    def play():
        player = Player(scene(rules=rules, seed=7))
        return [(preview(player.game, line), player.types(line), player.events()) for line in lines]

    assert play() == play()


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_why_and_hint_call_the_hero_you(rules):
    player = Player(scene(rules=rules, seed=1, pip=None, guards=None, imp=None))
    player.types("stab Grell", "end turn")
    answers = [player.types(line) for line in ("why", "why me", "why Grell", "why the queen", "hint")]
    assert "Roll (you, " in answers[1]
    assert "Wren" not in "".join(answers)


@pytest.mark.parametrize(
    "line",
    [
        "Pip, attack Grell",
        "Pip, steal the axe from Grell",
        "hold my action until Grell moves",
        "when the queen moves, shoot Grell",
    ],
)
def test_nothing_can_be_planned_against_the_fallen(line):
    player = Player()
    player.fight["grell"].out = "knocked out"
    before = player.fight
    assert "no fight left in Captain Grell" in player.types(line)
    assert player.fight is before


def test_a_sheet_uses_its_rulebooks_words():
    def labels(rules):
        fight = scene(rules=rules, seed=1)
        fight["wren"].powers = (Power("zap", "Zap"),)
        return re.findall(r"^  (\w+):", Player(fight).types("sheet"), re.MULTILINE)

    assert labels("peril") == ["State", "Attributes", "Talents", "Powers", "Gear"]
    assert "Skills" in labels("dvv")
