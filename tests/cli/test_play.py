"""The real program, through pipes."""

import json
import os
import subprocess
import sys

import pytest

from tests.loading.samples import changed, saved

ARENA = [sys.executable, "-m", "arena"]


def arena(*args, typed="", **env):
    typed = typed.encode() if isinstance(typed, str) else typed
    return subprocess.run(
        [*ARENA, *args], input=typed, capture_output=True, env=os.environ | env, timeout=120
    )


def stream(done):
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_fight_in_json_keeps_the_contract():
    events = stream(arena("play", "ballroom", "--seed", "3", "--json", typed="kick grell\nsurrender\n"))
    by_name = {event["event"]: event for event in reversed(events)}
    assert by_name["prompt"] == {"event": "prompt", "round": 1, "actor": "wren", "actions": 2}
    assert by_name["reading"].keys() == {"event", "text", "unsure", "tentative", "steps"}
    assert (
        by_name["reading"]["steps"][0].items()
        >= {"act": "strike", "target": "grell", "skill": "brawl"}.items()
    )
    attack = by_name["attack"]
    assert attack.keys() >= {"actor", "target", "act", "harm", "rules", "attack", "defence"}
    assert len(attack["attack"]["dice"]) == len(attack["defence"]["dice"]) == 3
    assert (by_name["end"]["outcome"], by_name["end"]["rounds"]) == ("surrendered", 1)


def test_auto_plays_to_the_end_and_asks_nothing():
    names = [event["event"] for event in stream(arena("play", "--auto", "--json", "--strict", "--seed", "1"))]
    assert names.count("end") == 1
    assert "prompt" not in names


def test_read_gives_one_reading_a_line():
    done = arena("read", "ballroom", "--json", typed=f"bribe guards\r\n\n{'x' * 5000}\nlook")
    acts = [json.loads(line)["steps"][0]["act"] for line in done.stdout.splitlines()]
    assert acts == ["persuade", "none", "none", "ask"]
    assert b"2,000" in done.stderr


def test_list_names_the_shipped_content():
    entries = stream(arena("list", "--json"))
    assert {"kind": "encounter", "id": "ballroom", "title": "The Midnight Ball"} in entries


def test_a_pipe_gets_no_escape_codes_and_is_utf_8_whatever_python_is_told():
    done = arena("play", "--seed", "1", typed=b"kick \x1b[2J grell \xff\nmap\n", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\x1b" not in done.stdout
    assert "●●●" in done.stdout.decode("utf-8")


def test_piped_lines_are_read_as_utf_8():
    line = "I don’t attack the imp"
    events = stream(arena("play", "--seed", "3", "--json", typed=f"{line}\n", PYTHONIOENCODING="cp1252"))
    assert [event["text"] for event in events if event["event"] == "reading"] == [line]
    assert "attack" not in [event["event"] for event in events]


@pytest.mark.parametrize(
    ("args", "status"), [(["play", "no-such-fight"], 1), (["play", "--rules", "chess"], 2)]
)
def test_errors_go_to_standard_error_with_their_status(args, status):
    done = arena(*args)
    assert (done.returncode, done.stdout) == (status, b"")
    assert args[-1].encode() in done.stderr
    assert b"Traceback" not in done.stderr


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*ARENA, "play", "--auto"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdout.close()
        assert game.stderr.read() == b""
    assert game.returncode == 0


def test_the_loaders_warnings_are_printed_and_play_goes_on(tmp_path):
    done = arena("play", str(saved(tmp_path, changed('"rope"', '"gizmo"'))), "--seed", "1")
    assert done.returncode == 0
    assert b"gizmo" in done.stderr
