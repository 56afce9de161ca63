from ai.reader import Reading
from arena.engine.state.steps import Act, Step, Wording
from arena.session import conversation
from arena.session.context import Context
from arena.session.interpret import weigh
from arena.session.meanings import Refuse
from tests.player import Player
from tests.table import scene

GET = Wording("get him", "get")
STRIKE, GRAPPLE = Step(Act.STRIKE, "grell", words=GET), Step(Act.GRAPPLE, "grell", words=GET)


def asked(*options, text="get him"):
    player = Player()
    conversation.carry_out(
        player.game, weigh(Reading(text, options[:1], "act", options), Context(player.game))
    )
    player.output = player.game.reply(text)
    return player


def test_a_question_takes_up_the_players_verb_where_that_makes_a_sentence():
    assert asked(STRIKE, GRAPPLE).text.startswith("Get Captain Grell how?  1) strike")
    assert asked(STRIKE, GRAPPLE, text="get at him").text.startswith("Do what about Captain Grell?")


def test_one_option_is_a_yes_or_no():
    player = asked(GRAPPLE)
    assert player.text.startswith("Do you mean to grapple Captain Grell")
    assert "1)" not in player.text
    player.types("yes")
    assert player.events("check", actor="wren", purpose="grapple")


def test_an_order_is_offered_only_when_an_ally_was_named():
    order = Step(Act.ORDER, "pip", order=STRIKE)
    assert "Pip" not in asked(STRIKE, GRAPPLE, order).text
    assert "tell Pip" in asked(STRIKE, GRAPPLE, order, text="Pip get him").text


def test_nothing_is_asked_when_every_answer_would_be_refused():
    player = asked(Step(Act.HEAL, "pip"), Step(Act.ESCAPE))
    assert player.game.dialogue.question is None
    assert "Pip" in player.text


def test_a_refusal_comes_alone_and_names_its_rule_once():
    player = Player()
    (first,) = player.types("bandage Pip").splitlines()
    assert "`rules " in first
    assert player.types("bandage Pip") == first.partition(" (`rules ")[0]


def test_long_odds_point_to_the_hint():
    assert "long odds" not in Player().types("stab the queen")
    fight = scene(seed=1)
    fight["morwen"].marks["wise to blows"] = 9
    player = Player(fight)
    assert "Do it?" in player.types("punch the queen")  # under one in a hundred
    assert "long odds" in player.types("yes")


def holding():
    player = Player(scene(seed=1, pip=None))
    player.types("hold my action until the queen acts", "end turn")
    assert player.fight.phase == "reaction"
    return player


def test_a_deed_takes_up_a_held_action_that_named_none():
    player = holding()
    player.types("shoot the imp")
    assert player.events("sprung", who="wren")
    assert player.events("attack", actor="wren", target="imp")


def test_a_question_can_be_asked_at_a_choice_and_end_turn_declines_it():
    player = holding()
    before = player.fight
    assert "Carrying" in player.types("examine Grell")
    assert player.fight is before
    player.types("end turn")
    assert player.fight is not before
    assert not player.events("sprung")


def test_only_a_winner_is_offered_healing():
    assert "heal" not in Player().types("I surrender", "yes", "hint")
    won = Player(scene(seed=1, morwen=None, grell=None, guards=None, pip={"harm": 1}))
    won.types("shoot the imp", "shoot the imp")
    assert "`heal Pip`" in won.types("ideas")
    won.types("heal Pip")
    assert won.events("check", purpose="heal", target="pip")


def test_nothing_is_asked_about_a_foe_once_the_fight_is_lost():
    player = Player(scene(pip=None))
    player.types("surrender", "yes")
    reading = Reading("get him", (STRIKE, GRAPPLE), "act", (STRIKE, GRAPPLE))
    assert player.fight.over and isinstance(weigh(reading, Context(player.game)), Refuse)
