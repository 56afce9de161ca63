"""Talk as a player types it, with the encoder and without."""

from dataclasses import replace

import pytest

from ai.reader import Reading
from ai.tactics import talking
from arena.engine.state.steps import Act, Step, Wording
from arena.narration import phrases
from arena.session import gist
from arena.session.context import Context
from arena.session.interpret import interpret
from tests.player import Player, preview
from tests.talking import FROGS, WAGES, ball


@pytest.fixture(autouse=True, params=["built-in", "encoder"])
def strength(request):
    if request.param == "encoder":
        request.getfixturevalue("encoder")


def earned(player):
    return any("arena.leverage" in event["rules"] for event in player.events("attack", actor="wren"))


@pytest.mark.parametrize(
    ("line", "who", "fact"),
    [
        ("Queen Morwen, what do you want from us?", "morwen", "encore"),
        ("Grell, when did she last pay you?", "grell", "wages"),
        ("ask Grell what he is afraid of", "grell", "frogs"),
        ("ask Grell about the goose", "grell", None),
        ("ask Grell what the queen is afraid of", "grell", None),
        ("ask Pip what he wants", "pip", None),
    ],
)
def test_the_one_who_is_asked_answers_for_free(line, who, fact):
    player = Player(ball())
    player.types(line)
    assert [(said["who"], said["fact"]) for said in player.events("said")] == [(who, fact)]
    assert player.fight["wren"].actions == 2


def test_an_answer_is_quoted_with_its_narration_and_kept_in_the_notes():
    player = Player(ball())
    assert "frog" not in player.types("notes")
    told = player.types("Grell, what are you afraid of?")
    assert '"Grell, what are you afraid of?"' in told
    assert 'He glances at the fountain. "The last captain is still in there."' in told
    assert "He dreads being turned into a frog. (a fear: leverage)" in player.types("notes")


@pytest.mark.parametrize(("personality", "words"), [("brute", "flatter"), ("coward", "somewhere else")])
def test_someone_with_no_facts_answers_by_personality(personality, words):
    player = Player(ball(grell={"facts": [], "personality": personality}))
    assert words in player.types("Grell, what do you want?")


def test_what_is_said_earns_leverage_and_bananas_do_not():
    player = Player(ball())
    assert "Grell with bananas" in player.types("persuade Captain Grell with bananas")
    assert not earned(player)
    player.types("promise Grell that he will be paid his wages")
    assert earned(player)


def test_the_preview_shows_only_leverage_that_is_known():
    player, line = Player(ball()), "promise Grell that he will be paid his wages"
    odds = [preview(player.game, text).rpartition(" · ")[2] for text in (line, "persuade Grell")]
    assert odds[0] == odds[1]
    player.types("Grell, what do you want?")
    assert odds[0] not in preview(player.game, line)


def test_every_suggested_line_means_what_was_suggested():
    player = Player(ball(grell={"harm": 1}))
    steps = list(talking.questions(player.game.seen, player.fight["wren"]))
    for who in ("grell", "morwen"):
        player.fight[who].learned = tuple(fact.id for fact in player.fight[who].persona.facts)
    seen, context = player.game.seen, Context(player.game)
    steps += talking.appeals(seen, seen["wren"])
    assert len(steps) > 10
    for step in steps:
        line = phrases.command(step, seen, "wren")
        (read,) = interpret(line, context).reading.steps
        assert (read.act is Act.TALK, read.target, read.sort) == (
            step.act is Act.TALK,
            step.target,
            step.sort,
        ), line
        assert replace(read.gist, weakness=False) == step.gist, line


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("offer Grell my dagger if he stands aside", "dagger"),
        ("bribe Grell to step aside", "gold"),
        ("Grell, stand aside and I'll spare you", "mercy"),
        ("persuade Grell that the queen has all the gold", None),
        ("threaten Grell with my dagger", None),
    ],
)
def test_an_offer_is_only_what_the_hero_means_to_give(line, offer):
    assert Player(ball()).game.read(line).steps[0].gist.offer == offer


def test_a_surrender_with_a_condition_is_an_offer_of_terms():
    game = Player(ball()).game
    (step,) = game.read("I surrender, if she lets Pip go").steps
    assert (step.sort, step.target, step.others) == ("terms", "morwen", ("pip",))
    assert game.read("I surrender").steps[0].act is Act.SURRENDER


@pytest.mark.parametrize(
    ("line", "over"), [("accept", True), ("yes", True), ("It's a deal!", True), ("no deal", False)]
)
def test_a_deal_is_taken_or_left_in_a_word(line, over):
    player = Player(ball(morwen={"harm": 4, "personality": "duellist"}))
    assert "`accept`" in player.text
    player.types(line)
    assert player.events("talked") and player.fight.over == over


def test_a_question_about_a_deal_leaves_it_on_the_table():
    player = Player(ball(morwen={"harm": 4, "personality": "duellist"}))
    assert "Queen Morwen gives up" in player.types("what happens if I accept?")
    player.types("accept")
    assert player.fight.over


def test_a_remark_on_a_known_want_plays_on_it():
    player = Player(ball())
    player.types("Grell, what do you want?", '"Grell, I know where your wages are."')
    assert earned(player)


def test_accept_with_no_deal_on_the_table_costs_nothing():
    assert "Nobody has offered you a deal" in Player(ball()).types("accept")


def knowing(fight, who, *facts):
    fight[who].learned = facts
    return Player(fight)


def meant(player, line):
    return interpret(line, Context(player.game)).reading.steps[-1]


def test_words_for_nobody_go_to_the_foe_whose_known_fact_they_meet():
    step = meant(knowing(ball(), "grell", "wages"), "I promise that the wages will be paid in full")
    assert (step.target, step.gist.fact) == ("grell", "wages")


def test_a_known_fact_wins_a_tie_and_a_spent_one_lends_nothing_to_its_neighbour():
    fight = ball(grell={"facts": [WAGES | {"id": "bonus"}, WAGES]})
    fight["grell"].learned = ("wages",)
    assert gist.appeal("You shall have your wages", fight["grell"], fight).fact == "wages"
    fight = ball(grell={"facts": [WAGES, FROGS | {"cues": ["You shall have your frog"]}]})
    fight["grell"].learned = fight["grell"].pressed = ("wages",)
    assert gist.appeal("I'll see that you get your wages", fight["grell"], fight).fact is None


@pytest.mark.parametrize(
    ("line", "over"),
    [("Off you go then, Morwen, but leave me the key", True), ("Morwen, I won't let you walk away", False)],
)
def test_a_deal_is_answered_in_the_players_own_words(line, over):
    player = Player(ball(morwen={"harm": 4, "personality": "duellist"}))
    assert (meant(player, line).gist.subject == "accept") == over


def test_a_stage_direction_is_told_and_only_the_speech_is_quoted():
    told = Player(ball()).types("I hold out my hand to Grell: I will see that you get your wages")
    assert 'out your hand to Grell: "I will see that you get your wages."' in told


@pytest.mark.parametrize(
    ("line", "sort"),
    [("You shall have your wages", None), ("You shall have your wages. Now go home.", "leave")],
)
def test_a_known_fact_is_not_spent_on_a_demand_that_nobody_made(line, sort):
    fight = knowing(ball(), "grell", "wages").fight
    read = Step(Act.PERSUADE, "grell", words=Wording(line), effect="demand", sort="leave")
    (step,) = gist.judged(Reading(line, (read,)), fight).steps
    assert (step.sort, step.gist.fact) == (sort, "wages")
