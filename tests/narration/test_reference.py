from fractions import Fraction

import pytest

from arena import rulesets
from arena.loading.rulebook import Rule
from arena.narration.reference import chart, explain, percent


def texts(lines):
    return [line.text.strip() for line in lines]


@pytest.mark.parametrize(
    ("kind", "standing"), [("source", "as published"), ("ruling", "our ruling"), ("house", "our house rule")]
)
def test_a_rule_says_whose_it_is(kind, standing):
    assert standing in explain(Rule("x.y", kind, "Title", "Brief.", "Text."))[0].text


def test_our_part_of_a_source_rule_stands_apart():
    rule = Rule("x.y", "source", "Title", "Brief.", "Theirs.", "Ours.", "1 + 1.")
    assert texts(explain(rule))[1:] == ["Theirs.", "Our ruling: Ours.", "Example: 1 + 1."]


def test_a_chart_of_four_dice():
    # Three successes: 4 × 0.4³ × 0.6. Four: 0.4⁴.
    assert texts(chart(rulesets.find("kahara").bare(4, None), "HP", True)) == [
        "no harm: 82.1%",
        "10 HP: 15.4%",
        "20 HP: 2.6%",
        "On average 2.0 HP, misses included.",
    ]


def test_a_wide_spread_stays_small_and_loses_nothing():
    *rows, _ = texts(chart(rulesets.find("kahara").bare(100, None), "HP", True))
    assert len(rows) <= 15
    assert sum(float(row.split()[-1].strip("<%")) for row in rows) == pytest.approx(100, abs=0.8)


def test_one_strike_is_singular():
    assert texts(chart(rulesets.find("dvv").bare(0, None), "Strikes", True))[1] == "1 Strike: 62.5%"


def test_a_roll_without_harm_has_no_chart():
    assert chart(rulesets.find("dvv").bare(0, None)._replace(harm=None), "Strikes", False) == []


def test_a_near_thing_is_never_shown_as_certain():
    tiny = Fraction(1, 10**9)
    assert [percent(p) for p in (Fraction(0), tiny, 1 - tiny, Fraction(1))] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]
