"""What goes from one scene to the next, by each chapter's rules."""

from dataclasses import replace

import pytest

from arena.engine.state.fighters import Fate
from arena.loading import encounters
from arena.loading.adventures.plot import State
from arena.modes.adventures import scenes
from tests.modes.adventures.party import NAP, Adventurer


def fighting(**options):
    player = Adventurer(**options).at("green", "hired", "goose")
    player.types("attack the bailiffs")
    return player


def next_fight(player):
    player.types("east", "ambush", "fight him for the boat")
    assert player.story.fight == "vodyanoy"
    return player


def test_strikes_and_hurt_are_carried_and_other_statuses_are_not():
    player = fighting()
    statuses = player.fight.stage.conditions
    player.settle(harm=1, strain=1, conditions=(statuses["hurt"], statuses["inspired"]))
    next_fight(player)
    assert (player.me.harm, player.me.strain) == (1, 1)
    assert [status.id for status in player.me.conditions] == ["hurt"]


def test_a_defeated_hero_returns_with_strikes_cleared():
    player = fighting()
    player.settle("lost", harm=3, out=Fate.KNOCKED_OUT)
    assert (player.story.place, player.me.out, player.me.harm) == ("inn", None, 0)


def test_surrender_clears_nothing():
    player = fighting()
    player.settle("surrendered", harm=2, out=Fate.SURRENDERED)
    assert (player.me.out, player.me.harm) == (None, 2)


def test_healing_must_beat_25_and_a_failure_stands_until_sleep():
    player = fighting(own_dice=True)
    player.settle(harm=3)
    player.types("bandage myself", "4 3 3")  # 10 + Intelligence 10 + Science 5 + bandages 1
    assert player.me.harm == 2
    player.types("bandage myself", "3 3 3")
    assert player.me.harm == 2
    next_fight(player).settle("fled")
    assert "done all you can" in player.types("bandage myself")
    assert "no place to sleep" in player.types("sleep")
    player.types("go to the inn", "sleep")
    assert player.me.harm == 0
    assert not any("locked" in mark for mark in player.me.marks)


def test_each_night_adds_to_the_last_fight():
    player = Adventurer()
    assert "Sleep all the same?" in player.types("sleep")
    player.types("yes", "sleep", "yes")
    player.at("hall").types("attack Koschei")
    assert {"clerk", "auditor"} <= set(player.fight.fighters)
    assert "household" not in player.fight.fighters


def test_a_drive_can_be_followed_again_in_the_next_fight():
    player = fighting()
    player.settle(marks={"drive 0": 1, "recharge wrath": 9})
    assert next_fight(player).me.marks == {}


def test_loot_is_left_behind_unless_it_is_bought():
    player = fighting()
    player.settle()
    player.types("take the tipstaff")
    assert player.me.item("tipstaff")
    player.types("west")
    assert not player.me.item("tipstaff")
    player.types("undo", "keep the tipstaff")
    next_fight(player).settle()
    assert player.me.item("tipstaff").owner == player.me.id
    assert "you have 1" in player.types("keep the eel spear")  # 3 EP, less 2 for a +2 item


def test_a_stolen_item_comes_back_to_the_hero():
    player = fighting()
    sword, *rest = player.me.items
    player.fight["grub"].items += (sword,)
    player.settle("lost", items=tuple(rest))
    assert sword in player.me.items


@pytest.mark.parametrize("rules", ["elan", "kahara", "peril"])
def test_lost_hit_points_are_carried(rules):
    player = fighting(rules=rules)
    player.settle(harm=4)
    assert player.me.harm == 4
    player.types("west", "east")
    assert player.me.harm == 4


def test_out_of_the_panel_ends_with_the_scene_and_kabooms_are_kept():
    player = Adventurer(NAP)
    player.types("attack the brigade")
    player.settle(harm=15, out="out of the panel", marks={"kabooms": 3})
    player.types("north", "attack the count")
    assert (player.me.harm, player.me.out, player.me.marks["kabooms"]) == (0, None, 3)


def test_surrender_in_peril_leads_to_the_lair():
    player = Adventurer(NAP)
    player.types("attack the brigade", "I surrender")
    assert player.story.place == "guest-room"


def test_the_story_waits_on_a_dying_friend():
    player = fighting(rules="kahara", own_dice=False)
    goose = player.fight["goose"]
    goose.out, goose.harm, goose.marks = "incapacitated", goose.sheet.health, {"kahara rounds to live": 3}
    assert "`heal the Goose`" in player.settle()
    player.types("sleep")
    assert player.story.fight == "bailiffs"
    for _ in range(3):
        if player.story.fight:
            player.types("heal the goose")
    assert player.story.fight is None
    assert "goose" not in player.story.facts or player.fight["goose"].harm == goose.sheet.health // 2


def test_dice_differ_between_scenes_and_no_detour_rerolls_them():
    player = fighting()
    first = player.fight.seed
    player.types("undo", "south", "out", "attack the bailiffs")
    assert player.fight.seed == first
    player.settle("fled")
    player.types("out", "attack the bailiffs")
    assert player.fight.seed != first
    assert replace(player.adventure, seed=2).dice("x") != player.adventure.dice("x")


def test_an_ambush_begins_from_hiding():
    player = Adventurer().at("green", "hired")
    player.types("sneak up on the bailiffs")
    assert player.me.hidden
    assert player.fight.actor == player.me.id


def test_coming_round_at_half_strength_is_shown_as_our_ruling():
    def settled(rules, **hero):
        player = Adventurer(rules=rules).at("green", "hired")
        player.types("attack the bailiffs")
        return player.settle("lost", **hero)

    assert "our ruling (`rules arena.fallen`)" in settled("elan", out=Fate.KNOCKED_OUT, harm=50)
    assert "our ruling" not in settled("elan", harm=3)  # hurt, and never down
    assert "our ruling" not in settled("dvv", out=Fate.KNOCKED_OUT, harm=50)  # the chapter says


def test_a_fight_whose_cast_has_conditions_can_be_recast_for_compare():
    adventure = Adventurer().adventure
    scene = scenes.battle(adventure, State("green", frozenset(), "nightingale"), adventure.party(set()), 0)
    twin = encounters.recast(scene.stage, "elan")
    assert (twin.stage.system, list(twin.fighters)) == ("elan", list(scene.fighters))
