"""Asking, leverage and terms. The figures are those of the rules' own texts."""

import pytest

from arena.engine.actions import terms as bargains
from arena.engine.state.events import Attack, Gave
from arena.engine.state.fight import Ending
from arena.engine.state.steps import Act, Gist, Subject
from arena.engine.state.talk_events import DealProposed, Learned, PromiseBroken, Said
from arena.engine.state.view import view
from tests.table import cited, terms
from tests.talking import table

HIT, MISS = (16, 8), (3, 18)
WAGES, FROGS = Gist("wages"), Gist("frogs")
ACCEPT = Gist(subject=Subject.ACCEPT)


def bonuses(t, act, target, **step):
    return terms(t.contest(act, target, **step).attack)


def test_a_question_is_free_and_its_answer_is_learned():
    t = table()
    t.do(Act.TALK, "grell", gist=WAGES)
    assert t.one(Said) == Said("grell", "wages")
    assert t.one(Learned).fact == "wages"
    assert t["wren"].actions == 2


def test_a_foe_gives_away_one_new_fact_a_round_and_repeats_an_old_one():
    t = table()
    t.do(Act.TALK, "grell")
    assert t.one(Said).tone == "shrug"
    t.do(Act.TALK, "grell", gist=WAGES)
    t.do(Act.TALK, "grell", gist=FROGS)
    assert (t.one(Said).fact, t.one(Said).tone) == (None, "busy")
    t.do(Act.TALK, "grell", gist=WAGES)
    assert t.one(Said).fact == "wages" and not t.all(Learned)
    t.turn_of("wren")
    t.do(Act.TALK, "grell", gist=Gist(subject=Subject.FEAR))
    assert t["grell"].learned == ("wages", "frogs")


def test_a_view_holds_only_what_has_been_learned():
    t = table()
    t.do(Act.TALK, "grell", gist=FROGS)
    seen = view(t.fight, t["wren"].side)
    assert [fact.id for fact in seen["grell"].persona.facts] == ["frogs"]
    assert seen["morwen"].persona.facts == ()


def test_studying_and_demanding_each_give_a_fact():
    t = table()
    t.do(Act.SEARCH, "grell", dice=HIT)
    t.do(Act.INTIMIDATE, "grell", effect="demand", sort="tell", gist=Gist("clock"), dice=(10, 10))
    assert t["grell"].learned == ("wages", "clock")


def test_only_a_frightened_follower_tells_on_the_leader():
    t = table()
    about_her = Gist(subject=Subject.WANT, about="morwen")
    t.do(Act.TALK, "grell", gist=about_her)
    assert t["morwen"].learned == t["grell"].learned == ()
    t.do(Act.INTIMIDATE, "grell", dice=(10, 10))
    t.do(Act.TALK, "grell", gist=about_her)
    assert t["morwen"].learned == ("alone", "encore")


@pytest.mark.parametrize("dice", [HIT, MISS])
def test_a_good_guess_earns_leverage_once_and_reveals_the_fact(dice):
    t = table(grell={"sheets": {"dvv": {"health": 9}}})
    assert bonuses(t, Act.PERSUADE, "grell", gist=WAGES)["leverage (wages)"] == 4
    assert "arena.leverage" in cited(t.do(Act.PERSUADE, "grell", gist=WAGES, dice=dice))
    assert t["grell"].learned == ("wages",)
    assert "leverage (wages)" not in bonuses(t, Act.PERSUADE, "grell", gist=WAGES)


def test_leverage_deals_an_ordinary_hit_and_nobody_is_wise_to_it():
    t = table()
    t.do(Act.PERSUADE, "grell", dice=MISS)
    assert "wise to words" not in bonuses(t, Act.PERSUADE, "grell", gist=WAGES)
    t.do(Act.PERSUADE, "grell", gist=WAGES, dice=(8, 10))
    assert t.one(Attack).harm == 1


@pytest.mark.parametrize(
    ("strict", "act", "fact"),
    [(True, Act.PERSUADE, "wages"), (False, Act.PERSUADE, "clock"), (False, Act.STRIKE, "wages")],
)
def test_strict_play_lore_and_blows_earn_no_leverage(strict, act, fact):
    t = table(strict=strict)
    assert "arena.leverage" not in cited(t.do(act, "grell", gist=Gist(fact), dice=HIT))


def test_a_weakness_with_cues_needs_the_words():
    t = table(grell={"weakness": {"text": "Vain.", "to": ["persuade"], "cues": ["What a fine moustache"]}})
    t.do(Act.SEARCH, "grell", dice=HIT)
    assert "weakness" not in bonuses(t, Act.PERSUADE, "grell")
    assert bonuses(t, Act.PERSUADE, "grell", gist=Gist(weakness=True))["weakness"] == 3


@pytest.mark.parametrize(("offer", "item"), [("gold", "purse"), ("dagger", "dagger")])
def test_an_offer_helps_and_is_given_only_if_it_works(offer, item):
    t, gist = table(), Gist(offer=offer)
    demand = {"effect": "demand", "sort": "aside"}
    assert t.contest(Act.PERSUADE, "grell", gist=gist).attack.modifiers[-1].value == 2
    t.do(Act.PERSUADE, "grell", gist=gist, dice=MISS, **demand)
    assert not t.all(Gave)
    t.do(Act.PERSUADE, "grell", gist=gist, dice=(18, 8), **demand)
    assert t["grell"].item(item).owner == "grell" and not t["wren"].item(item)
    assert bargains.gift(t["wren"], offer) is None


def test_striking_someone_who_was_promised_mercy_ends_all_trust():
    t, mercy = (
        table(grell={"harm": 1, "sheets": {"dvv": {"health": 6}}}, morwen={"harm": 1}),
        Gist(offer="mercy"),
    )
    assert bonuses(t, Act.PERSUADE, "morwen", gist=mercy)["mercy"] == 2
    t.do(Act.PERSUADE, "grell", gist=mercy, dice=(10, 10))
    t.do(Act.STRIKE, "grell", dice=MISS)
    assert t.one(PromiseBroken).who == "wren"
    t.turn_of("wren")
    assert "mercy" not in bonuses(t, Act.PERSUADE, "morwen", gist=mercy)


def test_surrender_on_terms_frees_the_friend_or_leaves_the_fight_on():
    t, plea = table(), {"effect": "demand", "sort": "terms", "others": ("pip",)}
    t.do(Act.PERSUADE, "morwen", dice=MISS, **plea)
    assert not t.fight.over
    t.do(Act.PERSUADE, "morwen", dice=(16, 10), **plea)
    assert (t.fight.ending, t["pip"].out, t["wren"].out) == (Ending.SURRENDERED, "fled", "surrendered")


def losing(personality, **changes):
    return table(morwen={"harm": 4, "personality": personality}, **changes)


def test_an_honest_deal_ends_the_fight_followers_and_all():
    t = losing("duellist")
    assert t.one(DealProposed).who == "morwen"
    t.do(Act.TALK, "morwen", gist=ACCEPT)
    assert t.fight.ending is Ending.WON and t["grell"].out == "surrendered"


def test_a_schemer_breaks_the_deal():
    t = losing("schemer")
    t.do(Act.TALK, "morwen", gist=ACCEPT)
    assert t.one(PromiseBroken).who == "morwen"
    assert t["wren"].has("opening") and t["wren"].actions == 1 and not t["morwen"].out


def test_a_schemer_keeps_it_once_leverage_has_landed():
    t = table(morwen={"harm": 3, "personality": "schemer"})
    t.do(Act.PERSUADE, "morwen", gist=Gist("encore"), dice=(10, 10))
    t.turn_of("wren")
    t.do(Act.TALK, "morwen", gist=ACCEPT)
    assert t.fight.ending is Ending.WON


def test_a_deal_stands_for_one_turn():
    t = losing("duellist")
    t.turn_of("wren")
    assert not t.all(DealProposed)
    assert t.refusal(Act.TALK, "morwen", gist=ACCEPT).code == "no-deal"


def test_zealots_followers_and_strict_play_bring_no_deal():
    for t in (losing("zealot"), losing("duellist", strict=True), table(grell={"harm": 2})):
        assert not t.all(DealProposed)
