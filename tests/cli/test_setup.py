import json

import huggingface_hub
import pytest

from ai.reader import pretrained
from arena.cli import door, main
from arena.ui.console import Console


@pytest.fixture
def no_hub(monkeypatch):
    def download(*_, **__):
        raise OSError("no route to the hub\nand a long story")

    monkeypatch.delenv(pretrained.VARIABLE)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)


def test_setup_fetches_nothing_that_is_there(encoder, monkeypatch, capsys):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: pytest.fail("it was fetched"))
    assert main(["setup", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"event": "setup", "encoder": str(encoder)}


def test_setup_says_in_one_line_why_it_failed(no_hub, capsys):
    assert main(["setup"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "no route to the hub" in line
    assert "built-in reader" in line


def test_setup_respects_off(capsys):
    assert main(["setup"]) == 1
    assert "ARENA_ENCODER is off" in capsys.readouterr().err


def test_the_menu_offers_the_encoder_once_with_its_size(no_hub):
    class Declining(Console):
        def pick(self, title, options):
            offers.append(options[0])
            return 1

    offers = []
    for _ in range(2):
        door._offer_the_encoder(Declining(), plain=True)
    assert offers == ["Download it now (91 MB)"]
