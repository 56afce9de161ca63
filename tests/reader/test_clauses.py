import pytest

from ai.reader.clauses import Frame
from tests.reader.harbour import clauses


@pytest.mark.parametrize(
    ("line", "roles"),
    [
        ('"Well, now," I sigh, and kick him', "speech speech deed deed"),
        ("I don't attack, I hide", "denied deed"),
        ("instead of stabbing him I hide", "denied"),
        ("I hide without attacking", "deed denied"),
        ("I should have bribed him", "denied"),
        ("you don't have to do this", "deed"),
        ("I stab, no, forget it, I shoot", "denied deed"),
        ("if she moves, I fire", "condition deed"),
        ("the gull tries to hide, so I shoot", "background deed"),
        ("lunge (if in range)", "deed aside"),
        ("does hiding cost an action", "question"),
        ("attack Murt and the gull", "deed"),
        ("hit him as hard as I can", "deed"),
    ],
)
def test_each_clause_gets_its_role(line, roles):
    assert [clause.role for clause in clauses(line)] == roles.split()


@pytest.mark.parametrize(
    ("line", "frame"),
    [
        ("could I trip him?", Frame.ATTEMPT),
        ("okay, is it possible to trip him", Frame.ATTEMPT),
        ("what are my chances of tripping him?", Frame.ODDS),
        ("what if I trip him?", Frame.ODDS),
        ("what if I trip him? yeah, I do that", None),
    ],
)
def test_a_question_is_unwrapped_from_its_deed(line, frame):
    last = next(clause for clause in reversed(clauses(line)) if clause.lead)
    assert (last.frame, last.lead.phrase) == (frame, "trip")


def test_a_question_put_to_a_foe_is_speech_and_not_an_attempt():
    assert clauses("can I offer you a deal?")[0].frame is None


@pytest.mark.parametrize(
    "line", ["I think I'm just gonna try to quickly kick him", "Isk would then kick him"]
)
def test_the_leading_verb_is_found_past_the_hedging(line):
    assert clauses(line)[-1].lead.phrase == "kick"
