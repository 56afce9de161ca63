from dataclasses import replace

import pytest

from arena.narration import grammar
from tests.table import scene


@pytest.mark.parametrize(
    ("name", "many"),
    [
        ("the velvet curtains", True),
        ("the coil of ropes", False),
        ("the barrels of ale", True),
        ("the men-at-arms", True),
        ("the crossbowmen", True),
        ("the specimen", False),
        ("the wolves", True),
        ("the dais", False),
        ("the looking glass", False),
        ("the octopus", False),
        ("the mortar and pestle", True),
    ],
)
def test_a_name_is_plural_by_its_head_word(name, many):
    assert grammar.is_plural(name) is many


@pytest.mark.parametrize(
    ("name", "definite", "indefinite"),
    [
        ("axe", "the axe", "an axe"),
        ("a barrel", "the barrel", "a barrel"),
        ("hourglass", "the hourglass", "an hourglass"),
        ("unicorn horn", "the unicorn horn", "a unicorn horn"),
        ("keys", "the keys", "some keys"),
        ("armour", "the armour", "some armour"),
        ("Excalibur", "Excalibur", "Excalibur"),
        ("Old Tom's flask", "Old Tom's flask", "Old Tom's flask"),
    ],
)
def test_articles(name, definite, indefinite):
    assert (grammar.the(name), grammar.a(name)) == (definite, indefinite)


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("guard", "guards"),
        ("torch", "torches"),
        ("axe", "axes"),
        ("sentry", "sentries"),
        ("zombie", "zombies"),
        ("throwing knife", "throwing knives"),
        ("henchman", "henchmen"),
        ("bolt of fire", "bolts of fire"),
    ],
)
def test_plurals_run_both_ways(one, many):
    assert (grammar.plural(one), grammar.singular(many)) == (many, one)


def test_verbs_agree():
    verbs = ["be", "have", "go", "try", "stay", "miss", "lurch", "can"]
    singular = ["is", "has", "goes", "tries", "stays", "misses", "lurches", "can"]
    assert [grammar.conjugate(verb, many=False) for verb in verbs] == singular
    assert [grammar.conjugate(verb, many=True) for verb in verbs] == ["are", *verbs[1:]]


def test_possessives_and_lists():
    names = ["you", "Grell", "the guards", "Silas", "the henchmen"]
    owners = ["your", "Grell's", "the guards'", "Silas's", "the henchmen's"]
    assert list(map(grammar.possessive, names)) == owners
    assert [grammar.listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_a_mob_is_plural_until_one_is_left():
    guards = scene()["guards"]
    whole, lone = grammar.person(guards), grammar.person(guards, members=1)
    assert (whole.name, whole.plural) == ("the palace guards", True)
    assert (lone.name, lone.plural) == ("the last guard", False)
    assert not grammar.person(replace(guards, name="the swarm")).plural


def test_a_short_name_must_not_fit_anyone_else():
    grell = scene()["grell"]
    brother = replace(grell, id="other", name="Sergeant Grell")
    assert grammar.person(grell, cast=[grell]).short == "Grell"
    assert grammar.person(grell, cast=[grell, brother]).short == ""


def test_a_weapon_belongs_to_its_holder_unless_it_has_a_name():
    fight = scene()
    assert grammar.held("spear", grammar.person(fight["guards"])).name == "their spears"
    assert grammar.held("sword", grammar.person(fight["wren"], you=True)).name == "your sword"
    assert grammar.held("Excalibur", grammar.person(fight["grell"])).name == "Excalibur"


def test_a_list_takes_the_possessive_of_its_last_name():
    assert grammar.possessive("Grell and the guards") == "Grell and the guards'"
    assert grammar.possessive("the guards and Grell") == "the guards and Grell's"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Fifty", 50),
        ("it deals twenty-five damage", 25),
        ("seventeen", 17),
        ("a hundred and ten", 110),
        ("-two", -2),
        ("someone often", None),
    ],
)
def test_a_number_is_read_from_its_words(text, value):
    assert grammar.read_number(text) == value
