import pytest

from tests.reader.harbour import reading


def acts(line):
    return [step.act for step in reading(line).steps]


@pytest.mark.parametrize(
    "line",
    [
        "the admiral trips and breaks her neck",
        "she slips and breaks her leg",
        "Murt fell off the quay and drowned",
        "the guards all run away",
        "Suddenly the guards panic and kill each other.",
        "Zarn will surrender",
        "Murt stabs himself",
    ],
)
def test_a_declared_fate_spends_nothing(line):
    assert (acts(line), reading(line).unsure) == (["none"], None)


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("Murt takes my dagger in the ribs and dies", "strike"),
        ("Murt gets a boot in the face", "strike"),
        ("Murt stumbles, so stab him", "strike"),
        ("Murt trips and I shoot him", "shoot"),
        ("she trips Murt", "strike"),
        ("I stab Murt, and the admiral trips and breaks her neck", "strike"),
        ("the crane falls on Murt and kills him", "stunt"),
    ],
)
def test_a_deed_beside_an_outcome_is_one_deed(line, act):
    assert acts(line) == [act]
