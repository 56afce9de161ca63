import pytest

from arena.session import conversation, describe
from arena.session.game import Dialogue
from arena.session.saving import Saver
from benchmarks import monkey


@pytest.mark.parametrize(
    "seed", [*range(5), *(pytest.param(n, marks=pytest.mark.slow) for n in range(5, 10))]
)
def test_any_lines_in_any_mode_are_previewed_played_and_saved_alike(seed, tmp_path):
    tally = monkey.play(seed, tmp_path, most=25)
    assert tally["reopened"]


def test_the_monkey_notices_a_save_that_forgets(tmp_path, monkeypatch):
    def forgetful(self, game, autosave=None):
        game.dialogue = Dialogue() if autosave else game.dialogue
        remembering(self, game, autosave)

    remembering = Saver.__init__
    monkeypatch.setattr(Saver, "__init__", forgetful)
    monkeypatch.setattr(monkey, "REOPENS", 1)
    with pytest.raises(monkey.Disagreement, match="its autosave says"):
        monkey.play(0, tmp_path)


def test_the_monkey_notices_a_preview_that_lies(tmp_path, monkeypatch):
    monkeypatch.setattr(describe, "interpret", lambda _, context: conversation.interpret("defend", context))
    with pytest.raises(monkey.Disagreement, match="was played as"):
        monkey.play(0, tmp_path)
