import json

import pytest

from arena.cli import main
from arena.loading import rulebook


def records(capsys, *words):
    assert main(["rules", *words, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_lists_every_rule_and_marks_our_part_in_the_text(capsys):
    listed = records(capsys)
    assert [record["id"] for record in listed] == [rule.id for rule in rulebook.rules_of()]
    for record in listed:
        assert {"id", "kind", "title", "text"} <= record.keys()
        if ruling := rulebook.rule(record["id"]).ruling:
            assert record["text"].endswith(f"Our ruling: {ruling}")


def test_a_ruleset_lists_its_own_rules_with_its_credit(capsys):
    assert len(records(capsys, "kahara")) == 12
    assert main(["rules", "kahara"]) == 0
    out = capsys.readouterr().out
    assert "combat chapter of Kingdoms of Kahara" in out
    assert "kahara.superior" in out


def test_words_need_no_quotes(capsys):
    assert main(["rules", "how", "do", "I", "stabilise", "someone?"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Stabilizing (kahara.stabilize, as published")
    assert "Our ruling:" in out
    assert "Example:" in out


@pytest.mark.parametrize("words", ["xyzzy", "kahara.xyzzy", "\x1b[2Jqqq", "cover " * 100])
def test_no_match_is_a_bad_call(capsys, words):
    assert main(["rules", words, "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith("arena rules: ")
    assert "\x1b" not in err
