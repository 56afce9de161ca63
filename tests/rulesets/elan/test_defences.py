from fractions import Fraction
from itertools import product

import pytest

from arena.engine.dice.odds import odds
from arena.engine.state.events import Attack, Foiled, Lapsed, Sprung
from arena.engine.state.steps import Act, Cue, How, Step, Trigger
from arena.rulesets.elan.events import CounterEarned, Shielded, ThrewBack
from tests.rulesets.elan.duel import cited, contest, duel
from tests.table import refused_with

DUAL = [(-4, -4), (-3, -4), (-3, -3), (-2, -3), (-2, -2), (-1, -2), (-1, -1), (0, -1), (0, 0)]
FENCER = {"items": ["sword"], "levels": {"swords": 2, "unarmed combat": 3, "dodging": 1}}


def bonuses(table):
    return [(a.outcome.attack.roll.bonus, a.outcome.defence.roll.bonus) for a in table.all(Attack)]


@pytest.mark.parametrize(
    ("act", "how", "items", "skill"),
    [
        (Act.SHOOT, (), ["sword"], "dodging"),
        (Act.CAST, (), ["sword"], "dodging"),
        (Act.STRIKE, (), ["sword"], "swords"),
        (Act.STRIKE, (), [], "dodging"),
        (Act.STRIKE, (), ["gauntlets"], "dodging"),
        (Act.STRIKE, (How.UNARMED,), [], "unarmed combat"),
    ],
)
def test_the_best_allowed_defence_is_rolled(act, how, items, skill):
    table = duel({"items": ["axe", "bow"]}, FENCER | {"items": items})
    assert contest(table, act, how=how).defence.skill == skill


@pytest.mark.parametrize(
    ("stance", "dodging", "skill"), [(How.DODGE, -1, "dodging"), (How.PARRY, 3, "swords")]
)
def test_a_standing_choice_holds_where_it_is_allowed(stance, dodging, skill):
    table = duel({"items": ["sword"], "levels": {"dodging": dodging}}, {"items": ["axe", "bow"]})
    table.do(Act.DEFEND, how=(stance, How.STANDING))
    table.turn_of("bob")
    assert contest(table, Act.STRIKE, "ann").defence.skill == skill
    assert contest(table, Act.SHOOT, "ann").defence.skill == "dodging"


def test_a_superb_defence_against_a_mediocre_attack_earns_a_counter():
    table = duel()
    table.do(Act.STRIKE, "bob", dice=[-1, 3])
    assert table.one(CounterEarned).who == "bob"
    table.do(Act.STRIKE, "ann", dice=[1, 0, 2, 0])
    assert bonuses(table) == [(0, 0), (0, -1)]
    assert [attack.harm for attack in table.all(Attack)] == [1, 3]
    assert "elan.counter" in table.all(Attack)[1].rules
    table.turn_of("bob")
    assert len(table.plan(Act.STRIKE, "ann").contests) == 1


@pytest.mark.parametrize(("act", "defence"), [(Act.STRIKE, 2), (Act.SHOOT, 4)])
def test_no_counter_for_three_or_against_a_shot(act, defence):
    table = duel({"items": ["bow"]})
    table.do(act, "bob", dice=[-1, defence])
    assert not table.all(CounterEarned)


def test_defences_worsen_through_a_round_and_then_recover():
    table = duel({"items": ["sword", "dagger"], "levels": {"dual wielding": 4}}, pal={})
    table.do(Act.STRIKE, "bob", how=(How.BOTH,), dice=[0, 0, 0, 1])
    assert bonuses(table) == [(0, 0), (0, -1)]
    table.do(Act.STRIKE, "bob", dice=[0, 2])
    assert bonuses(table) == [(0, -2)]
    assert "elan.iterative" in cited(table)
    table.turn_of("ann")
    assert contest(table, Act.STRIKE).defence.bonus == 0


@pytest.mark.parametrize(("level", "hands"), [(None, (-4, -4)), *zip(range(-4, 5), DUAL, strict=True)])
def test_the_dual_wielding_table(level, hands):
    table = duel({"items": ["sword", "dagger"], "levels": {} if level is None else {"dual wielding": level}})
    planned = table.plan(Act.STRIKE, "bob", how=(How.BOTH,)).contests
    table.do(Act.STRIKE, "bob", how=(How.BOTH,))
    assert bonuses(table) == [(hands[0], 0), (hands[1], -1)]
    assert [attack.step.item for attack in table.all(Attack)] == ["sword", "dagger"]
    assert tuple(attack.outcome.contest for attack in table.all(Attack)) == planned
    assert "elan.dual" in cited(table)


def test_two_weapons_take_two_weapons_and_the_brawn_for_them():
    both = {"how": (How.BOTH,)}
    assert (
        len(
            duel({"items": ["axe", "dagger"], "levels": {"brawn": 1}})
            .plan(Act.STRIKE, "bob", **both)
            .contests
        )
        == 2
    )
    with refused_with("axe is too heavy"):
        duel({"items": ["axe", "dagger"]}).plan(Act.STRIKE, "bob", **both)
    with refused_with("each hand"):
        duel({"items": ["sword", "pistol"]}).plan(Act.STRIKE, "bob", **both)


def guarded():
    table = duel({"levels": {"dodging": 1}}, pal={})
    table.do(Act.PROTECT, "pal")
    table.turn_of("bob")
    return table


@pytest.mark.parametrize(("guard", "harm"), [(1, 0), (0, 2)])
def test_a_guard_gives_a_second_defence(guard, harm):
    table = guarded()
    table.do(Act.STRIKE, "pal", dice=[2, 0, guard])
    assert (table["pal"].harm, table["ann"].harm) == (harm, 0)
    assert bool(table.all(Shielded)) is (harm == 0)
    assert "elan.protect" in cited(table)


def test_a_guard_still_defends_themselves_and_tires():
    table = duel(pal={}, cad={})
    table.do(Act.PROTECT, "pal")
    table.turn_of("bob")
    table.do(Act.STRIKE, "pal", dice=[1, 0, 1])
    assert contest(table, Act.STRIKE, "ann").defence.bonus == -1


def test_the_odds_count_the_guard():
    ways = dict(zip(range(-4, 5), [1, 4, 10, 16, 19, 16, 10, 4, 1], strict=True))
    hits = sum(ways[a] * ways[d] * ways[g] for a, d, g in product(ways, repeat=3) if a > d and a > g + 1)
    assert odds(contest(guarded(), Act.STRIKE, "pal")).hit == Fraction(hits, 81**3)


def holding(ann, bob):
    table = duel(ann, bob)
    table.do(Act.WAIT, trigger=Trigger("bob", Cue.ATTACKS), order=Step(Act.SHOOT))
    return table


def test_a_held_action_comes_first():
    table = holding({"items": ["pistol"]}, {"harm": 14})
    table.do(Act.STRIKE, "ann")
    table.answer("yes", dice=[2, 0])
    assert "elan.hold" in table.one(Sprung).rules
    assert table.one(Attack).actor == "ann"


def test_a_held_action_is_lost_by_the_next_turn():
    table = holding({"items": ["pistol"]}, {})
    table.turn_of("ann")
    assert (table.one(Lapsed).who, table["ann"].actions) == ("ann", 1)


def test_holding_does_not_shed_the_penalty_for_moving():
    table = duel({"items": ["bow"]}, {"at": 1})
    table.do(Act.MOVE, place="z1")
    table.do(Act.WAIT, trigger=Trigger(), order=Step(Act.SHOOT))
    table.do(Act.DEFEND)
    table.answer("yes")
    assert bonuses(table) == [(-2, 0)]


def test_a_grenade_can_be_thrown_back():
    table = holding({}, {"at": 1, "items": ["grenade"]})
    table.do(Act.SHOOT, "ann", how=(How.THROWN,))
    table.answer("yes", dice=[2, 0])
    assert table.one(ThrewBack).who == "ann"
    assert table.one(Foiled).who == "bob"
    assert (table["ann"].harm, table["bob"].harm) == (0, 8 + 1)
    assert not (table["ann"].items or table["bob"].items or table.fight.loose)
