import json
from fractions import Fraction

import pytest

from arena.cli import main


def call(capsys, line):
    return main(["odds", *line.split()]), *capsys.readouterr()


@pytest.mark.parametrize(
    ("line", "hit"),
    [
        (
            "dvv --attack 16 --defence 16",
            "4249/7776",
        ),  # half of the throws that are no tie, and the 4332 ties
        ("dvv --attack 0", "5/8"),
        ("dvv --attack 7", "1/1"),
        ("peril --attack 3", "7/12"),
        ("peril --attack 100", "35/36"),
        ("elan --attack -1 --defense -1", "101/243"),  # (6561 - 1107) / 2 of 6561
        ("kahara --attack 3", "8/125"),
        ("kahara --attack 2 --defence 2", "4/25"),
        ("kahara --attack 0", "0/1"),
    ],
)
def test_json_is_exact(capsys, line, hit):
    status, out, _ = call(capsys, f"{line} --json")
    record = json.loads(out)
    assert (status, record["hit"]) == (0, hit)
    assert sum(map(Fraction, record["harm"].values())) == 1


def test_a_tie_that_is_no_miss_is_shown_apart(capsys):
    record = json.loads(call(capsys, "peril --attack 4 --defence 4 --json")[1])
    assert Fraction(record["tie"]) == Fraction(146 - 2, 1296)  # a natural 2 or 12 never ties


def test_the_chart_has_bars_unless_plain(capsys):
    assert "█" in call(capsys, "kahara --attack 3")[1]
    plain = call(capsys, "kahara --attack 3 --plain")[1]
    assert "█" not in plain
    assert "10 HP: 6.4%" in plain


@pytest.mark.parametrize(
    "line",
    [
        "kahara --attack 101",
        "kahara --attack -1",
        "kahara --attack 5 --defence 0",
        "dvv --attack 1000000000",
        "dvv --attack 2.5",
        "dvv",
        "chess --attack 1",
    ],
)
def test_a_bad_call_says_why_on_standard_error(capsys, line):
    status, out, err = call(capsys, f"{line} --json")
    assert (status, out) == (2, "")
    assert "--attack" in err or "--defence" in err
