"""`arena serve` as a command."""

import signal
import socket
import sys

import httpx
import pytest

from arena.cli import main
from benchmarks.serving import serving


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_it_says_its_address_serves_the_page_and_stops_on_ctrl_c(home):
    with serving(home) as (address, process):
        page = httpx.get(address, trust_env=False)
        assert address.startswith("http://127.0.0.1:")
        assert "<title>Villain Arena</title>" in page.text
        assert "default-src 'self'" in page.headers["content-security-policy"]
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["serve"]) == 1
    assert 'pip install ".[web]"' in capsys.readouterr().err


def test_a_port_that_is_taken_is_a_plain_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 1
    assert "--port" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "said"), [(["--host", "0.0.0.0"], "--public"), (["--port", "70000"], "65535")]
)
def test_a_bad_call_listens_on_nothing(options, said, monkeypatch, capsys):
    monkeypatch.delattr("arena.ui.web.server.listen")
    assert main(["serve", *options]) == 2
    assert said in capsys.readouterr().err
