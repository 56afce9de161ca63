"""Ideas that a scene's author saw coming."""

import re
from itertools import cycle
from pathlib import Path

import pytest

from ai.reader import Reading
from arena import rulesets
from arena.engine.state import events as ev
from arena.engine.state import goals
from arena.engine.state.fight import Ending
from arena.engine.state.steps import Act, Step, Wording
from arena.loading import encounters, files
from arena.session import gambits
from arena.session.coach.recap import gambits_found
from tests.player import Player, preview

MANUAL = (Path(__file__).parents[2] / "docs" / "effects.md").read_text(encoding="utf-8")
SHED, LID = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
SHIPPED = sorted(path.stem for path in (Path(__file__).parents[2] / "content" / "encounters").glob("*.toml"))
TAP = """
[[props]]
id = "tap"
name = "the tap"
work = 3

[[gambits]]
id = "spanner"
line = "loosen the tap with a spanner"
words = ["spanner, wrench"]
changes = ["work", "time"]
promise = "saves time and work"
edge = 10

[[cast]]
id = "dill"
name = "Dill"
side = "hero"
tier = "lieutenant"
"""


@pytest.fixture
def shed(tmp_path):
    def load(more=LID, goal="", seed=0, rules="dvv"):
        path = tmp_path / "shed.toml"
        text = SHED.replace("\n\n", f'\nfirst = "hero"\n{goal}\n\n', 1).replace('features = ["slick"]', "")
        path.write_text(text + more, encoding="utf-8")
        return encounters.load(str(path), seed=seed, rules=rules, warn=pytest.fail)

    return load


def tries(line, load, success=True):
    """A player who has typed the line, on the first seed where it ends that way."""
    for seed in range(40):
        player = Player(load(seed))
        player.types(line)
        if any(
            e.success is success
            for e in player.output[:6]
            if isinstance(e, ev.Manoeuvre) and e.step.is_gambit
        ):
            return player
    raise AssertionError(player.text)


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_the_manual_s_gambit_is_previewed_rolled_and_told(shed, rules):
    line = "I grab the lid and slam it down"
    shown = preview(Player(shed(rules=rules)).game, line)
    assert re.fullmatch(r"gambit: shut the lid of the vat · .+% · keeps him in the vat", shown)
    player = tries(line, lambda seed: shed(seed=seed, rules=rules))
    assert player.events("status_gained", who="gherkin", status="snared")
    assert "thoughtful sloshing" in player.text
    assert "over the rim" in tries(line, lambda seed: shed(seed=seed, rules=rules), success=False).text


@pytest.mark.parametrize(
    "line",
    [
        "what is under the lid?",
        "I won't shut the lid",
        "throw the lid at him",
        "shut up, Gherkin",
        "open the vat",
        "x lid",
    ],
)
def test_a_line_that_only_brushes_one_is_left_alone(shed, line):
    assert "gambit" not in preview(Player(shed()).game, line)


@pytest.mark.parametrize("change", ["give dark to place", "douse to place"])
def test_one_that_is_aimed_at_a_foe_may_change_their_place(shed, change):
    fight = shed(LID.replace("give snared", change))
    assert preview(Player(fight).game, "shut the lid").startswith("gambit")


def test_a_sentence_must_be_like_an_example_as_well_as_have_the_words(shed, monkeypatch):
    monkeypatch.setattr(gambits, "nearest", lambda *_: 0.1)
    game = Player(shed()).game
    assert "gambit" not in preview(game, "I close in past the barrel and swing for his head")
    assert "gambit" in preview(game, "close the barrel")


def test_it_is_spent_once_it_comes_off(shed):
    fight = shed()
    fight.gambits = ("gambit.lid",)
    assert "gambit" not in preview(Player(fight).game, "shut the lid")


def test_the_rest_of_a_chain_is_kept(shed):
    assert re.match(
        "gambit: .+, then strike", preview(Player(shed()).game, "shut the lid, then kick Gherkin")
    )


def test_it_can_save_work_and_buy_a_round(shed):
    goal = 'goal = { text = "Turn it off.", work = ["tap"], deadline = 4 }'
    player = tries("use a spanner", lambda seed: shed(TAP, goal, seed))
    assert (player.fight.props["tap"].worked, goals.rounds_left(player.fight)) == (1, 5)
    player.fight.round = 5
    assert goals.ending(player.fight) is None
    player.fight.round = 6
    assert goals.ending(player.fight) is Ending.LOST


def test_it_can_shorten_a_wait(shed):
    fight = shed(TAP.replace('"work", ', ""), 'goal = { text = "Last out.", survive = 4 }')
    fight.round, fight.gained = 4, 1
    assert goals.ending(fight) is Ending.WON


def test_an_ally_can_be_told_to_try_it(shed):
    player = Player(shed(TAP, 'goal = { text = "Turn it off.", work = ["tap"], deadline = 4 }'))
    player.types("Dill, take a spanner to the tap", "end turn")
    assert player.fight.gambits == ("gambit.spanner",)
    assert player.fight["dill"].orders is None


def test_the_recap_counts_those_that_were_tried(shed):
    player = tries("shut the lid", lambda seed: shed(seed=seed))
    events = [each for each in player.output if isinstance(each, ev.Event)]
    assert "you tried 1 of the 1" in gambits_found(events, player.fight)
    assert "you tried none of the 1" in gambits_found([], player.fight)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('targets = "gherkin"', 'targets = "gerkin"', "gherkin"),
        ('at = "shed"', 'at = "yard"', "not a zone"),
        ('"interrupt"', '"time"', "no time to gain"),
        ('at = "shed"', 'cues = "lid"', "Delete it"),
    ],
)
def test_a_faulty_one_is_named(shed, old, new, complaint):
    with pytest.raises(files.ContentError, match=complaint):
        shed(LID.replace(old, new))


@pytest.mark.parametrize("name", SHIPPED)
def test_each_shipped_one_is_played_by_its_own_line(name):
    """Each under one ruleset, from the spot that it needs, with everyone as they start."""
    fights = [encounters.load(name, rules=rules) for rules in rulesets.SHIPPED]
    assert len(fights[0].stage.gambits) > 1
    missed = []
    for (effect, gambit), start in zip(fights[0].stage.gambits.items(), cycle(fights)):
        fight = start.copy()
        me, target = fight[fight.player], fight.fighters.get(next(iter(gambit.targets), ""))
        me.zone = gambit.at or (target or me).zone
        line = effect.line[-1].replace("{target}", target.name if target else "")
        step = gambits.foreseen(Reading(line, (Step(Act.NONE, words=Wording(line)),)), fight).steps[-1]
        missed += [effect.sort] * (step.sort != effect.sort)
    assert missed == []
