"""A party goes into an encounter, and comes out with what the ruleset lets it keep."""

from dataclasses import replace

import pytest

from arena.engine.state.fight import Ending
from arena.engine.state.fighters import Fate
from arena.loading.schema import CharacterSpec, EncounterSpec
from arena.modes.party import Party

HERO = CharacterSpec.from_table({"id": "ann", "name": "Ann", "items": ["sword", "rope"]})
FRIEND = CharacterSpec.from_table({"id": "bob", "name": "Bob", "items": ["bow"]})


def encounter(foe="ogre", **more):
    cast = [
        {"id": "you", "name": "You", "side": "hero", "player": True, "items": ["letter"]},
        {"id": foe, "name": "Ogg", "side": "villain", "tier": "boss", "items": [{"name": "axe", "bonus": 2}]},
    ]
    return EncounterSpec.from_table({"title": "A fight", "cast": cast, **more})


def entered(rules="elan", **more):
    party = Party.new(rules, HERO, FRIEND)
    return party, party.enter(encounter(**more), "test")


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
def test_wounds_and_lost_gear_last_until_a_rest_mends_the_wounds(rules):
    party, fight = entered(rules)
    fight["ann"].harm, fight["ann"].items = 2, fight["ann"].items[:1]
    party = party.leave(fight).party
    again = party.enter(encounter(), "next")["ann"]
    assert (again.harm, [item.id for item in again.items]) == (2, ["sword"])
    assert not party.rested().hero.hurt


def test_only_lasting_conditions_come_out():
    party, fight = entered("dvv")
    fight["ann"].conditions = (fight.stage.conditions["hurt"], fight.stage.conditions["inspired"])
    assert [each.id for each in party.leave(fight).party.hero.conditions] == ["hurt"]


def test_the_fallen_come_round_at_half_strength_and_the_dead_stay_behind():
    party, fight = entered()
    full = fight.rules.gauge(fight["ann"]).full
    fight["ann"].harm, fight["ann"].out, fight["bob"].out = full, Fate.KNOCKED_OUT, Fate.KILLED
    result = party.leave(fight)
    assert (result.revived, result.dead) == (("Ann",), ("bob",))
    assert [(member.id, member.harm) for member in result.party.members] == [("ann", full // 2)]


@pytest.mark.parametrize(("ending", "spoils"), [(Ending.WON, ["axe"]), (Ending.FLED, [])])
def test_spoils_are_for_winners(ending, spoils):
    party, fight = entered()
    fight["ogre"].out, fight.ending = Fate.KNOCKED_OUT, ending
    assert [item.id for item in party.leave(fight).spoils] == spoils


@pytest.mark.parametrize(("rules", "kept"), [("dvv", False), ("elan", True)])
def test_loot_goes_back_only_where_it_has_a_price(rules, kept):
    party, fight = entered(rules)
    fight["ann"].items += fight["ogre"].items
    party, returned = party.leave(fight).party.settled()
    assert ("axe" in [item.id for item in party.hero.items], bool(returned)) == (kept, not kept)


def test_a_hero_who_meets_a_namesake_keeps_their_wounds_and_their_gear():
    party, fight = entered("dvv", foe="ann")
    me = fight[fight.player]
    me.harm = 1
    assert {item.owner for item in me.items} == {me.id}
    hero = party.leave(fight).party.hero
    assert (hero.harm, {item.owner for item in hero.items}) == (1, {"ann"})


def test_the_hero_is_handed_what_the_goal_needs_carried():
    _, fight = entered(goal={"text": "Deliver it.", "carry": "letter", "survive": 3})
    assert [item.id for item in fight["ann"].items] == ["sword", "rope", "letter"]


def test_a_new_sheet_counts_from_the_next_scene():
    party = Party.new("elan", HERO)
    tougher = CharacterSpec.from_table(HERO.as_table() | {"sheets": {"elan": {"health": 77}}})
    party = party.with_member(replace(party.hero, spec=tougher)).given("shield")
    ann = party.enter(encounter(), "test")["ann"]
    assert (ann.sheet.health, ann.item("shield").owner) == (77, "ann")
