"""What holds for every policy, under every ruleset."""

from dataclasses import replace

import pytest

from ai.tactics import DIFFICULTIES, POLICIES, choose, rank
from ai.tactics.attention import MOST_IN_MIND
from ai.tactics.ceilings import WORTH_A_LOOK
from ai.tactics.mind import Mind
from ai.tactics.payoffs import payoff
from ai.tactics.tactical import ranked
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.events import Attack
from arena.engine.state.fight import Ending
from arena.engine.state.fighters import Side
from arena.engine.state.sheets import Weakness
from arena.engine.state.steps import Act, Step
from arena.engine.state.view import view
from arena.modes.simulation import answer, play
from arena.rulesets import SHIPPED
from tests.table import Table, scene, sheet, spec

TACTICAL = dict.fromkeys(Side, "tactical")
ALONE = {"pip": None, "morwen": None, "guards": None, "imp": None}


@pytest.mark.parametrize("policy", POLICIES)
def test_a_hidden_fact_changes_no_decision(policy):
    def decision(zone, seed, weakness):
        table = Table(scene(seed=seed, wren={"hidden": True}))
        table.turn_of("morwen")
        table["wren"].zone, table["pip"].weakness = zone, weakness
        return choose(view(table.fight, Side.VILLAIN), "morwen", policy, "noise")

    assert decision("floor", 1, None) == decision("dais", 2, Weakness("Magic.", ("cast",)))


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("policy", POLICIES)
def test_every_policy_plays_a_fight_to_its_end(policy, rules):
    cast = {"morwen": None, "pip": None} if policy == "search" else {}
    fight, _ = play(scene(rules=rules, **cast), "greedy", policy, seed=3)
    assert fight.ending in (Ending.WON, Ending.LOST)


def test_each_difficulty_is_a_policy():
    assert set(DIFFICULTIES) == {"easy", "normal", "hard"}
    assert set(DIFFICULTIES.values()) <= set(POLICIES)


def test_repeat_never_varies_its_attack():
    _, events = play(scene(), "repeat", "tactical", seed=1)
    attacks = {(e.act, e.step.prop) for e in events if isinstance(e, Attack) and e.actor == "wren"}
    assert len(attacks) == 1


def test_greedy_takes_the_best_roll():
    table = Table(scene(spec() | {"props": []}, strict=True, **ALONE, wren=sheet(skills={"deceit": 12})))
    assert choose(table.fight, "wren", "greedy").step.act is Act.DECEIVE


def test_the_erring_policy_errs_but_never_idles():
    seen = view(Table().fight, Side.HERO)
    steps = {choose(seen, "wren", "erring", str(noise)).step for noise in range(12)}
    assert len(steps) > 1
    assert END_TURN not in steps


@pytest.mark.parametrize("rules", SHIPPED)
def test_pruning_keeps_the_best_move_and_nobody_idles(rules):
    def slight(mind, step):
        """A manoeuvre with little to gain is dropped on purpose, whatever harm a great success would add."""
        return step.effect and payoff(mind, step) < WORTH_A_LOOK * mind.par

    fight, _ = rounds.begin(scene(rules=rules, seed=5))
    while need := fight.need:
        if isinstance(need, Turn) and fight[need.who].actions:
            seen = view(fight, fight[need.who].side)
            options = rank(seen, need.who)
            assert options[0].score > 0
            assert options[0].reasons
            mind = Mind(seen, seen[need.who])
            best = next(option for option in options if not slight(mind, option.plan.step))
            assert ranked(mind, 1)[0][0] >= 0.9 * best.score
        fight, _ = rounds.advance(fight, answer(fight, TACTICAL))


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("strict", [False, True])
def test_hiding_and_waiting_loses(rules, strict):
    fight, _ = rounds.begin(scene(rules=rules, strict=strict, pip=None, wren={"hidden": True}))
    while need := fight.need:
        idle = isinstance(need, Turn) and need.who == "wren"
        fight, _ = rounds.advance(fight, END_TURN if idle else answer(fight, TACTICAL))
    assert fight.ending is Ending.LOST
    assert fight.round < 30


def crowd(rules, copies):
    """The ballroom with more captains, all of them on the dais."""
    fight = scene(rules=rules, seed=3)
    for n in range(copies):
        fight.fighters[f"grell-{n}"] = replace(fight["grell"].copy(), id=f"grell-{n}", zone="dais")
    return fight


def test_in_a_crowd_a_fighter_minds_the_near_and_whoever_an_order_names():
    fight = crowd("dvv", 20)
    fight["pip"].orders = Step(Act.STRIKE, "grell-19")
    minded = {who: {foe.id for foe in Mind(fight, fight[who]).foes} for who in ("wren", "pip")}
    assert len(minded["wren"]) == MOST_IN_MIND
    assert minded["wren"] >= {"morwen", "grell", "guards"}
    assert minded["pip"] == minded["wren"] | {"grell-19"}


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_crowd_makes_only_legal_moves_and_wins(rules):
    fight, _ = play(crowd(rules, 9), "tactical", "search", seed=1)
    assert fight.ending is Ending.LOST
