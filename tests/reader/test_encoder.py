"""The pretrained encoder: finding it, running it, and doing without."""

import shutil
import socket

import huggingface_hub
import numpy as np
import pytest

from ai import reader
from ai.reader import pretrained
from tests.reader.harbour import step


@pytest.fixture(autouse=True)
def fresh():
    yield
    pretrained.notice()


def test_it_gives_the_cosines_that_its_makers_publish(encoder):
    """From the quickstart of Sentence Transformers, which uses this model."""
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    first, *others = (pretrained.encoder().encode(tuple(text.split())).sentence for text in texts)
    assert [first @ other for other in others] == pytest.approx([0.666, 0.105], abs=0.003)


def test_a_batch_gives_what_each_text_gives_alone(encoder):
    texts = [("kick", "the", "unpronounceable", "one"), ("hide",)]
    for together, words in zip(pretrained.encoder().encode_all(texts), texts, strict=True):
        assert len(together.words) == len(words) + 1
        assert np.allclose(together.words, pretrained.encoder().encode(words).words, atol=1e-4)


def test_similarity_is_by_meaning_with_the_encoder(encoder):
    near, far = reader.similarity("When did you last get your salary?", ["I will pay your wages", "Nice hat"])
    assert reader.has_encoder()
    assert near > 0.3 > far >= 0


def test_similarity_is_by_shared_words_without_it():
    examples = ["I will pay your wages", "Nice hat", "wages", ""]
    assert not reader.has_encoder()
    assert reader.similarity("your wages", examples) == pytest.approx([0.5**0.5, 0, 1, 0])


@pytest.mark.parametrize("damage", ["absent", "cut short"])
def test_a_missing_or_damaged_encoder_gives_one_notice_and_the_built_in_reader(damage, tmp_path, monkeypatch):
    if damage == "cut short":
        (tmp_path / "model.safetensors").write_bytes(b"\0" * 100)
    monkeypatch.setenv(pretrained.VARIABLE, str(tmp_path))
    assert step("kick Murt").target == step("stab Murt").target == "murt"
    assert "built-in reader" in pretrained.notice()
    assert pretrained.notice() is None


def test_reading_never_opens_a_connection(monkeypatch):
    monkeypatch.delenv(pretrained.VARIABLE)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the network was used"))
    assert step("kick Murt").act == "strike"


def test_fetching_mends_a_damaged_folder(encoder, tmp_path, monkeypatch):
    def download(name, file, revision, local_dir, force_download=False):
        if force_download or not (local_dir / file).exists():
            shutil.copy(encoder / file, local_dir)
        return local_dir / file

    (tmp_path / "tokenizer.json").write_text("{}")
    monkeypatch.setenv(pretrained.VARIABLE, str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert not reader.has_encoder()
    assert pretrained.fetch() == tmp_path
    assert reader.has_encoder()
