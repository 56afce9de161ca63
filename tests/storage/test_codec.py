import json
from dataclasses import dataclass, field
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine.dice.rolls import Dice
from arena.engine.state.steps import Act
from arena.storage import patches
from arena.storage.codec import Codec, DecodeError


@dataclass(frozen=True)
class Note:
    act: Act
    dice: Dice | None = None
    mood: Literal["calm", "wild"] = "calm"
    counts: dict[int, frozenset[str]] = field(default_factory=dict)
    pair: tuple[str, int] = ("", 0)


@dataclass(frozen=True)
class LoudNote(Note):
    wire_name = "loud"
    volume: int | str = 0


def test_a_record_is_written_without_its_defaults_and_read_back():
    note = LoudNote(Act.HIDE, Dice(2, 8), counts={3: frozenset("ba")}, volume="11")
    written = {"$": "loud", "act": "hide", "dice": {"number": 2, "sides": 8}}
    written |= {"counts": {"3": ["a", "b"]}, "volume": "11"}
    assert Codec().encode(Note, note) == written
    assert Codec().decode(Note, written, "note") == note


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ({}, "note lacks its 'act'"),
        ({"act": "fly"}, "note.act should be one of: strike"),
        ({"act": "hide", "dice": {"number": True}}, "note.dice.number should be a whole number"),
        ({"act": "hide", "pair": ["a"]}, "note.pair should have 2 parts"),
        ({"act": "hide", "colour": 1}, "note has the unknown key 'colour'"),
        ({"$": "os.system", "act": "hide"}, "'os.system', which does not belong there"),
        ({"$": "Dice", "number": 1}, "'Dice', which does not belong there"),
    ],
)
def test_what_does_not_fit_is_named(data, fault):
    with pytest.raises(DecodeError) as raised:
        Codec().decode(Note, data, "note")
    assert fault in str(raised.value)


def test_a_class_with_no_wire_name_is_never_saved_under_its_own():
    @dataclass(frozen=True)
    class LouderNote(LoudNote):
        pass

    for hint, value in [(Note, LouderNote(Act.HIDE)), (Note | Dice, Dice(1))]:
        with pytest.raises(TypeError, match="must state a `wire_name`"):
            Codec().encode(hint, value)


VALUES = st.recursive(
    st.none() | st.integers(0, 3) | st.lists(st.integers(0, 12), min_size=9, max_size=14),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "runs"]), inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(VALUES, VALUES)
def test_a_patch_makes_one_value_of_another_with_its_keys_in_order(old, new):
    patch = json.loads(json.dumps(patches.between(old, new)))
    assert json.dumps(patches.apply(old, patch)) == json.dumps(new)


def test_a_patch_cannot_multiply_a_list():
    with pytest.raises(DecodeError):
        patches.apply(list(range(50)), {"runs": [[0, 50], [0, 50]]})
