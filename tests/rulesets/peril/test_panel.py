import pytest

from arena.engine.actions import moves
from arena.engine.state.events import Attack, Down, End
from arena.engine.state.fight import Phase
from arena.engine.state.steps import Act
from arena.engine.state.tasks import Reaction
from arena.rulesets.peril.events import BackInPanel, Settled, TakenToLair, WildPlanWorked
from tests.rulesets.peril.stage import cited, held, sheet, table
from tests.table import refused_with

MOON = {"id": "moon", "tags": ["absurd"], "work": 1}


def kabooms(game):
    return game["wren"].marks.get("kabooms", 0)


def fell(game, who):
    game.turn_of("grell")
    game.do(Act.STRIKE, who, dice=[11, 3, 1])


def test_a_hero_at_no_hp_is_back_at_full_when_the_fight_ends():
    game = table(pip={"harm": 7})
    fell(game, "pip")
    assert (game.one(Down).how, game.one(Down).rules) == ("out of the panel", ("peril.out",))
    game.turn_of("wren")
    game.do(Act.FLEE)
    assert game.one(BackInPanel).who == "pip"
    assert (game["pip"].out, game["pip"].harm) == (None, 0)


def test_a_friends_twelve_brings_the_player_back_sooner():
    game = table(wren={"harm": 14})
    fell(game, "wren")
    game.answer("pip")
    game.turn_of("pip")
    game.do(Act.STRIKE, "grell", dice=[12, 7, 1, 1])
    assert (game["wren"].out, game["wren"].harm, game.fight.player) == (None, 0, "wren")
    game.turn_of("wren")
    assert game["wren"].actions == 1


@pytest.mark.parametrize(
    ("die", "out", "hidden", "statuses"),
    [
        (1, "surrendered", False, []),
        (2, "fled", False, []),
        (3, None, True, []),
        (4, None, False, ["grumbling"]),
        (6, None, False, []),
    ],
)
def test_a_hurt_goon_reconsiders(die, out, hidden, statuses):
    game = table()
    game.do(Act.SHOOT, "imp", dice=[7, 1, die])
    assert (game["imp"].out, game["imp"].hidden, held(game["imp"])) == (out, hidden, statuses)
    assert ("peril.morale" in cited(game)) == (die != 6)
    game.turn_of("pip")
    game.turn_of("wren")
    assert game["imp"].out == out


def test_a_hero_runs_without_a_roll_and_earns_a_kaboom():
    game = table()
    assert not game.plan(Act.FLEE).contests
    game.do(Act.FLEE)
    assert (game.one(End).outcome, kabooms(game)) == ("fled", 1)
    assert "peril.flee" in cited(game)


def test_surrender_leads_to_the_lair():
    game = table()
    game.do(Act.SURRENDER)
    assert (game.one(End).outcome, game.one(TakenToLair).rules) == ("surrendered", ("peril.surrender",))


def test_hiding_earns_one_kaboom_a_scene_and_heartens_the_villain():
    game = table()
    game.do(Act.HIDE, dice=[11, 3])
    assert (kabooms(game), held(game["morwen"])) == (1, ["inspired"])
    assert game.fight.rules.notes(game["wren"]) == ["1 Kaboom"]
    game.turn_of("wren")
    game.do(Act.FLEE)
    assert kabooms(game) == 1


def test_there_is_no_kaboom_without_cause_for_fear():
    game = table(morwen=None)
    game.do(Act.HIDE, dice=[11, 3])
    assert kabooms(game) == 0


def test_a_kaboom_buys_one_reroll_against_the_same_defence():
    game = table(wren=sheet(figures={"kabooms": 2}))
    game.do(Act.STRIKE, "grell", dice=[3, 9])
    assert game.fight.phase is Phase.REACTION and not game.all(Attack)
    assert "72%" in game.fight.need.question(game.fight)  # 6 or more: 26 in 36
    assert game.fight.need.options(game.fight) == ("yes", "no")
    game.answer("yes", dice=[4])
    outcome = game.one(Attack).outcome
    assert (outcome.attack.total, outcome.defence.total, kabooms(game)) == (12, 13, 1)
    assert not isinstance(game.fight.need, Reaction)


def test_a_kaboom_may_be_kept_and_is_not_advised_for_a_long_shot():
    game = table(wren=sheet(figures={"kabooms": 1}))
    game.do(Act.CAST, "morwen", dice=[3, 11])
    assert game.fight.need.options(game.fight) == ("no", "yes")
    game.answer("no")
    assert (game.one(Attack).harm, kabooms(game)) == (0, 1)


@pytest.mark.parametrize(("given", "dice"), [(0, [3, 9]), (1, [9, 3, 1])])
def test_nobody_is_asked_without_a_kaboom_or_after_a_hit(given, dice):
    game = table(wren=sheet(figures={"kabooms": given}))
    game.do(Act.STRIKE, "grell", dice=dice)
    assert game.one(Attack) and not isinstance(game.fight.need, Reaction)


@pytest.mark.parametrize(("count", "over"), [(2, True), (3, False)])
def test_the_last_two_goons_are_not_fought(count, over):
    game = table(morwen=None, imp=None, grell={"harm": 7}, guards={"count": count})
    game.do(Act.STRIKE, "grell", dice=[9, 3, 1])
    assert game.fight.over == bool(game.all(Settled)) == ("peril.ending" in cited(game)) == over


def test_a_lone_goon_fights_until_one_hp_is_left():
    game = table(morwen=None, grell=None, guards=None)
    game.do(Act.SHOOT, "imp", dice=[7, 1, 6])
    assert not game.fight.over
    game.turn_of("wren")
    game.do(Act.SHOOT, "imp", dice=[7, 1])
    assert game.one(End).outcome == "won"


def test_a_wild_plan_is_set_up_and_then_ends_the_fight():
    game = table(props=[MOON])
    with refused_with("not ready"):
        game.plan(Act.STUNT, "morwen", prop="moon")
    game.do(Act.USE, prop="moon")
    game.turn_of("wren")
    offered = {(plan.step.prop, plan.step.target) for plan in moves.legal(game.fight, game["wren"])}
    assert ("moon", "morwen") in offered
    game.do(Act.STUNT, "morwen", prop="moon", dice=[9, 3])
    assert game.one(WildPlanWorked).rules == ("peril.ending",)
    assert (game.one(End).outcome, game["grell"].out) == ("won", "surrendered")
