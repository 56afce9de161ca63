"""A real process is killed at a random moment, and its game must resume with at most the last line lost."""

import os
import signal
import time
from random import Random

import pytest

from arena.storage.profile import Profile
from tests.storage.games import new, resumed

LINES = ("kick grell", "undo", "punch grell", "stab grell", "undo 2", "threaten morwen", "undo")


def play_and_report(pipe):
    """One byte for each line, once the game has answered it."""
    seat = new()
    for line in LINES:
        seat.types(line)
        os.write(pipe, b".")
    time.sleep(60)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork, to start each game warm")
@pytest.mark.parametrize("kills", [3, pytest.param(200, marks=pytest.mark.slow)])
def test_a_killed_game_resumes(kills, tmp_path, monkeypatch):
    new().types(*LINES)
    unbroken, moments, started = new(), [None], time.perf_counter()
    for line in LINES:
        unbroken.types(line)
        moments.append(unbroken.game.now)
    a_line, chance = (time.perf_counter() - started) / len(LINES), Random(1)

    for kill in range(kills):
        monkeypatch.setenv("ARENA_HOME", str(tmp_path / str(kill)))
        heard, told = os.pipe()
        if (child := os.fork()) == 0:
            try:
                play_and_report(told)
            finally:
                os._exit(1)
        os.close(told)
        with os.fdopen(heard, "rb", buffering=0) as pipe:
            answered = sum(len(pipe.read(1)) for _ in range(chance.randrange(len(LINES))))
            time.sleep(chance.uniform(0, 2 * a_line))
            os.kill(child, signal.SIGKILL)
            assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
            answered += len(pipe.readall())
        assert (resumed().game.now if Profile.default().saves.list() else None) in moments[
            answered : answered + 2
        ]
