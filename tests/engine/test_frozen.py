from dataclasses import FrozenInstanceError, field, replace

import pytest

from arena.engine.frozen import frozen


@frozen
class Knock:
    door: str
    times: int = 1
    note: str = field(default="", compare=False, repr=False)


@frozen
class Kick(Knock):
    pass


def test_values_are_equal_by_class_and_compared_fields():
    assert Knock("oak", note="soft") == Knock("oak")
    assert len({Knock("oak", note="soft"), Knock("oak"), Knock("oak", 2), Kick("oak")}) == 3
    assert Knock("oak") != Kick("oak")


def test_a_value_is_replaced_and_never_changed():
    knock = Knock("oak")
    with pytest.raises(FrozenInstanceError):
        knock.times = 3
    assert repr(replace(knock, times=3)) == "Knock(door='oak', times=3)"
