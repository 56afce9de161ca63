import json
import re
from collections import Counter
from dataclasses import asdict, dataclass, replace

import pytest

from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How, Step, Wording
from arena.narration.happenings import happenings
from arena.narration.lines import Kind
from arena.narration.narrator import Told, narrate
from arena.narration.witness import Witness
from tests.table import Table, play_out, scene, spec


def lines(events, fight, kind=Kind.STORY, told=None):
    return [line.text for line in narrate(events, fight, told or Told(), "normal")[0] if line.kind is kind]


def story(table):
    return " ".join(lines(table.last, table.fight))


def tellings(table, count=8):
    """The last move, as several seeds would tell it."""
    return [" ".join(lines(table.last, replace(table.fight, seed=seed))) for seed in range(count)]


def result(table):
    found = happenings(table.last, Witness(table.last, table.fight, Told()), "hero", "normal", frozenset())
    return next(moment.result.facts for moment in found if moment.result)


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
def test_no_sentence_comes_twice_in_a_fight(rules):
    fight, events = play_out(scene(rules=rules, seed=3), "greedy")
    told, sentences = Told(), Counter()
    starts = [at for at, event in enumerate(events) if isinstance(event, ev.RoundBegan)]
    for start, end in zip([0, *starts], [*starts, None], strict=True):
        said, told, _ = narrate(events[start:end], replace(fight, player="wren"), told, "brief")
        for line in said:
            sentences.update(re.split(r'(?<=[.!?])"? ', line.text) if line.kind is Kind.STORY else ())
    assert len(sentences) > 15
    assert sentences.most_common(1)[0][1] == 1


def test_it_is_pure_and_its_memory_can_be_saved():
    table = Table()
    table.do(Act.STRIKE, "grell", dice=(12, 10))
    first, told, _ = narrate(table.last, table.fight, Told(), "normal")
    assert narrate(table.last, table.fight, Told(), "normal")[:2] == (first, told)
    saved = json.loads(json.dumps(asdict(told)))
    restored = Told(**{key: tuple(v) if isinstance(v, list) else v for key, v in saved.items()})
    assert restored == told
    assert narrate(table.last, table.fight, restored, "normal")[0][0] != first[0]


@pytest.mark.parametrize(
    ("dice", "facts"),
    [  # Wren attacks at +17, and Grell defends at +15.
        ((7, 10), {"miss", "close"}),
        ((3, 18), {"miss", "rout"}),
        ((12, 10), {"wound", "first"}),
        ((18, 8), {"wound", "heavy"}),
    ],
)
def test_it_tells_near_misses_from_routs(dice, facts):
    table = Table()
    table.do(Act.STRIKE, "grell", dice=dice)
    assert facts <= result(table)


def test_a_last_wound_is_not_a_first():
    table = Table(scene(grell={"harm": 2}))
    table.do(Act.STRIKE, "grell", dice=(12, 10))
    assert result(table) & {"first", "dire"} == {"dire"}


@pytest.mark.parametrize(
    ("step", "word"),
    [
        (Step(Act.STRIKE, "grell", how=(How.UNARMED,), words=Wording(verb="kick")), "kick"),
        (Step(Act.SHOOT, "grell", words=Wording(thing="goblet")), "the goblet"),
        (Step(Act.STRIKE, "grell", words=Wording("Wren goes for the captain's knee")), "Grell's knee"),
        (Step(Act.DECEIVE, "grell", words=Wording("I tell him that I am my twin")), "that you are your twin"),
        (Step(Act.STUNT, "guards", prop="chandelier"), "the chandelier"),
        (Step(Act.STUNT, "guards", prop="chandelier", words=Wording("cut it and drop it", "drop")), " cut"),
        (Step(Act.DECEIVE, "grell", words=Wording(speech="look {up} [there]")), '"Look {up} [there]."'),
        (Step(Act.STRIKE, "grell", words=Wording(speech="For the king!")), '"For the king!"'),
    ],
)
def test_it_takes_up_what_the_player_said(step, word):
    table = Table()
    table.answer(step)
    assert all(word in told for told in tellings(table))


def test_a_prop_is_told_as_it_was_before_the_stunt():
    table = Table()
    table.do(Act.STUNT, "grell", prop="chandelier")
    assert "hanging" not in table.fight.props["chandelier"].tags
    assert "prop=hanging" in result(table)


def test_a_hidden_villain_acts_unseen():
    table = Table(scene(imp={"hidden": True}))
    table.turn_of("imp")
    table.do(Act.MOVE, place="dais")
    assert narrate(table.last, table.fight, Told(), "verbose")[0] == []
    unseen = table.last
    table.do(Act.SHOOT, "wren")
    told = " ".join(lines(unseen + table.last, table.fight))
    assert "imp" in told
    assert "dais" not in told


def test_the_villains_doings_get_one_heading_however_the_events_are_split():
    table = Table()
    events = table.turn_of("wren")
    for cut in range(len(events)):
        first, told, _ = narrate(events[:cut], table.fight, Told(), "normal")
        second, _, _ = narrate(events[cut:], table.fight, told, "normal")
        assert [line.text for line in first + second if line.kind is Kind.HEADING] == ["Villain Turn"]


def test_like_events_are_merged():
    events = [ev.Moved("grell", "floor", "dais"), ev.TurnBegan("imp", 1), ev.Moved("imp", "balcony", "dais")]
    (told,) = lines([ev.TurnBegan("grell", 2), *events], scene())
    assert "Captain Grell and the imp" in told
    assert told.count("dais") == 1


def test_two_like_attacks_are_one_passage_with_both_sums():
    table = Table()
    table.turn_of("grell")
    events = table.do(Act.STRIKE, "wren", dice=(3, 10)) + table.do(Act.STRIKE, "wren", dice=(4, 10))
    found = happenings(events, Witness(events, table.fight, Told()), "villain", "normal", frozenset())
    assert [beat.topic for beat in found[0].beats] == ["flurry", "flurry_result"]
    assert "hits=0" in found[0].result.facts
    assert len(lines(events, table.fight, Kind.SUMS)) == 2


def test_you_changes_hands_in_the_middle_of_the_events():
    events = [ev.Down("wren", "fled"), ev.TookOver("pip"), ev.Moved("pip", "floor", "dais")]
    fall, handover, walk = lines(events, replace(scene(), player="pip"))
    assert fall.startswith("You ")
    assert "Pip" in handover
    assert "you" in walk.lower()
    assert "Pip" not in walk


def test_an_author_has_the_first_and_last_word():
    table = spec() | {"endings": {"won": "All is {well}."}}
    fight = scene(table, grell={"lines": {"opening": ["Not {you} again"]}})
    assert '"Not {you} again."' in story(Table(fight))
    assert lines([ev.End("won", 3)], fight) == ["All is {well}."]


def test_beasts_get_no_stock_lines():
    pack = {"name": "the wolves", "items": ["fangs"]}
    assert not any('"' in told for told in tellings(Table(scene(morwen=None, grell=None, guards=pack))))
    assert all('"' in told for told in tellings(Table(scene(morwen=None, grell=None))))


def test_an_event_with_no_template_breaks_nothing():
    @dataclass(frozen=True)
    class Sneezed(ev.Event, name="sneezed"):
        who: str
        loudness: float

    assert narrate([Sneezed("grell", 0.5)], scene(), Told(), "normal")[0] == []
