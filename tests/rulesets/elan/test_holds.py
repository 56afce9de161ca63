import pytest

from arena.engine.flow.turns import Turn
from arena.engine.state.events import Attack, Check
from arena.engine.state.steps import Act, How
from arena.rulesets.elan.events import HoldReversed
from tests.rulesets.elan.duel import cited, contest, duel
from tests.table import refused_with


def lying(table):
    return [(zone, item.id) for zone, item in table.fight.loose]


@pytest.mark.parametrize(
    ("dice", "ground"),
    [
        ([0, 0], []),
        ([1, 0, 1, 1], []),
        ([1, 0, 4, 0, -1], [("z0", "axe")]),
        ([1, 0, 1, 0, -2], [("z1", "axe")]),
    ],
)
def test_a_disarm_takes_skill_then_brawn_then_luck(dice, ground):
    table = duel({"items": ["sword"]}, {"items": ["axe"]})
    table.do(Act.DISARM, "bob", dice=dice)
    assert (lying(table), table["bob"].harm) == (ground, 0)
    assert "elan.disarm" in cited(table)
    assert ("elan.luck" in cited(table)) is bool(ground)


def test_bare_hands_may_keep_a_weapon_won_by_two():
    table = duel(bob={"items": ["axe"]})
    table.do(Act.DISARM, "bob", dice=[1, 0, 2, 0])
    table.answer("keep")
    assert table["ann"].item("axe") and not table["bob"].items
    table = duel(bob={"items": ["axe"]})
    table.do(Act.DISARM, "bob", dice=[1, 0, 1, 0])
    assert lying(table) == [("z0", "axe")]


def test_a_shot_disarms_at_minus_two_with_no_brawn():
    table = duel({"items": ["bow"], "levels": {"archery": 2}}, {"items": ["staff"], "at": 1})
    table.do(Act.DISARM, "bob", how=(How.RANGED,), dice=[0, 0])
    shot, luck = table.all(Check)
    assert (shot.outcome.attack.total, luck.purpose, lying(table)) == (2 + 1 - 2, "luck", [("z1", "staff")])
    assert "elan.disarm-ranged" in shot.rules


@pytest.mark.parametrize(("items", "bonus"), [([], 0), (["gauntlets"], 0), (["spear"], -2), (["pistol"], -2)])
def test_grappling_the_armed_is_harder(items, bonus):
    assert contest(duel(bob={"items": items}), Act.GRAPPLE).attack.bonus == bonus


def held(bob=None, **others):
    """Ann has hold of Bob, and it is his turn."""
    table = duel({"items": ["sword"]}, bob, **others)
    table.do(Act.GRAPPLE, "bob", dice=[4, -2])
    assert (table["bob"].holder, table["bob"].harm) == ("ann", 0)
    assert "elan.grapple" in cited(table)
    if table.fight.need.who != "bob":
        table.turn_of("bob")
    return table


def test_the_held_attack_only_the_holder_at_minus_two():
    table = held({"items": ["dagger", "pistol"]}, pal={})
    for act, target in [(Act.STRIKE, "pal"), (Act.SHOOT, "ann"), (Act.CAST, "ann"), (Act.GRAPPLE, "ann")]:
        with refused_with("only Ann"):
            table.plan(act, target)
    with refused_with("while Held"):
        table.plan(Act.MOVE, place="z1")
    table.do(Act.STRIKE, "ann")
    assert table.one(Attack).outcome.attack.roll.bonus == -2
    assert "elan.held" in cited(table)


@pytest.mark.parametrize(("items", "skill"), [([], "unarmed combat"), (["dagger"], "small blades")])
def test_the_held_cannot_dodge_the_holder(items, skill):
    table = held({"items": items, "levels": {"dodging": 3, "small blades": 1}})
    table.turn_of("ann")
    table.do(Act.STRIKE, "bob")
    rolled = table.one(Attack).outcome.contest
    assert (rolled.attack.skill, rolled.attack.bonus, rolled.defence.skill) == ("unarmed combat", 0, skill)
    assert "elan.holding" in cited(table)


def test_a_holder_drags_forces_down_and_chokes():
    table = held()
    table.turn_of("ann")
    table.do(Act.GRAPPLE, "bob", how=(How.DRAG,), place="z1")
    assert (table["ann"].zone, table["bob"].zone, table["bob"].holder) == ("z1", "z1", "ann")
    assert "elan.holding" in cited(table)
    table.turn_of("ann")
    table.do(Act.GRAPPLE, "bob", how=(How.POSTURE,))
    table.turn_of("ann")
    table.do(Act.GRAPPLE, "bob", dice=[1, 0])
    assert table.one(Attack).harm == 2  # by 1, and 1 more against the prone
    assert "elan.stun" in cited(table)


@pytest.mark.parametrize(("brawn", "how", "bonus"), [(3, (), 2), (0, (), 1), (0, (How.FORCE,), -1)])
def test_an_escape_rolls_unarmed_or_brawn_less_one(brawn, how, bonus):
    table = held({"levels": {"brawn": brawn, "unarmed combat": 1}})
    assert contest(table, Act.ESCAPE, None, how=how).attack.bonus == bonus


@pytest.mark.parametrize(("option", "anns_holder"), [("escape", None), ("reverse", "bob")])
def test_a_won_struggle_is_an_escape_or_a_reversal(option, anns_holder):
    table = held()
    table.do(Act.ESCAPE, dice=[1, 0])
    table.answer(option)
    assert (table["bob"].holder, table["ann"].holder) == (None, anns_holder)
    assert "elan.escape" in cited(table)


def test_a_declared_reversal_asks_nothing_and_a_failure_is_the_only_try():
    table = held()
    table.do(Act.ESCAPE, how=(How.REVERSE,), dice=[1, 0])
    assert table.one(HoldReversed).who == "bob"
    table = held()
    table.do(Act.ESCAPE, dice=[0, 0])
    with refused_with("once a round"):
        table.plan(Act.ESCAPE)


def test_defending_by_three_frees_the_held_who_may_still_attack():
    table = held()
    table.turn_of("ann")
    table.do(Act.STRIKE, "bob", dice=[0, 2])
    assert isinstance(table.fight.need, Turn)
    table.turn_of("ann")
    table.do(Act.STRIKE, "bob", dice=[0, 3])
    table.answer("escape")
    assert contest(table, Act.STRIKE, "ann").attack.bonus == 0
