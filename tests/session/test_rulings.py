"""A deed that is read rightly is not refused, wasted or asked about for nothing."""

import re
from dataclasses import replace

import pytest

from ai import reader
from ai.reader import Reading
from arena.engine.actions import conditions, stunts
from arena.engine.state.events import Attack
from arena.engine.state.steps import Act, How, Size, Step, Wording
from arena.loading import encounters
from arena.narration.board import board
from arena.session import interpret, preview, questions
from arena.session.chapter_lines import by_the_rules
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


def acts(reading):
    return [(step.act, step.target or step.place or step.prop) for step in reading.steps]


def played(player, text, *steps):
    """What the game says to a line that is read as these steps."""
    player.game.reader = ReadsAs(Reading(text, tuple(replace_words(step, text) for step in steps)))
    return player.types(text)


class ReadsAs:
    def __init__(self, reading):
        self.read = lambda *_: reading

    def __getattr__(self, name):
        return getattr(reader, name)


def test_a_flourish_is_told_back_with_a_reaction_and_spends_nothing():
    player, bow = game(), Step(Act.NONE, how=(How.FLOURISH,))
    said = played(player, "I tip my hat to the queen", bow)
    assert "You tip your hat to the queen. " in said and "Morwen" in said
    assert player.events("handled", watcher="morwen") and player.fight["wren"].actions == 2


def test_a_hero_who_lures_a_foe_to_a_place_leads_the_way_unless_it_is_bait():
    text, lure = (
        "I back onto the balcony, beckoning",
        Step(Act.DECEIVE, "guards", place="balcony", effect="lure"),
    )
    assert acts(ruling(text, lure)) == [(Act.MOVE, "balcony"), (Act.DECEIVE, "guards")]
    assert acts(ruling(text, replace(lure, how=(How.AWAY,)))) == [(Act.DECEIVE, "guards")]
    backing = ruling(text, replace(lure, act=Act.MOVE, how=(How.AWAY,)))
    assert [(step.act, step.place) for step in backing.steps] == [
        (Act.MOVE, "balcony"),
        (Act.INTIMIDATE, "balcony"),
    ]


def test_nobody_leads_a_foe_onto_ground_that_would_floor_them_both():
    lure = Step(Act.DECEIVE, "chevalier", place="bank", effect="lure")
    seen = game("duel").game.seen
    assert len(ruling(f"I lure him to {seen.stage.zones['bank'].name}", lure, seen=seen).steps) == 1


def test_what_the_scene_does_not_list_is_snatched_and_what_another_has_is_taken_from_them():
    crown = Step(Act.STEAL, "morwen", words=Wording(thing="crown"))
    snatched = ruling("I pluck the crown from the queen", crown, missing="crown")
    assert (snatched.steps[0].sort, snatched.missing) == ("snatch", None)
    guessed = ruling("I swap the keys for a spoon", Step(Act.STEAL, "guards"), missing="keys", assumed=True)
    assert (acts(guessed), guessed.missing, guessed.tentative) == ([(Act.STEAL, "grell")], None, False)
    assert ruling("I steal the keys from the queen", Step(Act.STEAL, "morwen"), missing="keys").tentative
    assert ruling("I steal the queen's pistol", Step(Act.STEAL, "morwen"), missing="pistol").missing


@pytest.mark.parametrize(
    ("text", "fields", "meant"),
    [
        ("I spark the curtains alight", {"prop": "curtains", "how": (How.LIGHTNING,)}, (Act.USE, None, None)),
        ("I quench the brazier", {"prop": "brazier", "how": (How.WATER,)}, (Act.CAST, "alter", "douse")),
        ("I freeze the fountain", {"prop": "fountain", "how": (How.ICE,)}, (Act.CAST, "alter", "slick")),
        ("I conjure a second me", {"how": (How.ILLUSION,)}, (Act.CAST, "lure", "away")),
        ("I hurl a fireball", {"prop": "curtains", "how": (How.FIRE,)}, (Act.CAST, None, None)),
    ],
)
def test_a_spell_at_no_foe_works_on_what_it_names(text, fields, meant):
    seen = game().game.seen
    seen["wren"].sheet = replace(seen["wren"].sheet, traits=("magic",))
    (step,) = ruling(text, Step(Act.CAST, "guards", **fields), seen=seen, assumed=True).steps
    step = preview.planned(seen, step).step
    assert (step.act, step.effect, step.sort) == meant


def test_a_use_that_would_change_nothing_is_a_ruse_or_a_feat():
    seen, gong = game().game.seen, Step(Act.USE, words=Wording(thing="gong"))
    assert ruling("I sound the gong at Grell", replace(gong, target="grell")).steps[0].effect == "distract"
    assert "puts a foe off guard" in preview.outline(seen, ruling("I sound the gong", gong).steps[0])
    for foe in seen.foes(seen["wren"]):
        foe.tally("surprised")
    assert ruling("I sound the gong", gong, seen=seen).steps[0].test is How.FEAT
    assert (
        not ruling("I sound the gong and kick Grell", gong, Step(Act.STRIKE, "grell"), seen=seen)
        .steps[0]
        .test
    )


def test_a_way_round_a_foe_is_a_feat():
    circle = Step(
        Act.MOVE, "guards", words=Wording("I circle round behind the guards to flank them", "circle")
    )
    assert by_the_rules(Reading(circle.words.text, (circle,)), game().game.seen).steps[0].test is How.FEAT


@pytest.mark.parametrize(
    ("text", "step", "meant"),
    [
        ("I whip the curtains round his legs", stunt("curtains"), (Act.STUNT, "hinder")),
        ("I hurl the curtains at them", stunt("curtains", how=(How.THROWN,)), (Act.SHOOT, None)),
    ],
)
def test_what_is_left_of_a_spent_prop_can_still_be_used(text, step, meant):
    seen = game().game.seen
    stunts.use_up(seen, seen.props["curtains"])
    (used,) = ruling(text, step, seen=seen).steps
    assert (used.act, used.effect, used.prop, used.words.thing) == (*meant, None, "velvet curtains")
    assert used.words.size is Size.SMALL and not preview.refusal(seen, used)


def test_a_piece_of_what_hangs_is_thrown_to_another_place():
    throw = Step(Act.SHOOT, "morwen", prop="chandelier", how=(How.THROWN,))
    (step,) = ruling("I hurl a bit of the chandelier at the queen", throw).steps
    assert step.words.thing and not preview.refusal(game().game.seen, step)


def test_a_push_is_not_refused_for_a_prop_that_is_not_ready():
    seen, shove = game("moon-magnet").game.seen, Step(Act.STRIKE, "ballast", prop="magnet", effect="push")
    (step,) = ruling("I shove him off towards the moon", shove, seen=seen).steps
    assert preview.planned(seen, step).step.effect == "push"


def test_a_prop_does_what_it_would():
    spill = Step(Act.USE, prop="brazier", effect="alter", sort="slick")
    assert ruling("I scatter the brazier", spill).steps[0].sort == "fire"
    shot = Step(Act.SHOOT, "guards", prop="brazier")
    assert ruling("I shoot the brazier", shot, assumed=True).steps[0].effect == "break"
    assert ruling("I shoot from the fountain", replace(shot, prop="fountain"), assumed=True).steps[0].target
    assert acts(ruling("I topple the throne", Step(Act.USE, prop="throne", effect="topple"))) == [
        (Act.STUNT, "morwen")
    ]
    whack, hall = Step(Act.USE, prop="generator", item="wrench"), game("moon-magnet").game.seen
    assert ruling("I hit the generator with my wrench", whack, seen=hall).steps[0].effect == "break"
    cut = Step(Act.USE, prop="chandelier", effect="break")
    assert acts(ruling("I cut the chandelier down", cut)) == [(Act.STUNT, "guards")]


def test_a_run_for_the_goal_is_a_move_and_a_run_for_an_open_door_is_a_flight():
    seen = game("reynard").game.seen
    seen["hawise"].conditions = ()
    run = ruling("I run for the gate", Step(Act.FLEE, prop="gate"), seen=seen, confirm=True)
    assert (acts(run), run.confirm) == ([(Act.MOVE, "gate")], False)
    assert ruling("I run for the doors", Step(Act.FLEE, prop="doors"), confirm=True).confirm
    seen["hawise"].zone = "lane"
    sprint = Step(Act.MOVE, place="lane", how=(How.SPRINT,))
    assert acts(ruling("I sprint up the lane", sprint, seen=seen)) == [(Act.MOVE, "top")]


def test_a_deed_that_is_out_of_reach_leads_there_unless_it_is_a_bare_command():
    seen, theft = game("koschei").game.seen, Step(Act.STEAL, "koschei", item="egg")
    assert acts(ruling("I swap the egg for an onion", theft, seen=seen))[0] == (Act.MOVE, "treasury")
    assert len(ruling("steal egg", theft, seen=seen).steps) == 1


def test_to_hold_a_place_is_to_make_a_stand_there():
    assert acts(ruling("I hold the dais", Step(Act.WAIT, place="dais"))) == [(Act.DEFEND, "dais")]
    (parry,) = ruling("I whirl my cloak round my left arm", Step(Act.DEFEND)).steps
    assert preview.planned(game().game.seen, parry).step.prop is None


@pytest.mark.parametrize(
    ("text", "fields", "order"),
    [
        ("Pip, keep them all busy", {}, (Act.INTIMIDATE, "guards", "lure")),
        ("Pip, distract the imp", {"effect": "distract"}, (Act.DECEIVE, "imp", "distract")),
        (
            "Pip, give me a boost",
            {"effect": "aid", "order": Step(Act.USE, "wren", effect="aid")},
            (Act.STUNT, "wren", "aid"),
        ),
        ("Pip, give me a boost", {"order": Step(Act.USE, how=(How.GIVE,))}, (Act.STUNT, "wren", "aid")),
        (
            "Pip, a bandage, please",
            {"order": Step(Act.HEAL, "pip", item="bandages")},
            (Act.HEAL, "wren", None),
        ),
        ("Pip, heal yourself", {"order": Step(Act.HEAL, "pip")}, (Act.HEAL, "pip", None)),
        ("Pip, the balcony", {}, (Act.MOVE, None, None)),
    ],
)
def test_an_order_is_made_out_from_what_there_is(text, fields, order):
    (step,) = ruling(text, Step(Act.ORDER, "pip", **fields)).steps
    assert (step.order.act, step.order.target, step.order.effect) == order


def test_a_line_that_counts_on_a_fallen_ally_says_so_before_it_spends_anything():
    player = game()
    player.fight["pip"].out = "knocked out"
    boost, kick = Step(Act.ORDER, "pip", effect="aid"), Step(Act.STRIKE, "guards")
    said = played(player, "Pip, a boost! I kick them", boost, kick)
    assert "Pip is out of it" in said and "Do it anyway?" in said and player.fight["wren"].actions == 2
    player.types("yes")
    assert player.events("attack", actor="wren")


def test_the_next_best_thing_is_taken_for_a_deed_that_is_spelled_out():
    seen = game().game.seen
    conditions.give(seen, seen["guards"], "prone")
    stamp = Step(Act.STRIKE, "guards", effect="topple")
    assert ruling("I stamp on the guards while they are down", stamp, seen=seen).steps[0].effect is None
    assert ruling("trip the guards", stamp, seen=seen).steps[0].effect == "topple"
    assert ruling("I squirm out of the headlock", Step(Act.ESCAPE)).steps[0].act is Act.ESCAPE
    shove = ruling("I shove Pip clear", Step(Act.STRIKE, "pip", effect="push"), confirm=True)
    assert (acts(shove), shove.confirm) == ([(Act.PROTECT, "pip")], False)
    conditions.give(seen, seen["wren"], "snared")
    assert acts(ruling("I wriggle to the dais", Step(Act.MOVE, place="dais"), seen=seen)) == [
        (Act.ESCAPE, None)
    ]


def test_options_that_differ_only_in_the_roll_are_one():
    lie, feint = (Step(act, "guards", effect="distract") for act in (Act.DECEIVE, Act.STRIKE))
    blow, swipe = Step(Act.STRIKE, "guards"), Step(Act.STUNT, "guards")
    assert questions.distinct(game().game.seen, (lie, blow, feint, swipe)) == (lie, blow)
    assert not ruling("I show them my blade", lie, unsure="act", options=(lie, feint)).unsure


def test_a_trick_that_is_told_in_two_clauses_is_tried_once():
    first, second = (
        Step(Act.STRIKE, "guards", effect="distract", words=Wording(w)) for w in ("I feint", "flick")
    )
    assert [step.words.text for step in ruling("I feint, then flick", first, second).steps] == [
        "I feint, then flick"
    ]


def test_a_menu_shows_the_odds_that_will_be_rolled():
    player, blow = game(), Step(Act.STRIKE, "grell")
    options = (blow, Step(Act.INTIMIDATE, "grell"))
    player.game.reader = ReadsAs(Reading("I hit him, then get him", (blow, blow), "act", options, doubted=1))
    shown = re.search(r"strike Captain Grell \((\d+%)\)", player.types("I hit him, then get him"))[1]
    player.types("1")
    _, second = (part for part in player.output if isinstance(part, Attack) and part.actor == "wren")
    assert shown == preview.percent(second.outcome.contest)


def test_the_likeliest_option_is_offered_though_it_is_a_walk_away():
    seen = game("koschei").game.seen
    grab, shot = (
        replace_words(Step(act, "koschei"), "I leap on his back") for act in (Act.GRAPPLE, Act.SHOOT)
    )
    assert questions.sensible(seen, (grab, shot)) == (grab, shot)
    assert questions.sensible(seen, (shot, grab)) == (shot,)


def test_cover_that_is_out_of_reach_is_run_for():
    seen = game("obituarist").game.seen
    assert (
        acts(ruling("I duck behind the trough", Step(Act.DEFEND, prop="trough"), seen=seen))[0][0] is Act.MOVE
    )


@pytest.mark.parametrize(
    ("order", "meant"),
    [
        (Step(Act.WAIT, place="dais"), Step(Act.DEFEND, place="dais", how=(How.BLOCK,))),
        (Step(Act.USE, prop="table"), Step(Act.DECEIVE, "guards", prop="table", effect="distract")),
        (Step(Act.USE, prop="chandelier", effect="break"), Step(Act.STUNT, prop="chandelier")),
    ],
)
def test_an_order_that_would_come_to_nothing_is_made_a_deed(order, meant):
    assert ruling("Pip, see to it", Step(Act.ORDER, "pip", order=order)).steps[0].order == meant


def test_a_call_that_is_meant_as_aid_is_for_the_ally_unless_the_hero_goes_on_to_act():
    seen, call = game().game.seen, Step(Act.ORDER, "pip", effect="aid")
    aid = preview.planned(seen, ruling("Now, Pip, his back is turned!", call).steps[0]).step
    assert (aid.act, aid.target, aid.effect) == (Act.PERSUADE, "pip", "aid")
    boost, _ = ruling("Pip, a boost! I kick them", call, Step(Act.STRIKE, "guards")).steps
    assert (boost.order.target, boost.order.effect) == ("wren", "aid")


def test_an_attack_that_names_a_fallen_ally_is_made_alone():
    player, rush = game(), Step(Act.STRIKE, "guards")
    assert "alone" not in played(player, "Pip and I rush the guards", rush)
    player.fight["pip"].out = "knocked out"
    assert "With Pip out of the fight, you do it alone." in played(player, "Pip and I rush the guards", rush)
