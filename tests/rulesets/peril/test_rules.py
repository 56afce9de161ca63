from fractions import Fraction
from itertools import product
from random import Random

import pytest

from arena import rulesets
from arena.engine.actions import moves
from arena.engine.dice.odds import odds
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Declare
from arena.engine.state.events import Attack, Down, Healed, TurnBegan
from arena.engine.state.steps import Act, Gist, How, Step
from arena.engine.state.tasks import Choice, Refusal, Throw, keyed_dice
from arena.loading.encounters import load
from arena.loading.files import shipped
from tests.rulesets.peril.stage import cited, sheet, table
from tests.table import refused_with, scene, spec

PAIRS = [a + b for a, b in product(range(1, 7), repeat=2)]


def contest(game, act, target=None, **step):
    return game.plan(act, target, **step).contests[0]


def test_sides_take_turns_of_one_action_and_one_move():
    game = table()
    assert "peril.turns" in cited(game)
    game.do(Act.STRIKE, "morwen", dice=[3, 11])
    assert game["wren"].zone == "dais"
    assert (game.one(TurnBegan).who, game.one(TurnBegan).actions) == ("pip", 1)


@pytest.mark.parametrize(
    ("act", "step", "attribute", "bonus"),
    [
        (Act.STRIKE, {"how": (How.UNARMED,)}, "brawn", 6),
        (Act.STRIKE, {"item": "sword"}, "brawn", 8),
        (Act.STRIKE, {"item": "shield", "how": (How.FINESSE,)}, "brawn", 8),
        (Act.SHOOT, {"item": "raygun"}, "zip", 7),
        (Act.SHOOT, {"item": "brick"}, "zip", 5),
        (Act.CAST, {"how": (How.LIGHTNING,)}, "zip", 5),
        (Act.CAST, {"how": (How.MIND,)}, "brains", 4),
        (Act.CAST, {"how": (How.MIND,), "attribute": "brawn"}, "brawn", 6),
        (Act.STUNT, {"prop": "table"}, "brawn", 8),
        (Act.STUNT, {"prop": "table", "how": (How.FINESSE,)}, "zip", 7),
        (Act.PERSUADE, {}, "moxie", 5),
        (Act.INTIMIDATE, {"how": (How.FORCE,)}, "brawn", 6),
    ],
)
def test_the_deed_picks_the_attribute_and_a_talent_adds_two(act, step, attribute, bonus):
    game = table(wren={"items": ["sword", "shield", "raygun", "brick"], **sheet(attributes={"zip": 5})})
    attack = contest(game, act, "grell", **step).attack
    assert (str(attack.dice), attack.attribute, attack.bonus) == ("2d6", attribute, bonus)


def test_a_talent_may_be_named_after_a_thing_and_talents_never_stack():
    game = table(wren=sheet(skills={"table": 2, "demolition": 0, "sword": 2}))
    assert contest(game, Act.STUNT, "grell", prop="table").attack.bonus == 8
    assert contest(game, Act.STUNT, "grell", prop="pillar").attack.bonus == 6
    assert contest(game, Act.STRIKE, "grell", item="sword").attack.bonus == 8


@pytest.mark.parametrize("named", [{"attribute": "moxie"}, {"skill": "bluffing"}])
def test_a_named_roll_must_fit_the_deed(named):
    with pytest.raises(Refusal):
        table().plan(Act.STRIKE, "grell", **named)


def test_a_power_allows_an_attack():
    with refused_with("no Power"):
        table(wren=sheet(traits=[])).plan(Act.CAST, "grell")
    game = table(wren=sheet(traits=["telekinesis"]))
    game.do(Act.CAST, "grell", dice=[8, 7, 1])
    assert game.one(Attack).outcome.attack.total == 8 + 4
    assert "peril.powers" in cited(game)


@pytest.mark.parametrize(("dice", "hit"), [([3], False), ([4, 1], True)])
def test_meeting_ten_hits_a_goon(dice, hit):
    game = table()
    game.do(Act.STRIKE, "guards", how=(How.UNARMED,), dice=dice)
    outcome = game.one(Attack).outcome
    assert (outcome.hit, outcome.defence.total, outcome.defence.faces) == (hit, 10, ())
    assert {"peril.attack", "peril.target"} <= cited(game)


@pytest.mark.parametrize(("dice", "harm"), [([7, 8, 4], 4), ([7, 10], 0)])
def test_the_higher_total_wins(dice, harm):
    game = table()
    game.do(Act.STRIKE, "grell", how=(How.UNARMED,), dice=dice)
    assert game.one(Attack).harm == game["grell"].harm == harm
    assert {"peril.defence", "peril.damage"} <= cited(game)


@pytest.mark.parametrize(
    ("act", "grell", "attribute"),
    [
        (Act.STRIKE, {}, "brawn"),
        (Act.SHOOT, {}, "zip"),
        (Act.SHOOT, {"traits": ["armour"]}, "brawn"),
        (Act.SHOOT, {"traits": ["telekinesis"]}, "brains"),
        (Act.INTIMIDATE, {}, "moxie"),
        (Act.DECEIVE, {}, "brains"),
    ],
)
def test_the_best_allowed_defence_is_rolled(act, grell, attribute):
    game = table(grell=sheet(attributes={"brawn": 6, "zip": 2, "brains": 5}, **grell))
    assert contest(game, act, "grell").defence.attribute == attribute


def test_a_standing_choice_beats_the_best_defence():
    game = table(wren=sheet(attributes={"zip": 3}))
    game.do(Act.DEFEND, how=(How.DODGE, How.STANDING))
    game.turn_of("grell")
    assert contest(game, Act.STRIKE, "wren").defence.bonus == 3


def test_only_super_speed_dodges_an_attack_from_hiding():
    game = table(wren={"hidden": True}, morwen=sheet(traits=["super-speed"]))
    assert contest(game, Act.SHOOT, "grell").defence.shape[1] == 10
    assert contest(game, Act.SHOOT, "morwen").defence.attribute == "zip"


def test_a_raised_force_field_stops_one_blow_with_no_roll():
    game = table(wren=sheet(traits=["force field"]))
    game.do(Act.DEFEND, how=(How.BLOCK,))
    game.turn_of("grell")
    assert odds(contest(game, Act.STRIKE, "wren")).hit == 0
    game.do(Act.STRIKE, "wren")
    assert (game["wren"].harm, game.one(Attack).outcome.attack.faces) == (0, ())
    game.turn_of("guards")
    assert odds(contest(game, Act.STRIKE, "wren")).hit > 0


@pytest.mark.parametrize(
    ("act", "step", "dice"),
    [
        (Act.STRIKE, {"how": (How.UNARMED,)}, "1d6"),
        (Act.STRIKE, {"item": "sword"}, "1d6"),
        (Act.SHOOT, {"item": "raygun"}, "1d6"),
        (Act.CAST, {}, "1d6"),
        (Act.STUNT, {"prop": "table"}, "1d6"),
        (Act.STRIKE, {"how": (How.BRUTAL,)}, "2d6"),
        (Act.SHOOT, {"item": "cannon"}, "2d6"),
        (Act.SHOOT, {"item": "bomb"}, "2d6"),
        (Act.STUNT, {"prop": "chandelier"}, "2d6"),
    ],
)
def test_damage_is_one_die_or_two(act, step, dice):
    harm = contest(table(wren={"items": ["sword", "raygun", "cannon", "bomb"]}), act, "grell", **step).harm
    assert (str(harm.dice), harm.terms) == (dice, ())


def test_an_all_out_blow_is_clumsy_and_leaves_an_opening():
    game = table()
    game.do(Act.STRIKE, "grell", how=(How.BRUTAL,), dice=[7, 7, 5])
    assert game.one(Attack).outcome.attack.total == 7 + 6 + 2 - 2
    assert game["wren"].has("opening")


def test_a_weakness_makes_a_huge_hit_and_no_flat_bonus():
    game = table(strict=False)
    game.do(Act.SEARCH, "grell", dice=[6])
    game.turn_of("wren")
    harm = contest(game, Act.PERSUADE, "grell", gist=Gist(weakness=True)).harm
    assert (str(harm.dice), harm.terms, harm.mental) == ("2d6", (), True)


@pytest.mark.parametrize(
    ("others", "target"),
    [((), 10), (("morwen",), 11), (("morwen", "imp"), 12), (("morwen", "imp", "guards"), 12)],
)
def test_each_extra_target_adds_one_up_to_two(others, target):
    game = table(wren={"hidden": True}, imp={"tier": "lieutenant"})
    contests = game.plan(Act.CAST, "grell", others=others).contests
    assert [each.defence.bonus for each in contests] == [target] * (len(others) + 1)


def test_one_roll_meets_each_defence():
    game = table()
    game.do(Act.CAST, "grell", others=("morwen",), dice=[8, 7, 9, 2])
    assert [(a.outcome.attack.total, a.harm) for a in game.all(Attack)] == [(13, 2), (13, 0)]
    assert "peril.multi-target" in cited(game)


def test_goons_together_are_one_target_and_a_blow_reaches_one_zone():
    game = table(imp={"zone": "floor"})
    assert [c.defence.bonus for c in game.plan(Act.STRIKE, "guards", others=("imp",)).contests] == [10, 10]
    with refused_with("cannot reach"):
        game.plan(Act.STRIKE, "grell", others=("morwen",))


@pytest.mark.parametrize("who", ["imp", "guards"])
def test_a_goons_sheet(who):
    goon = table()[who].sheet
    assert goon.attributes == {"brawn": 3, "zip": 3, "brains": 2, "moxie": 2}
    assert (len(goon.skills), goon.health) == (1, 3)


@pytest.mark.parametrize(("count", "bonus"), [(6, 7), (3, 7), (2, 5)])
def test_numbers_add_two_to_brawn_and_zip(count, bonus):
    game = table(guards={"count": count})
    game.turn_of("guards")
    assert game.fight.rules.roll(game.fight, game["guards"], Step(Act.INTIMIDATE), None).bonus == 2
    game.do(Act.STRIKE, "wren", dice=[3, 11])
    assert game.one(Attack).outcome.attack.total == 3 + bonus
    assert "peril.goons" in cited(game)


@pytest.mark.parametrize(
    ("act", "prop", "damage", "left"),
    [(Act.STRIKE, None, 1, 9), (Act.STRIKE, None, 6, 8), (Act.STUNT, "table", 4, 7)],
)
def test_a_stunt_removes_several_of_a_mob(act, prop, damage, left):
    game = table(guards={"count": 10})
    game.do(act, "guards", prop=prop, dice=[7, damage])
    assert game["guards"].members == left
    assert "peril.mobs" in cited(game)
    assert ("peril.stunts" in cited(game)) == bool(prop)


def test_talk_wears_down_morale_and_not_hp():
    game = table(imp=sheet(morale=3))
    game.do(Act.INTIMIDATE, "imp", dice=[7, 3])
    assert (game.one(Down).how, game["imp"].harm) == ("cowed", 0)


def test_first_aid_and_rest_work_after_the_fight():
    game = table(wren={"harm": 9}, morwen=None, grell=None, guards=None)
    game.do(Act.SHOOT, "imp", dice=[7, 3])
    game.do(Act.HEAL, "wren", dice=[12])
    assert (game.one(Healed).amount, game["wren"].harm) == (4, 5)
    game.do(Act.REST)
    assert game["wren"].harm == 0


@pytest.mark.parametrize(("attack", "defence"), list(product([-5, 0, 4, 9], [None, 0, 6, 20])))
def test_bare_odds_match_a_count_of_the_dice(attack, defence):
    bars = [9] * 36 if defence is None else [roll + defence for roll in PAIRS]
    hits = sum(mine == 12 or (mine != 2 and mine + attack > bar) for mine in PAIRS for bar in bars)
    result = odds(rulesets.find("peril").bare(attack, defence))
    assert result.hit == Fraction(hits, 36 * 36)
    assert result.harm[6] == result.hit / 6


def play_at_random(fight):
    whim = Random(fight.seed)
    fight, events = rounds.begin(fight)
    while need := fight.need:
        if isinstance(need, Throw):
            answer = keyed_dice(fight, need)
        elif isinstance(need, Choice):
            answer = whim.choice(need.options(fight))
        elif isinstance(need, Declare):
            answer = END_TURN
        else:
            answer = whim.choice(list(moves.legal(fight, fight[need.who]))).step
        fight, more = rounds.advance(fight, answer)
        events += more
    return fight, events


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["ballroom", "mirror", "moon-magnet"])
def test_random_legal_play_ends_and_cites_only_rules_that_are_explained(name, seed):
    start = load(name, seed=seed) if name == "moon-magnet" else scene(spec(name), rules="peril", seed=seed)
    fight, events = play_at_random(start)
    explained = {rule["id"] for book in ("peril", "arena") for rule in shipped(f"rules/{book}")["rules"]}
    assert fight.over
    assert {rule for event in events for rule in event.rules} <= explained
