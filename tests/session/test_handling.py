"""A hand laid on the scenery has the consequence that the prop's tags promise."""

from dataclasses import replace

import pytest

from ai import reader
from ai.reader import Memory, Reading
from arena.engine.actions import conditions, terrain
from arena.engine.state.steps import Act, How, Step, Wording
from arena.loading import encounters
from arena.session import interpret, preview, questions
from arena.session.context import Context
from arena.session.scenes import for_reader
from tests.player import Player
from tests.session.test_rulings import ruling

BALL, FORD, MOON = "ballroom", "wyrm-ford", "moon-magnet"


def seen_in(encounter):
    return Player(encounters.load(encounter, seed=1)).game.seen.copy()


def use(prop, thing="", **fields):
    return Step(Act.USE, prop=prop, words=Wording(thing=thing), **fields)


def ruled_step(encounter, text, step):
    return ruling(text, step, seen=seen_in(encounter)).steps[-1]


@pytest.mark.parametrize(
    ("encounter", "text", "step", "victim"),
    [
        (FORD, "take stone from under wheel", use("cart", "stone", how=(How.TAKE,)), "collectors"),
        (BALL, "untie cord", use("chandelier", item="rope"), "guards"),
        (BALL, "I flip the heavy table over", use("table"), "guards"),
        (MOON, "start forklift", use("forklift"), "driver"),
        ("duel", "pull out the forked stick", use("bough", "forked stick", how=(How.DRAW,)), "chevalier"),
    ],
)
def test_what_is_let_go_lands_on_whoever_is_beside_it(encounter, text, step, victim):
    made = ruled_step(encounter, text, step)
    assert (made.act, made.prop, made.target, made.words.thing) == (Act.STUNT, step.prop, victim, "")


@pytest.mark.parametrize(
    ("encounter", "text", "step", "effect"),
    [
        (MOON, "unplug it", use("generator"), ("break", "prop")),
        (MOON, "turn off the generator", use("generator"), ("break", "prop")),
        ("skyrail", "open valve", use("tank", how=(How.OPEN,)), ("alter", "slick")),
    ],
)
def test_a_machine_is_stopped_and_a_tank_is_let_out(encounter, text, step, effect):
    made = ruled_step(encounter, text, step)
    assert (made.effect, made.sort) == effect


@pytest.mark.parametrize(
    ("encounter", "text", "step"),
    [
        (FORD, "pick up a stone", use("cart", "stone", how=(How.TAKE,))),
        (BALL, "I push my hat back and lean on the table", use("table")),
        (FORD, "throw the stone", use("cart", "stone")),
        (BALL, "I pull the curtains closed", use("curtains")),
        (BALL, "drink from fountain", use("fountain")),
        (MOON, "get in forklift", use("forklift")),
    ],
)
def test_a_harmless_touch_brings_nothing_down(encounter, text, step):
    made = ruled_step(encounter, text, step)
    assert (made.act, made.effect) == (Act.USE, None)


def test_one_turnip_is_thrown_and_not_the_cart():
    made = ruled_step(
        FORD, "throw turnip at dragon", Step(Act.SHOOT, "cinderling", prop="cart", how=(How.THROWN,))
    )
    assert (made.act, made.prop, made.words.thing) == (Act.SHOOT, None, "turnip")


def test_fuel_that_is_lit_sets_the_place_alight():
    after = preview.after(seen_in(MOON), use("fuel", how=(How.FIRE,)))
    assert terrain.flames(after, "dock") and after.props["fuel"].spent


def test_what_a_foe_holds_is_stolen_and_can_then_be_broken():
    seen = seen_in(BALL)
    (theft,) = ruling("get staff", Step(Act.USE, item="staff", how=(How.TAKE,)), seen=seen).steps
    assert (theft.act, theft.target, theft.item) == (Act.STEAL, "morwen", "staff")
    seen["wren"].items += (replace(seen["morwen"].item("staff"), owner="morwen"),)
    seen["morwen"].items = ()
    (breaking,) = ruling("break staff", Step(Act.STRIKE, "guards", effect="break"), seen=seen).steps
    assert preview.planned(seen, breaking).cost == 1
    assert not preview.after(seen, breaking)["wren"].item("staff")


@pytest.mark.parametrize(
    ("text", "own"), [("break my sword", True), ("break his sword", False), ("break sword", False)]
)
def test_the_heros_own_gear_is_never_broken_on_a_guess(text, own):
    made = ruled_step(BALL, text, Step(Act.STRIKE, "guards", effect="break"))
    assert (How.BREAK in made.how) is own


def test_the_flames_that_are_beaten_out_are_those_on_the_friend():
    seen = seen_in(BALL)
    conditions.give(seen, seen["pip"], "burning")
    dousing = use("brazier", effect="alter", sort="douse")
    (made,) = ruling("I run to Pip and beat out the flames", dousing, seen=seen).steps
    assert (made.target, made.how) == ("pip", (How.DOUSE,))


@pytest.mark.parametrize(
    ("text", "order", "prop", "meant"),
    [
        ("Pip, flip the table", use("table"), None, {"act": Act.STUNT, "prop": "table", "target": "guards"}),
        (
            "Pip, get behind the table and ram the guards",
            Step(Act.STRIKE, "guards"),
            "table",
            {"prop": "table"},
        ),
        ("Pip, lights out", use(None, effect="alter", sort="dark"), None, {"place": "floor"}),
        ("Pip, follow me", Step(Act.MOVE, words=Wording(verb="follow")), None, {"target": "wren", "how": ()}),
        ("Pip, watch out, move!", Step(Act.WAIT), None, {"act": Act.MOVE}),
    ],
)
def test_an_order_keeps_its_prop_its_place_and_its_sense(text, order, prop, meant):
    order = replace(order, words=replace(order.words, text=text))
    made = ruled_step(BALL, text, Step(Act.ORDER, "pip", prop=prop, order=order)).order
    assert {field: getattr(made, field) for field in meant} == meant


def test_no_menu_is_put_whose_options_come_to_the_same():
    seen, sit = seen_in(BALL), use("throne")
    options = (sit, Step(Act.WAIT), Step(Act.MOVE, prop="throne"))
    assert not ruling("sit on throne", sit, seen=seen, unsure="act", options=options).unsure
    smash = Step(Act.STRIKE, prop="table", effect="break")
    assert len(questions.distinct(seen, (smash, replace(smash, item="sword")))) == 1


def test_it_is_what_was_just_picked_up_though_the_scene_does_not_list_it():
    scene, memory = for_reader(seen_in(BALL)), Memory(spoken_of=("chandelier",))
    chained = reader.read("take goblet. throw it at grell", scene, memory).steps[-1]
    memory = memory.after([use(None, "goblet", how=(How.TAKE,))], scene)
    for throw in (chained, reader.read("throw it at grell", scene, memory).steps[-1]):
        assert (throw.prop, throw.words.thing) == (None, "goblet")


@pytest.mark.parametrize("text", ["climb steps. sit on throne", "get staff and break it"])
def test_neither_half_of_a_terse_chain_is_dropped(text):
    assert len(reader.read(text, for_reader(seen_in(BALL))).steps) == 2


def test_a_friend_who_is_grabbed_on_the_way_comes_along_and_a_sneak_gets_there():
    grab, run = Step(Act.GRAPPLE, "pip", words=Wording(verb="grab")), Step(Act.MOVE, place="dais")
    taken = ruling("grab Pip and run to the dais", grab, run, confirm=True)
    assert taken.steps[0].order == Step(Act.MOVE, "wren") and not taken.confirm
    sneak = Step(Act.HIDE, "grell", words=Wording(verb="sneak"))
    assert ruled_step(BALL, "sneak over to Grell", sneak).place == "dais"
    assert ruled_step(BALL, "sneak away from Grell", sneak).place is None


def test_a_foe_who_is_pushed_in_the_river_or_over_the_edge_goes_there():
    blow = Step(Act.STRIKE, "sergeant", how=(How.UNARMED, How.STUN))
    assert ruled_step(FORD, "I just push the sergeant in the river", blow).prop == "river"
    made = ruled_step(FORD, "I tip him over the edge", Step(Act.STRIKE, "sergeant", effect="topple"))
    assert (made.effect, made.place) == ("push", "bridge")


def test_a_trap_across_the_car_is_set_in_the_heros_own():
    trap = use("net", effect="trap", place="tender")
    assert ruled_step("skyrail", "I string the net across the car", trap).place == "flatcar"
    assert ruled_step("skyrail", "I string the net across the battery car", trap).place == "tender"


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Pip, get some wax in those children's ears", True),
        ("Pip, do something about the guards over there", False),
    ],
)
def test_an_attack_that_an_order_never_speaks_of_is_asked_about(text, asked):
    order = Step(Act.ORDER, "pip", order=Step(Act.STRIKE, "guards"), words=Wording(text))
    assert questions.guessed_order(Context(Player(encounters.load(BALL, seed=1)).game), order) is asked


def test_an_ordered_diversion_with_the_scenery_is_tried_once():
    game = Player(encounters.load(BALL, seed=1)).game
    feint = Step(Act.DECEIVE, "guards", prop="table", effect="distract")
    game.play(Reading("", (Step(Act.ORDER, "pip", order=feint), Step(Act.WAIT))))
    assert game.fight.round == 2 and game.fight["pip"].orders is None


def test_what_follows_a_yes_and_is_the_deed():
    game = Player(encounters.load(BALL, seed=1)).game
    game.remember(question=Reading("can i kick", (Step(Act.STRIKE, "guards"),), tentative=True))
    assert interpret.interpret("yes and kick Grell", Context(game)).reading.text == "kick Grell"


def test_no_menu_offers_a_blow_with_the_window():
    blow = Step(Act.STUNT, "guards", words=Wording(thing="window"))
    assert questions.sensible(seen_in(BALL), (blow, Step(Act.STRIKE, "grell"))) == (
        Step(Act.STRIKE, "grell"),
    )


def test_a_shot_at_the_scenery_is_not_turned_on_a_foe():
    context = Context(Player(encounters.load("skyrail", seed=1)).game)
    made = interpret.reading_of("shoot coolant tank with revolver", context).steps[-1]
    assert (made.effect, made.prop, made.target, made.item) == ("break", "tank", None, "revolver")


def test_a_remedy_that_is_only_used_heals_one_who_is_hurt():
    seen = seen_in(FORD)
    seen[seen.player].harm = 1
    made = ruling("I eat my bandages", Step(Act.USE, item="bandages"), seen=seen).steps[-1]
    assert (made.act, made.target) == (Act.HEAL, seen.player)
