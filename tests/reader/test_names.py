import pytest

from ai.reader import mentions
from tests.reader.harbour import HARBOUR, tokens


def found(line):
    return [(mention.kind, mention.id) for mention in mentions(line, HARBOUR)]


@pytest.mark.parametrize(
    ("line", "kind", "name"),
    [
        ("hit Admiral Zarn", "foe", "zarn"),
        ("hit the admiral", "foe", "zarn"),
        ("hit the witch's arm", "foe", "zarn"),
        ("hit admirl zran", "foe", "zarn"),
        ("hit a guard", "foe", "guards"),
        ("hit the soldiers", "foe", "guards"),
        ("help the cabin boy", "ally", "obi"),
        ("Isk ducks", "me", "isk"),
        ("behind the column", "prop", "pillar"),
        ("up the rigging", "place", "rigging"),
        ("take the lantern", "item", "lantern"),
        ("use gloom lance", "power", "gloom"),
    ],
)
def test_a_name_is_found_whole_in_part_misspelt_or_by_a_like_word(line, kind, name):
    assert found(line) == [(kind, name)]


@pytest.mark.parametrize(
    "line", ["guard Obi", "Guard Obi", "I raise my guard by Obi", "tell Obi to guard me"]
)
def test_a_word_used_as_a_verb_or_in_an_idiom_is_no_name(line):
    assert found(line) == [("ally", "obi")]


def test_a_mention_spans_the_whole_name_as_typed():
    line = "I kick  BOSUN Murt!"
    (mention,) = mentions(line, HARBOUR)
    assert line[mention.start : mention.end] == "BOSUN Murt"


def test_names_and_common_nouns_are_masked_by_kind():
    masks = [token.mask for token in tokens("hit Murt's knee with a mace, Vexmoor")]
    assert masks == ["hit", "@foe", "'s", "@body", "with", "a", "@melee", ",", "@name"]
