"""A deed that is read rightly is not refused, wasted or asked about for nothing."""

from dataclasses import replace

import pytest

from ai import reader
from ai.reader import Reading
from arena.engine.actions import conditions
from arena.engine.state.steps import Act, How, Step, Wording
from arena.loading import encounters
from arena.narration.board import board
from arena.session import interpret, preview, questions
from arena.session.rulings import ruled
from arena.session.scenes import for_reader
from tests.player import Player
from tests.table import Table

BALL, FONDUE = "ballroom", "fondue"


def game(encounter=BALL):
    return Player(encounters.load(encounter, seed=1))


def ruling(text, *steps, seen=None, **doubts):
    """The steps are given, so that these tests hold however the reader is trained."""
    seen = seen or game().game.seen
    worded = tuple(s if s.words.text else replace_words(s, text) for s in steps)
    return ruled(Reading(text, worded, **doubts), seen, lambda line: reader.mentions(line, for_reader(seen)))


def replace_words(step, text):
    return replace(step, words=replace(step.words, text=text))


def stunt(prop, target="guards", **fields):
    return Step(Act.STUNT, target, prop=prop, **fields)


def test_scenery_is_sent_one_zone_at_a_cost_and_a_foe_is_driven_towards_it():
    seen = game().game.seen
    (sent,) = ruling("I roll the table at Grell", stunt("table", "grell")).steps
    terms = preview.planned(seen, sent).contests[0].attack.modifiers
    assert [term.value for term in terms if term.label == "a long way"] == [-2]
    (driven,) = ruling("I shove Grell into the fountain", stunt("fountain", "grell")).steps
    assert (driven.effect, driven.place) == ("push", "floor")
    (dropped,) = ruling("I drop the chandelier on Grell", stunt("chandelier", "grell")).steps
    assert preview.refusal(seen, dropped)


def test_the_heros_dagger_is_not_thrown_in_place_of_what_was_picked_up():
    throw = Step(Act.SHOOT, "grell", how=(How.THROWN,))
    assert ruling("I grab the swan and hurl it at Grell", throw).steps[0].words.thing
    assert not ruling("throw at Grell", throw).steps[0].words.thing


def test_a_demand_that_the_rules_cannot_grant_is_still_a_plea():
    demand = Step(Act.PERSUADE, "morwen", effect="demand", sort="release")
    (step,) = ruling("Let your guests go and I will dance with you till dawn", demand).steps
    assert (step.act, step.target, step.effect) == (Act.PERSUADE, "morwen", None)


def test_nobody_walks_into_the_place_that_they_set_alight():
    seen = game().game.seen
    fire = Step(Act.USE, place="dais", effect="alter", sort="fire", words=Wording(thing="torch"))
    assert preview.planned(seen, fire).walk == "dais"
    assert preview.planned(seen, ruling("I put a torch to the dais", fire).steps[0]).walk is None


@pytest.mark.parametrize("plight", ["hanging-on", "prone", "snared"])
def test_an_ally_is_hauled_up(plight):
    player = game()
    conditions.give(player.fight, player.fight["pip"], plight)
    (step,) = ruling("I grab Pip and haul him up", Step(Act.GRAPPLE, "pip"), seen=player.game.seen).steps
    table = Table()
    conditions.give(table.fight, table["pip"], plight)
    table.answer(step, dice=(18,))
    assert not table["pip"].has(plight)


@pytest.mark.parametrize(("typed", "slip"), [("kick Grell", "oops imp"), ("kick the impala", "oops imp")])
def test_oops_mends_one_word(typed, slip):
    player = game()
    player.types(typed, slip)
    assert [event["target"] for event in player.events("attack", actor="wren")] == ["imp"]


def test_taking_back_and_declining_need_no_set_words():
    player = game()
    assert "Took back" in player.types("kick Grell", "oops can I take that back?")
    assert "Nothing done" in player.types("could I kick Grell?", "hmm no, not yet")


def test_a_hidden_foe_is_not_seen_to_fall_over():
    player = game()
    imp = player.fight["imp"]
    imp.last_seen = imp.zone
    conditions.give(player.fight, imp, "prone")
    (shown,) = [member for member in board(player.game.seen).cast if member.id == "imp"]
    assert shown.conditions == ("hidden",)


def test_steadying_a_hero_who_is_not_shaken_readies_them():
    steady, seen = Step(Act.HEAL, "ysmay", how=(How.SPIRITS,)), game("wyrm-ford").game.seen
    assert ruling("I take a deep breath and steady myself", steady, seen=seen).steps[0].effect == "boost"


@pytest.mark.parametrize(
    ("prop", "meant"), [("brazier", (Act.USE, None, "fire")), ("throne", (Act.STUNT, "morwen", None))]
)
def test_scenery_that_is_upset_with_nobody_named_falls_where_it_stands(prop, meant):
    (step,) = ruling(f"I tip the {prop} over", stunt(prop), assumed=True).steps
    assert (step.act, step.target, step.sort) == meant


def test_a_question_that_was_read_as_an_impossible_demand_is_free():
    text = "What would it take for you to let them go?"
    demand = Step(Act.PERSUADE, "morwen", effect="demand", sort="release", words=Wording(text, speech=text))
    assert ruling(text, demand).steps[0].act is Act.TALK


def test_a_doubt_stands_unless_every_answer_is_much_the_same():
    def asks(text, *options):
        return bool(ruling(text, options[0], unsure="act", options=options).unsure)

    words = Step(Act.INTIMIDATE, "grell"), Step(Act.DECEIVE, "grell")
    assert not asks("I sing a horrible tune at Grell", *words)
    assert asks("I sing a horrible tune at the big one", *words)
    assert asks(
        "I flash my blade at Grell", Step(Act.STRIKE, "grell"), Step(Act.STRIKE, "grell", effect="blind")
    )
    assert asks("I do something clever", Step(Act.STRIKE, "guards", effect="topple"))


def test_absurd_options_are_not_offered():
    trip = Step(Act.STRIKE, "guards", effect="topple")
    options = (trip, stunt("chandelier", "pip"), Step(Act.USE), Step(Act.HEAL, "wren"))
    assert questions.sensible(game().game.seen, options) == (trip,)


def test_effort_on_the_goal_is_work_on_it_and_leads_there():
    seen, heave = game(FONDUE).game.seen, Step(Act.STRIKE, "waiters", prop="winch")
    reading = ruling("I throw my weight on the winch", heave, seen=seen, unsure="target", options=(heave,))
    walk, work = reading.steps
    assert (walk.act, walk.place, work.prop, work.how) == (Act.MOVE, "gantry", "winch", (How.OPEN,))
    go = Step(Act.ORDER, "mouse", order=Step(Act.MOVE, prop="winch", place="gantry"))
    (order,) = ruling("Dormouse Girl, run up and crank that winch", go, seen=seen).steps
    assert (order.order.act, order.order.prop) == (Act.USE, "winch")


def test_a_stroll_within_a_place_is_free_and_a_swing_to_another_is_rolled():
    seen = game().game.seen
    stroll = Step(Act.MOVE, prop="fountain", words=Wording("I stroll over to the fountain, humming a tune"))
    assert preview.planned(seen, stroll).cost == 0
    (swing,) = ruling(
        "I throw my rope to the balcony and swing up", Step(Act.USE, item="rope", place="balcony")
    ).steps
    assert (swing.test, swing.place) == (How.FEAT, "balcony")


def test_a_net_holds_by_itself():
    table = Table()
    table.do(Act.GRAPPLE, "grell", prop="curtains", dice=(18, 3))
    assert table["grell"].has("snared") and table["grell"].holder is None


def test_words_for_nobody_go_on_with_the_last_listener():
    seen, last = game().game.seen, Reading("Grell, are you paid?", (Step(Act.TALK, "grell"),))

    def listener(speech):
        taunt = Reading(speech, (Step(Act.INTIMIDATE, "morwen"),), assumed=True)
        return ruled(taunt, seen, lambda line: reader.mentions(line, for_reader(seen)), last).steps[0].target

    assert listener("Come down and earn it!") == "grell"
    assert listener("And you, Morwen, are a bore!") == "morwen"


def test_a_speech_is_not_thrown_away_on_a_demand_at_long_odds():
    seen = game().game.seen
    join = Step(Act.PERSUADE, "morwen", effect="demand", sort="join")
    assert preview.is_long_shot(seen, join)
    assert (
        interpret._plainer(replace_words(join, "Come with us, and see the morning at last"), seen).effect
        is None
    )
    assert (
        interpret._plainer(replace_words(join, "persuade Queen Morwen to change sides: please do"), seen)
        is None
    )


def test_a_foe_is_set_on_the_one_who_is_named():
    divide = Step(Act.DECEIVE, "guards", effect="divide")
    assert ruling("I tell the guards that the imp laughs at them", divide).steps[0].others == ("imp",)


def test_an_order_that_names_only_a_foe_is_to_take_them_on():
    assert ruling("Pip, keep Grell busy", Step(Act.ORDER, "pip")).steps[0].order.target == "grell"


def test_a_refused_order_does_not_undo_the_rest_of_the_line():
    player = game()
    player.game.play(Reading("Pip, help! I run", (Step(Act.ORDER, "pip"), Step(Act.MOVE, place="dais"))))
    assert player.fight["wren"].zone == "dais"


def test_words_that_name_only_an_ally_may_be_for_them():
    plea = Step(Act.PERSUADE, "guards")
    reading = ruling("Take no notice of them, Pip!", plea, unsure="target", options=(plea,))
    assert reading.unsure and reading.options[0].target == "pip"


def test_one_piece_of_care_takes_one_action():
    clap, cheer = Step(Act.HEAL, "pip"), Step(Act.HEAL, "pip", how=(How.SPIRITS,))
    assert [step.how for step in ruling("I clap Pip and cheer him", clap, cheer).steps] == [(How.SPIRITS,)]
