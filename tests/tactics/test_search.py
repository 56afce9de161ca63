"""Looking ahead, and the sums under it."""

import pytest

from ai.tactics.balance import balance
from ai.tactics.mind import Mind
from ai.tactics.outlook import outlook
from ai.tactics.search import _coarse, _on_turn
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Act, Step
from tests.table import Table, scene


def lead(fight, *turns):
    return outlook(fight, Side.HERO, ["wren", *turns])


def test_one_sides_lead_is_the_others_lag():
    fight, turns = Table().fight, ["wren", "grell", "morwen"]
    assert outlook(fight, Side.HERO, turns) == pytest.approx(-outlook(fight, Side.VILLAIN, turns))


def test_a_wind_up_darkens_the_outlook_only_if_its_turn_comes():
    fight = Table().fight
    calm, alone = lead(fight, "morwen"), lead(fight)
    fight["morwen"].winding = Step(Act.CAST, place="floor", power="wrath")
    assert lead(fight, "morwen") < calm
    assert lead(fight) == alone
    assert fight["morwen"].winding


def test_the_outlook_sees_a_rulesets_own_modifiers():
    fight = Table(scene(rules="elan", pip=None, grell=None, guards=None, imp=None)).fight
    fight["wren"].actions, fight["wren"].intent = 1, Step(Act.SHOOT, "morwen")
    fresh = lead(fight)
    fight["morwen"].marks["elan defences"] = 2
    assert lead(fight) > fresh


def test_rare_heavy_blows_are_merged_and_never_dropped():
    tail = [(0.01, harm) for harm in range(1, 11)]
    merged = _coarse([(0.9, 0), *tail], reach=0.7)  # five hundredths are the first to pass 3%
    assert merged == [(0.9, 0), (pytest.approx(0.05), 3), (pytest.approx(0.05), 8)]


@pytest.mark.parametrize(("waiting", "wise"), [(("morwen", "grell"), 1), (("grell",), 0)])
def test_only_a_friend_who_acts_sooner_puts_the_target_on_guard(waiting, wise):
    fight = Table(scene(rules="elan", wren={"tier": "boss"}, pip=None, guards=None, imp=None)).fight
    fight.order, fight.waiting = ("morwen", "wren", "grell"), waiting
    fight["morwen"].intent = Step(Act.CAST, "wren")
    assert _on_turn(Mind(fight, fight["grell"]))["wren"].marks.get("wise to blows", 0) == wise


def test_a_leader_is_worth_more_when_her_followers_would_run():
    def share(nerve):
        fight = Table(scene(grell={"nerve": nerve}, guards={"nerve": nerve})).fight
        return balance(fight).standings["morwen"].share

    assert share(-3) > share(3)
