"""A learned fact in the player's own words. The figures are those of `arena.leverage`."""

from dataclasses import replace

import pytest

from arena.engine.actions import situation
from arena.engine.dice.odds import odds
from arena.engine.dice.rolls import Modifier
from arena.engine.state.steps import Act, Gist, Step, Wording
from tests.talking import ball

APPEAL = Step(Act.PERSUADE, "morwen", words=Wording("May I have this dance?"), gist=Gist("encore"))
OUTCLASSED = Modifier("outclassed", -20, "arena.acts")


def contest(fight, step=APPEAL, learned=("encore",)):
    fight[step.target].learned = learned
    return situation.contest(fight, fight[fight.player], step, fight[step.target], OUTCLASSED)


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
def test_it_lands_three_times_in_four_and_takes_a_quarter_of_their_spirits(rules):
    fight = ball(rules=rules)
    found = odds(truth := contest(fight))
    assert 0.75 <= found.hit < 0.95
    quarter = fight.rules.gauge(fight["morwen"], truth.harm.mental).full / 4
    assert sum(chance for harm, chance in found.harm.items() if harm >= quarter) >= found.hit


def test_a_guess_and_a_step_without_words_get_the_flat_bonus_alone():
    assert odds(contest(ball(), learned=())).hit < 0.1
    assert odds(contest(ball(), replace(APPEAL, words=Wording()))).hit < 0.1


@pytest.mark.parametrize(
    ("who", "fact", "sort", "least"),
    [
        ("morwen", "encore", "stop", 0.75),
        ("morwen", "encore", "leave", 0.25),
        ("grell", "wages", "join", 0.5),
    ],
)
def test_a_demand_that_would_settle_things_is_raised_less(who, fact, sort, least):
    step = replace(APPEAL, target=who, gist=Gist(fact), effect="demand", sort=sort)
    assert least <= odds(contest(ball(), step, (fact,))).hit < least + 0.15
