"""Answers as people type them."""

from arena.modes import answers


def test_a_number_is_one_number_or_the_end_of_a_sum():
    meant = {
        "2 Strikes": 2,
        "Two!": 2,
        "−1": -1,
        "minus two": -2,
        "12 + 7 + 3 = 22": 22,
        "none": 0,
        "a miss": 0,
        "Great": 2,
        "no, 3": 3,
        "1 or 2": None,
        "27 beats 16, so 2": 2,
        "twelve more so two I think": 2,
        "6 plus 3 plus 2 is 11": 11,
        "hit": None,
        "9" * 5000: None,
    }
    assert {typed: answers.number(typed, {"great": 2}) for typed in meant} == meant


def test_a_verdict_may_be_denied_but_not_hedged():
    meant = {
        "It's a miss": "miss",
        "it doesn't hit": "miss",
        "yes": "hit",
        "a draw": "tie",
        "hit or miss": None,
        "hit him": None,
    }
    assert {typed: answers.verdict(typed) for typed in meant} == meant
