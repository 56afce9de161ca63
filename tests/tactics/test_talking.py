"""The hero's policy finds things out as a player could, and the plain one does not."""

from dataclasses import replace

import pytest

from ai.tactics import choose, rank
from arena.engine.state.steps import Act, Gist, Subject
from arena.engine.state.talk_events import Learned, Promised
from arena.engine.state.view import view
from tests.table import cited, play_out
from tests.talking import ball, table


def pick(t, policy="tactical"):
    return choose(view(t.fight, t["wren"].side), "wren", policy).step


def test_the_hero_asks_and_then_plays_on_the_answer():
    t = table(morwen=None, guards=None, imp=None)
    question = pick(t)
    assert (question.act, question.gist.fact, question.gist.subject) == (Act.TALK, None, Subject.WANT)
    t.answer(question)
    plans = (option.plan for option in rank(view(t.fight, t["wren"].side), "wren"))
    assert next(plan.step for plan in plans if plan.step.act is Act.PERSUADE).gist.fact == "wages"


@pytest.mark.parametrize(
    ("policy", "personality", "accepts"),
    [("tactical", "duellist", True), ("tactical", "schemer", False), ("plain", "duellist", False)],
)
def test_only_an_honest_deal_is_accepted(policy, personality, accepts):
    t = table(morwen={"harm": 4, "personality": personality})
    assert (pick(t, policy).gist.subject is Subject.ACCEPT) == accepts


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
def test_the_plain_policy_uses_no_talk(rules):
    _, events = play_out(ball(rules=rules), "plain")
    assert "arena.leverage" not in cited(events)
    assert not any(isinstance(event, Promised) for event in events)
    _, events = play_out(ball(rules=rules))
    assert any(isinstance(event, Learned) for event in events)


@pytest.mark.parametrize(("rules", "silver_tongued"), [("dvv", False), ("elan", True)])
def test_surrender_on_terms_is_never_a_good_move(rules, silver_tongued):
    """Not even where the plea itself is sure to finish the foe."""
    t = table(rules=rules, grell={"harm": 2})
    if silver_tongued:
        t["wren"].sheet = replace(t["wren"].sheet, skills=dict.fromkeys(t["wren"].sheet.skills, 30))
    pleas = [
        value for plan, value, _ in rank(view(t.fight, t["wren"].side), "wren") if plan.step.sort == "terms"
    ]
    assert pleas and max(pleas) < 0


def test_a_question_that_keeps_meeting_a_known_fact_is_given_up():
    t = table(morwen=None, guards=None, imp=None)
    t["grell"].learned = t["grell"].pressed = ("wages",)
    for _ in range(2):
        assert pick(t).act is Act.TALK
        t.do(Act.TALK, "grell", gist=Gist("wages"))
    assert pick(t).act is not Act.TALK
