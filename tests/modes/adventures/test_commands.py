"""An author's exact commands, and the stock verbs' last resort. The lines are model-written."""

import re

import pytest

from arena.loading.adventures.schema import Effect
from arena.loading.files import shipped
from arena.modes.adventures import course
from arena.modes.adventures.story import Playthrough
from arena.session.context import Context
from tests.modes.adventures.party import KOSCHEI, NAP, Adventurer
from tests.player import preview

SQUARE = ("square", "decaf")
CLEARED = (*SQUARE, "brigade-beaten")
WORKS = ("works", "decaf", "brigade-beaten")
BED = ("guest-room", "decaf", "captured", "at-lair")
BRIDGE = ("bridge", "decaf", "at-lair", "loose", "alarm-clock")


@pytest.mark.parametrize(
    ("where", "line", "deed"),
    [
        (SQUARE, "blow bugle", "sound Reveille at the Brigade"),
        (SQUARE, "sing lullaby to brigade", "sing the Brigade a lullaby"),
        (WORKS, "remove fence", "take away the fence"),
        (BRIDGE, "baron, put socks in your ears", "persuade him to try earplugs"),
        (BRIDGE, "Why not stuff something in your ears?", "persuade him to try earplugs"),
        (BRIDGE, "I find the squeaky bearing and oil it with a dab of butter", "oil the squeak"),
        (BRIDGE, "turn off engine", "sabotage the Engine"),
    ],
)
def test_a_command_does_its_deed_without_a_question(where, line, deed):
    assert Adventurer(NAP).at(*where).types(line).startswith(deed)


@pytest.mark.parametrize("line", ["I put my fingers in my ears", "I won't tell him to plug his ears"])
def test_the_same_words_to_another_end_are_no_solution(line):
    assert "earplugs" not in preview(Adventurer(NAP).at(*BRIDGE).game, line)


@pytest.mark.parametrize(
    ("where", "line", "answer"),
    [
        (SQUARE, "take sock", "ANOTHER SOCK"),
        (SQUARE, "kid, climb clock and remove sock", "socks all the way in"),
        (SQUARE, "enter coffee shop", "DECAF"),
        (SQUARE, "give wrench to sergeant", "BRUSHED MY TEETH"),
        (SQUARE, "I won't blow my bugle", "NO STORY"),
        (SQUARE, "x me", "radioactive rooster"),
        (SQUARE, "move kerb", "You shift the kerb"),
        (CLEARED, "sound the horn", "TA-TA-TARA-TA"),
        (CLEARED, "talk to sergeant", "no sign of Sergeant Snooze"),
        (WORKS, "count sheep", "One... two"),
        (BED, "look under bed", "A mint!"),
        (BED, "listen", "rehearsing a gloat"),
        (BED, "drink cocoa", "what they WANT you to do"),
        (BED, "kid, drink cocoa", "GLUG!"),
        (BRIDGE, "show clock to baron", "Is that WOUND?"),
    ],
)
def test_an_obvious_thing_to_try_has_its_answer_and_costs_nothing(where, line, answer):
    player = Adventurer(NAP).at(*where)
    facts = player.story.facts
    assert answer in " ".join(player.types(line).split())
    assert (player.story.facts, player.story.fight) == (facts, None)


def test_the_manner_of_a_journey_is_answered_on_the_way():
    player = Adventurer(NAP).at(*CLEARED)
    assert "quieter engine" in player.types("drive truck north")
    assert player.story.place == "works"


def test_a_command_earns_what_its_aside_gives():
    player = Adventurer().at("counting-house", "hired", "goose")
    player.types("take chains")
    assert player.me.item("chains")


def test_taking_all_takes_what_a_deed_gives_freely():
    player = Adventurer(NAP).at(*CLEARED)
    player.types("take all")
    assert player.me.item("alarm-clock")


def test_no_stock_reply_changes_the_heros_mind():
    assert not re.search("think better|second thoughts|ou consider|decide to", str(shipped("adventuring")))


@pytest.mark.parametrize("name", [KOSCHEI, NAP])
def test_each_gambit_of_each_fight_answers_to_its_own_line(name):
    missed = []
    for battle in Adventurer(name).adventure.spec.fights:
        player = Adventurer(name)
        course.enact(Playthrough(player.adventure, player.game), Effect(fight=battle.id, hidden=True))
        assert battle.gambits
        for gambit in battle.gambits:
            steps = Context(player.game).read(gambit.line[0]).steps
            missed += [] if gambit.id in (step.sort for step in steps if step.is_gambit) else [gambit.line[0]]
    assert missed == []
