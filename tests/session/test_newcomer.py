"""What someone who has never played asks, and says back to the game."""

import re

import pytest

from arena.engine.state import events as ev
from arena.engine.state.fighters import Fate
from arena.engine.state.steps import Act, Step
from arena.loading import rulebook
from arena.loading.files import shipped
from arena.modes.starting import Start, new_game
from arena.session import ideas
from arena.session.answers import past
from arena.session.answers.query import Query
from tests.player import Player


def begun(name, rules=None, kind="fight"):
    game = new_game(Start(kind, name, rules=rules, seed=1))
    return Player(game.scene, game.mode)


def reply(player, *lines):
    """Without the reading that opens it, and on one line."""
    return " ".join(player.types(*lines).split())


@pytest.mark.parametrize(
    ("name", "rules", "question", "opening"),
    [
        ("gnomes", "dvv", "whats a strike? is that like baseball", "Strikes are this game's health"),
        ("gnomes", "peril", "whats HP", "HP are hit points"),
        ("gnomes", "peril", "ow. whats morale", "Morale is a foe's will to fight"),
        ("wyrm-ford", "kahara", "what is focus for", "Focus is extra effort"),
        ("wyrm-ford", "kahara", "whats a wyrmling", "A wyrm is a dragon"),
        ("gnomes", "peril", "who am i now", "You are Dot Demolition"),
        ("gnomes", "peril", "am i gonna die?? how do i heal", "Nobody dies"),
        ("gnomes", "peril", "did i lose?", "The fight is still on"),
    ],
)
def test_an_answer_opens_with_what_was_asked(name, rules, question, opening):
    assert reply(begun(name, rules), question).startswith(opening)


def test_the_glossary_cites_rules_that_are_in_play():
    for entry in shipped("glossary")["terms"]:
        re.compile(entry["words"])
        if "rule" in entry:
            assert rulebook.rule(entry["rule"]).system in (entry.get("rules"), rulebook.SHARED)


def test_a_lost_fight_is_called_lost():
    player = begun("gnomes", "peril")
    while not player.fight.over:
        player.types("end turn")
    assert "You lost." in player.text
    assert reply(player, "wait did i lose?").startswith("You lost.")


def test_a_fate_is_retold_in_words():
    query = Query(begun("gnomes", "peril").game, "", Step(Act.ASK))
    assert past.retell(query, ev.Down("privet", Fate.WON_OVER)).endswith("won over")


def test_a_question_with_no_answer_gets_whatever_it_names():
    assert "grocer" in reply(begun("first", kind="lesson"), "why are there pickles lol")


def test_a_question_after_no_i_mean_is_answered_and_takes_nothing_back():
    player = begun("ballroom", "dvv")
    player.types("stab Grell")
    fight = player.fight
    assert "Strikes" in reply(player, "no i mean how hurt am i")
    assert player.fight is fight


def test_i_was_talking_to_someone_else_takes_the_words_back():
    player = begun("ballroom", "dvv")
    player.types("threaten the imp", "no i was talking to Grell not the imp")
    assert "Taken back" in player.text
    assert [(e["step"]["act"], e["target"]) for e in player.events("attack")] == [("intimidate", "grell")]


def test_an_idea_is_picked_by_its_place_in_the_list():
    player = begun("ballroom", "dvv")
    second = ideas.plans(player.game.seen)[1].step
    player.types("ideas", "ooh do the second one")
    (played,) = player.game.now.reading.steps
    assert (played.act, played.target, played.prop) == (second.act, second.target, second.prop)


@pytest.mark.parametrize("line", ["give him the pie", "hand over the pie"])
def test_the_first_lesson_takes_a_present_for_a_plea(line):
    player = begun("first", kind="lesson")
    assert "Step done" in player.types(line)
    assert player.events("attack")[0]["step"]["act"] == "persuade"


def test_the_first_lesson_takes_any_use_of_the_barrel():
    player = begun("first", kind="lesson")
    player.types("hit him", "threaten him", "miss", "look")
    assert "how many Strikes" in reply(player, "dump the pickle juice all over the floor so he slips")


def test_the_first_lesson_takes_a_low_blow_for_a_dirty_trick():
    player = begun("first", kind="lesson")
    player.types("hit him", "threaten him", "miss", "look", "roll the barrel at Grub", "2")
    assert "Step done" in player.types("kick him in the nuts")
    assert not player.fight["grub"].out


def test_the_way_out_of_a_blast_is_a_line_that_leaves_its_place():
    player = begun("wyrm-ford", "kahara")
    here = player.fight[player.fight.player].zone
    dragon = next(each for each in player.fight.fighters.values() if each.name == "the wyrmling")
    dragon.winding = Step(Act.CAST, place=here)
    said = reply(player, "its about to breathe fire here right? how do i get out of the way")
    assert "so leave" in said and "bridge" in said.partition("so leave")[2]
