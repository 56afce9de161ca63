"""Tests that the player calls for."""

import pytest

from arena.engine.state.events import Exposed
from arena.engine.state.steps import Act, How
from arena.engine.state.talk_events import Learned
from arena.rulesets import SHIPPED
from tests.player import Player, preview
from tests.rulesets.typed import at, plan
from tests.table import cited, duel, scene, terms

FACTS = [
    {"id": "wages", "kind": "want", "text": "Grell wants his wages."},
    {"id": "siege", "kind": "lore", "text": "Grell ran from the siege."},
]


@pytest.mark.parametrize(
    ("line", "test", "roll"),
    [
        ("make an Academics check to see if I recognize the queen", How.RECALL, "Intelligence Academics"),
        ("I roll Academics to recall who she is", How.RECALL, "Intelligence Academics"),
        ("use Occult to identify Morwen", How.RECALL, "Intelligence Occult"),
        ("try to remember what I know about Grell", How.RECALL, "Intelligence Academics"),
        ("roll History", How.RECALL, "Intelligence Academics"),
        ("roll Athletics", How.FEAT, "Agility Athletics"),
        ("Acrobatics check", How.FEAT, "Agility Acrobatics"),
        ("vault the railing", How.FEAT, "Agility Athletics"),
        ("climb the pillar", How.FEAT, "Agility Athletics"),
    ],
)
def test_a_line_calls_for_the_test_that_it_names(line, test, roll):
    planned = plan(Player(), line)
    assert (planned.step.test, " ".join(terms(planned.contests[0].attack))) == (test, roll)


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("make a Stealth check", Act.HIDE),
        ("roll Insight", Act.SEARCH),
        ("roll Melee to stab Grell", Act.STRIKE),
        ("run to the balcony", Act.MOVE),
        ('"Remember who you are, Grell, and stand down!" I persuade him', Act.PERSUADE),
    ],
)
def test_an_ordinary_deed_stays_itself(line, act):
    step = plan(Player(), line).step
    assert (step.act, step.test) == (act, None)


@pytest.mark.parametrize(
    ("rules", "knows", "does", "number"),
    [
        ("dvv", "Academics", "Athletics", 25),
        ("peril", "Brains", "Zip", 10),
        ("elan", "Education", "Athletics", 0),
        ("kahara", "Lore", "Athletics", 3),
    ],
)
def test_each_system_rolls_its_own_skill_against_a_number_that_is_shown_as_ours(rules, knows, does, number):
    player = at("hall", rules=rules)
    assert knows in terms(plan(player, "roll Academics to recall who Grell is").contests[0].attack)
    (feat,) = plan(player, "roll Athletics").contests
    assert does in terms(feat.attack)
    assert [(term.value, term.rule) for term in feat.defence.modifiers] == [(number, "arena.tests")]


def test_the_first_try_to_recall_is_free_and_teaches_lore_first():
    table = duel(grell={"facts": FACTS})
    table.do(Act.USE, "grell", how=(How.RECALL,), dice=[10])  # 10 + 13 beats 22
    assert (table.one(Learned).fact, table["wren"].actions) == ("siege", 2)
    assert "arena.tests" in cited(table.last)
    table.do(Act.USE, "grell", how=(How.RECALL,), dice=[9])
    assert (table.all(Learned), table["wren"].actions) == ([], 1)


def test_with_no_fact_to_learn_it_studies_the_foe_for_an_action():
    table = duel()
    table.do(Act.USE, how=(How.RECALL,), dice=[18])
    assert (table.one(Exposed).who, table["wren"].actions) == ("grell", 1)


@pytest.mark.parametrize(("score", "zone", "poised"), [(11, "balcony", True), (10, "floor", False)])
def test_a_feat_gets_there_without_using_movement(score, zone, poised):
    table = duel()
    table.do(Act.USE, place="balcony", how=(How.FEAT,), dice=[score])  # + 15, against 25
    wren = table["wren"]
    assert (wren.zone, bool(wren.has("poised")), wren.actions, wren.moves) == (zone, poised, 1, 1)


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("line", ["roll Athletics", "roll Academics to recall who Grell is"])
def test_a_test_plays_and_is_told(rules, line):
    player = Player(scene(rules=rules, seed=1, morwen=None, guards=None, imp=None))
    player.types(line)
    assert player.events("check", actor="wren")[0]["purpose"] in ("feat", "recall")


def test_luck_is_four_bare_dice_once_a_scene_and_only_elan_has_it():
    player = at("hold")
    assert "38%" in preview(player.game, "roll for luck")  # 31 of 81 throws are above 0
    player.types("+luckroll")
    assert len(player.events("check", purpose="luck")[0]["attack"]["dice"]) == 4
    assert player.fight["ada"].actions == 1
    assert "once in this scene" in player.types("roll for luck")
    assert "no luck roll" in at("hall").types("roll for luck")
