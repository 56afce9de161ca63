"""Ways of putting a line that would mislead a reader of single words."""

import pytest

from tests.reader.harbour import reading, step

AT_BOTH_STRENGTHS = True


@pytest.mark.parametrize(
    ("line", "acts"),
    [
        ("• taunt Murt • shoot the gull", ["intimidate", "shoot"]),
        ("Step 1: study Murt. Step 2: shoot him.", ["search", "shoot"]),
        ("shoot the gull, third action step away", ["shoot", "move"]),
        ("trip Murt, then stab him while he is on the floor", ["strike", "strike"]),
        ("I put my guard up and tell Obi to open the gate", ["defend", "order"]),
        ("I wind up and punch Murt", ["strike"]),
        ("I wriggle out of his grip and roll free", ["escape"]),
        ("I was going to taunt Murt but I just stab him", ["strike"]),
    ],
)
def test_a_line_has_as_many_steps_as_deeds(line, acts):
    assert [step.act for step in reading(line).steps] == acts


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("I skewer Murt with a withering look", "intimidate"),
        ("I loose a volley of insults at the admiral", "intimidate"),
        ("I pin down why Murt is limping", "search"),
        ("I smash a plate to scare Murt", "intimidate"),
        ("I stab Murt to scare the guards", "strike"),
        ("I toss a pebble as a distraction", "deceive"),
        ("I tell the admiral that I yield", "surrender"),
        ("I lie and tell the admiral that I yield", "deceive"),
        ("guards, surrender", "intimidate"),
        ("if I kick Murt and he is by the edge does he fall in?", "ask"),
        ("does the pillar count as hiding", "ask"),
        ('"Obi, how much rope is left?"', "talk"),
    ],
)
def test_the_whole_line_outweighs_its_verb(line, act):
    assert [step.act for step in reading(line).steps] == [act]


@pytest.mark.parametrize("line", ["I hit Murt with a right hook", "I go at Murt forehead first"])
def test_a_blow_of_the_body_is_unarmed(line):
    assert "unarmed" in step(line).how


def test_whoever_is_imitated_is_not_the_listener():
    assert step("I do the admiral's voice to fool the guards").target == "guards"


def test_a_long_epithet_asks_who_is_meant():
    assert reading('"I have met smarter turnips than you, you sack of bones."').unsure == "target"


def test_first_aid_goes_to_whoever_is_said_to_be_dying():
    assert step("first aid, he's dying").target == "obi"
