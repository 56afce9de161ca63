import pytest

from ai.reader.grammar import command
from tests.reader.harbour import clauses


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("kick Murt", "strike"),
        ("stab the admiral in the arm with my dagger", "strike"),
        ("go to the rigging", "move"),
        ("take cover", "defend"),
        ("take the lantern", "use"),
        ("cover Obi", "protect"),
        ("hit the deck", "defend"),
        ("give up", "surrender"),
        ("cast fire at Murt", "cast"),
        ("snatch her locket", "steal"),
        ("Obi: hide", "order"),
        ("knock him out, don't kill him", "strike"),
    ],
)
def test_a_terse_command_is_read_exactly(line, act):
    assert command(clauses(line)) == act


@pytest.mark.parametrize(
    "line",
    ["kick the brazier at Murt", "kick up a fuss", "don't kick Murt", "kick Murt and hide", "get him", ""],
)
def test_anything_more_is_left_to_the_scorer(line):
    assert command(clauses(line)) is None


def test_talk_is_conversation_in_a_fight_too():
    line = clauses("talk to Murt")
    assert (command(line, fighting=True), command(line, fighting=False)) == ("talk", "talk")
