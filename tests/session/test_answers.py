"""Questions to the game, in the staged fights of benchmarks/questions, whose files give the figures."""

import pytest

from ai.reader import Reading, Topic
from arena.engine.state.steps import Act, Step
from arena.loading import encounters
from arena.modes.drills import quiz
from arena.modes.starting import Start, new_game
from arena.narration.lines import Line
from arena.session import answers, conversation
from arena.session.coach import progress
from arena.storage.profile import Profile
from benchmarks.questions.__main__ import ask, staged
from tests.modes.test_drills import Desk
from tests.player import Player


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return {name: staged(name, Profile(tmp_path_factory.mktemp(name))) for name in ("mill", "roof")}


def topics(output):
    return [part["topic"] for part in output if isinstance(part, dict) and part["event"] == "answer"]


def put(game, text, topic, **step):
    """The reply to a question that the reader has read just so."""
    twin = game.at(game.now)
    twin.log = list(game.log)
    answers.answer(twin, Reading(text, (asked := Step(Act.ASK, topic=topic, **step),)), asked)
    output = twin.reply()
    assert twin.now is game.now
    return topics(output), " ".join(part.text for part in output if isinstance(part, Line))


@pytest.mark.parametrize(
    ("topic", "text", "fact"),
    [
        ("look", "describe Hodge", "broken nose"),
        ("health", "how is Hodge", "1 of 3 Strikes"),
        ("place", "where is the barge", "2 moves away. The way is by the jetty. You cannot get there"),
        ("intent", "what will Voss do", "taking aim at Bram"),
        ("odds", "what's the chance Hodge hits me", "chance to strike you"),
        ("advice", "Hodge's weakness", "study Hodge"),
        ("prospects", "can we win", "2 standing against 7"),
        ("why", "why did that miss", "short by 3"),
        ("recap", "who hit me", "Hodge tried to strike you with the axe, and hit for 1 Strike"),
        ("rule", "what does slick mean", "falls over"),
        ("rule", "how does tripping work", "on the floor"),
        ("sheet", "my best stat", "Agility, at 13"),
        ("gear", "who has the keys", "Hodge"),
        ("goal", "what's my goal", "5 rounds left"),
        ("help", "how do I save", "`save NAME`"),
    ],
)
def test_each_topic_is_answered_from_the_state_and_the_log(games, topic, text, fact):
    given, reply = put(games["mill"], text, topic)
    assert given == [topic]
    assert fact in reply


@pytest.mark.parametrize("topic", list(Topic))
def test_no_topic_gives_away_a_hiding_place_a_weakness_or_a_fact(games, topic):
    game = games["mill"]
    assert (game.fight["slink"].zone, game.fight["slink"].last_seen) == ("jetty", "barge")
    about_slink = put(game, "and Slink?", topic, target="slink")[1]
    assert not any(word in about_slink for word in ("jetty", "Prone"))
    about_jetty = put(game, "who is on the jetty", topic, place="jetty")[1]
    assert not any("Slink" in said and "jetty" in said for said in about_jetty.split(". "))
    assert "Who:" not in about_jetty
    about_voss = put(game, "what does Voss want or fear", topic, target="voss")[1]
    assert not any(word in about_voss for word in ("eels", "bishop"))


@pytest.mark.parametrize(("topic", "text"), [("look", "is it Thursday"), ("rule", "explain wild shape")])
def test_with_no_answer_it_says_so_and_does_not_show_the_room(games, topic, text):
    given, reply = put(games["mill"], text, topic)
    assert given == []
    assert reply.startswith("I ")
    assert "grinding floor" not in reply


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("what's his brawn?", "Superb"),
        ("why did that miss?", "short by 2"),
        ("does a tie count as a hit?", "defender"),
    ],
)
def test_a_question_at_a_call_is_answered_and_not_marked(games, question, fact):
    assert ask(games["roof"], question, fact)[0] == "answered"


def test_a_question_leaves_the_dice_waiting():
    player = Player(encounters.load("ballroom", seed=3), own_dice=True)
    player.types("stab Grell")
    waiting = player.fight
    assert "3 of 3" in player.types("how hurt is Grell?")
    assert (topics(player.output), player.fight) == (["health"], waiting)


def test_a_question_is_answered_in_an_adventures_room():
    game = new_game(Start("adventure", "late-koschei", seed=3))
    conversation.start(game)
    assert topics(conversation.submit(game, "what's my best skill?")) == ["sheet"]


def test_a_drill_answers_a_question_on_the_rules_without_marking_it(profile):
    progress.record_play(profile, ["dvv.attack"], [], [])
    desk = Desk("who wins a tie?", "quit")
    assert quiz.run(desk, profile, "dvv", seed=1) == (0, 0)
    assert any("Heroes win ties" in text for text in desk.texts)
