import io
import re
import sys
from threading import Event

import pytest

from arena import rulesets
from arena.cli import main
from arena.ui import progress
from arena.ui.console import Console
from tests.table import SCENES

TOUR = "look\nmap\nsheet\nideas\nodds kick Grell\nkick Grell\nwhy me\ncompare\nstatus\nhelp\nget him\n"


@pytest.fixture
def piped(monkeypatch, capsys):
    def play(lines, *flags):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
        assert main(["play", str(SCENES / "ballroom.toml"), "--seed", "1", *flags]) == 0
        return capsys.readouterr().out

    return play


def test_a_pipe_gets_no_escape_codes_even_from_the_player(piped):
    said = piped('threaten Grell: "Back off \x1b[31mnow\x9b0m \x07{0} [b]"\n')
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", said)
    assert " ".join(said.split()).count("{0} [b]") == 2  # echoed, and then spoken


@pytest.mark.parametrize("system", rulesets.SHIPPED)
def test_plain_has_no_bars_boxes_or_symbols(piped, system):
    said = piped(TOUR, "--plain", "--rules", system)
    assert "against" in said
    assert set(re.findall(r"""[^A-Za-z0-9 \n.,:;!?'"“”‘’()%+=>-]""", said)) == set()
    assert not re.search(r"--|\S {3}", said)


def test_the_json_stream_does_not_depend_on_earlier_games(piped):
    first = piped("kick Grell\n", "--json")
    assert "New rule" in piped("kick Grell\n")
    assert piped("kick Grell\n", "--json") == first


def test_a_terminal_without_the_symbols_gets_ascii(piped, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    sys.stdout.isatty = lambda: True
    piped("map\n")
    said = sys.stdout.buffer.getvalue().decode()
    assert re.search(r"Wren +dance floor +\*\*\*", said)
    assert "+-[dais]" in said


@pytest.mark.parametrize(
    ("typed", "chosen"), [("\n", 0), ("9\n2\n", 1), ("LEARN\n", 1), ("q\n", None), ("", None)]
)
def test_a_menu_without_a_terminal_takes_a_number_or_a_word(monkeypatch, typed, chosen):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert Console().pick("Which?", ["Fight", "Learn"]) == chosen


def test_a_long_wait_shows_progress_on_a_terminal_and_wipes_it(monkeypatch):
    screen, words, asked_twice = io.StringIO(), iter(["12 turns to go"]), Event()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "PATIENCE", 0.001)
    monkeypatch.setenv("TERM", "xterm")
    with progress.shown(lambda: next(words, None) or asked_twice.set() or "9 turns to go", plain=False):
        assert asked_twice.wait(60)
    assert screen.getvalue().startswith("\r12 turns to go\r9 turns to go \r")
    assert screen.getvalue().endswith(f"\r{' ' * 14}\r")
