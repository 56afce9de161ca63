"""Offers, challenges and disguises. The figures are those of the rules' own texts."""

import pytest

from arena.engine.actions import moves, terms
from arena.engine.dice.odds import chances
from arena.engine.state.events import Attack, Check, SecondPhase
from arena.engine.state.steps import HOSTILE, Act, Gist, How, Subject, Wording
from arena.engine.state.talk_events import Said
from tests.table import cited
from tests.table import terms as modifiers
from tests.talking import table

SYSTEMS = ("dvv", "elan", "kahara", "peril")
WORDS = Wording("You shall have what you have always wanted")
OFFER = {"how": (How.OFFER,), "words": WORDS}
CHALLENGE = {"how": (How.CHALLENGE,), "effect": "lure"}
DISGUISE = {"how": (How.DISGUISE,)}
LEAVE = {"effect": "demand", "sort": "leave"}


def may_attack(t, who):
    """Whom they could attack on their next turn."""
    plans = moves.legal(t.fight, moves.refreshed(t.fight, t[who]))
    return {p.step.target for p in plans if p.step.act in HOSTILE} & {"wren", "pip"}


@pytest.mark.parametrize("rules", SYSTEMS)
def test_an_offer_of_what_they_want_is_a_home_truth_even_as_a_guess(rules):
    t = table(rules=rules)
    assert chances(t.contest(Act.PERSUADE, "grell", gist=Gist("wages"), **OFFER, **LEAVE)).hit >= 3 / 4
    assert chances(t.contest(Act.PERSUADE, "morwen", gist=Gist("encore"), **OFFER, **LEAVE)).hit >= 1 / 4
    for unmet in ({"gist": Gist("frogs"), **OFFER}, {"gist": Gist("wages"), "words": WORDS}):
        assert "home truth" not in modifiers(t.contest(Act.PERSUADE, "grell", **unmet, **LEAVE).attack)


def test_the_right_offer_buys_a_pause():
    t = table()
    t.wins(Act.PERSUADE, "grell", gist=Gist("wages"), **OFFER)
    t.wins(Act.PERSUADE, "morwen", gist=Gist("encore"), **OFFER)
    assert (t["grell"].has("standing-aside").turns, t["morwen"].has("halted").turns) == (2, 1)


@pytest.mark.parametrize(
    ("act", "step"), [(Act.PERSUADE, OFFER), (Act.TALK, {"gist": Gist(subject=Subject.WANT)})]
)
def test_a_price_stands_for_this_round_and_the_next(act, step):
    t, standing = table(), []
    assert not terms.hagglers(t.fight)
    t.do(act, "grell", **step)
    for _ in range(3):
        standing.append([foe.id for foe in terms.hagglers(t.fight)])
        t.turn_of("wren")
    assert standing == [["grell"], ["grell"], []]


@pytest.mark.parametrize(("act", "wrath"), [(Act.PERSUADE, False), (Act.INTIMIDATE, True)])
def test_kind_words_bring_on_no_second_phase(act, wrath):
    t = table(morwen={"harm": 2})
    t.wins(act, "morwen", words=WORDS)
    assert bool(t.all(SecondPhase)) == wrath


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_challenge_that_lands_makes_it_single_combat(rules):
    t = table(rules=rules)
    assert may_attack(t, "grell") == may_attack(t, "guards") == {"wren", "pip"}
    assert "arena.challenges" in cited(t.wins(Act.INTIMIDATE, "grell", **CHALLENGE))
    assert not t.all(Attack) and t["grell"].zone == t["wren"].zone
    assert (may_attack(t, "grell"), may_attack(t, "guards")) == ({"wren"}, {"pip"})
    assert may_attack(t, "morwen") == {"wren", "pip"}
    assert t["pip"].has("standing-back").source == "grell"


@pytest.mark.parametrize(("victim", "holds"), [("grell", True), ("guards", False)])
def test_to_attack_anyone_else_calls_the_duel_off(victim, holds):
    t = table()
    t.wins(Act.INTIMIDATE, "grell", **CHALLENGE)
    t.wins(Act.STRIKE, victim, margin=-3)
    assert bool(t["grell"].has("duelling")) == bool(t["guards"].has("standing-back")) == holds


def test_a_challenge_is_taken_by_temper():
    weak = {"sheets": {"dvv": {"attributes": {"charm": 1}}}}
    keen, shy = (
        table(wren=weak, grell={"personality": each}).contest(Act.INTIMIDATE, "grell", **CHALLENGE)
        for each in ("duellist", "coward")
    )
    assert chances(keen).hit >= 3 / 4 > chances(shy).hit
    assert modifiers(shy.attack)["shuns a duel"] == -2


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_disguise_is_rolled_against_everyone_and_harms_nobody(rules):
    t = table(rules=rules)
    t.wins(Act.DECEIVE, "grell", **DISGUISE)
    rolls = {check.target: check.outcome.hit for check in t.all(Check)}
    assert rolls.keys() == {"morwen", "grell", "guards", "imp"} and rolls["grell"] and not t.all(Attack)
    assert {who: "wren" not in may_attack(t, who) for who in rolls} == rolls


@pytest.mark.parametrize(("act", "holds"), [(Act.PERSUADE, True), (Act.STRIKE, False)])
def test_a_disguise_lasts_until_the_hero_attacks(act, holds):
    t = table()
    assert "arena.disguises" in cited(t.wins(Act.HIDE, "grell", **DISGUISE))
    t.wins(act, "guards", margin=-3)
    assert bool(t["grell"].has("taken-in")) == holds


def test_a_disguise_wears_off_after_two_turns_and_is_harder_the_second_time():
    t, fooled = table(), []
    t.wins(Act.DECEIVE, "grell", **DISGUISE)
    for _ in range(2):
        t.turn_of("wren")
        fooled.append(bool(t["grell"].has("taken-in")))
    assert fooled == [True, False]
    assert modifiers(t.plan(Act.DECEIVE, "grell", **DISGUISE).contests[0].attack)["seen before"] == -4


def test_strict_play_leaves_a_ploy_to_its_own_act():
    t = table(strict=True)
    assert t.plan(Act.INTIMIDATE, "grell", **CHALLENGE).step.effect == "lure"
    assert t.contest(Act.DECEIVE, "grell", **DISGUISE).harm


def test_an_authors_answer_gives_away_the_first_fact_of_its_kind():
    t = table(grell={"lines": {"why": ["For the wages."], "past": ["A soldier."]}})
    t.do(Act.TALK, "grell", gist=Gist(subject=Subject.PAST))
    assert t.one(Said) == Said("grell", None, "past")
    t.do(Act.TALK, "grell", gist=Gist(subject=Subject.WHY))
    assert t.one(Said) == Said("grell", "wages", "why") and t["grell"].learned == ("wages",)
