import pytest

from arena.session import commands
from tests.storage.games import new


@pytest.mark.parametrize(
    "line",
    [
        *("save Pip", "save pip from the guards", "save the boy", "save myself", "save my strength"),
        *("save him!", "load crossbow", "load my crossbow", "load up", "load pistol", "load bolt and fire"),
    ],
)
def test_prose_is_left_to_the_reader(line):
    assert commands.find(new().session.context, line) is None


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("save", "ballroom-1"),
        ("save my game", "ballroom-1"),
        ("save one", "one"),
        ("save test", "test"),
        ("SAVE Before Grell", "before-grell"),
        ("save as Pip", "pip"),
        ('save "the end"', "the-end"),
        ("save ../../escape", "escape"),
        ("save C:\\x|y?", "c-x-y"),
        ("save CON", "con_"),
        ("save Zoe\u0308", "zo\u00eb"),
        ("save as Ёлка перед боем с королевой", "ёлка-перед-боем-с-королевой"),
        ("save as " + "龍" * 70, "龍" * 70),
    ],
)
def test_a_name_is_safe_on_any_file_system(line, file, profile):
    seat = new()
    seat.types(line)
    assert [card.path for card in profile.saves.list()] == [profile.saves.path / f"{file}.json"]
    assert "where you left off" in seat.types(f"load {profile.saves.list()[0].id}")


@pytest.mark.parametrize("name", ["as ...", "x" * 300])
def test_a_name_that_will_not_do_is_refused(name, profile):
    assert "will not do as a name" in new().types(f"save {name}")
    assert profile.saves.list() == []


def test_load_goes_back_and_keeps_the_game_that_it_leaves(profile):
    seat = new()
    seat.types("kick grell", "save one")
    saved = seat.game.now
    first_time = seat.types("stab grell")
    assert "no save called “slot9”" in seat.types("load slot9")
    assert "`load one`" in seat.types("load")
    seat.types("load ONE")
    assert seat.game.now == saved
    assert seat.types("stab grell") == first_time
    assert len(profile.saves.list()) == 3


def test_saving_over_a_name_keeps_what_it_replaces():
    seat = new()
    assert "one.previous" in seat.types("save one", "kick grell", "save one")
    seat.types("load one.previous")
    assert seat.game.past == []
