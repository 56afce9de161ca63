import json

import pytest

from arena import rulesets
from arena.engine.state.tasks import Reaction, Throw
from arena.session import transcript
from arena.session.game import Game, Options
from arena.storage import journal
from tests.storage.games import FIXTURES, Seat, new, next_line, resumed, shown
from tests.table import scene


def broken_after_every_line(unbroken, lines):
    """Returns what the game was waiting for at each break."""
    unbroken.plays(1)
    waits = []
    for _ in range(lines):
        unbroken.types("save break")
        twin = resumed("break")
        assert twin.game.now == unbroken.game.now
        waits.append(twin.game.fight.need)
        line = next_line(twin.game)
        assert twin.types(line) == unbroken.types(line)
        assert shown(twin.output) == shown(unbroken.output)
    return waits


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_a_resumed_game_goes_on_as_an_unbroken_one(rules):
    broken_after_every_line(new(rules), 2)


@pytest.mark.slow
@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_so_does_a_long_one(rules, own_dice):
    broken_after_every_line(new(rules, seed=2, own_dice=own_dice), 25)


@pytest.mark.parametrize(
    ("kind", "lines"),
    [("lesson", ["hit", "skip", "skip"]), ("adventure", ["undo 2", "3", "end turn"])],
)
def test_so_does_a_lesson_or_an_adventure(kind, lines):
    unbroken = resumed(FIXTURES / f"{kind}.json")
    for line in lines:
        unbroken.types("save break")
        twin = resumed("break")
        assert (twin.game.mode, twin.game.now) == (unbroken.game.mode, unbroken.game.now)
        assert twin.types(line) == unbroken.types(line)


def test_so_does_one_that_waits_for_real_dice():
    assert any(isinstance(need, Throw) for need in broken_after_every_line(new(own_dice=True), 3))


def test_so_does_one_in_the_middle_of_a_reaction():
    seat = new()
    seat.types("hold my action", "end turn")
    twin = resumed()
    assert isinstance(twin.game.fight.need, Reaction)
    assert twin.text.count(twin.game.fight.need.question(twin.game.fight)) == 1
    assert twin.types("1") == seat.types("1")


def test_an_open_question_is_asked_again():
    seat = new()
    seat.types("kick grell", "could I stab grell?")
    twin = resumed()
    assert "Do it?" in twin.text
    assert twin.types("yes") == seat.types("yes")


def test_the_past_comes_back_whole():
    seat = new().plays(6)
    seat.types("undo 2", "punch grell")
    twin = resumed()
    assert twin.game.past == seat.game.past
    assert transcript.markdown(twin.game) == transcript.markdown(seat.game)
    for line in ("why", "why morwen", "again", "undo 3", "why", "kick grell", "undo 99", "kick grell"):
        assert twin.types(line) == seat.types(line)
    assert resumed(twin.path).game.past == seat.game.past


def test_a_correction_after_a_resume_takes_back_one_line_of_two_alike():
    seat = new()
    seat.types("kick grell", "kick grell")
    twin = resumed()
    assert twin.types("no, I meant the guards") == seat.types("no, I meant the guards")
    assert len(twin.game.past) == 2


def test_only_a_change_is_saved_and_undo_is_one(profile):
    seat = new()
    seat.types("look", "odds kick grell", "could I kick grell?", "no")
    assert profile.saves.list() == []
    seat.types("kick grell")
    assert len(resumed().game.past) == 1
    seat.types("undo")
    assert resumed().game.past == []


def test_a_save_is_json_and_keeps_any_text():
    fight = scene(seed=10**30)
    fight["wren"].name = 'Zoë {0} "龍" \x1b[2J \ud83d'
    seat = Seat(Game(fight, Options())).plays(1)
    assert json.loads(seat.path.read_text(encoding="utf-8"))["format"] == 2
    assert resumed().game.fight == seat.game.fight


def test_past_the_limit_a_save_forgets_its_oldest_lines(monkeypatch):
    seat = new().plays(8)
    limit = seat.path.stat().st_size * 3 // 4
    monkeypatch.setattr(journal, "MOST_BYTES", limit)
    seat.plays(1)
    assert seat.path.stat().st_size <= limit
    twin = resumed()
    assert twin.game.log[0].output == ()
    assert twin.types("undo") == seat.types("undo")
    assert twin.game.now == seat.game.now
