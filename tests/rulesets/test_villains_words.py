"""Outside dvv, villains fight by the chapter: their words are rare, and only shake a hero."""

import pytest

from arena.engine.actions import moves
from arena.engine.state.events import Attack, Check, Down, Manoeuvre
from arena.engine.state.fighters import Side
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, Step
from arena.engine.state.tasks import Refusal
from arena.modes.simulation import play
from tests.table import Table, cited, scene

OTHERS = ("peril", "elan", "kahara")
DUEL = {"pip": None, "morwen": None, "guards": None, "imp": None}


def villains_attacks(rules, policy, strict):
    fight = scene(rules=rules, strict=strict)
    events = [event for seed in range(3) for event in play(fight, "repeat", policy, seed)[1]]
    rolls = [e for e in events if isinstance(e, Attack | Check | Manoeuvre) and e.step]
    return [e for e in rolls if fight[e.actor].side is Side.VILLAIN and e.step.act in ATTACKS]


@pytest.mark.parametrize("policy", ["tactical", "greedy", "random"])
@pytest.mark.parametrize("rules", OTHERS)
def test_little_of_it_is_talk(rules, policy):
    attacks = [e for e in villains_attacks(rules, policy, strict=False) if not isinstance(e, Manoeuvre)]
    assert sum(e.step.act in SOCIAL for e in attacks) <= 0.15 * len(attacks) > 0


@pytest.mark.parametrize("rules", OTHERS)
def test_under_strict_there_is_no_talk_and_no_manoeuvre(rules):
    attacks = villains_attacks(rules, "tactical", strict=True)
    assert attacks
    assert not [e for e in attacks if e.step.act in SOCIAL or e.step.effect]


@pytest.mark.parametrize(("rules", "dice"), [("peril", [11, 3]), ("elan", [4, -4]), ("kahara", [6])])
def test_a_taunt_comes_after_six_blows_and_only_shakes(rules, dice):
    table = Table(scene(rules=rules, **DUEL, wren={"sheets": {rules: {"health": 500, "morale": 1}}}))
    for _ in range(6):
        table.turn_of("grell")
        with pytest.raises(Refusal, match="villains-fight"):
            moves.plan(table.fight, table["grell"], Step(Act.INTIMIDATE, "wren"))
        table.do(Act.STRIKE, "wren")
    table.turn_of("grell")
    table.do(Act.INTIMIDATE, "wren", dice=dice)
    wren = table["wren"]
    assert (table.one(Attack).harm, wren.strain, wren.out) == (0, 0, None)
    assert wren.has("shaken").rule == "arena.acts"


@pytest.mark.parametrize(("rules", "dice"), [("peril", [11, 3]), ("elan", [4, -4]), ("kahara", [6])])
def test_a_foe_who_is_talked_down_falls_by_our_ruling(rules, dice):
    table = Table(scene(rules=rules, **DUEL, grell={"sheets": {rules: {"morale": 1}}}))
    if table.fight.need.who != "wren":
        table.turn_of("wren")
    table.do(Act.INTIMIDATE, "grell", dice=dice)
    assert table.one(Down).rules == ("arena.acts",)
    assert not cited([table.one(Attack)]) & {"elan.damage", "kahara.damage", "peril.damage"}


def test_in_dvv_words_are_the_chapters_own_attack():
    table = Table(scene(strict=True, **DUEL))
    table.turn_of("grell")
    table.do(Act.INTIMIDATE, "wren", dice=[14, 6])  # 27 against 22
    assert table["wren"].strain == 1
