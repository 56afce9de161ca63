import pytest

from arena.engine.dice.rolls import Dice
from arena.session.typed_dice import typed_faces

FUDGE, POOL = Dice(4, 3, -1), Dice(3, 10, success=7)


@pytest.mark.parametrize(
    ("text", "dice", "faces"),
    [
        ("0 7 3", POOL, (10, 7, 3)),
        ("073", POOL, (10, 7, 3)),
        ("blank blank plus minus", FUDGE, (0, 0, 1, -1)),
        ("+ 0 − _", FUDGE, (1, 0, -1, 0)),
        ("1, -1, 0, +1", FUDGE, (1, -1, 0, 1)),
        ("345", Dice(3), (3, 4, 5)),
        ("roll", Dice(3), ()),
        ("0 1 2", Dice(3), None),
        ("19", Dice(3), None),
        ("21", POOL, None),
        ("14", Dice(4, keep=3), None),
        ("plus plus maybe blank", FUDGE, None),
    ],
)
def test_faces_are_taken_as_people_type_them(text, dice, faces):
    assert typed_faces(text, dice) == faces


@pytest.mark.parametrize("dice", [Dice(2), Dice(3), FUDGE])
def test_every_total_is_accepted_where_only_the_sum_counts(dice):
    for total in range(dice.number * dice.lowest, dice.number * dice.faces[-1] + 1):
        faces = typed_faces(str(total), dice)
        assert (dice.can_show(faces), sum(faces)) == (True, total)
