from dataclasses import dataclass

import pytest

from arena.engine.dice.odds import example
from arena.engine.flow.turns import END_TURN
from arena.engine.state.events import End
from arena.engine.state.fight import Ending
from arena.engine.state.steps import Act
from arena.engine.state.tasks import Decision, Throw
from arena.narration.lines import Line
from arena.session.coach.notes import Coach
from arena.session.coach.recap import luck, recap, turning_point
from arena.session.mode import Mode
from tests.player import Player
from tests.table import Table, scene, spec

ALONE = {"pip": None, "guards": None, "morwen": None}
SHEET = {"role": "charm", "complete": True, "traits": []}
WREN = SHEET | {"attributes": {"agility": 10, "robustness": 10, "charm": 1}, "skills": {"brawl": 2}}
GRELL = SHEET | {"health": 1, "attributes": {"agility": 12, "robustness": 12, "sensibility": 12}}


@dataclass(frozen=True)
class Staged(Mode):
    """The villains do nothing, the hero's dice show 13, and a defender's 10."""

    def stage(self, game, need):
        if isinstance(need, Throw):
            rolls = need.rolls(game.fight)
            scores = ((13 if roll.who == "wren" else 10) if roll.thrown.number > 1 else 6 for roll in rolls)
            return tuple(
                example(r.thrown, s) if r.thrown.number else () for r, s in zip(rolls, scores, strict=True)
            )
        return END_TURN if isinstance(need, Decision) else None


def fight(*lines, imp=None):
    cast = {"wren": {"sheets": {"dvv": WREN}, "items": []}, "grell": {"sheets": {"dvv": GRELL}, "items": []}}
    player = Player(scene(strict=True, imp=imp, **ALONE, **cast), Staged())
    player.types(*lines)
    return player


def texts(player):
    return [line.text.strip() for line in recap(player.game)]


def test_there_is_no_recap_before_the_end():
    assert texts(fight("kick Grell")) == []


def test_it_tells_the_rules_the_turning_point_and_the_luck():
    player = fight("kick Grell", "kick Grell")
    assert player.fight.ending == "won"
    heading, rules, turn, dice = texts(player)
    # 3d6 + 12 against 3d6 + 12, with ties to the hero, hits 25,494 times in 46,656.
    assert turn == "Turning point: round 1, when you hit Captain Grell, with a chance of 55%."
    assert dice == "The dice were kind to your side, which made 2 of 2 rolls (1.1 expected)."
    assert (heading, rules[:10]) == ("Looking back", "Rules met:")
    assert "Defeat" in rules


def test_it_names_the_choice_that_had_clearly_better_odds():
    better = texts(fight("persuade Grell", "yes", "kick Grell", "kick Grell"))[-1]
    assert better.startswith("Better odds: in round 1, your `persuade Captain Grell")


def test_a_line_taken_back_does_not_count():
    assert texts(fight("persuade Grell", "yes", "undo", "kick Grell", "kick Grell")) == texts(
        fight("kick Grell", "kick Grell")
    )


def test_a_rematch_is_judged_alone():
    player = fight("persuade Grell", "yes", "kick Grell", "kick Grell", "rematch", "kick Grell", "kick Grell")
    assert texts(player) == texts(fight("kick Grell", "kick Grell"))


def test_the_coach_gives_it_after_the_last_of_the_story():
    player = fight("kick Grell")
    coach = Coach(player.game.profile, notes=False)
    player.types("kick Grell")
    lines = [part for part in coach.annotate(player.game, player.output) if isinstance(part, Line)]
    at = [line.text for line in lines].index("Looking back")
    assert lines[at - 1].kind == "story"
    assert "`rematch`" in lines[-1].text


def test_a_side_that_made_every_roll_is_not_called_unlucky():
    table = Table()
    table.wins(Act.STRIKE, "grell")
    for _ in range(2):
        table.turn_of("morwen")
        table.do(Act.INTIMIDATE, "wren", dice=(18, 17))
    ours, theirs = luck(table.events, table.fight).split(". ")
    assert "to your side, which made 1 of 1 roll " in ours and "to the other side" in theirs
    assert "unkind" not in ours and "cruel" not in ours


@pytest.mark.parametrize(("first", "when"), [("villain", "round 1, before your turn"), ("hero", "round 1")])
def test_a_blow_that_came_before_the_rounds_board_says_so(first, when):
    table = Table(scene(spec() | {"first": first}))
    if table.fight.need.who != "grell":
        table.turn_of("grell")
    table.wins(Act.STRIKE, "wren")
    told = turning_point([*table.events, End(Ending.LOST, 1)], table.fight)
    assert told.startswith(f"Turning point: {when}, when Captain Grell hit you")
