"""A manoeuvre is told once, in the player's own terms, and only as far as it really went."""

from dataclasses import replace

import pytest

from arena.engine.actions import moves
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, Step, Wording
from arena.narration import grammar
from arena.narration.board import board
from arena.narration.happenings import happenings
from arena.narration.lines import Kind
from arena.narration.manoeuvres import fold
from arena.narration.narrator import Told, narrate
from arena.narration.phrases import command, intent
from arena.narration.voices import voice
from arena.narration.witness import Witness
from tests.narration.test_narrator import lines, tellings
from tests.narration.test_templates import FAULT
from tests.table import Table, scene

SAND = Wording("sand in the eyes", thing="sand")
DROP = Step(Act.STUNT, prop="chandelier", place="floor")
WIN, GREAT, LOSE, DISASTER = (9, 11), (18, 3), (4, 12), (3, 18)


@pytest.mark.parametrize("dice", [WIN, GREAT, LOSE, DISASTER])
def test_the_means_are_named_however_it_goes(dice):
    table = Table()
    table.do(Act.SHOOT, "grell", effect="blind", words=SAND, dice=dice)
    assert all(told.count("sand") == 1 for told in tellings(table))


@pytest.mark.parametrize("dice", [WIN, GREAT, LOSE, DISASTER])
def test_speech_is_quoted_once(dice):
    table = Table()
    table.do(Act.INTIMIDATE, "morwen", effect="lure", words=Wording(speech="Come down, doorstop!"), dice=dice)
    assert all(told.count('"Come down, doorstop!"') == 1 for told in tellings(table))


def test_the_sums_name_a_great_success_and_no_other():
    for dice, great in ((WIN, False), (GREAT, True)):
        table = Table()
        table.do(Act.STRIKE, "grell", effect="topple", dice=dice)
        assert ("great success" in lines(table.last, table.fight, Kind.SUMS)[0]) is great


@pytest.mark.parametrize("dice", [WIN, GREAT, LOSE, DISASTER])
def test_every_manoeuvre_has_an_attempt_and_an_outcome(dice):
    start = Table().fight
    kinds = {
        (p.step.effect, p.step.sort, p.step.target == "guards"): p.step
        for p in moves.legal(start, start["wren"])
    }
    for step in (step for step in kinds.values() if step.effect):
        table = Table()
        opposed = moves.plan(start, start["wren"], step).contests[0].defence.dice.number
        events = table.answer(step, dice if opposed else dice[:1])
        found = happenings(events, Witness(events, table.fight, Told()), "hero", "normal", frozenset())
        beats = [beat for each in fold(found, table.fight) for beat in each.beats if beat.topic != "moved"]
        told = [beat.topic for beat in beats if any(t.text for t, _ in voice("dvv").fitting(beat)[0])]
        assert told[0] == "manoeuvre" and told[1:] and not {"attack", "check"} & set(told), (step, told)
        assert not FAULT.search(" ".join(lines(events, table.fight)))


def test_an_attack_on_a_place_is_shown_and_told_as_one():
    table = Table()
    assert intent(DROP, table.fight, "morwen") == "about to drop the chandelier on the dance floor"
    table.answer(DROP)
    assert all("the dance floor" in told and "Pip" in told for told in tellings(table))
    assert "dance floor" in lines([ev.Foiled("morwen", DROP)], table.fight)[0]


def test_a_crowd_caught_by_its_own_side_is_said_to_be():
    table = Table()
    table.turn_of("morwen")
    events = table.answer(DROP, dice=(18,))
    assert table.all(ev.Thinned)
    found = happenings(events, Witness(events, table.fight, Told()), "villain", "normal", frozenset())
    caught = [
        beat.slots["target"].who for each in found for beat in each.beats if beat.topic == "friendly_fire"
    ]
    assert sorted(caught) == ["grell", "guards"]


def test_a_trap_laid_unwatched_is_neither_told_nor_shown():
    table = Table()
    table.turn_of("morwen")
    trap = Step(Act.USE, place="dais", effect="trap")
    events = table.answer(trap, dice=(18,))
    assert table.one(ev.PlaceChanged).condition.id == "trapped"
    witness = Witness(events, table.fight, Told())
    assert all(witness.misses(e) for e in events if isinstance(e, ev.Manoeuvre | ev.Check | ev.PlaceChanged))
    assert not [line for line in narrate(events, table.fight, Told()).lines if line.kind is Kind.SUMS]
    table["morwen"].intent = trap
    (morwen,) = [member for member in board(table.fight).cast if member.id == "morwen"]
    assert (morwen.intent, morwen.notes) == (None, ("up to something",))


def test_possessives_fit_the_player_and_a_crowd():
    fight, disarm = scene(), Step(Act.DISARM, "wren", item="sword", how=("ranged",))
    assert intent(disarm, fight, "grell") == "about to shoot the sword out of your hand"
    blind = Step(Act.SHOOT, "guards", effect="blind", words=SAND)
    assert command(blind, fight, "wren") == "throw some sand in the palace guards' eyes"


def test_an_epithet_is_dropped_once_it_has_been_heard():
    fight = scene()
    koschei = replace(fight["grell"], name="Koschei the Deathless")
    assert grammar.person(koschei).short == "Koschei"
    assert not grammar.person(koschei, cast=[replace(fight["pip"], name="Koschei the Younger")]).short


def test_water_is_told_as_a_river_would_have_it():
    table = Table(scene())
    table.do(Act.STUNT, "grell", prop="fountain")
    assert not any("everywhere" in told for told in tellings(table))
