"""Pools, initiative, hits, damage and the five grades of NPC."""

import pytest

from arena.engine.actions import moves
from arena.engine.state.events import Attack, Down, Initiative, Thinned, TurnBegan
from arena.engine.state.steps import Act, How, Wording
from arena.rulesets.kahara.events import FocusSpent
from tests.rulesets.kahara.ballroom import ballroom
from tests.table import Table, refused_with, scene, spec


def dice(table, act, target=None, **step):
    return table.plan(act, target, **step).contests[0].attack.thrown


@pytest.mark.parametrize(
    ("act", "step", "skill", "number"),
    [
        (Act.STRIKE, {}, "melee", 12),
        (Act.STRIKE, {"item": "dagger"}, "melee", 10),
        (Act.STRIKE, {"how": (How.UNARMED,)}, "brawl", 9),
        (Act.STRIKE, {"words": Wording(thing="goblet")}, "melee", 10),
        (Act.SHOOT, {}, "ranged", 11),
        (Act.SHOOT, {"item": "dagger"}, "ranged", 9),
        (Act.CAST, {}, "magic", 10),
        (Act.GRAPPLE, {}, "brawl", 9),
        (Act.GRAPPLE, {"item": "rope"}, "brawl", 10),
    ],
)
def test_the_wording_picks_the_skill_and_specialisation(act, step, skill, number):
    roll = ballroom().plan(act, "grell", **step).contests[0].attack
    assert (roll.skill, roll.thrown.number) == (skill, number)


def test_a_d10_succeeds_on_seven():
    assert dice(ballroom(), Act.STRIKE, "grell").score((1, 2, 3, 4, 5, 6, 7, 7, 9, 10)) == 4


@pytest.mark.parametrize(
    ("options", "die"), [({"die": 6, "face": 4}, (6, 4)), ({"face": 8}, (10, 8)), ({"die": 6}, (6, 5))]
)
def test_an_encounter_may_set_another_die_and_face(options, die):
    table = ballroom(spec() | {"options": options})
    for thrown in (dice(table, Act.STRIKE, "grell"), table.one(Initiative).rolls[0].roll.thrown):
        assert (thrown.sides, thrown.success) == die


def test_initiative_is_ten_dice_or_fifteen_with_awareness():
    rolls = ballroom().one(Initiative).rolls
    assert [len(rolled.faces) for rolled in rolls] == [15, 10, 10, 10, 10, 10]


def test_a_tie_is_rerolled_for_places_within_it_only():
    table = Table(scene(rules="kahara", guards=None, imp=None), dice=[6, 4, 4, 3, 2, 2, 1, 8])
    initiative = table.one(Initiative)
    assert initiative.order == ("wren", "morwen", "pip", "grell")
    assert "kahara.initiative" in initiative.rules
    table.turn_of("wren")
    assert [(turn.who, turn.actions) for turn in table.all(TurnBegan)] == [
        (who, 1) for who in ("morwen", "pip", "grell", "wren")
    ]


@pytest.mark.parametrize(("successes", "damage"), [(0, 0), (2, 0), (3, 10), (4, 20), (5, 30), (12, 100)])
def test_three_successes_hit_for_ten_and_each_more_adds_ten(successes, damage):
    table = ballroom()
    table.do(Act.SHOOT if successes < 12 else Act.STRIKE, "morwen", dice=[successes])
    attack = table.one(Attack)
    assert (attack.harm, table["morwen"].harm) == (damage, damage)
    assert (attack.outcome.attack.total, attack.outcome.defence.total) == (successes, 3)
    assert attack.outcome.defence.faces == ()
    assert {"kahara.dice", "kahara.hit", "kahara.parity"} <= set(attack.rules)
    assert ("kahara.damage" in attack.rules) == bool(damage)


def test_three_focus_a_scene_add_two_dice_each_hit_or_miss():
    table = ballroom(strict=True)
    for left in (2, 1, 0):
        assert any(How.FOCUS in plan.step.how for plan in moves.legal(table.fight, table["wren"]))
        table.do(Act.STRIKE, "grell", how=(How.FOCUS,), dice=[0])
        assert len(table.one(Attack).outcome.attack.faces) == 14
        assert "kahara.declare" in table.one(Attack).rules
        assert table.one(FocusSpent).left == left
        table.turn_of("wren")
    assert not any(How.FOCUS in plan.step.how for plan in moves.legal(table.fight, table["wren"]))
    with refused_with("no focus"):
        table.plan(Act.STRIKE, "grell", how=(How.FOCUS,))


def test_focus_is_not_spent_without_a_roll():
    table = ballroom()
    table.do(Act.DEFEND, how=(How.FOCUS,))
    assert table.fight.rules.notes(table["wren"]) == ["3 focus"]


def test_a_declared_trait_brings_its_modifier_and_its_damage():
    table = ballroom()
    table.do(Act.STRIKE, "grell", how=(How.BRUTAL,), dice=[4])
    attack = table.one(Attack)
    assert (len(attack.outcome.attack.faces), attack.harm) == (10, 30)


def test_a_grenade_adds_its_damage():
    table = ballroom(wren={"items": ["grenade"]})
    table.do(Act.SHOOT, "grell", item="grenade", dice=[3])
    assert table.one(Attack).harm == 30


@pytest.mark.parametrize(
    ("tier", "rule", "needed", "pool"),
    [("minion", "kahara.minion", 2, 7), ("elite", "kahara.enhanced", 3, 10)],
)
def test_minions_fall_to_one_hit(tier, rule, needed, pool):
    table = ballroom(grell={"tier": tier})
    table.do(Act.STRIKE, "grell", dice=[needed - 1])
    table.turn_of("grell")
    table.do(Act.STRIKE, "wren", dice=[2])
    assert (len(table.one(Attack).outcome.attack.faces), table["wren"].harm) == (pool, 0)
    table.turn_of("wren")
    table.do(Act.STRIKE, "grell", dice=[needed])
    assert (table.one(Attack).harm, table.one(Down).how) == (10, "incapacitated")
    assert rule in table.one(Attack).rules


@pytest.mark.parametrize(("successes", "damage"), [(2, 10), (3, 10), (5, 30)])
def test_a_hit_takes_one_of_a_group_and_extra_damage_still_starts_above_three(successes, damage):
    table = ballroom()
    table.do(Act.STRIKE, "guards", dice=[successes])
    assert (table.one(Attack).harm, table.one(Thinned).left) == (damage, 5)


@pytest.mark.parametrize(("members", "actions"), [(1, 1), (6, 1), (7, 2), (1000, 5)])
def test_a_group_acts_once_for_every_six(members, actions):
    table = ballroom(guards={"count": members})
    table.turn_of("guards")
    assert table["guards"].actions == actions


@pytest.mark.parametrize(
    ("tier", "rule", "hits", "pools"),
    [
        ("lieutenant", "kahara.weak", [5, 3, 3], range(10, 100)),  # 30, 40, then 50 of 45
        ("boss", "kahara.parity", [5, 5, 5, 3], range(10, 13)),  # 90, then all 100
        ("legend", "kahara.superior", [12, 9, 3], range(13, 100)),  # 170, then all 180
    ],
)
def test_the_named_grades(tier, rule, hits, pools):
    table = ballroom(strict=True, grell={"tier": tier})
    for successes in hits:
        table.turn_of("grell")
        assert dice(table, Act.STRIKE, "wren").number in pools
        table.turn_of("wren")
        table.do(Act.STRIKE, "grell", dice=[successes])
        assert rule in table.one(Attack).rules
    assert table["grell"].out == "incapacitated"


def test_talk_wears_down_morale_and_not_hp():
    table = ballroom()
    table.do(Act.PERSUADE, "grell", dice=[7])
    assert (table["grell"].harm, table["grell"].out) == (0, "won over")


def test_there_is_no_defence_to_choose():
    with refused_with("Nobody rolls a defence"):
        ballroom().plan(Act.DEFEND, how=(How.PARRY, How.STANDING))


def test_cover_takes_two_dice_from_the_attacker():
    table = ballroom()
    table.do(Act.DEFEND, prop="pillar")
    table.turn_of("grell")
    assert dice(table, Act.STRIKE, "wren").number == 8


def test_a_snare_written_for_other_dice_can_still_be_escaped():
    table = ballroom(wren={"statuses": [{"id": "snared", "difficulty": 30}]})
    table.do(Act.ESCAPE, dice=[3])
    assert table["wren"].conditions == ()
