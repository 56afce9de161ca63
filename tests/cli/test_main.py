"""`main` as a function, and the program when its streams or its workers fail."""

import errno
import gc
import io
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from arena.cli import main

ARENA = [sys.executable, "-m", "arena"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")


@pytest.mark.parametrize(
    ("argv", "status"), [(["play", "--nope"], 2), (["nope"], 2), (["--help"], 0), (["odds", "--help"], 0)]
)
def test_main_returns_where_argparse_would_exit(capsys, argv, status):
    assert main(argv) == status
    printed = capsys.readouterr()
    assert "usage: arena" in (printed.err if status else printed.out)


def test_main_leaves_the_streams_and_the_collector_as_they_were(monkeypatch):
    def state():
        streams = [(stream, stream.encoding, stream.errors) for stream in (sys.stdin, sys.stdout, sys.stderr)]
        return streams, gc.get_threshold(), gc.isenabled()

    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    before = state()
    assert main(["play"]) == 0
    assert state() == before


def test_main_goes_on_with_an_input_that_its_caller_has_begun(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"mine\nkick grell\n")))
    sys.stdin.readline()
    assert main(["read", "ballroom", "--json"]) == 0
    assert "kick grell" in capsys.readouterr().out


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    assert main(["list"]) == 0
    assert capsys.readouterr().err == ""


def test_the_same_error_from_elsewhere_is_a_fault(monkeypatch):
    def fail(args):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("arena.cli.dispatch", fail)
    assert main(["list"]) == 70


FULL = "arena: the output cannot be written: No space left on device.\n"


@on_linux
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("list >/dev/full", 1, FULL),
        ("play --auto --json >/dev/full", 1, FULL),
        ("list >&-", 0, ""),
        ("play <&- >&-", 0, ""),
        ("play nowhere 2>&-", 1, ""),
        ("play nowhere 2>/dev/full", 1, ""),
    ],
)
def test_a_full_or_missing_stream_is_no_crash(home, line, status, said):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *ARENA], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", said)
    assert not (home / "crashes").exists()


@contextmanager
def simulation():
    """A long one, and the process id of a worker that has started."""
    forking = (
        "import sys, multiprocessing as m, arena.cli as c; m.set_start_method('fork'); sys.exit(c.main())"
    )
    command = [sys.executable, "-c", forking, "simulate", "duel", "-n", "1000000", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as parent:
        try:
            children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
            if not children.exists():
                pytest.skip("this kernel does not list a process's children")
            while len(workers := children.read_text().split()) < 2:
                assert parent.poll() is None
                time.sleep(0.05)
            yield parent, int(workers[0])
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


@on_linux
def test_a_killed_worker_is_an_error():
    with simulation() as (parent, worker):
        os.kill(worker, signal.SIGKILL)
        assert "a worker was killed" in parent.communicate(timeout=60)[1]
        assert parent.returncode == 1


@on_linux
def test_workers_end_with_a_killed_parent():
    with simulation() as (parent, _):
        parent.kill()
        assert parent.communicate(timeout=60)[1] == ""  # the pipe closes only when the last worker has gone
