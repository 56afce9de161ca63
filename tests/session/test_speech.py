"""Steps that the reader has marked as ploys, and what characters say back."""

from unittest.mock import patch

import pytest

from ai import reader
from ai.reader import Reading
from arena.engine.state.steps import Act, How, Step, Wording
from arena.session import bargains, gist
from tests.player import Player
from tests.talking import ENCORE, FROGS, WAGES, ball

SURE = {"sheets": {"dvv": {"attributes": {"charm": 40}}}}
TOUGH = {"sheets": {"dvv": {"health": 30}}}
DEAF = {"sheets": {"dvv": {"attributes": {"sensibility": 26, "charm": 26, "intellect": 26}}}}
LINES = {
    "hurt": ["Ouch."],
    "haggle": ["Wages, or nothing."],
    "duel": ["Hold my coat."],
    "past": ["I was a baker."],
    "weakness": ["Try the clock."],
    "shrug": ["Search me."],
    "persuaded": ["Fair point."],
}


def says(player, line, act, target=None, *how, assumed=False, speech="", **fields):
    """Play a line as if the reader had made this step of it, however long the odds."""
    step = Step(act, target, how=how, words=Wording(line, speech=speech), **fields)
    read = Reading(line, (step,), assumed=assumed)
    with patch.object(reader, "read", lambda *_: read):
        told = player.types(line)
        return " ".join((player.types("yes") if player.game.dialogue.question else told).split())


def grell(**changes):
    return Player(ball(wren=SURE, grell={"lines": LINES, **TOUGH, **changes}))


def test_a_wrong_offer_draws_a_counter_offer_which_can_be_taken():
    player = grell()
    told = says(player, "Have my second-best hat", Act.PERSUADE, "grell", How.OFFER)
    assert "Wages, or nothing." in told and "Ouch" not in told and '"Have my second-best hat."' in told
    says(player, "So be it, my good man", Act.PERSUADE, "grell", How.ACCEPT)
    assert player.fight["grell"].out == "fled" and player.fight["grell"].pressed == ("wages",)


def test_a_price_is_refused_for_nothing_and_a_mere_ok_does_not_pay_it():
    player = grell()
    player.types("Grell, what do you want?", "ok", "no deal")
    assert player.events("said", tone="decline") and player.fight["wren"].actions == 2
    assert "Nobody has offered" in player.types("accept")


def test_the_games_own_wording_is_the_ploy():
    player = grell()
    player.types("challenge Captain Grell to single combat")
    assert player.fight["grell"].has("duelling")


def test_an_offer_that_meets_an_unknown_want_keeps_its_demand_and_shows_its_odds():
    player, line = Player(ball(grell=DEAF)), "Go home now and I will see that you get your wages"
    told = says(player, line, Act.PERSUADE, "grell", How.OFFER, effect="demand", sort="leave")
    assert player.events("manoeuvre", actor="wren") and "a good guess" in told and "long odds" not in told


def test_an_acceptance_takes_the_deal_with_no_roll():
    player = Player(ball(morwen={"harm": 4, "personality": "duellist"}))
    says(
        player,
        "Run along and mind the step",
        Act.PERSUADE,
        "grell",
        How.ACCEPT,
        effect="demand",
        sort="leave",
    )
    assert player.fight.over and not player.events("check", actor="wren")


def test_an_acceptance_of_nothing_is_free():
    player = Player(ball())
    assert "Nobody has offered" in says(player, "Very well, so be it", Act.PERSUADE, "grell", How.ACCEPT)
    assert player.fight["wren"].actions == 2


def test_a_challenge_is_answered():
    told = says(grell(), "You and me, Grell", Act.INTIMIDATE, "grell", How.CHALLENGE, effect="lure")
    assert '"Hold my coat."' in told


def test_a_disguise_is_for_everyone_and_not_for_the_obvious_foe():
    player = grell()
    told = says(player, "I pass myself off as a waiter", Act.DECEIVE, "guards", How.DISGUISE, assumed=True)
    assert "obvious" not in told and player.events("check")[0]["target"] == "morwen"
    assert all(foe.has("taken-in") for foe in player.fight.foes(player.fight["wren"]))


@pytest.mark.parametrize(
    ("line", "answer"),
    [("Grell, who are you?", "I was a baker."), ("Grell, is cheese a fruit?", "Search me.")],
)
def test_a_question_gets_its_own_answer_or_a_deflection(line, answer):
    player = grell()
    assert answer in says(player, line, Act.TALK, "grell")
    assert not player.events("learned")


def test_a_question_that_calls_on_a_friend_is_not_for_the_game():
    player = Player(ball(pip={"lines": LINES}))
    assert "Try the clock." in says(player, "Pip, does she have a weak spot?", Act.ASK, topic="weakness")


@pytest.mark.parametrize(("changes", "reply"), [({"wren": SURE}, "Not the pond."), ({}, "I like frogs.")])
def test_a_speech_gets_the_reply_of_the_fact_that_it_plays_on(changes, reply):
    frogs = FROGS | {"moved": "Not the pond.", "unmoved": "I like frogs."}
    player = Player(ball(grell={"facts": [frogs], **(TOUGH if changes else DEAF)}, **changes))
    assert f'"{reply}"' in says(player, "She will turn you into a frog", Act.INTIMIDATE, "grell")


def test_a_fact_is_learned_once_and_a_line_is_not_worn_out():
    player, line = grell(facts=[WAGES | {"moved": "All of it?"}]), "I'll see that you get your wages"
    told = says(player, "Grell, what do you want?", Act.TALK, "grell")
    told += says(player, "Grell, when were you last paid?", Act.TALK, "grell")
    told += says(player, line, Act.PERSUADE, "grell") + says(player, line, Act.PERSUADE, "grell")
    assert (told.count("learned:"), told.count("All of it?"), told.count("Fair point.")) == (1, 1, 1)


def test_the_whole_speech_is_quoted():
    line = f"Grell, you have spelled 'distraint' wrong, {'and wrong again, ' * 12}so that writ is void!"
    assert f'"{line}"' in says(grell(), line, Act.DECEIVE, "grell", speech="distraint")


@pytest.mark.parametrize(
    ("line", "hearer"),
    [("You will all be sorry for this by morning", "morwen"), ("She will turn you into a frog", "grell")],
)
def test_a_speech_for_nobody_goes_to_whom_it_concerns_or_else_the_leader(line, hearer):
    read = Reading(line, (Step(Act.INTIMIDATE, "guards", words=Wording(line)),), assumed=True)
    assert gist.judged(read, ball(morwen={"facts": [ENCORE]})).steps[0].target == hearer


def test_an_argument_for_nobody_goes_to_the_leader_and_not_to_a_beast():
    fight = ball(grell={"body": ["mindless"], "facts": []})
    step = Step(Act.PERSUADE, "grell", words=Wording("please let me through, my grandmother is waiting"))
    assert gist.judged(Reading(step.words.text, (step,), assumed=True), fight).steps[0].target == "morwen"
    assert gist.judged(Reading(step.words.text, (step,)), fight).steps[0].target == "grell"


@pytest.mark.parametrize(
    ("text", "offer"), [("take my sword and go", "sword"), ("I sheathe my sword and offer her my hand", None)]
)
def test_a_weapon_that_is_put_by_is_not_on_offer(text, offer):
    assert bargains.offered(Step(Act.PERSUADE, how=(How.OFFER,)), text, ball()["wren"]) == offer


def test_words_that_call_on_a_friend_are_not_spent_on_a_foe():
    step = Step(Act.PERSUADE, "morwen", words=Wording("Pip, there is a whole cake for you if you stay put"))
    made = gist.judged(Reading(step.words.text, (step,)), ball()).steps[0]
    assert (made.act, made.target) == (Act.TALK, "pip")
