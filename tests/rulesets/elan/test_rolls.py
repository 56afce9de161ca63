from dataclasses import replace
from fractions import Fraction

import pytest

from arena.engine.dice.odds import odds
from arena.engine.state.events import Attack, Down, Initiative
from arena.engine.state.steps import Act, How
from arena.rulesets.elan import RULESET, ladder
from arena.rulesets.elan.events import CameRound, OutCold, Surprised
from tests.rulesets.elan.duel import cited, contest, duel
from tests.table import refused_with

WORDS = ["Nonexistent", "Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary"]
RANGES = {
    "bow": ("archery", [0, 1, 0, -1]),
    "pistol": ("handguns", [1, 0, -1, -2]),
    "rifle": ("rifles", [1, 1, 0, -1]),
    "javelin": ("throwing", [1, -1, -2, None]),
}


def test_totals_are_named_by_the_ladder():
    assert [RULESET.word(total) for total in range(-5, 7)] == [
        "Nonexistent-1",
        *WORDS,
        "Legendary+1",
        "Legendary+2",
    ]


def test_equal_levels_hit_less_than_half_the_time():
    # Eight Fudge dice sum to zero in 1107 of 6561 ways: the central trinomial coefficient.
    assert odds(RULESET.bare(2, 2)).hit == odds(RULESET.bare(0, None)).hit == Fraction(6561 - 1107, 2 * 6561)


@pytest.mark.parametrize(("dodge", "hit"), [(1, True), (2, False)])
def test_a_tie_goes_to_the_defender(dodge, hit):
    table = duel({"items": ["sword"], "levels": {"swords": 1}})
    table.do(Act.STRIKE, "bob", dice=[1, dodge])
    assert table.one(Attack).outcome.hit is hit
    assert {"elan.dice", "elan.skills", "elan.melee", "elan.defence"} <= cited(table)


@pytest.mark.parametrize(
    ("attribute", "skills"),
    [
        (
            "agility",
            ["axes", "blunt weapons", "polearms", "small blades", "swords", "unarmed combat", "stealth"],
        ),
        ("perception", ["archery", "handguns", "rifles", "throwing"]),
        ("brawn", ["athletics"]),
        ("logic", ["explosives", "poisons"]),
        ("creativity", ["illusion", "pyromancy", "aeromancy"]),
        ("empathy", ["avatar", "biomancy"]),
        ("focus", ["geomancy", "hydromancy", "exomancy"]),
    ],
)
def test_an_untrained_skill_is_its_attribute_less_two(attribute, skills):
    ann = duel({"levels": {attribute: 3}})["ann"]
    ann.sheet = replace(ann.sheet, skills={})
    assert {ladder.level(ann, skill) for skill in skills} == {1}


@pytest.mark.parametrize(
    ("item", "skill"),
    [
        ("axe", "axes"),
        ("club", "blunt weapons"),
        ("spear", "polearms"),
        ("dagger", "small blades"),
        ("sword", "swords"),
        ("gauntlets", "unarmed combat"),
        ("pistol", "blunt weapons"),
    ],
)
def test_the_weapon_picks_the_melee_skill(item, skill):
    attack = contest(
        duel({"items": [item], "levels": {skill: 2, "agility": 3}}), Act.STRIKE, item=item
    ).attack
    assert (attack.skill, attack.bonus) == (skill, 2)


def test_a_named_skill_picks_its_weapon_or_is_declined():
    table = duel({"items": ["sword", "axe"]})
    assert table.plan(Act.STRIKE, "bob", skill="axes").step.item == "axe"
    with refused_with("Polearms would not"):
        table.plan(Act.STRIKE, "bob", skill="polearms")


def test_those_tied_for_initiative_reroll_among_themselves():
    table = duel(pal={}, cad={"levels": {"agility": 1}}, first=None, dice=[3, 1, 0, 0, -2, 3])
    assert table.one(Initiative).order == ("ann", "cad", "pal", "bob")
    assert "elan.initiative" in table.one(Initiative).rules


def test_the_surprised_go_last_and_defend_at_minus_two():
    # Stealth Great, against Ann's Good and Pal's Great. Then initiative for Pal, Bob and Ann.
    table = duel(bob={"hidden": True}, pal={}, first=None, dice=[2, 1, 2, -4, 0, 4])
    assert table.one(Surprised).who == "ann"
    assert table.one(Initiative).order == ("bob", "pal", "ann")
    assert [contest(table, Act.STRIKE, who).defence.bonus for who in ("ann", "pal")] == [-2, 0]
    table.do(Act.STRIKE, "ann")
    assert "elan.surprise" in table.one(Attack).rules
    table.turn_of("bob")
    assert contest(table, Act.STRIKE, "ann").defence.bonus == 0


@pytest.mark.parametrize("weapon", RANGES)
@pytest.mark.parametrize(("zones", "band"), [(0, 0), (1, 1), (2, 2), (3, 2), (4, 3), (6, 3), (7, None)])
def test_the_range_table(weapon, zones, band):
    table, (skill, row) = duel({"items": [weapon]}, {"at": zones}), RANGES[weapon]
    if band is None or row[band] is None:
        with refused_with("will not carry"):
            table.plan(Act.SHOOT, "bob")
        return
    table.do(Act.SHOOT, "bob")
    attack = table.one(Attack).outcome.attack.roll
    assert (attack.skill, attack.bonus) == (skill, row[band])
    assert "elan.range" in cited(table)


def test_magic_ignores_range_and_stops_at_near():
    for zones in (0, 1):
        table = duel({"levels": {"hydromancy": 2}}, {"at": zones})
        table.do(Act.CAST, "bob", how=(How.ICE,))
        assert table.one(Attack).outcome.attack.roll.bonus == 2
        assert "elan.magic" in cited(table)
    with refused_with("no further than near"):
        duel(bob={"at": 2}).plan(Act.CAST, "bob")


def test_the_chapters_damage_example():
    weapon = {"name": "sword", "figures": {"damage": 5}}
    table = duel({"items": [weapon], "levels": {"brawn": 2}}, {"items": ["armour"]})
    table.do(Act.STRIKE, "bob", dice=[2, 0])
    assert table.one(Attack).harm == table["bob"].harm == 5
    assert "elan.damage" in cited(table)


@pytest.mark.parametrize(
    ("act", "ann", "armour", "harm"),
    [
        (Act.SHOOT, {"items": ["bow"], "levels": {"brawn": 3}}, 0, 4 + 2),
        (Act.STRIKE, {"levels": {"brawn": 3}}, 0, 3 + 2),
        (Act.STRIKE, {"levels": {"brawn": -2}}, 0, 2),
        (Act.STRIKE, {"items": ["gauntlets"]}, 0, 2 + 2),
        (Act.STRIKE, {}, 4, 0),
    ],
)
def test_damage_by_a_margin_of_two(act, ann, armour, harm):
    table = duel(ann, {"armour": armour})
    table.do(act, "bob", dice=[2, 0])
    assert table.one(Attack).harm == harm


@pytest.mark.parametrize(("level", "bonus"), [(-2, 0), (-1, 1), (0, 1), (1, 2), (2, 2), (3, 3), (4, 4)])
def test_magic_has_flat_damage(level, bonus):
    table = duel({"items": ["staff"], "levels": {"magic combat": level, "brawn": 3}})
    assert contest(table, Act.CAST, how=(How.FIRE,)).harm.dealt(2) == 1 + bonus + 2
    assert contest(table, Act.CAST, how=(How.AIR,)).harm.dealt(2) == bonus + 2


@pytest.mark.parametrize(("brawn", "hp"), [(-3, 12), (-2, 13), (-1, 14), (0, 15), (1, 16), (4, 19)])
def test_hp_follow_brawn(brawn, hp):
    assert RULESET.gauge(duel({"levels": {"brawn": brawn}})["ann"]).full == hp


@pytest.mark.parametrize(
    ("traits", "penalties"),
    [
        ([], [0, -1, -1, -2]),
        (["high pain threshold"], [0, 0, 0, -1]),
        (["low pain threshold"], [0, -2, -2, -3]),
    ],
)
def test_wounds_weigh_on_attack_and_defence(traits, penalties):
    for left, penalty in zip([9, 8, 5, 4], penalties, strict=True):
        wounded = {"levels": {"brawn": 1}, "traits": traits, "harm": 16 - left}
        table = duel(wounded, wounded)
        table.do(Act.STRIKE, "bob")
        rolled = table.one(Attack).outcome.contest
        assert rolled.attack.bonus == rolled.defence.bonus == penalty
        assert ("elan.wounds" in cited(table)) is bool(penalty)


@pytest.mark.parametrize(
    ("act", "items", "how", "fate"),
    [
        (Act.SHOOT, ["pistol"], (), "killed"),
        (Act.SHOOT, ["stun gun"], (), "knocked out"),
        (Act.SHOOT, ["pistol", "stun gun"], (How.STUN,), "knocked out"),
        (Act.STRIKE, ["club"], (), "killed"),
        (Act.STRIKE, ["sword", "club"], (How.STUN,), "knocked out"),
        (Act.STRIKE, ["sword"], (How.STUN,), "knocked out"),
    ],
)
def test_stun_damage_spares_what_would_have_been_killed(act, items, how, fate):
    table = duel({"items": items}, {"harm": 14})
    table.do(act, "bob", how=how, dice=[2, 0])
    assert table.one(Down).how == fate
    assert bool(table.all(OutCold)) is ("elan.stun" in cited(table)) is (fate != "killed")
    assert "elan.hp" in cited(table)


@pytest.mark.parametrize(("act", "item"), [(Act.STRIKE, "sword"), (Act.SHOOT, "pistol")])
def test_blades_and_bullets_cannot_stun(act, item):
    with refused_with("no stunning"):
        duel({"items": [item]}).plan(act, "bob", item=item, how=(How.STUN,))


def test_a_stunned_ally_comes_round_and_the_scene_stays_open():
    table = duel(bob={"items": ["stun gun"], "harm": 14}, pal={"harm": 14}, first="villain", dice=[0, 4, -4])
    table.do(Act.SHOOT, "pal", dice=[4, 0])
    table.do(Act.STRIKE, "bob", dice=[4, 0])
    assert (table.one(CameRound).who, table["pal"].out, table["pal"].harm) == ("pal", None, 14)
    table.do(Act.HEAL, "pal", dice=[1])
    assert table["pal"].harm == 11
    table.do(Act.REST)
    assert table["pal"].harm == 0


def test_cover_hinders_both_ways():
    table = duel({"items": ["bow"]}, {"items": ["bow"]})
    table.do(Act.DEFEND, prop="crate")
    table.turn_of("bob")
    for target in ("ann", "bob"):
        table.do(Act.SHOOT, target)
        assert table.one(Attack).outcome.attack.roll.bonus == -1
        assert "elan.cover" in cited(table)


def test_moving_costs_an_attack_two_and_cannot_follow_one():
    table = duel(bob={"at": 1})
    table.do(Act.STRIKE, "bob")
    assert table.one(Attack).outcome.attack.roll.bonus == -2
    assert "elan.movement" in table.one(Attack).rules
    table.do(Act.STRIKE, "ann")
    assert table.one(Attack).outcome.attack.roll.bonus == 0
    assert table.fight.need.who == "ann"


def test_a_round_crosses_one_zone():
    assert duel(bob={"at": 4}).plan(Act.MOVE, "bob", how=(How.SPRINT,)).walk == "z1"


@pytest.mark.parametrize(("items", "margin", "left"), [([], 1, 5), (["sword"], 3, 5), (["sword"], 4, 4)])
def test_a_mob_loses_a_member_for_every_four_damage(items, margin, left):
    table = duel({"items": items}, {"tier": "mob", "count": 6})
    table.do(Act.STRIKE, "bob", dice=[margin, 0])
    assert table["bob"].members == left
