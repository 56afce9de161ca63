"""What the coach teaches from the rolls between fights."""

import pytest

from arena.session.coach.notes import Coach
from tests.modes.adventures.party import Adventurer


@pytest.mark.parametrize("rules", ["dvv", "elan", "kahara", "peril"])
@pytest.mark.parametrize("line", ["bribe Grub", "threaten Grub", "sneak past the bailiffs"])
def test_a_harmless_roll_is_taught_as_a_test_and_not_as_an_attack(rules, line):
    player = Adventurer(rules=rules).at("green", "hired", "goose")
    coach = Coach(player.game.profile)
    coach.annotate(player.game, player.output)
    player.types(line)
    (roll,) = player.events("check", purpose="test")
    assert player.fight.rules.cite("checks") in roll["rules"]
    assert set(roll["rules"]) <= {player.fight.rules.cite("checks"), "arena.obstacles"}
    player.output = coach.annotate(player.game, player.output)
    assert "Attacking" not in player.text
    assert "Strikes from a hit" not in player.text
