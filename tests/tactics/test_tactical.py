"""Each consideration, in a position where any player would see the right move."""

import pytest

from ai.tactics import choose, rank
from ai.tactics.considerations import CONSIDERATIONS
from ai.tactics.considerations.footing import WEIGHTS
from arena.engine.state.fighters import Tier
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, How, Step
from arena.engine.state.view import view
from arena.loading.files import shipped
from tests.table import Table, scene, sheet, spec

ALONE = {"pip": None, "morwen": None, "guards": None, "imp": None}
PLAIN = {"personality": "tactician"}


def bare(**more):
    return spec() | {"props": []} | more


def pick(table, who=None, policy="tactical"):
    who = who or table.fight.need.who
    return choose(view(table.fight, table[who].side), who, policy)


def at_turn(who, table=None, *, strict=True, **cast):
    played = Table(scene(table or bare(), strict=strict, **cast))
    if who != "wren":
        played.turn_of(who)
    return played


def test_it_finishes_the_wounded_and_says_why():
    twin = {"tier": "lieutenant", "zone": "floor", "items": ["axe", "keys"], "harm": 3}
    chosen = pick(at_turn("wren", pip=None, guards=None, imp=None, morwen=twin))
    assert chosen.step.target == "morwen"
    assert "one good hit could finish Queen Morwen" in chosen.reasons


@pytest.mark.parametrize(("strong", "social"), [("prevent harm", True), ("endure", False)])
def test_it_goes_for_the_weaker_defence(strong, social):
    table = at_turn("wren", **ALONE, grell=sheet(skills={"prevent harm": 3, "endure": 3, strong: 12}))
    assert (pick(table).step.act in SOCIAL) == social


def test_it_changes_its_approach_once_a_foe_is_wise():
    table = at_turn("wren", strict=False, **ALONE, grell={"tier": "boss"})
    table["grell"].studied, table["grell"].weakness = True, None
    for mark, social in (("wise to blows", True), ("wise to words", False)):
        table["grell"].marks = {mark: 2}
        assert (pick(table, policy="plain").step.act in SOCIAL) == social


def test_a_foe_is_worth_studying_only_once():
    def study(table):
        options = rank(view(table.fight, table["wren"].side), "wren")
        return max((o.score for o in options if o.plan.step == Step(Act.SEARCH, "grell")), default=0)

    table = at_turn("wren", strict=False, **ALONE)
    assert study(table) > 0
    table["grell"].studied = True
    assert study(table) <= 0


def test_it_drops_the_chandelier_on_a_crowd():
    chosen = pick(at_turn("wren", spec(), strict=False), policy="plain").step
    assert (chosen.prop, set(chosen.targets)) == ("chandelier", {"grell", "guards"})


def test_it_puts_out_flames():
    table = at_turn("grell", **ALONE, grell={"statuses": ["burning"]})
    assert How.DOUSE in pick(table).step.how


def test_it_fetches_a_weapon_that_it_needs():
    table = at_turn("grell", **ALONE, grell={"items": [{"name": "axe", "bonus": 6}]})
    table.fight.loose, table["grell"].items = (("floor", table["grell"].items[0]),), ()
    assert pick(table).step == Step(Act.USE, item="axe", how=(How.TAKE,))


def test_it_searches_for_a_hero_that_words_cannot_reach():
    table = at_turn("grell", **ALONE, wren={"hidden": True, **sheet(skills={"endure": 20})})
    assert pick(table).step == Step(Act.SEARCH)


def test_it_breaks_a_wind_up_that_it_cannot_walk_away_from():
    table = at_turn("wren", strict=False, wren={"statuses": ["snared"]}, pip={"statuses": ["snared"]})
    assert pick(table, policy="plain").step.target != "morwen"
    table["morwen"].winding = Step(Act.CAST, place="floor", power="wrath")
    chosen = pick(table, policy="plain")
    assert chosen.step.target == "morwen"
    assert "it could break the big move coming from Queen Morwen" in chosen.reasons


def test_it_holds_a_blow_for_a_foe_who_is_coming():
    swordsman = sheet("elan", skills={"archery": -3, "pyromancy": -3, "intimidation": -3})
    fight = scene(bare(first="hero"), rules="elan", **ALONE, grell={"zone": "dais"}, wren=swordsman)
    table = Table(fight)
    table["grell"].intent = Step(Act.STRIKE, "wren")
    options = rank(view(table.fight, table["wren"].side), "wren")
    held = next(option for option in options if option.plan.step.trigger)
    charge = next(option for option in options if option.plan.step == Step(Act.STRIKE, "grell"))
    assert held.score > charge.score


def test_it_sets_up_a_wild_plan_where_the_rules_reward_one():
    anvil = {"id": "anvil", "name": "the anvil", "zone": "floor", "work": 1, "tags": ["absurd"]}
    for rules, worthwhile in (("peril", True), ("dvv", False)):
        table = Table(scene(bare(props=[anvil]), rules=rules))
        assert (pick(table).step.prop == "anvil") == worthwhile


def corridor(**more):
    names = ["floor", "hall", "stairs", "dais", "balcony"]
    zones = [{"id": z, "name": z, "next_to": names[at + 1 : at + 2]} for at, z in enumerate(names)]
    return bare(zones=zones, **more)


@pytest.mark.parametrize("policy", ["repeat", "tactical", "search"])
def test_a_swordsman_closes_the_distance(policy):
    swordsman = sheet(skills={"melee": 12, "ranged": 0, "intimidation": 0, "persuasion": 0})
    table = at_turn("grell", corridor(), **ALONE, grell={"zone": "balcony", **swordsman})
    while table.fight.actor == "grell":
        table.answer(pick(table, policy=policy).step)
    assert table.fight.distance(table["grell"], table["wren"]) <= 1


def test_a_shown_intent_is_kept_until_its_target_vanishes():
    table = at_turn("grell", strict=False, morwen=None, guards=None, imp=None)
    intent = table["grell"].intent = Step(Act.STRIKE, "pip")
    assert pick(table).step == intent
    table["pip"].last_seen = "floor"
    assert pick(table).step != intent


def test_personalities_differ_in_one_position():
    def moves(personality):
        table = at_turn("grell", guards=None, imp=None, grell={"personality": personality, "harm": 2})
        table["morwen"].harm, table["grell"].items = 1, table["wren"].items
        made = []
        while table.fight.actor == "grell" and not table["grell"].out:
            made.append(pick(table).step)
            table.answer(made[-1])
        return [(step.act, step.target) for step in made if step.act is not Act.WAIT]

    assert moves("coward")[0] == (Act.FLEE, None)
    assert {act for act, _ in moves("brute")} == {Act.STRIKE}
    assert (Act.PROTECT, "morwen") in moves("guard")
    assert {Act.SHOOT, Act.MOVE} <= {act for act, _ in moves("sniper")}
    assert Act.INTIMIDATE in {act for act, _ in moves("zealot")}


def test_personalities_name_real_considerations_and_cover_every_tier():
    entries = shipped("personalities").values()
    assert {name for entry in entries for name in entry.get("weights", {})} <= {*CONSIDERATIONS, *WEIGHTS}
    assert sorted(tier for entry in entries for tier in entry.get("tiers", ())) == sorted(Tier)


def test_the_players_hero_is_never_told_to_give_up():
    table = at_turn("wren", wren={"personality": "coward", "harm": 3})
    acts = {option.plan.step.act for option in rank(view(table.fight, table["wren"].side), "wren")}
    assert acts & HOSTILE
    assert not acts & {Act.FLEE, Act.SURRENDER}


def test_names_with_braces_stay_text():
    table = at_turn("wren", **ALONE, grell={"name": "{target} {0", "harm": 3})
    assert "one good hit could finish {target} {0" in pick(table).reasons


CRANK = {"id": "crank", "name": "the crank", "zone": "dais", "work": 2}


@pytest.mark.parametrize(
    ("goal", "more", "expected"),
    [
        ({"work": ["crank"]}, {"props": [CRANK]}, Step(Act.USE, prop="crank", how=(How.OPEN,))),
        ({"reach": "balcony"}, {}, Step(Act.MOVE, place="balcony")),
        ({"carry": "keys"}, {}, Step(Act.STEAL, "grell", item="keys")),
        ({"win_over": "morwen"}, {}, Step(Act.PERSUADE, "morwen")),
    ],
)
def test_a_hero_pursues_the_goal(goal, more, expected):
    assert (
        pick(at_turn("wren", bare(goal={"text": "Do it.", **goal}, **more)), policy="plain").step == expected
    )


@pytest.mark.parametrize(("zone", "walks_first"), [("hall", True), ("stairs", False)])
def test_a_free_walk_to_the_goal_comes_before_a_blow_only_if_it_gets_there(zone, walks_first):
    winch = {"id": "winch", "name": "the winch", "zone": zone, "work": 4}
    table = at_turn("wren", corridor(props=[winch], goal={"text": "Wind it.", "work": ["winch"]}))
    steps = [option.plan.step for option in rank(view(table.fight, table["wren"].side), "wren")]
    walk = next(at for at, step in enumerate(steps) if step.act is Act.MOVE and step.place == "hall")
    blow = next(at for at, step in enumerate(steps) if step.act is Act.STRIKE)
    assert (walk < blow) == walks_first


def test_a_hero_hunts_the_foe_that_the_goal_names():
    assert pick(at_turn("wren", bare(goal={"text": "Get it.", "defeat": ["morwen"]}))).step.target == "morwen"


def test_a_hero_takes_the_prize_from_the_fallen():
    table = at_turn("wren", bare(goal={"text": "Get them.", "carry": "keys"}))
    table["grell"].out = "knocked out"
    assert pick(table).step == Step(Act.USE, item="keys", how=(How.TAKE,))


def test_villains_go_for_the_one_to_be_protected():
    goal = {"text": "Keep them safe.", "survive": 5}
    for ward in ("wren", "pip"):
        assert pick(at_turn("grell", bare(goal=goal | {"protect": ward}), grell=PLAIN)).step.target == ward


def test_villains_lay_hold_of_a_runner():
    table = at_turn("grell", corridor(goal={"text": "Run.", "reach": "stairs"}), **ALONE)
    assert pick(table).step == Step(Act.GRAPPLE, "wren")


def ordered(order, table=None, **cast):
    played = at_turn("pip", table, **cast)
    played["pip"].orders = order
    return played


@pytest.mark.parametrize(
    "order",
    [Step(Act.STRIKE, "imp"), Step(Act.PROTECT, "wren"), Step(Act.MOVE, place="dais"), Step(Act.FLEE)],
)
def test_an_ally_follows_an_order(order):
    assert pick(ordered(order)).step == order


def test_an_order_with_no_target_gets_one():
    chosen = pick(ordered(Step(Act.DECEIVE))).step
    assert chosen.act is Act.DECEIVE
    assert chosen.target in {"morwen", "grell", "guards", "imp"}


def test_an_order_out_of_reach_is_walked_towards():
    assert pick(ordered(Step(Act.STRIKE, "imp"), corridor())).step == Step(Act.MOVE, place="balcony")


def test_an_order_against_the_fallen_is_set_aside():
    table = ordered(Step(Act.STRIKE, "imp"))
    table["imp"].out = "knocked out"
    chosen = pick(table).step
    table["pip"].orders = None
    assert chosen == pick(table).step


@pytest.mark.parametrize("act", list(Act))
def test_no_order_keeps_a_turn_from_ending(act):
    for order in (Step(act), Step(act, "grell"), Step(act, "wren"), Step(act, prop="table", place="dais")):
        table = ordered(order, spec())
        for _ in range(6):
            if table.fight.actor == "pip" and table.fight.need:
                table.answer(pick(table).step)
        assert table.fight.actor != "pip"


def test_a_prop_that_a_friend_has_claimed_is_left_to_them():
    table = at_turn("morwen", spec())
    table["grell"].intent = Step(Act.STUNT, "wren", prop="fountain")
    props = {option.plan.step.prop for option in rank(view(table.fight, table["morwen"].side), "morwen")}
    assert "pillar" in props
    assert "fountain" not in props


def test_a_guard_does_not_walk_away_from_their_ward():
    table = at_turn("grell")
    table.do(Act.PROTECT, "morwen")
    table["grell"].moved = 0
    acts = {option.plan.step.act for option in rank(view(table.fight, table["grell"].side), "grell")}
    assert Act.DEFEND in acts
    assert Act.MOVE not in acts
