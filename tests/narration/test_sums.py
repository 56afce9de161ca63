import pytest

from arena.engine.dice.contests import Contest, Outcome, Verdict
from arena.engine.dice.rolls import Dice, Modifier, Roll
from arena.engine.state.events import Attack, Check, Waited
from arena.engine.state.steps import Act, How
from arena.narration.lines import Kind
from arena.narration.narrator import Told, narrate
from arena.narration.sums import formula, sums, why, working
from tests.table import Table, scene


def struck(act=Act.STRIKE):
    """All sixes against all ones."""
    table = Table()
    table.do(act, "grell", how=(How.FINESSE,), dice=(18, 3))
    return table.one(Attack), table.fight


@pytest.mark.parametrize(
    ("detail", "expected"),
    [
        ("brief", "35 against 18 · 2 Strikes"),
        ("normal", "6+6+6 +11 Agility +5 Melee +1 sword = 35 against 18 · 2 Strikes"),
        (
            "verbose",
            "6+6+6 +11 Agility +5 Melee +1 sword = 35 "
            "against 1+1+1 +10 Robustness +5 Prevent Harm = 18 · 2 Strikes",
        ),
    ],
)
def test_detail_sets_how_much_is_shown(detail, expected):
    assert sums(*struck(), detail) == expected


def test_words_deal_mental_harm():
    assert sums(*struck(Act.PERSUADE), "brief") == "34 against 16 · 2 mental Strikes"


def test_a_mob_loses_members():
    table = Table()
    table.do(Act.STUNT, "guards", prop="chandelier", dice=(12,))
    said = narrate(table.last, table.fight, Told(), "brief").lines
    assert next(line.text for line in said if line.kind is Kind.SUMS).endswith("against 27 · 3 guards out")


def test_a_pool_shows_its_successes():
    pool = Roll("wren", Dice(0, 10, success=7), (Modifier("Melee", 4, "r"), Modifier("cover", -1, "r")))
    needed = Roll.fixed("difficulty", 3, "r")
    outcome = Outcome(Contest(None, pool, needed, Verdict.HIT), pool.showing((2, 9, 7)), needed.showing(()))
    line = sums(Check("wren", None, "luck", outcome), scene(), "normal")
    assert line == "4 Melee -1 cover = 3 dice [9 7 2]: 2 successes against 3 needed · failure (luck)"


def test_a_dropped_die_and_a_ladder_word_are_shown():
    assert working(Roll(None, Dice(4, keep=3)).showing((5, 1, 6, 2)), scene()) == "5+6+2 (drop 1) = 13"
    fudge = Roll(None, Dice(4, 3, lowest=-1)).showing((1, 1, 0, -1))
    assert working(fudge, scene(rules="elan")) == "[+][+][0][-] = 1 (Good)"


def test_why_gives_each_modifier_its_rule():
    attack, fight = struck()
    assert formula(attack.outcome.attack.roll) == "Agility + Melee"
    rows = [" ".join(line.text.split()) for line in why(attack, fight)]
    assert rows[:2] == ["Roll (you, Agility + Melee): 35", "18 on 3d6: 6+6+6"]
    assert {"+1 sword [dvv.items]", "+5 Prevent Harm [dvv.defence]", "Harm: 2 Strikes"} <= set(rows)
    assert "+1 for the margin (1 for each full 10)" in rows
    assert any(row.startswith("Margin +17: a success") for row in rows)
    assert why(Waited("wren"), fight) == []
