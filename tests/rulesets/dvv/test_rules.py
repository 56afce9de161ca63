"""Turns, attacks and defeat.

Wren attacks at Agility 11 + Melee 5 + sword 1 = 17, talks at 16, and defends at 17 and 16.
Grell attacks at Robustness 10 + Melee 5 + axe 1 = 16, and defends at 15 and 13.
"""

from fractions import Fraction

import pytest

from arena.engine.dice.odds import odds
from arena.engine.flow import rounds
from arena.engine.state import events as ev
from arena.engine.state.fight import Phase
from arena.engine.state.steps import Act, How, Step
from arena.narration.refusals import reason
from tests.table import Table, cited, duel, scene, sheet, spec, terms


def turn_order(table):
    return [event.who for event in table.events if isinstance(event, ev.TurnBegan)]


def test_a_round_is_all_the_heroes_and_then_all_the_villains():
    table = Table()
    assert {"dvv.first", "dvv.rounds", "dvv.actions"} <= cited(table.last)
    table.turn_of("morwen")
    assert (table.fight.phase, table.fight.round) == (Phase.VILLAIN_TURN, 1)
    table.turn_of("wren")
    assert (table.fight.phase, table.fight.round) == (Phase.HERO_TURN, 2)
    assert turn_order(table) == ["wren", "pip", "morwen", "grell", "guards", "imp", "wren"]


def test_whoever_sprang_the_fight_goes_first():
    table = Table(scene(spec() | {"first": "villain"}))
    table.turn_of("pip")
    assert turn_order(table) == ["morwen", "grell", "guards", "imp", "wren", "pip"]


def test_an_ally_sent_first_acts_once_and_hands_the_turn_back():
    table = Table()
    assert "dvv.rounds" in cited(table.do(Act.ORDER, "pip", how=(How.FIRST,)))
    assert table.fight.need.who == "pip"
    table.do(Act.WAIT)
    assert (table.fight.need.who, table["wren"].actions) == ("wren", 2)
    table.do(Act.WAIT)
    assert turn_order(table) == ["wren", "pip", "morwen"]


def test_an_ally_cannot_be_sent_first_after_acting():
    table = Table()
    table.do(Act.DEFEND)
    assert table.refusal(Act.ORDER, "pip", how=(How.FIRST,)).rule == "dvv.rounds"


def hallway(**cast):
    """Six zones in a row, with everyone in the first."""
    zones = [{"id": f"z{n}", "name": f"z{n}", "next_to": [f"z{n + 1}"] if n < 5 else []} for n in range(6)]
    people = [member | {"zone": "z0"} for member in spec()["cast"]]
    return Table(scene(spec() | {"zones": zones, "cast": people, "props": []}, **cast))


def test_movement_is_split_around_two_actions():
    table = hallway(wren=sheet(speed=2))
    table.do(Act.MOVE, place="z1")
    table.do(Act.SHOOT, "grell")
    table.do(Act.SHOOT, "grell")
    assert table.refusal(Act.SHOOT, "grell").rule == "dvv.actions"
    assert table.do(Act.MOVE, place="z5")[0] == ev.Moved("wren", "z1", "z2", rules=("dvv.actions",))
    assert table.fight.need.who == "pip"


@pytest.mark.parametrize(
    ("goal", "cost", "reached"), [("z1", 0, "z1"), ("z2", 1, "z2"), ("z3", 2, "z3"), ("z5", 2, "z4")]
)
def test_one_action_doubles_speed_and_both_quadruple_it(goal, cost, reached):
    table = hallway()
    assert table.plan(Act.MOVE, place=goal).cost == cost
    assert ("dvv.sprint" in cited(table.do(Act.MOVE, place=goal))) == bool(cost)
    assert table["wren"].zone == reached


def test_a_second_sprint_makes_it_quadruple():
    table = hallway()
    table.do(Act.MOVE, place="z2")
    table.do(Act.MOVE, place="z5")
    assert table["wren"].zone == "z4"


def test_a_last_or_only_action_merely_doubles():
    table = hallway()
    table.do(Act.DEFEND)
    assert table.plan(Act.MOVE, place="z5").walk == "z2"
    table.turn_of("imp")
    assert table.plan(Act.MOVE, place="z5").walk == "z2"


def test_a_tricky_task_takes_an_action_a_test_and_drawing_is_free():
    safe = {"id": "safe", "name": "the safe", "tags": ["tricky"], "work": 2}
    table = Table(scene(spec() | {"props": [safe]}))
    assert "dvv.checks" in cited(table.do(Act.USE, item="dagger"))
    table.do(Act.USE, prop="safe", dice=[9])  # 9 + 11 + Science 5 = 25, which is not above 25
    assert (table["wren"].actions, table.fight.props["safe"].worked) == (1, 0)
    table.do(Act.USE, prop="safe", dice=[11])
    assert table.one(ev.Worked) == ev.Worked("wren", "safe", 1, rules=("dvv.multi-action",))
    table.turn_of("wren")
    table.do(Act.USE, prop="safe", dice=[11])
    assert table.fight.props["safe"].done


@pytest.mark.parametrize(
    ("act", "parts", "pair", "bonus"),
    [
        (Act.STRIKE, {"how": (How.FORCE,)}, "robustness melee", 16),
        (Act.STRIKE, {"how": (How.FINESSE,)}, "agility melee", 17),
        (Act.STRIKE, {"how": (How.FORCE, How.UNARMED)}, "robustness brawl", 14),
        (Act.SHOOT, {}, "agility ranged", 16),
        (Act.CAST, {}, "charm occult", 15),
        (Act.PERSUADE, {}, "charm persuasion", 16),
        (Act.DECEIVE, {}, "charm deceit", 16),
        (Act.INTIMIDATE, {}, "charm intimidation", 16),
        (Act.INTIMIDATE, {"how": (How.FORCE,)}, "robustness intimidation", 15),
        (Act.PERSUADE, {"attribute": "intelligence", "skill": "academics"}, "intelligence academics", 13),
    ],
)
def test_the_wording_picks_the_pair(act, parts, pair, bonus):
    table = duel()
    assert "dvv.attack" in cited(table.do(act, "grell", **parts))
    roll = table.one(ev.Attack).outcome.contest.attack
    assert (str(roll.dice), f"{roll.attribute} {roll.skill}", roll.bonus) == ("3d6", pair, bonus)


@pytest.mark.parametrize("named", [{"skill": "academics"}, {"attribute": "charm"}, {"attribute": "luck"}])
def test_a_pair_that_does_not_fit_the_deed_is_declined(named):
    assert duel().refusal(Act.STRIKE, "grell", **named).rule == "dvv.attack"


def test_a_sheet_may_add_a_skill():
    table = duel(wren=sheet(skills={"dancing": 6}))
    assert terms(table.contest(Act.STRIKE, "grell", skill="dancing").attack)["Dancing"] == 6


def test_the_role_attribute_keeps_the_best_three_of_four():
    table = duel(wren=sheet(role="agility"))
    assert str(table.contest(Act.PERSUADE, "grell").attack.dice) == "3d6"
    fight, _ = rounds.advance(table.fight, Step(Act.STRIKE, "grell"))
    _, (attack, *_) = rounds.advance(fight, ((6, 1, 5, 3), (1, 1, 1)))
    assert attack.outcome.attack.total == 14 + 17
    assert "dvv.role" in attack.rules


def test_blows_and_words_meet_different_defences():
    table = duel()
    assert terms(table.contest(Act.STRIKE, "grell").defence) == {"Robustness": 10, "Prevent Harm": 5}
    assert terms(table.contest(Act.DECEIVE, "grell").defence) == {"Sensibility": 9, "Endure": 4}
    assert "dvv.defence" in cited(table.do(Act.STRIKE, "grell"))


def test_a_power_may_call_for_another_defence():
    probe = {"id": "probe", "name": "a probe", "defence": ["intelligence", "endure"]}
    contest = duel(wren={"powers": [probe]}).contest(Act.CAST, "grell", power="probe")
    assert terms(contest.defence) == {"Intelligence": 8, "Endure": 4}


def test_a_standing_choice_picks_the_defending_attribute():
    table = duel()
    table.do(Act.DEFEND, how=(How.BLOCK, How.STANDING))
    assert table["wren"].actions == 2
    table.turn_of("grell")
    assert table.contest(Act.STRIKE, "wren").defence.attribute == "robustness"


@pytest.mark.parametrize(
    ("trait", "act", "defence"), [("nimble", Act.STRIKE, 10 + 9), ("logical", Act.DECEIVE, 12 + 4)]
)
def test_a_trait_swaps_part_of_a_defence(trait, act, defence):
    table = duel(grell=sheet(traits=[trait], attributes={"intelligence": 12}))
    assert table.contest(act, "grell").defence.bonus == defence
    assert "dvv.traits" in cited(table.do(act, "grell"))


def test_magic_takes_a_trait_or_a_power_and_is_physical():
    table = duel()
    assert "dvv.traits" in cited(table.do(Act.CAST, "grell", dice=[11, 10]))
    assert (table["grell"].harm, table["grell"].strain) == (1, 0)
    table = duel(wren=sheet(traits=[]) | {"powers": ["firebolt"]})
    assert table.refusal(Act.CAST, "grell").rule == "dvv.traits"
    assert "dvv.traits" not in cited(table.do(Act.CAST, "grell", power="firebolt"))


@pytest.mark.parametrize(("margin", "strikes"), [(-1, 0), (1, 1), (9, 1), (10, 2), (19, 2), (20, 3), (30, 4)])
def test_each_full_ten_of_margin_is_another_strike(margin, strikes):
    table = duel(grell=sheet(health=9, skills={"prevent harm": 7 - margin}))  # 17 - margin in all
    table.do(Act.STRIKE, "grell", dice=[10, 10])
    attack = table.one(ev.Attack)
    assert (attack.outcome.margin, attack.harm, table["grell"].harm) == (margin, strikes, strikes)
    assert ("dvv.strikes" in attack.rules) == bool(strikes)
    assert "dvv.ties" not in attack.rules


def test_heroes_win_ties_attacking_and_defending():
    table = duel()
    assert "dvv.ties" in cited(table.do(Act.STRIKE, "grell", dice=[10, 12]))
    table.turn_of("grell")
    assert "dvv.ties" in cited(table.do(Act.STRIKE, "wren", dice=[11, 10]))
    assert (table["grell"].harm, table["wren"].harm) == (1, 0)


def test_an_even_contest_favours_the_hero_by_the_ties():
    ties = Fraction(4332, 6**6)  # the sum of the squares of 1, 3, 6, 10, 15, 21, 25 and 27, twice
    table = duel(grell=sheet(skills={"prevent harm": 7, "melee": 6}))
    assert odds(table.contest(Act.STRIKE, "grell")).hit == (1 + ties) / 2
    table.turn_of("grell")
    assert odds(table.contest(Act.STRIKE, "wren")).hit == (1 - ties) / 2


def test_strikes_are_physical_or_mental_and_share_one_total():
    table = duel()
    assert "dvv.harm" in cited(table.do(Act.STRIKE, "grell", dice=[10, 10]))
    table.do(Act.INTIMIDATE, "grell", dice=[10, 10])
    assert (table["grell"].harm, table["grell"].strain) == (1, 1)
    assert table.fight.rules.gauge(table["grell"]) == (1, 3, "Strikes")


def test_a_hero_falls_to_the_fourth_strike_and_returns_with_none():
    table = duel(wren={"harm": 2})
    table.turn_of("grell")
    table.do(Act.STRIKE, "wren", dice=[12, 10])
    assert (table["wren"].harm, table["wren"].out) == (3, None)
    table.do(Act.STRIKE, "wren", dice=[12, 10])
    assert table.one(ev.Down) == ev.Down("wren", "knocked out", "grell", rules=("dvv.defeat",))
    assert (table.one(ev.End).outcome, table["wren"].harm) == ("lost", 0)
    assert "rest" in reason(table.refusal(Act.MOVE, place="dais"))
    table.do(Act.REST)
    assert table["wren"].out is None


@pytest.mark.parametrize(
    ("act", "how", "statuses", "fate"),
    [
        (Act.STRIKE, (), [], "knocked out"),
        (Act.STRIKE, (How.BRUTAL,), [], "killed"),
        (Act.STRIKE, (How.BRUTAL, How.STUN), [], "knocked out"),
        (Act.STRIKE, (), ["snared"], "captured"),
        (Act.PERSUADE, (), [], "won over"),
        (Act.DECEIVE, (), [], "tricked"),
        (Act.INTIMIDATE, (), ["snared"], "cowed"),
    ],
)
def test_the_form_of_defeat_follows_the_blow(act, how, statuses, fate):
    table = duel(grell={"harm": 3, "statuses": statuses})
    table.do(act, "grell", how=how, dice=[12, 10])
    assert table.one(ev.Down).how == fate


@pytest.mark.parametrize(
    ("act", "dice", "out"), [(Act.SHOOT, 5, False), (Act.SHOOT, 6, True), (Act.DECEIVE, 6, True)]
)
def test_a_minion_has_a_flat_22_and_falls_to_one_hit(act, dice, out):
    table = duel(imp={})
    assert "dvv.minions" in cited(table.do(act, "imp", dice=[dice]))
    assert bool(table["imp"].out) == out


def test_a_minion_has_one_action_at_seven_and_three():
    table = duel(imp={})
    table.turn_of("imp")
    assert (table["imp"].actions, table.contest(Act.STRIKE, "wren").attack.bonus) == (1, 10)


@pytest.mark.parametrize(("members", "rank"), [(1, 1), (5, 1), (6, 2), (10, 2), (11, 3)])
def test_a_mobs_rank_sets_its_defence_actions_and_skills(members, rank):
    table = duel(guards={"count": members, "items": []})
    assert table.contest(Act.STRIKE, "guards").defence.bonus == 25 + rank
    assert "dvv.mobs" in cited(table.turn_of("guards"))
    assert table["guards"].actions == rank
    assert table.contest(Act.STRIKE, "wren").attack.bonus == 9 + 3 + 2 * rank


def test_a_thinned_mob_drops_a_rank_and_an_action():
    table = duel(guards={})
    table.do(Act.STRIKE, "guards", dice=[10])
    assert table.one(ev.Thinned) == ev.Thinned("guards", 1, 5, rules=("dvv.mobs",))
    table.turn_of("guards")
    assert table["guards"].actions == 1
