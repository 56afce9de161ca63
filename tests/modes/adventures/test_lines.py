"""Model-written lines between fights, and what a game master would make of them."""

import pytest

from arena.session.context import Context
from arena.session.interpret import interpret
from tests.modes.adventures.party import KOSCHEI, NAP, Adventurer, loaded
from tests.player import preview

ROAD = ("hired", "goose", "bailiffs-gone")


@pytest.mark.parametrize(
    ("place", "facts", "meanings"),
    [
        (
            "inn",
            (),
            {
                "I'm here about the card": "ask the lady about the errand",
                "what will you pay me?": "ask about the pay",
                "talk to the thin lady": "talk to Godmother Death",
                "x scythe": "examine the scythe",
                "sit down by the fire": "…",
                "leave": "go back",
            },
        ),
        (
            "green",
            ("hired", "goose"),
            {
                "punch Grub": "attack the bailiffs",
                "punch Osip": "…",
                "I don't attack the bailiffs": "leave that undone",
                "Osip is not dead, so the writ is void": "point out that Osip is not late",
                "ask Osip about Koshei": "ask Osip about Koschei",
                "look at the pump": "examine the pump",
                "w": "go to the birch wood",
                "head for the pub": "go to the Last Orders",
            },
        ),
        ("wood", ROAD, {"help the wolf": "free the wolf", "follow the tracks": "go to Baba Yaga's hut"}),
        (
            "hut",
            (*ROAD, "knows"),
            {
                "ask her what she wants": "ask what she wants",
                "ask about the promise": "talk to Baba Yaga",
                "I won't promise anything": "leave that undone",
                "I agree": "promise her the needle",
            },
        ),
        ("hut", (*ROAD, "knows", "promised"), {"take a bath": "bathe in the bath-house"}),
        (
            "pond",
            (*ROAD, "pipe"),
            {"can I borrow your boat?": "ask for the boat", "hand the frog his pipe": "give him the pipe"},
        ),
        (
            "island",
            (*ROAD, "boat"),
            {
                "hit the sleepy head": "attack the Zmey",
                "wrestle the dragon": "attack the Zmey",
                "open the chest": "open the chest: not yet",
            },
        ),
        ("hall", (*ROAD, "letter"), {"show him the letter": "offer to see him off: not yet"}),
        ("pond", (*ROAD, "playing-marda"), {"talk to him": "talk to the Vodyanoy"}),
        (
            "hall",
            (*ROAD, "needle", "beaten"),
            {
                "look at the chair": "examine the black chair",
                "should I break the needle?": "a look, which costs nothing",
                "why did you do it?": "ask him why he did it",
                "kill him": "break the needle",
            },
        ),
    ],
)
def test_lines_are_understood(place, facts, meanings):
    game = Adventurer().at(place, *facts).game
    assert {line: preview(game, line).split(" (")[0] for line in meanings} == meanings


@pytest.mark.parametrize("name", [KOSCHEI, NAP])
def test_every_detail_and_thing_can_be_examined(name):
    player = Adventurer(name)
    for place in loaded(name).spec.places:
        context = Context(player.at(place.id).game)
        for names in place.details:
            line = f"examine the {names.split(',')[0]}"
            assert interpret(line, context).match.kind == "examine", (place.id, line)


def test_a_thing_that_only_the_prose_mentions_can_be_examined():
    player = Adventurer().at("bridge", *ROAD)
    assert "moistening his lips" in player.types("examine his lips")
    assert "nothing of that kind" in player.types("examine the elephant")
    assert "up all night" in Adventurer(NAP).types("examine the jigsaw")


def test_a_vague_word_finds_no_sentence_of_the_prose():
    player = Adventurer().at("green", *ROAD)
    assert "mends anything" in player.types("ask Osip about the roads")
    assert "honey" not in player.types("look around for anything shiny")


def test_ways_and_people_are_always_shown():
    player = Adventurer()
    for text in (player.text, player.types("look")):
        assert "Godmother Death" in text
        assert "`out` to the green" in text


def test_looking_costs_nothing_and_undo_takes_a_deed_back():
    player = Adventurer()
    player.types("look", "map", "hint", "ideas", "inventory", "examine the clock", "xyzzy", "99")
    assert player.game.past == []
    player.types("1")
    assert "goose" in player.story.facts
    player.types("undo")
    assert "goose" not in player.story.facts


def test_a_question_waits_for_a_yes():
    player = Adventurer().at("green", "hired")
    assert "Do it?" in player.types("could I attack the bailiffs?")
    player.types("no")
    assert player.story.fight is None
    player.types("could I attack the bailiffs?", "yes")
    assert player.story.fight == "bailiffs"


def test_a_hero_has_a_way_of_their_own():
    tries = [
        ("nib", "pick his pocket", True),
        ("nib", "steal a skull", False),
        ("marda", "steal the writ", False),
    ]
    for hero, line, cleared in tries:
        player = Adventurer(hero=hero).at("green", "hired")
        player.types(line)
        assert ("bailiffs-gone" in player.story.facts) is cleared


def test_the_stock_verbs_of_a_text_adventure_get_a_true_answer_and_cost_nothing():
    player = Adventurer()
    answers = {
        "again": "nothing here yet to do again",
        "take key": "nothing of that kind",
        "take the clock": "screwed to the wall",
        "take the room": "no carrying that off",
        "take all": "Nothing here is lying about",
        "wait": "Time passes",
        "exits": "`out` to the green",
        "drop sword": "stays in your kit",
        "give sword": "To whom?",
    }
    for line, answer in answers.items():
        assert answer in player.types(line), line
    assert player.game.past == []


def test_using_an_item_on_a_thing_shows_what_can_be_done_with_the_thing():
    player = Adventurer().at("wood", *ROAD)
    assert "`take some wax and honey`" in player.types("use sword on hive")


def test_again_repeats_the_last_line_and_a_door_leads_somewhere():
    player = Adventurer().at("inn", *ROAD)
    player.types("open the door", "west", "look", "again")
    assert player.story.trail == ("inn", "green", "wood", "hut")


def test_nobody_answers_a_question_that_was_put_to_another():
    player = Adventurer().at("inn", *ROAD)
    assert "Baba Yaga" not in player.types("ask the goose about Koschei").split("\n")[0]
    assert player.story.heard == ()


def test_gear_can_be_handed_to_a_companion_and_taken_back():
    player = Adventurer().at("green", *ROAD)
    player.types("give the rope", "west")
    assert player.fight["goose"].item("rope")
    assert "part of the Goose" in player.types("take the beak")
    player.types("take the rope back")
    assert (player.me.item("rope").owner, player.fight["goose"].item("rope")) == (player.me.id, None)


@pytest.mark.parametrize(
    ("place", "facts", "line", "skill"),
    [("wood", ROAD, "climb to the nest", "Athletics"), ("green", ["hired"], "Osip is not dead", "Insight")],
)
def test_a_knack_is_rolled_with_a_skill_that_fits(place, facts, line, skill):
    assert skill in Adventurer().at(place, *facts).types(line)


def test_going_on_takes_the_one_new_way_or_asks():
    player = Adventurer().at("inn", *ROAD)
    assert "Which way?" in player.types("lets go", "move on")
    player.types("west", "go on")
    assert player.story.trail == ("inn", "green", "wood", "hut")


@pytest.mark.parametrize("line", ["take key", "sleep", "go to the moon", "drop sword", "could I go west?"])
def test_again_after_a_line_that_was_not_played_gets_the_same_answer_and_goes_nowhere(line):
    player = Adventurer().at("inn", *ROAD)
    answer = player.types("out", line)
    assert player.types("examine the sky", "again") == answer
    assert player.story.trail == ("inn", "green")


@pytest.mark.parametrize("lines", [("take key", "west"), ("could I go west?", "yes")])
def test_again_repeats_the_deed_that_was_played_however_it_came_about(lines):
    player = Adventurer().at("inn", *ROAD)
    player.types("out", *lines, "again")
    assert player.story.place == "hut"


def test_again_after_a_number_repeats_that_deed():
    player = Adventurer().at("inn", *ROAD)
    assert player.types("out", "4", "again").startswith("ask Osip about the roads")


def test_a_question_about_the_game_is_not_taken_for_a_look():
    player = Adventurer()
    assert "dvv.strikes" in player.types("what are Strikes?")
    assert player.types("how do I win?") == player.types("hint")


def test_again_does_not_carry_a_deed_out_of_a_fight():
    player = Adventurer().at("green", "hired")
    player.types("attack the bailiffs", "I surrender")
    assert not player.story.fight
    assert "nothing here yet" in player.types("again")


def test_a_resumed_fight_shows_the_adventures_seed():
    player = Adventurer(seed=7).at("green", "hired")
    player.types("attack the bailiffs")
    player.adventure.resume(player.game)
    player.output = player.game.reply()
    assert "seed 7\n" in player.text
