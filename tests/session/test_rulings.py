"""A deed that is read rightly is not refused, wasted or turned into an attack that nobody asked for."""

from dataclasses import replace

import pytest

from ai import reader
from ai.reader import Reading
from arena.engine.actions import conditions
from arena.engine.state.steps import Act, How, Step, Wording
from arena.loading import encounters
from arena.narration.board import board
from arena.session import gist, preview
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


@pytest.mark.parametrize(
    ("text", "read", "meant"),
    [
        ("I kick over the banquet table", stunt("table"), (Act.DEFEND, None, "table", None)),
        ("I tip the brazier over", stunt("brazier"), (Act.USE, None, None, "fire")),
        ("I cut the curtains down", stunt("curtains"), (Act.STRIKE, None, "curtains", "prop")),
        ("I swing from the chandelier", stunt("chandelier"), (Act.USE, None, "chandelier", None)),
        (
            "tie rope to chandelier",
            Step(Act.GRAPPLE, "guards", prop="chandelier"),
            (Act.USE, None, None, None),
        ),
        ("I dash up to the dais", Step(Act.STRIKE, "guards"), (Act.MOVE, None, None, None)),
        ("I upend the table so that whoever comes will slip", stunt("table"), (Act.USE, None, None, "slick")),
        ("cut rope with sword", Step(Act.STRIKE, "guards"), (Act.STUNT, "guards", "chandelier", None)),
        ("drop the chandelier", stunt("chandelier"), (Act.STUNT, "guards", "chandelier", None)),
        ("I kick the table over onto them", stunt("table"), (Act.STUNT, "guards", "table", None)),
        ("I leap at him", Step(Act.STRIKE, "guards"), (Act.STRIKE, "guards", None, None)),
    ],
)
def test_a_deed_that_points_at_nobody_is_an_attack_only_if_it_can_be_nothing_else(text, read, meant):
    (step,) = ruling(text, read, assumed=True).steps
    assert (step.act, step.target, step.prop, step.sort) == meant


def test_a_slide_on_the_way_to_a_blow_is_no_second_attack():
    slide = Step(Act.STRIKE, "guards", words=Wording("I slide under the guards' spears"))
    slash = Step(Act.STRIKE, "guards", item="dagger", words=Wording("slash their ankles", "slash"))
    (step,) = ruling("I slide under the guards' spears and slash their ankles", slide, slash).steps
    assert step.item == "dagger"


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
    assert ruling("I grab the swan and hurl it at Grell", throw).steps[0].words.thing == "swan"
    assert not ruling("throw at Grell", throw).steps[0].words.thing


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Grell, what would it take for you to let us go?", Act.TALK),
        ("I ask Grell why he serves her", Act.TALK),
        ("Grell, why don't you just go home?", Act.PERSUADE),
        ("She has never paid you, Grell. Why stay?", Act.PERSUADE),
    ],
)
def test_a_real_question_is_free(text, act):
    assert ruling(text, Step(Act.PERSUADE, "grell")).steps[0].act is act


def test_a_demand_that_the_rules_cannot_grant_is_still_a_plea():
    demand = Step(Act.PERSUADE, "morwen", effect="demand", sort="release")
    (step,) = ruling("Let your guests go and I will dance with you till dawn", demand).steps
    assert (step.act, step.target, step.effect) == (Act.PERSUADE, "morwen", None)


def test_a_speech_is_not_asked_about_its_tone_but_a_blow_is_asked_about_its_aim():
    text = "I sing a loud and horrible tune at Grell"
    words = (Step(Act.INTIMIDATE, "grell"), Step(Act.DECEIVE, "grell"))
    assert not ruling(text, words[0], unsure="act", options=words).unsure
    blows = (Step(Act.STRIKE, "grell"), Step(Act.STRIKE, "grell", effect="blind"))
    assert ruling(text, blows[0], unsure="act", options=blows).unsure


def test_effort_on_the_goal_is_work_on_it_and_leads_there():
    seen = game(FONDUE).game.seen
    heave = Step(Act.STRIKE, "waiters", prop="winch")
    walk, work = ruling("I throw my weight on the winch", heave, seen=seen, unsure="target").steps
    assert (walk.act, walk.place, work.prop, work.how) == (Act.MOVE, "gantry", "winch", (How.OPEN,))
    go = Step(Act.ORDER, "mouse", order=Step(Act.MOVE, place="gantry"))
    (order,) = ruling("Dormouse Girl, run up and crank that winch", go, seen=seen).steps
    assert (order.order.act, order.order.prop) == (Act.USE, "winch")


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


def test_an_ally_who_is_pulled_clear_comes_along():
    reading = ruling(
        "I get out from under the chandelier and pull Pip with me", stunt("chandelier", "pip"), confirm=True
    )
    walk, order = reading.steps
    assert not reading.confirm
    assert order.order.place == preview.planned(game().game.seen, walk).walk != "floor"


def test_a_move_within_a_place_is_a_feat_or_a_flourish():
    assert ruling("I circle behind the guards", Step(Act.MOVE, "guards")).steps[0].test is How.FEAT
    (stroll,) = ruling("I stroll over to the fountain, humming a tune", Step(Act.MOVE, prop="fountain")).steps
    assert preview.planned(game().game.seen, stroll).cost == 0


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


@pytest.mark.parametrize(
    ("text", "read", "meant"),
    [
        (
            "I throw my rope over the balcony and swing up",
            Step(Act.USE, item="rope"),
            (None, None, "balcony"),
        ),
        ("I roll the table up against the door", Step(Act.USE, prop="table"), ("alter", "barred", None)),
        ("I wind the clock on to make it strike", Step(Act.USE), ("boost", None, None)),
        ("I wind the clock on so that Morwen looks round", Step(Act.USE), ("distract", None, None)),
        ("I blow out the candle", Step(Act.USE, how=(How.DOUSE,)), ("alter", "dark", None)),
        ("I drink a little champagne from the fountain", Step(Act.USE, prop="fountain"), (None, None, None)),
    ],
)
def test_handling_is_rolled_when_it_is_for_something(text, read, meant):
    (step,) = ruling(text, read).steps
    assert (step.effect, step.sort, step.place) == meant


def test_a_shot_at_what_a_foe_holds_needs_no_such_weapon():
    reading = ruling("I shoot the axe in Grell's hand", Step(Act.SHOOT, "grell"), missing="axe")
    assert (reading.steps[0].act, reading.steps[0].item, reading.missing) == (Act.DISARM, "axe", None)


def test_words_that_name_nobody_go_on_with_the_last_listener():
    seen, last = game().game.seen, Reading("Grell, are you paid?", (Step(Act.TALK, "grell"),))

    def listener(speech):
        taunt = Step(Act.INTIMIDATE, "morwen", words=Wording(speech, speech=speech))
        reading = ruled(
            Reading(speech, (taunt,)), seen, lambda line: reader.mentions(line, for_reader(seen)), last
        )
        return reading.steps[0].target

    assert listener("Come down and earn it, you doorstop!") == "grell"
    assert listener("And you, Morwen, are a bore!") == "morwen"


def test_absurd_options_are_not_offered_and_a_last_one_is_played():
    trip = Step(Act.STRIKE, "guards", effect="topple")
    options = (trip, stunt("chandelier", "pip"), Step(Act.USE), Step(Act.HEAL, "wren"))
    reading = ruling("I do something clever to the guards' footing", trip, unsure="act", options=options)
    assert (reading.unsure, reading.steps[0].effect) == (None, "topple")


def test_a_task_is_meant_by_its_name_as_a_verb():
    heal = Step(Act.HEAL, "eventually")
    reading = ruling("I spit on my palms and crank away", heal, seen=game(FONDUE).game.seen, unsure="act")
    assert reading.steps[-1].prop == "winch"


def test_steadying_a_hero_who_is_not_shaken_readies_them():
    steady, seen = Step(Act.HEAL, "ysmay", how=(How.SPIRITS,)), game("wyrm-ford").game.seen
    assert ruling("I take a deep breath and steady myself", steady, seen=seen).steps[0].effect == "boost"


def test_taking_aim_and_loosing_is_a_shot():
    aim = Step(Act.SHOOT, "grell", effect="boost")
    assert ruling("Taking careful aim, I loose a bolt at Grell", aim).steps[0].effect is None
    assert ruling("I take careful aim at Grell", aim).steps[0].effect == "boost"


def test_a_speech_for_someone_in_particular_is_asked_about_and_an_announcement_is_not():
    def heard(text):
        options = tuple(Step(Act.DECEIVE, who, words=Wording(text)) for who in ("guards", "morwen", "grell"))
        return gist.judged(Reading(text, options[:1], "target", options), game().fight)

    assert heard("Your shoelace is undone, big fellow").unsure == "target"
    assert heard("I announce that I am a plumber").steps[0].target == "morwen"
