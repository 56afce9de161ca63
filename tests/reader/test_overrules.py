from dataclasses import replace

import pytest

from ai.reader import read
from arena.engine.state.steps import Cue, How, Trigger
from tests.reader.harbour import AT_PEACE, HARBOUR, ME, items, leaning, reading, step

AT_BOTH_STRENGTHS = True

OBI, *FOES = HARBOUR.people
OBI_DYING = replace(HARBOUR, people=(replace(OBI, down=True, health=0), *FOES))


@pytest.mark.parametrize(
    "line",
    [
        "attack Murt with magic",
        "blast Murt with fire",
        "use pyromancy on the gull",
        "I hit the admiral with a bolt of lightning",
        "slam Murt and the gull with telekinesis",
    ],
)
def test_an_attack_made_with_magic_is_a_spell(line):
    assert (step(line).act, reading(line).unsure) == ("cast", None)


@pytest.mark.parametrize(
    ("line", "trigger", "held", "target"),
    [
        ("wait until she casts, then shoot her", Trigger("zarn", Cue.ATTACKS), "shoot", "zarn"),
        ("when Murt acts, I stab him", Trigger("murt", Cue.ACTS), "strike", "murt"),
        ("throw my dagger when the gull moves", Trigger("gull", Cue.MOVES), "shoot", "gull"),
        ("I hold my shot until someone moves", Trigger(None, Cue.MOVES), "shoot", None),
    ],
)
def test_an_attack_that_hangs_on_a_foe_is_held(line, trigger, held, target):
    (only,) = reading(line).steps
    assert (only.act, only.trigger, only.order.act, only.order.target) == ("wait", trigger, held, target)


def test_a_condition_of_fact_holds_nothing():
    assert step("if Murt is in range, I stab him").act == "strike"


@pytest.mark.parametrize(
    ("line", "patient"),
    [
        ("first aid", "obi"),
        ("I bandage his wounds", "obi"),
        ("help Obi", "obi"),
        ("I use magic to keep Obi alive", "obi"),
        ("bandage myself", "isk"),
        ("bandage my arm", "isk"),
    ],
)
def test_healing_goes_to_a_dying_friend_unless_the_line_says_otherwise(line, patient):
    (only,) = read(line, OBI_DYING).steps
    assert (only.act, only.target) == ("heal", patient)


def test_one_who_is_hidden_sneaks_to_get_somewhere():
    hidden = replace(HARBOUR, me=replace(ME, states=("hidden",)))
    assert read("sneak up to the rigging", hidden).steps[0].act == "move"
    assert step("sneak up to the rigging").act == "hide"


def contrary():
    return leaning(flee=0.55, strike=0.23, intimidate=0.22)


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("I smash Murt with my sword", "strike"),
        ("hit Murt with a wet fish", "strike"),
        ("hit her to stun, not to kill", "strike"),
        ("hit Murt as hard as I can", "strike"),
        ("stab the one with the keys", "strike"),
        ("I mock the admiral with relish", "intimidate"),
    ],
)
def test_a_plain_attack_does_not_hang_on_the_weights(line, act):
    result = read(line, HARBOUR, scorer=contrary())
    assert (result.steps[0].act, result.unsure) == (act, None)


@pytest.mark.parametrize(
    ("line", "roll"),
    [
        ("stab Murt using Charm + Persuasion", ("charm", "persuasion")),
        ("stab Murt, using Intelligence and Academics", ("intelligence", "academics")),
        ("stab Murt with Academics", (None, "academics")),
        ("using my Persuasion, stab Murt", (None, "persuasion")),
    ],
)
def test_a_named_roll_does_not_sway_the_act(line, roll):
    (only,) = reading(line).steps
    assert (only.act, only.attribute, only.skill) == ("strike", *roll)


@pytest.mark.parametrize(
    ("line", "how"),
    [
        ("I concentrate and stab Murt", How.FOCUS),
        ("spend a point of focus and shoot her", How.FOCUS),
        ("I focus, and stab Murt", How.FOCUS),
        ("hit Murt with all my might", How.BRUTAL),
        ("I smash Murt with my sword", How.FORCE),
        ("attack Murt with sword and dagger", How.BOTH),
        ("swing both swords at him", How.BOTH),
        ("haul Murt over to the brazier", How.DRAG),
        ("stop, drop and roll", How.DOUSE),
        ("give him the pie", How.GIVE),
        ("set the crane on fire", How.FIRE),
        ("throw the punch bowl at Murt", How.THROWN),
        ("throw it", How.THROWN),
    ],
)
def test_the_manner_survives_the_wording(line, how):
    assert (how in step(line).how, reading(line).unsure) == (True, None)


def test_a_command_may_be_repeated_or_list_its_targets():
    assert [(s.act, s.target) for s in reading("kick him twice").steps] == [("strike", "murt")] * 2
    assert step("strike Murt, the gull and the admiral").targets == ("murt", "gull", "zarn")


@pytest.mark.parametrize(
    ("line", "missing"),
    [("drink potion", "potion"), ("steal Murt's purse", "purse"), ("steal the admiral's necklace", None)],
)
def test_what_nobody_carries_is_missing(line, missing):
    assert reading(line).missing == missing


def test_a_question_offers_a_real_choice():
    asked = read("get him", HARBOUR, scorer=leaning(strike=0.4, order=0.35, grapple=0.25))
    assert [option.act for option in asked.options] == ["strike", "grapple"]
    assert reading("use the scenery against Murt").unsure == "prop"


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("take the lantern", "use"),
        ("run for the rigging", "move"),
        ("no surrendering", "none"),
        ("kick Murt off the mountain", "strike"),
        ("yes", "none"),
    ],
)
def test_the_scene_or_the_shape_tells_false_friends_apart(line, act):
    assert step(line).act == act


def test_between_fights_a_friend_can_be_persuaded():
    assert read("persuade Murt to help", AT_PEACE).steps[0].target == "murt"


@pytest.mark.parametrize(
    "line", ["Obi, keep the guards off me", "Obi, make yourself useful", '"Obi, throw sand at Murt!"']
)
def test_an_imperative_to_a_friend_is_an_order_whatever_the_verb(line):
    (only,) = read(line, HARBOUR).steps
    assert (only.act, only.target) == ("order", "obi")


def test_resting_in_a_fight_is_not_a_pass():
    assert step("rest").act == "rest"


@pytest.mark.parametrize(
    ("line", "acts"),
    [
        ("grab his weapon", {"disarm"}),
        ("tie rope to crane", {"use"}),
        ("Obi, hello", {"talk"}),
        ("Murt, who signed your orders? May I see them?", {"talk", "persuade"}),
    ],
)
def test_a_line_that_attacks_nobody_is_no_blow_and_no_order(line, acts):
    assert step(line).act in acts


def test_a_look_at_a_thing_is_not_about_the_last_foe():
    assert step("x crane", foe="murt", spoken_of=("murt",)).target is None


@pytest.mark.parametrize(
    ("line", "act", "targets"),
    [
        (
            "I tell Murt that the admiral has been laughing at him behind his back",
            "deceive",
            ("murt", "zarn"),
        ),
        ("pick up the gull and throw it at the admiral", "strike", ("gull", "zarn")),
        ("I bandage Obi and bind up his arm", "heal", ("obi",)),
    ],
)
def test_one_idea_in_two_clauses_is_one_step_with_both_its_people(line, act, targets):
    (only,) = reading(line).steps
    assert (only.act, only.targets) == (act, targets)


def test_waiting_for_someone_described_holds_the_deed():
    (only,) = reading("I wait for the big man to charge, then stab him").steps
    assert (only.act, only.order.act) == ("wait", "strike")


def test_a_verb_is_not_swallowed_by_an_item_that_is_named_after_it():
    scene = replace(HARBOUR, me=replace(HARBOUR.me, items=items("throwing knives")))
    (only,) = read("throw knife at Murt", scene).steps
    assert (only.act, only.item) == ("shoot", "throwing knives")


@pytest.mark.parametrize("line", ["listen", "smell"])
def test_using_a_sense_costs_nothing(line):
    assert step(line).act == "ask"


def test_running_for_a_way_out_does_not_end_the_fight_unasked():
    ran = reading("I run for the gate")
    assert ran.steps[0].act == "move" or ran.confirm
    assert not reading("flee").confirm
