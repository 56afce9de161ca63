import subprocess
import sys

import pytest

import content
from arena.loading import rule_search, rulebook
from arena.loading.files import shipped
from arena.rulesets import SHIPPED


@pytest.mark.parametrize("system", [*SHIPPED, rulebook.SHARED])
def test_every_rule_is_complete(system):
    rules = rulebook.book(system).rules.values()
    assert len(rules) == len(shipped(f"rules/{system}")["rules"]), "an id is used twice"
    for rule in rules:
        assert rule.system == system
        assert rule.kind in ("source", "ruling", "house")
        assert rule.title and rule.text and rule.example, rule.id
        assert 0 < len(rule.brief) <= 150, rule.id


@pytest.mark.parametrize("unknown", ["", "kahara", "kahara.luck", "chess.castling", "../items.sword"])
def test_an_unknown_id_is_no_rule(unknown):
    assert rulebook.rule(unknown) is None


def test_a_system_comes_with_the_shared_rules():
    assert {rule.system for rule in rulebook.rules_of("kahara")} == {"kahara", "arena"}


@pytest.mark.parametrize(
    ("words", "system", "first"),
    [
        (" Kahara.HIT ", "dvv", "kahara.hit"),
        ("kahara.stabilise", None, "kahara.stabilize"),
        ("how does cover work?", None, "elan.cover"),
        ("how does covr work", "elan", "elan.cover"),
        ("intiative", "kahara", "kahara.initiative"),
        ("initiative in Kingdoms of Kahara", "elan", "kahara.initiative"),
        ("kahra damage", None, "kahara.damage"),
        ("what is focus", "kahara", "kahara.declare"),
        ("what happens when I die?", "kahara", "kahara.dying"),
        ("minions", "kahara", "kahara.minion"),
        ("enhanced minions", "kahara", "kahara.enhanced"),
        ("morale", "kahara", "arena.morale"),
        ("defense", "dvv", "dvv.defence"),
        ("can I heal?", "dvv", "dvv.healing"),
        ("stun", "dvv", "dvv.stunned"),
        ("who wins a tie", "dvv", "dvv.ties"),
        ("natural 12", "peril", "peril.twelve"),
        ("grappling", "elan", "elan.grapple"),
    ],
)
def test_search(words, system, first):
    assert rule_search.search(words, system)[0].id == first


def test_search_keeps_to_the_rules_in_play():
    assert {rule.system for rule in rule_search.search("damage", "peril")} <= {"peril", "arena"}


def test_each_rule_is_found_by_its_own_title():
    for rule in rulebook.rules_of():
        assert rule in rule_search.search(rule.title, rule.system)[:3], rule.id


@pytest.mark.parametrize("words", ["xyzzy", "???", "how does it work", "{} %s \\"])
def test_nonsense_finds_nothing(words):
    assert rule_search.search(words) == []


def test_one_rule_loads_one_book_and_no_heavy_library():
    script = (
        "import sys; from arena.loading import rulebook; rulebook.rule('kahara.hit');"
        "print(rulebook.book.cache_info().currsize, *map(sys.modules.get, ['pydantic_core', 'rapidfuzz']))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=content.ROOT.parent, capture_output=True, text=True
    )
    assert done.stdout.split() == ["1", "None", "None"]


def test_a_list_keeps_an_item_to_a_line():
    first, *items = rulebook.rule("arena.acts").text.splitlines()
    assert not first.startswith("- ")
    assert sum(item.startswith("- ") for item in items) > 5


@pytest.mark.parametrize("words", ["house rules", "what does --strict do?"])
def test_the_house_rules_are_found_together(words):
    assert set(rule_search.search(words)) == {rule for rule in rulebook.rules_of() if rule.kind == "house"}
