"""Manoeuvres under all four systems: what each effect does, how well, and when it is refused."""

import pytest

from arena.engine.actions import conditions, moves
from arena.engine.dice.odds import odds
from arena.engine.flow.turns import Turn
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How, Size, Step, Wording
from arena.engine.state.view import view
from arena.narration.refusals import reason
from arena.rulesets import SHIPPED
from tests.table import Table, cited, scene, spec, terms

SAND = Wording(thing="sand")


def wrens_turn(rules="dvv", table=None, strict=True, **cast):
    game = Table(scene(table, rules=rules, strict=strict, **cast))
    if not (isinstance(game.fight.need, Turn) and game.fight.need.who == "wren"):
        game.turn_of("wren")
    return game


def with_features(**features):
    table = spec()
    return table | {"zones": [zone | {"features": features.get(zone["id"], [])} for zone in table["zones"]]}


def has(who, condition):
    return lambda game: game[who].has(condition)


def place_is(zone, condition):
    return lambda game: condition in [each.id for each in game.fight.places[zone]]


EFFECTS = {
    "topple": (Act.STRIKE, "grell", {}, has("grell", "prone")),
    "push": (Act.STRIKE, "grell", {"place": "dais"}, lambda game: game["grell"].zone == "dais"),
    "blind": (Act.SHOOT, "grell", {"words": SAND}, has("grell", "blinded")),
    "distract": (Act.DECEIVE, "grell", {}, has("grell", "distracted")),
    "lure": (Act.INTIMIDATE, "morwen", {}, lambda game: game["morwen"].zone == "floor"),
    "hinder": (Act.STRIKE, "grell", {}, has("grell", "hobbled")),
    "silence": (Act.CAST, "morwen", {}, has("morwen", "silenced")),
    "break": (Act.STRIKE, "grell", {"item": "axe"}, lambda game: not game["grell"].item("axe")),
    "shield": (Act.GRAPPLE, "grell", {}, lambda game: game["grell"].holder == "wren"),
    "divide": (Act.DECEIVE, "grell", {"others": ("guards",)}, lambda g: g["grell"].intent.target == "guards"),
    "demand": (Act.INTIMIDATE, "grell", {"sort": "drop"}, lambda game: game.fight.loose[0][1].id == "axe"),
    "trap": (Act.USE, None, {}, place_is("floor", "trapped")),
    "alter": (Act.USE, None, {"sort": "dark"}, place_is("floor", "dark")),
    "aid": (Act.PROTECT, "pip", {}, has("pip", "aided")),
    "boost": (Act.WAIT, None, {}, has("wren", "poised")),
    "weaken": (Act.CAST, "grell", {}, has("grell", "weakened")),
}


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("effect", EFFECTS)
def test_each_effect_comes_in_place_of_harm_under_strict_rules(effect, rules):
    act, target, more, holds = EFFECTS[effect]
    game = wrens_turn(rules)
    game.fight.waiting = ("morwen", "pip")  # so that nobody's turn ends it before it is seen
    game["wren"].actions = 2
    game.wins(act, target, effect=effect, **more)
    told = game.one(ev.Manoeuvre)
    assert (told.actor, told.target, told.effect, told.success) == ("wren", target, effect, True)
    assert "arena.manoeuvres" in told.rules
    assert game.one(ev.Check).outcome.hit
    assert holds(game)
    assert not any(fighter.harm or fighter.strain for fighter in game.fight.fighters.values())


@pytest.mark.parametrize(("rules", "great"), [("dvv", 4), ("peril", 4), ("elan", 3), ("kahara", 2)])
def test_a_great_success_brings_harm_as_well(rules, great):
    for margin, harms in ((great - 1, False), (great, True)):
        game = wrens_turn(rules)
        game.wins(Act.STRIKE, "grell", effect="hinder", margin=margin)
        assert (bool(game["grell"].harm), game.one(ev.Manoeuvre).great) == (harms, harms)
        assert game["grell"].has("hobbled")


def test_the_odds_of_harm_are_those_of_a_great_success():
    contest = wrens_turn().contest(Act.STRIKE, "grell", effect="topple")
    assert contest.attack.bonus - contest.defence.bonus == 2
    # 3d6 less 3d6 is 6d6 less 21. Of its 46,656 throws, 16,941 show 23 or more: a lead of 2, and so of 4.
    assert 1 - odds(contest).harm[0] == pytest.approx(16_941 / 46_656)


def test_a_failure_wastes_the_action_and_a_disaster_turns_on_the_doer():
    game = wrens_turn()
    game.wins(Act.STRIKE, "grell", effect="topple", margin=-7)
    assert (game["wren"].actions, game["wren"].conditions, game["grell"].conditions) == (1, (), ())
    game.wins(Act.STRIKE, "grell", effect="topple", margin=-8)
    assert game.one(ev.Manoeuvre).backfired
    assert game["wren"].has("prone")


def test_the_prone_are_easy_to_hit_and_spend_an_action_getting_up():
    game = wrens_turn()
    game.wins(Act.STRIKE, "grell", effect="topple")
    assert terms(game.contest(Act.STRIKE, "grell").attack)["Prone"] == 4
    assert "Prone" not in terms(game.contest(Act.INTIMIDATE, "grell").attack)
    game.turn_of("grell")
    assert (game["grell"].actions, game["grell"].has("prone")) == (1, None)


def test_a_trick_surprises_once_and_then_wears_thin():
    game = wrens_turn(strict=False)
    assert terms(game.contest(Act.STRIKE, "grell", effect="topple").attack)["unexpected"] == 3
    game.wins(Act.STRIKE, "grell", effect="topple")
    assert "unexpected" not in terms(game.contest(Act.STRIKE, "grell", effect="hinder").attack)
    game.turn_of("wren")
    assert terms(game.contest(Act.STRIKE, "grell", effect="topple").attack)["seen before"] == -4
    assert terms(game.contest(Act.STRIKE, "morwen", effect="topple").attack)["seen before"] == -2


def test_under_dvv_only_the_worst_status_applies():
    game = wrens_turn(grell={"statuses": ["burning"]})
    game.wins(Act.SHOOT, "grell", effect="blind", words=SAND)
    assert game.one(ev.StatusGained).waits
    assert "Blinded" not in terms(game.contest(Act.STRIKE, "grell").attack)


def test_sand_takes_no_penalty_and_no_gear_is_spent_unasked():
    game = wrens_turn()
    gear = game["wren"].items
    assert "improvised" not in terms(game.contest(Act.SHOOT, "grell", effect="blind", words=SAND).attack)
    assert "arena.improvising" in cited(game.wins(Act.SHOOT, "grell", effect="blind", how=(How.THROWN,)))
    assert game["wren"].items == gear
    game.wins(Act.SHOOT, "grell", effect="hinder", item="dagger", how=(How.THROWN,))
    assert not game["wren"].item("dagger")


@pytest.mark.parametrize(
    ("body", "effect"), [("swarm", "topple"), ("huge", "push"), ("eyeless", "blind"), ("mindless", "divide")]
)
def test_what_cannot_work_on_someone_is_refused_with_what_would(body, effect):
    game = wrens_turn(grell={"body": [body]})
    words = reason(game.refusal(Act.STRIKE, "grell", effect=effect))
    assert "might work" in words
    assert effect not in words.partition("might work")[2]


def test_a_body_is_guessed_from_a_name():
    assert wrens_turn(grell={"name": "the red dragon"})["grell"].persona.body == ("huge",)
    assert wrens_turn(grell={"name": "the dragon keeper"})["grell"].persona.body == ()


def test_something_large_must_be_in_the_scene_unless_a_kaboom_buys_it():
    piano, moon = Wording(thing="piano", size=Size.LARGE), Wording(thing="moon", size=Size.VAST)
    assert wrens_turn().refusal(Act.STUNT, "grell", words=piano).rule == "arena.improvising"
    assert "no Kaboom" in reason(wrens_turn("peril").refusal(Act.STUNT, "grell", words=piano))
    rich = {"sheets": {"peril": {"figures": {"kabooms": 1}}}}
    assert "no moon" in reason(wrens_turn("peril", wren=rich).refusal(Act.STUNT, "grell", words=moon))
    game = wrens_turn("peril", wren=rich)
    assert game.contest(Act.STUNT, "grell", words=piano).harm.dice.number == 2
    game.wins(Act.STUNT, "grell", words=piano)
    assert game["wren"].marks["kabooms"] == 0


def test_silence_breaks_a_wind_up_and_forbids_words_and_spells():
    game = wrens_turn(strict=False)
    game.turn_of("morwen")
    game.do(Act.CAST, "wren", power="wrath")
    game.turn_of("wren")
    game.wins(Act.SHOOT, "morwen", effect="silence")
    assert game.one(ev.WindUpBroken).who == "morwen"
    game.turn_of("morwen")
    assert {game.refusal(act, "wren").code for act in (Act.CAST, Act.INTIMIDATE)} == {"forbidden"}


def test_a_big_power_lands_on_whoever_is_in_its_place():
    game = wrens_turn(strict=False, guards=None)
    game.turn_of("morwen")
    game.do(Act.CAST, "wren", power="wrath")
    game.turn_of("wren")
    game.do(Act.MOVE, place="balcony")
    game.turn_of("morwen")
    assert {attack.target for attack in game.all(ev.Attack)} == {"pip", "grell"}


def test_the_captain_can_be_lured_under_the_queens_own_chandelier():
    game = wrens_turn(strict=False, guards=None, pip=None, grell={"zone": "dais"})
    game["morwen"].intent = Step(Act.STUNT, prop="chandelier", place="floor")
    game.wins(Act.INTIMIDATE, "grell", effect="lure")
    game.do(Act.MOVE, place="balcony")
    game.turn_of("morwen", dice=[18, 3])
    assert (game.one(ev.Attack).target, game["grell"].harm > 0) == ("grell", True)
    assert game.fight.props["chandelier"].spent
    game.turn_of("grell")
    assert game.one(ev.Foiled).who == "grell"  # he swipes at where she was


@pytest.mark.parametrize(
    "step", [{"act": Act.STUNT, "target": "grell"}, {"act": Act.SHOOT, "effect": "break"}]
)
def test_an_intent_goes_with_the_prop_that_it_counted_on(step):
    game = wrens_turn(strict=False)
    game["morwen"].intent = Step(Act.STUNT, prop="chandelier", place="floor")
    game.wins(prop="chandelier", **step)
    assert (game.one(ev.Spoiled).who, game["morwen"].intent) == ("morwen", None)


def test_a_feuding_foe_strikes_his_own_side():
    game = wrens_turn()
    game.wins(Act.DECEIVE, "grell", effect="divide", others=("morwen",))
    game.turn_of("grell")
    assert [(attack.actor, attack.target) for attack in game.all(ev.Attack)] == [("grell", "morwen")]


def test_a_miss_on_a_hostage_taker_hits_the_hostage_until_they_let_go():
    game = wrens_turn()
    game.wins(Act.GRAPPLE, "grell", effect="shield")
    game.turn_of("morwen")
    assert terms(game.contest(Act.CAST, "wren").attack)["Shielded"] == -4
    game.wins(Act.CAST, "wren", margin=-3)
    assert (game["grell"].harm, game["wren"].harm) == (1, 0)
    game.turn_of("wren")
    game.do(Act.GRAPPLE, "grell", how=(How.RELEASE,))
    assert not game["wren"].has("shielded")


def test_over_the_edge_goes_a_follower_and_a_named_foe_hangs_on():
    game = wrens_turn(table=with_features(floor=["drop"]), imp={"zone": "floor"})
    assert "arena.terrain" in cited(game.wins(Act.STRIKE, "imp", effect="push"))
    assert game["imp"].out == "over the edge"
    game.wins(Act.STRIKE, "grell", effect="push")
    assert (game["grell"].zone, game["grell"].out) == ("floor", None)
    game.turn_of("guards")
    assert ("grell", 0) in [(turn.who, turn.actions) for turn in game.all(ev.TurnBegan)]


def test_the_chapters_own_way_comes_first():
    elan = wrens_turn("elan")
    elan.wins(Act.GRAPPLE, "grell")
    elan.turn_of("wren")
    assert not elan.plan(Act.STRIKE, "grell", effect="topple").contests
    assert "elan.holding" in cited(elan.do(Act.STRIKE, "grell", effect="topple"))
    assert "peril.knockback" in cited(wrens_turn("peril").wins(Act.STRIKE, "grell", effect="push"))


def test_a_trap_springs_once_on_a_foe_and_is_known_only_to_those_who_saw_it_laid():
    game = wrens_turn(guards=None, grell={"zone": "dais"})
    game.wins(Act.USE, effect="trap")
    assert view(game.fight, game["grell"].side).places["floor"] == ()
    game.turn_of("grell")
    game.do(Act.MOVE, place="floor")
    assert (game["grell"].harm, bool(game["grell"].has("prone")), game.fight.places["floor"]) == (1, True, ())
    watched = wrens_turn()
    watched.wins(Act.USE, effect="trap")
    assert len(view(watched.fight, watched["grell"].side).places["floor"]) == 1


def test_fire_spreads_to_what_burns_and_leaves_smoke():
    game = wrens_turn(guards=None, grell=None, pip=None)
    game.wins(Act.USE, effect="alter", sort="fire")
    game.do(Act.MOVE, place="balcony")
    game.turn_of("wren")
    assert "fire" in game.fight.props["curtains"].tags
    game.turn_of("wren")
    assert [each.id for each in game.fight.places["floor"]] == ["smoke"]
    game.wins(Act.USE, effect="alter", sort="douse", place="floor")
    assert "fire" not in game.fight.props["curtains"].tags


def test_a_barred_way_keeps_everyone_out_for_a_time():
    game = wrens_turn(grell={"zone": "dais"})
    game.wins(Act.USE, effect="alter", sort="barred")
    game.turn_of("grell")
    assert game.refusal(Act.STRIKE, "wren").code == "way-barred"
    game.turn_of("grell")
    game.turn_of("grell")
    assert game.plan(Act.STRIKE, "wren").walk == "floor"


def test_a_narrow_way_hampers_only_a_crowd():
    game = wrens_turn(table=with_features(floor=["narrow"]))
    assert terms(game.contest(Act.STRIKE, "guards").attack)["a narrow way"] == 2
    assert "a narrow way" not in terms(game.contest(Act.STRIKE, "grell").attack)


def test_a_demand_is_harder_the_more_is_asked_and_the_better_the_foe_is_doing():
    def added(who, sort, **cast):
        found = terms(wrens_turn(**cast).contest(Act.PERSUADE, who, effect="demand", sort=sort).attack)
        return found.get("a large demand", 0) + found.get("pride", 0)

    assert added("grell", "drop") > added("grell", "leave") > added("grell", "join") > added("morwen", "join")
    assert added("grell", "leave", grell={"harm": 2}) > added("grell", "leave")


@pytest.mark.parametrize("rules", SHIPPED)
def test_every_effect_is_among_the_legal_moves_and_plans_the_same_again(rules):
    game = wrens_turn(rules)
    plans = [plan for plan in moves.legal(game.fight, game["wren"]) if plan.step.effect]
    assert {plan.step.effect for plan in plans} == set(EFFECTS)
    assert [moves.plan(game.fight, game["wren"], plan.step) for plan in plans] == plans


@pytest.mark.parametrize(("rules", "fall"), [("dvv", "hanging-on"), ("elan", "prone"), ("kahara", "prone")])
def test_a_fall_never_costs_the_player_a_whole_turn(rules, fall):
    table = Table(scene(rules=rules))
    table.turn_of("grell")
    conditions.give(table.fight, table["wren"], fall)
    table.turn_of("wren")
    wren = table["wren"]
    assert (wren.actions, wren.moves, [each.id for each in wren.conditions]) == (1, 0, ["staggered"])


def test_a_brazier_is_put_out_when_it_is_named():
    table = Table()
    table.do(Act.USE, prop="brazier", effect="alter", sort="douse", dice=(18,))
    assert "fire" not in table.fight.props["brazier"].tags
