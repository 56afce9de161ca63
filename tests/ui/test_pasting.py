import textwrap

import pytest

from arena.ui import pasting

STUNT = "I cut the rope and drop the chandelier on the guards"
SPEECH = f"{STUNT}. Then I turn to the queen. Nobody is having fun, I tell her, and nobody ever was."


@pytest.mark.parametrize(
    "lines", [["look", "kick Grell", "map"], [STUNT, "look"], [STUNT, "i", "kick Grell"]]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_commands_are_lines_of_their_own(lines, ending):
    assert pasting.lines(ending.join(lines) + ending) == lines


@pytest.mark.parametrize("width", range(45, 130, 7))
def test_a_wrapped_paragraph_is_one_line(width):
    assert pasting.lines(textwrap.fill(SPEECH, width)) == [SPEECH]


def test_a_row_that_stops_in_mid_sentence_goes_on():
    assert pasting.lines("throw the\ndagger\nlook") == ["throw the dagger", "look"]
