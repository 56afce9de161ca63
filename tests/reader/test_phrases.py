import pytest

from ai.reader import verbs
from ai.reader.words import lexicon, phrasebook, table
from arena.engine.state.steps import Act, How
from tests.reader.harbour import tokens

BOOK = phrasebook(
    [
        ("take", "use"),
        ("take/find cover", "defend"),
        ("knock * out", "stun"),
        ("cover @ally", "protect"),
        ("run $", "flee"),
    ]
)


@pytest.mark.parametrize(
    ("line", "meanings"),
    [
        ("took the lantern", ["use"]),
        ("taking some cover", ["defend"]),
        ("finds cover", ["defend"]),
        ("knock the big oaf out", ["stun"]),
        ("knock on every door in the street and go out", []),
        ("cover Obi", ["protect"]),
        ("cover Murt", []),
        ("run!", ["flee"]),
        ("run home", []),
        ("take cover Obi", ["defend"]),
    ],
)
def test_the_fullest_phrase_wins_in_any_form(line, meanings):
    assert BOOK.meanings(tokens(line)) == meanings


def test_every_act_is_its_own_verb():
    for act in set(Act) - {Act.NONE, Act.ASK}:
        assert act in {sense.act for sense in lexicon().meanings(tokens(act))}


def test_the_manner_lists_name_real_manners_and_acts():
    for how, ways in table("manner").items():
        assert how in set(How)
        assert {act for key in ways for act in key.split("-")} <= set(Act)


def test_verbs_for_completion_are_plain_words():
    assert {"kick", "take cover"} <= set(verbs())
    assert not any(mark in verb for verb in verbs() for mark in "@*$/")
