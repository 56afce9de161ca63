"""Nothing is told that did not happen, and what did happen is told in its place."""

from dataclasses import replace

from arena.engine.dice.contests import Verdict
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How, Step
from arena.narration.happenings import happenings
from arena.narration.lines import Kind
from arena.narration.narrator import Told, narrate
from arena.narration.phrases import intent
from arena.narration.witness import Witness
from tests.narration.test_narrator import lines, tellings
from tests.table import Table, scene


def test_the_fallen_do_not_dodge():
    table = Table()
    events = table.do(Act.STRIKE, "grell", dice=(3, 18))
    table["grell"].out = "knocked out"
    told = narrate([ev.Down("grell", "knocked out")], table.fight, Told()).told
    (moment,) = happenings(events, Witness(events, table.fight, told), "hero", "normal", frozenset())
    assert [beat.topic for beat in moment.beats] == ["attack", "result_on_fallen"]


def test_the_snared_are_known_to_be_so_from_the_moment_they_are_caught():
    table = Table()
    events = table.do(Act.STUNT, "grell", prop="curtains", dice=(12, 10))
    events = events + table.do(Act.STRIKE, "grell", dice=(3, 18))
    found = happenings(events, Witness(events, table.fight, Told()), "hero", "normal", frozenset())
    assert ["target=caught" in moment.result.facts for moment in found if moment.result] == [False, True]


def test_a_grenade_is_named_though_nothing_is_left_of_it():
    table = Table(scene(wren={"items": ["grenade"]}))
    table.do(Act.SHOOT, "grell", item="grenade", how=(How.THROWN,))
    assert not table["wren"].item("grenade")
    assert all("grenade" in told for told in tellings(table))


def test_an_ambush_shows_its_dice():
    table = Table(scene(rules="elan", imp={"hidden": True}))
    ambush = [event for event in table.last if isinstance(event, ev.Check) and event.purpose == "surprise"]
    assert table["imp"].hidden
    first, second = lines(ambush, table.fight, Kind.SUMS)
    assert "Stealth" in first
    assert second.startswith("the same ")


def test_one_throw_against_several_is_added_up_once():
    table = Table()
    table.do(Act.STUNT, "grell", prop="chandelier", others=("guards",))
    assert sum("+3 scenery" in line for line in lines(table.last, table.fight, Kind.SUMS)) == 1


def test_nerve_that_holds_and_then_breaks_is_told_only_as_breaking():
    table = Table(scene(guards={"nerve": 3}))
    table.do(Act.STUNT, "guards", prop="chandelier", dice=(18, 3))
    held = next(event for event in table.last if isinstance(event, ev.Check) and event.purpose == "morale")
    assert held.outcome.verdict is Verdict.HIT
    assert lines([held], table.fight, Kind.SUMS)
    assert not lines([held, ev.Down("guards", "surrendered")], table.fight, Kind.SUMS)


def test_harm_without_dice_names_its_cause():
    assert lines([ev.Suffered("grell", 1, "burning")], scene(), Kind.SUMS) == ["1 Strike from Burning"]


def test_the_players_deed_shares_no_paragraph_with_anothers():
    table = Table()
    mine = table.do(Act.STRIKE, "grell", dice=(3, 18))
    theirs = replace(mine[0], actor="pip", step=Step(Act.STRIKE, "grell"))
    first, second = lines([*mine, theirs], table.fight)
    assert "Pip" not in first
    assert "Pip" in second


def test_the_ending_comes_after_what_the_rules_do_at_the_end():
    fight = scene()
    fight.stage = replace(fight.stage, endings={"won": "The end."})
    assert lines([ev.End("won", 2), ev.Healed("pip", "pip", 1)], fight)[1:] == ["The end."]


def test_an_intent_says_what_the_scenery_will_do():
    drop = Step(Act.STUNT, "wren", prop="chandelier")
    assert intent(drop, scene(), "grell") == "about to drop the chandelier on you"
    assert intent(Step(Act.SEARCH, "wren"), scene(), "grell") == "sizing you up"
