"""Remarks, gestures and asides between fights, with the encoder and without. The lines are model-written."""

import pytest

from ai import reader
from ai.reader import Reading, exploring
from ai.reader.exploring.vocabulary import remark_table
from arena.engine.state.steps import Act, How, Step
from arena.loading.adventures.schema import AdventureFile
from arena.loading.parsing import examine
from arena.modes.adventures.story import Playthrough
from arena.modes.adventures.surroundings import surroundings
from tests.modes.adventures.party import KOSCHEI, NAP, RELEASED, Adventurer, loaded
from tests.player import preview

GREEN = ("green", "hired", "goose")
ROAD = ("hired", "goose", "bailiffs-gone")
WOOD, HUT = ("wood", *ROAD), ("hut", *ROAD, "knows")
SMALL = """
format = 1
title = "The Toll"
hero = { id = "ada", name = "Ada" }
endings = [{ id = "home", title = "Home", text = "It is still warm." }]
%s

[[places]]
id = "bank"
name = "the bank"
people = [{ id = "troll", name = "the troll" }]
deeds = [{ do = "cross the bridge", when = ["paid"], end = "home" }]
asides = [%s]
"""
PAYING = '{ cues = ["I pay him"], text = "He bites it.", gain = ["paid"] }'


@pytest.fixture(params=["built-in", "encoder"])
def either_strength(request):
    if request.param == "encoder":
        request.getfixturevalue("encoder")


def meant(player, text, *step, **fields):
    """With a reading that is made by hand."""
    around = surroundings(Playthrough(player.adventure, player.game))
    return exploring.match(Reading(text, (Step(*step, **fields),)), around)


@pytest.mark.usefixtures("either_strength")
class TestPlay:
    @pytest.mark.parametrize(
        ("where", "line", "who", "kind"),
        [
            (("inn",), "I offer the goose my condolences", "goose", "sympathy"),
            (("inn", *ROAD), "You have a deal, Godmother. I'll fetch it", "death", "agreement"),
            (("inn", *ROAD), "Thank you kindly, I shan't forget this", "death", "thanks"),
            (GREEN, "Old man, are you comfortable in there?", "osip", "welfare"),
            (GREEN, "Grub, are you married?", "grub", "kin"),
            (GREEN, "Goose, stop glaring at everybody", "goose", "order"),
            (("green", *ROAD), "Would you like to come along with us?", "osip", "invitation"),
            (HUT, "You hideous old crone", "yaga", "insult"),
            (("wood", *ROAD, "wolf", "wolf-freed"), "I scratch him behind the ears", "wolf", "affection"),
        ],
    )
    def test_a_remark_is_answered_in_the_listeners_voice_and_costs_nothing(self, where, line, who, kind):
        player = Adventurer().at(*where)
        before = player.story
        assert player.adventure.spec.voices[who][kind][0] in " ".join(player.types(line).split())
        assert player.story == before

    def test_a_file_without_voices_still_gives_a_yes_or_a_no(self):
        player = Adventurer(str(RELEASED / f"{KOSCHEI}.toml"))
        assert 'Godmother Death gives it fair thought. "No."' in player.types("Could I borrow your umbrella?")

    def test_the_same_remark_twice_gets_two_answers(self):
        player = Adventurer().at("green", *ROAD)
        assert player.types("Thank you, Osip") != player.types("Thank you, Osip")

    def test_talk_stays_with_whoever_was_last_spoken_to_until_the_party_moves(self):
        player = Adventurer().at("green", *ROAD)
        assert "says the Goose" in player.types("Goose, how are you feeling?", "Thank you very much")
        assert "says the Wolf" in player.types("west", "Thank you very much")

    def test_one_who_is_only_mentioned_does_not_answer(self):
        text = Adventurer().at(*WOOD).types("That looks painful. Will you promise not to eat my goose?")
        assert "says the Wolf" in text
        assert "Strikes" not in text

    def test_a_pleasantry_is_no_attempt_on_a_guard(self):
        player = Adventurer().at(*GREEN)
        player.types("Good morning, gentlemen! Lovely day for it")
        assert not player.events("check")

    def test_an_obstacle_is_no_guess_until_the_player_knows_of_it(self):
        player, line = Adventurer().at("wood", *ROAD, "wolf-freed"), "I rig up a long pole with a hook on it"
        assert "pipe" not in preview(player.game, line)
        player.types("examine the nest")
        assert preview(player.game, line).startswith("get the pipe down with a tool")

    def test_long_odds_with_a_fight_behind_them_wait_for_a_yes(self):
        player = Adventurer().at("gate", *ROAD)
        assert "Long odds" in player.types("bribe the sergeant")
        assert not player.events("check")
        player.types("yes")
        assert player.events("check")

    def test_a_yes_is_to_terms_only_once_they_have_been_put(self):
        player = Adventurer().at(*HUT)
        player.types("Very well, so be it")
        assert "promised" not in player.story.facts
        assert "The offer stands" in player.types("ask what she wants", "Not on your life")
        player.types("Very well, so be it")
        assert "promised" in player.story.facts

    def test_a_topic_can_be_heard_again(self):
        assert "the egg's in a duck" in Adventurer().at(*HUT).types("Where is the needle, again?")

    def test_an_aside_can_change_the_story_once_and_be_undone(self):
        player = Adventurer().at(*HUT)
        assert "You have the skull lantern" in player.types("I offer to sweep the yard for her")
        player.types("undo")
        assert not player.me.item("lantern")

    def test_the_hut_turns_for_its_rhyme(self):
        player = Adventurer().at(*HUT)
        assert "complete circle" in player.types(
            "Little hut, turn your back to the forest, your front to me!"
        )
        assert "hut-turned" in player.story.facts

    def test_any_other_deed_on_a_thing_is_told_back_with_its_reaction(self):
        text = Adventurer().at("counting-house", *ROAD).types("I take my hat off to the jars")
        assert text.startswith("You take your hat off to the jars. All the way up into the dark")

    def test_a_deed_is_not_done_for_sharing_a_name(self):
        player = Adventurer().at("island", *ROAD, "dragon-gone", "chest-open", "egg")
        player.types("I wrap the egg carefully in my scarf")
        assert "egg" in player.story.facts

    def test_the_readings_ploy_says_what_the_words_do_not(self):
        inn, green = Adventurer(), Adventurer().at(*GREEN)
        words = "Bells and buckets, lady"
        assert meant(inn, words, Act.TALK).candidate is None
        assert (
            meant(inn, words, Act.TALK, how=(How.ACCEPT,)).candidate.text == "ask the lady about the errand"
        )
        assert meant(Adventurer().at(*HUT), "Bells and buckets", Act.TALK, how=(How.OFFER,)).remark == "offer"
        flourish = meant(green, "I vault about in front of them like a goat", Act.NONE, how=(How.FLOURISH,))
        assert (flourish.candidate, flourish.listener.id) == (None, "grub")


def test_every_kind_of_remark_is_one_that_the_model_knows():
    assert set(reader.remark_kinds("hello")) == {*remark_table(), "game"}


@pytest.mark.parametrize("name", [KOSCHEI, NAP])
def test_everyone_has_a_voice(name):
    spec = loaded(name).spec
    everyone = {who.id for who in (*spec.companions, *(p for place in spec.places for p in place.people))}
    common = {"thanks", "sympathy", "praise", "insult", "request", "offer", "welfare", "remark", "antic"}
    assert {who for who in everyone if not common <= spec.voices.get(who, {}).keys()} == set()


@pytest.mark.parametrize(
    ("top", "aside", "problem"),
    [
        ("", PAYING, ""),  # and so the search for dead ends goes by way of asides
        ('voices.trol.thanks = "Urgh."', PAYING, '"troll"'),
        ('voices.troll.thank = "Urgh."', PAYING, '"thanks"'),
        ("", PAYING.replace("gain", 'on = "goat", gain'), "goat"),
        ("", PAYING.replace("gain", 'end = "home", gain'), "cannot lead on"),
        ("", PAYING.replace("cues", "about"), "only cues"),
        ("", f'{PAYING}, {{ text = "Urgh." }}', "needs cues or about"),
    ],
)
def test_voices_and_asides_are_checked(tmp_path, top, aside, problem):
    path = tmp_path / "toll.toml"
    path.write_text(SMALL % (top, aside), encoding="utf-8")
    found = " ".join(str(each) for each in examine(AdventureFile, path)[1])
    assert problem in found if problem else not found
