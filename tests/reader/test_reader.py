from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.reader import LineTooLong, read, verbs
from tests.reader.harbour import AT_PEACE, HARBOUR, reading, step

AT_BOTH_STRENGTHS = True


@pytest.mark.parametrize(
    ("line", "acts"),
    [
        ("Isk would duck in and jab", "strike"),
        ("'Charming,' she sighs, strolling over before burying her dagger in his knee", "strike"),
        ('"Leave now, Murt, or they will never find your body."', "intimidate"),
        ("I don't attack Murt, I try to talk him down", "persuade"),
        ("I will never surrender", "none"),
        ("I'll stab, no, forget it, I'll shoot", "shoot"),
        ("1 stride, 2 trip, 3 shield up", "strike defend"),
        ("1) stride 2) strike 3) raise shield", "strike defend"),
        ("A1: trip Murt A2: demoralize", "strike intimidate"),
        ("shoot the admiral and then the gull", "shoot shoot"),
        ("My friend here hates repeating herself", "intimidate"),
        ("grab Murt's keys", "steal"),
        ("take his axe", "disarm"),
        ("stop Obi from dying", "heal"),
        ("I'll frostbite the bosun", "cast"),
        ("*lunges (if in range)", "strike"),
        ("atack murrt!", "strike"),
        ("die, witch! *runs her through*", "strike"),
        ("ugh, should've bribed him lol", "none"),
        ("shoot her a look", "intimidate"),
        ("hide behind the pillar then shoot the admiral", "hide shoot"),
        ("trip Murt, then tie him up, then hide", "strike grapple hide"),
        ("run to the foredeck and stab the admiral", "move strike"),
        ("go to the rigging then shoot the gull", "move shoot"),
        ("pick up the lantern and throw it at Murt", "use shoot"),
        ("I draw my sword, step in and slash at Murt", "strike"),
    ],
)
def test_lines_as_players_write_them(line, acts):
    assert [step.act for step in reading(line).steps] == acts.split()
    assert reading(line).unsure != "act"


def test_an_attempt_put_as_a_question_is_tentative():
    asked = reading("Could I yank that axe off him?")
    assert (asked.steps[0].act, asked.steps[0].target, asked.tentative) == ("disarm", "murt", True)
    assert not reading("yank that axe off him").tentative


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("look", "look"),
        ("examine the brazier", "look"),
        ("x barnacles", "look"),
        ("Is the admiral hurt?", "health"),
        ("i", "gear"),
        ("where am I?", "place"),
        ("how does cover work?", "rule"),
        ("what happens if we tie?", "rule"),
        ("what are my odds of tripping him?", "odds"),
        ("what should I do?", "advice"),
        ("what is Murt about to do?", "intent"),
        ("can I win?", "prospects"),
        ("why did that miss?", "why"),
        ("what just happened?", "recap"),
        ("what's my best stat?", "sheet"),
        ("what am I supposed to be doing here?", "goal"),
        ("help", "help"),
    ],
)
def test_a_question_has_a_topic(line, topic):
    assert (step(line).act, reading(line).topic, reading(line).tentative) == ("ask", topic, False)


def test_a_question_of_odds_holds_the_deed():
    deed = step("what are my odds of tripping him?").order
    assert (deed.act, deed.target) == ("strike", "murt")


@pytest.mark.parametrize(
    ("line", "confirm"),
    [
        ("hit Obi", True),
        ("hit Murt", False),
        ("flee", False),
        ("I turn and run for my life, screaming", True),
    ],
)
def test_an_attack_on_a_friend_or_a_guessed_flight_is_confirmed(line, confirm):
    assert reading(line).confirm is confirm


def test_the_longest_line_is_read_and_a_longer_one_refused():
    assert reading("kick Murt".ljust(2000)).steps[0].act == "strike"
    with pytest.raises(LineTooLong, match="2,001"):
        reading("x" * 2001)


SCENES = [HARBOUR, AT_PEACE, replace(HARBOUR, people=(), props=(), places=())]
PIECES = """Murt Obi Isk guards crane rigging sword axe arrow him it you I not if and then no the 's with to
, . ? ! " ' ( ) * 1 2 can what gloom lance tell ready until"""
WORDS = st.lists(st.sampled_from(PIECES.split()) | st.sampled_from(verbs()), max_size=14).map(" ".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(max_size=80) | WORDS, st.sampled_from(SCENES))
def test_any_text_gives_a_sound_reading(text, scene):
    result = read(text, scene)
    assert result == read(text, scene)
    listed = [step for step in result.steps if step.act in ("use", "ask")]  # "drop all" has a step a thing
    assert 1 <= len(result.steps) <= 3 + len(listed)
    assert bool(result.unsure) == bool(result.options)
    people = {person.id for person in (scene.me, *scene.people)}
    assert all(people.issuperset(step.targets) for step in result.steps)
