"""What a player types to declare focus or a trait reaches the dice."""

import pytest

from tests.player import Player
from tests.table import scene


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("spend focus and swing at Grell", 14),
        ("hit Grell with a crushing blow", 10),
        ("hit Grell with a mighty swing", 12),
    ],
)
def test_a_declaration_changes_the_pool(line, dice):
    player = Player(scene(rules="kahara", strict=True, pip=None, morwen=None, guards=None, imp=None, seed=1))
    player.types(line)
    assert len(player.events("attack", actor="wren")[0]["attack"]["dice"]) == dice
