"""Bait, snatched trinkets, flourishes, surprises, wreckage and teamwork, from steps that are made by hand."""

import pytest

from arena.engine.actions import conditions, moves
from arena.engine.state import events as ev
from arena.engine.state.registry import SHIPPED
from arena.engine.state.steps import Act, How, Step, Wording
from arena.loading import encounters
from tests.table import Table, by, cited, refused_with, scene, spec, terms

BAIT = {"effect": "lure", "how": (How.AWAY,)}
BOOST = Step(Act.STUNT, "wren", effect="aid")
GONG = Wording("I sound the dinner gong", thing="dinner gong")


def wrens_turn(rules="dvv", table=None, **changes):
    game = Table(scene(table, rules=rules, **changes))
    if game.fight.need.who != "wren":
        game.turn_of("wren")
    game["wren"].actions = 2  # so that the turn outlasts the deed
    return game


def ground(game, zone):
    return {each.id for each in game.fight.places.get(zone, ())}


@pytest.mark.parametrize("rules", SHIPPED)
def test_bait_draws_a_foe_to_where_it_lies_and_wastes_their_turn(rules):
    game = wrens_turn(rules)
    game.wins(Act.SHOOT, "grell", place="balcony", **BAIT)
    assert (game["grell"].zone, game["wren"].zone) == ("balcony", "floor")
    assert not game["grell"].has("goaded")
    assert moves.refreshed(game.fight, game["grell"]).actions == 0


def test_bait_that_is_given_no_place_goes_away_from_the_hero():
    game = wrens_turn()
    for place in (None, "floor"):
        assert game.plan(Act.DECEIVE, "grell", place=place, **BAIT).step.place in ("dais", "balcony")
    assert game.plan(Act.DECEIVE, "grell", prop="curtains", **BAIT).step.place == "floor"
    assert game.plan(Act.DECEIVE, "morwen", prop="curtains", **BAIT).step.place != "floor"
    assert game.plan(Act.DECEIVE, "morwen", prop="chandelier", **BAIT).step.place == "floor"


def test_bait_hurts_nobody_and_a_wound_ends_it():
    game = wrens_turn()
    game.wins(Act.DECEIVE, "grell", margin=10, prop="curtains", **BAIT)
    assert game["grell"].has("diverted") and not (game["grell"].harm or game["grell"].strain)
    game.wins(Act.STRIKE, "grell")
    assert not game["grell"].has("diverted")


def test_a_foe_who_cannot_move_is_diverted_where_they_stand():
    game = wrens_turn()
    conditions.give(game.fight, game["grell"], "hobbled")
    game.wins(Act.DECEIVE, "grell", place="balcony", **BAIT)
    assert game["grell"].zone == "floor" and game["grell"].has("diverted")


def test_the_ai_is_offered_neither_bait_nor_a_snatch():
    game = wrens_turn()
    assert {plan.step.sort for plan in moves.legal(game.fight, game["wren"])}.isdisjoint(("away", "snatch"))


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_snatched_hat_rattles_its_owner_who_keeps_his_gear(rules):
    game = wrens_turn(rules)
    game.wins(Act.STEAL, "grell", effect="distract", sort="snatch", words=Wording(thing="hat"))
    assert game["grell"].has("rattled")
    assert [item.id for item in game["grell"].items] == ["axe", "keys"]


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_flourish_is_free_and_is_seen_by_one_after_another(rules):
    game, watchers = wrens_turn(rules), []
    for target in ("morwen", None, None):
        game.do(Act.NONE, target, how=(How.FLOURISH,))
        watchers.append(game.one(ev.Handled).watcher)
    assert watchers == ["morwen", "grell", "pip"]
    assert game["wren"].actions == 2
    assert game.refusal(Act.NONE).code == "not-a-deed"


def test_a_surprise_is_free_and_works_once_on_each_foe():
    game = wrens_turn(morwen=None, imp=None)
    game.do(Act.USE, words=GONG)
    assert (game.one(ev.Exposed).who, game["wren"].actions) == ("grell", 2)
    assert "arena.surprise" in cited(game.last)
    assert terms(game.contest(Act.STRIKE, "grell").attack)["an opening"] == 2
    game.do(Act.STRIKE, "grell", dice=(3, 18))
    game.do(Act.USE, words=GONG)
    assert game.one(ev.Exposed).who == "guards"
    game.do(Act.USE, words=GONG)
    assert not game.all(ev.Exposed)


@pytest.mark.parametrize(("strict", "how"), [(True, ()), (False, (How.TAKE,))])
def test_there_is_no_surprise_under_strict_rules_or_in_picking_a_thing_up(strict, how):
    game = wrens_turn(strict=strict)
    game.do(Act.USE, how=how, words=GONG)
    assert game.all(ev.Handled) and not game.all(ev.Exposed)


def test_broken_water_floods_its_place_and_puts_out_the_flames_there():
    game = wrens_turn()
    conditions.give(game.fight, game["pip"], "burning")
    game.wins(Act.STRIKE, prop="fountain", effect="break")
    assert "slick" in ground(game, "floor") and not game["pip"].has("burning")
    assert "arena.wreckage" in cited(game.last)


def test_a_broken_brazier_sets_its_place_alight_and_its_breaker_jumps_clear():
    game = wrens_turn()
    game.wins(Act.STRIKE, prop="brazier", effect="break")
    assert "afire" in ground(game, "dais") and game["wren"].zone != "dais"


def test_a_broken_pillar_lets_nothing_out():
    game = wrens_turn()
    game.wins(Act.STRIKE, prop="pillar", effect="break")
    assert not game.all(ev.PlaceChanged)


@pytest.mark.parametrize(("machine", "zone", "worked"), [("generator", "dome", 1), ("forklift", "dock", 0)])
def test_a_broken_machine_smokes_and_saves_work_on_the_task_beside_it(machine, zone, worked):
    game = Table(encounters.load("moon-magnet", seed=1, rules="dvv"))
    game.wins(Act.STRIKE, prop=machine, effect="break")
    assert "smoke" in ground(game, zone) and game.fight.props["dial"].worked == worked


@pytest.mark.parametrize(("place", "cover"), [("dais", "throne"), ("balcony", None)])
def test_a_stand_is_made_in_the_place_named(place, cover):
    game = wrens_turn()
    game.do(Act.DEFEND, place=place)
    assert (game["wren"].zone, game["wren"].cover, bool(game["wren"].has("braced"))) == (
        place,
        cover,
        not cover,
    )


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_boost_comes_at_once_for_an_action_of_the_allys_next_turn(rules):
    game = wrens_turn(rules)
    usual = moves.refreshed(game.fight, game["pip"]).actions
    helper = moves.refreshed(game.fight, game["pip"])
    conditions.give(game.fight, helper, "helping")
    game.do(Act.ORDER, "pip", order=BOOST, dice=by(1, moves.plan(game.fight, helper, BOOST).contests[0]))
    assert game["wren"].has("aided") and game["wren"].actions == 2
    assert terms(game.one(ev.Check).outcome.attack.roll)["teamwork"] == game.fight.rules.figures.edge
    assert "arena.teamwork" in cited(game.last) and game["pip"].orders is None
    assert moves.refreshed(game.fight, game["pip"]).actions == usual - 1


def test_a_second_boost_waits_for_the_allys_turn_as_any_does_under_strict_rules():
    strict, again = wrens_turn(strict=True), wrens_turn()
    again.do(Act.ORDER, "pip", order=BOOST, dice=(3,))
    for game in (strict, again):
        game.do(Act.ORDER, "pip", order=BOOST)
        assert game["pip"].orders == BOOST and not game.all(ev.Check)


def test_the_action_that_was_lent_is_missed_only_once():
    game = wrens_turn()
    game.do(Act.ORDER, "pip", order=BOOST)
    assert [game.turn_of("pip") and game["pip"].actions for _ in range(2)] == [1, 2]


def test_an_ally_whose_ordered_trick_has_worked_stays_on_that_foe():
    game = wrens_turn()
    game.do(Act.ORDER, "pip", order=Step(Act.INTIMIDATE, "grell", effect="lure"))
    game.turn_of("pip")
    game.wins(Act.INTIMIDATE, "grell", effect="lure")
    assert (game["grell"].intent.target, game["pip"].orders) == ("pip", Step(Act.STRIKE, "grell"))


def test_a_bystander_takes_no_orders_but_gives_first_aid_for_an_action():
    table = spec()
    table["cast"].append(
        {"id": "leech", "name": "the leech", "side": "neutral", "tier": "elite", "zone": "dais"}
    )
    game = wrens_turn("elan", table)
    assert game.refusal(Act.ORDER, "leech", order=Step(Act.STRIKE, "grell")).code == "keeping-out"
    game["wren"].harm = 5
    game.do(Act.ORDER, "leech", order=Step(Act.HEAL, "wren"), dice=(4,))
    assert game["wren"].harm < 5 and (game["wren"].actions, game["leech"].zone) == (1, "floor")


def test_an_order_says_why_it_cannot_be_carried_out():
    game = wrens_turn()
    game["wren"].harm = 1
    with refused_with("Only a medic"):
        game.do(Act.ORDER, "pip", order=Step(Act.HEAL, "wren"))
    game["pip"].out = "knocked out"
    with refused_with("Pip is out of it"):
        game.do(Act.ORDER, "pip", order=BOOST)


def test_a_retreat_to_a_prop_goes_to_it_and_one_from_a_prop_leaves_it():
    game = wrens_turn()
    game["imp"].zone = "dais"  # so that the balcony is the way to get clear
    assert game.plan(Act.MOVE, prop="throne", how=(How.AWAY,)).walk == "dais"
    assert game.plan(Act.MOVE, prop="table", how=(How.AWAY,)).walk == "balcony"


def test_scenery_is_broken_and_heaved_by_muscle():
    game = wrens_turn()
    assert game.contest(Act.USE, prop="table", effect="break").attack.skill == "melee"
    barricade = game.contest(Act.USE, prop="table", effect="alter", sort="barred")
    assert barricade.attack.skill in ("athletics", "acrobatics", "brawl", "melee")


def test_a_hero_who_lights_their_own_place_jumps_clear():
    game = wrens_turn()
    game.wins(Act.USE, effect="alter", sort="fire", words=Wording(thing="torch"))
    assert "afire" in ground(game, "floor") and game["wren"].zone != "floor"
