import pytest

from ai.reader import answer, correct, read, teaching, yes_or_no
from tests.reader.harbour import HARBOUR, leaning, reading, step


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("y", True),
        ("Yes, do it!", True),
        ("sure, go ahead please", True),
        ("n", False),
        ("nah, never mind", False),
        ("hmm no, not yet", False),
        ("er, none of those", False),
        ("I suppose so", True),
        ("no, stab the gull", None),
        ("yes and kick him", None),
        ("", None),
    ],
)
def test_only_a_bare_yes_or_no_is_one(line, verdict):
    assert yes_or_no(line) is verdict


@pytest.mark.parametrize("reply", ["2", "two", "the second one", "number 2 please"])
def test_a_question_is_answered_by_number(reply):
    pending = reading("stab the goblin")
    settled = answer(reply, pending, HARBOUR)
    assert (settled.steps, settled.unsure, settled.options) == ((pending.options[1],), None, ())


@pytest.mark.parametrize("reply", ["the gull", "Gull", "at the clockwork gull", "the hurt one"])
def test_a_target_is_answered_by_name(reply):
    assert answer(reply, reading("stab the goblin"), HARBOUR).steps[0].target == "gull"


def test_all_of_them_answers_with_everyone_who_was_offered():
    (settled,) = answer("all of them", reading("stab the goblin"), HARBOUR).steps
    assert set(settled.targets) == {"zarn", "murt", "guards", "gull"}


@pytest.mark.parametrize(
    ("reply", "act"), [("grapple", "grapple"), ("wrestle him", "grapple"), ("hit", "strike")]
)
def test_an_act_is_answered_by_any_of_its_verbs(reply, act):
    asked = read("get him", HARBOUR, scorer=leaning(strike=0.5, grapple=0.4, order=0.1))
    (settled,) = answer(reply, asked, HARBOUR).steps
    assert (settled.act, settled.target) == (act, "murt")


@pytest.mark.parametrize(
    "reply", ["9", "0", "shoot the gull", "look", "2 guards get a kick", "the brazier", ""]
)
def test_anything_else_is_a_new_line(reply):
    assert answer(reply, reading("stab the goblin"), HARBOUR) is None


def test_answering_with_a_friend_is_confirmed():
    assert answer("Obi", reading("stab the goblin"), HARBOUR).confirm


@pytest.mark.parametrize(
    ("line", "act", "target"),
    [
        ("no, I meant the gull", "strike", "gull"),
        ("no, the gull", "strike", "gull"),
        ("I meant the gull, not Murt", "strike", "gull"),
        ("I meant shoot", "shoot", "zarn"),
        ("sorry, I meant shoot the gull", "shoot", "gull"),
    ],
)
def test_a_correction_changes_only_what_it_names(line, act, target):
    (corrected,) = correct(line, reading("stab the admiral"), HARBOUR).steps
    assert (corrected.act, corrected.target) == (act, target)


@pytest.mark.parametrize("line", ["shoot the gull", "no", "I meant well", "no, I hide", "no mercy for Murt"])
def test_other_lines_correct_nothing(line):
    assert correct(line, reading("stab the admiral"), HARBOUR) is None


@pytest.mark.parametrize(
    ("line", "pair"),
    [
        ("yeet means throw", ("yeet", "throw")),
        ('"Skedoosh" means to take cover', ("skedoosh", "take cover")),
        ("by yeet I mean throw", ("yeet", "throw")),
        ("this means war", None),
        ("yeet means blorp", None),
        ("kick Murt", None),
    ],
)
def test_a_word_is_taught_by_a_known_verb(line, pair):
    assert teaching(line) == pair


def test_a_taught_word_is_understood():
    thrown = step("I glorp my dagger at Murt", taught={"glorp": "throw"})
    assert (thrown.act, thrown.item) == ("shoot", "dagger")
