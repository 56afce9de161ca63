"""A parser-game player's habits between fights. The lines are model-written."""

import pytest

from tests.modes.adventures.party import Adventurer

GREEN = ("green", "hired", "goose")
POND = ("pond", "hired", "goose", "bailiffs-gone")


@pytest.mark.parametrize(
    ("first", "short", "full"),
    [
        ("x osip", "x him", "x osip"),
        ("x osip", "x it", "x osip"),
        ("smell the writ", "read it", "read the writ"),
        ("touch the stone", "look at it", "look at the stone"),
        ("x coffin", "take it", "take the coffin"),
    ],
)
def test_a_pronoun_means_what_was_last_spoken_of(first, short, full):
    assert Adventurer().at(*GREEN).types(first, short) == Adventurer().at(*GREEN).types(first, full)


def test_what_was_spoken_of_elsewhere_is_forgotten():
    player = Adventurer().at(*GREEN)
    player.types("x coffin")
    assert "coffin" not in player.at(*POND).types("x it")


def test_a_fight_can_follow_talk_of_a_detail():
    player = Adventurer().at(*GREEN)
    player.types("x coffin", "1", "x it", "throw it", "hit it")
    assert player.story.fight == "bailiffs"


@pytest.mark.parametrize("joint", [". ", "; ", " then "])
def test_chained_looks_are_all_answered(joint):
    text = Adventurer().types(f"x clock{joint}x goose")
    assert "did not break" in text
    assert "Plucked" in text


@pytest.mark.parametrize("line", ["take all", "get everything", "take all except the boat"])
def test_taking_all_is_no_attempt_on_an_obstacle(line):
    assert Adventurer().at(*POND).types(line) == "Nothing here is lying about for the taking."


def test_taking_all_picks_up_the_spoils_but_for_the_exceptions():
    player = Adventurer().at(*GREEN)
    player.types("1")
    player.settle()
    assert len(player.fight.loose) > 1
    player.types("take all except the tipstaff")
    assert [item.name for _, item in player.fight.loose] == ["tipstaff"]


@pytest.mark.parametrize("line", ["u", "d", "north"])
def test_a_bare_direction_is_never_speech(line):
    assert "No way leads there." in Adventurer().at(*POND).types(line)


def test_a_companion_told_to_bite_is_told_to_attack():
    player = Adventurer().at(*GREEN)
    player.types("goose, bite the bailiff")
    assert player.story.fight == "bailiffs"
