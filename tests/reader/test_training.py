import pytest

from ai.reader.training.corpus import PLACEHOLDER_SCENE, Line, known_stems, lines
from arena.engine.state.steps import Act


def test_the_training_lines_load_and_cover_every_act():
    corpus = list(lines())
    assert len({line.text for line in corpus}) >= 12_000
    assert {line.deeds[0][0] for line in corpus} == set(Act)


def test_a_word_seen_only_in_a_sloppy_line_is_not_known():
    corpus = [Line(text, (), PLACEHOLDER_SCENE, "") for text in ("I fling a goblet.", "flnig it")]
    assert {"goblet", "flnig"} & known_stems(corpus) == {"goblet"}


def test_fitting_finds_the_feature_that_tells_labels_apart():
    pytest.importorskip("scipy")
    from ai.reader.training.fit import Example, Recipe, fit

    examples = [Example(["i", "kick"], ["strike"]), Example(["i", "lurk"], ["hide"])] * 40
    model = fit(examples, ["strike", "hide"], Recipe(20, 0.3, 0.2, 0, 1, 1))
    assert model.probabilities(["i", "kick"])["strike"] > 0.9
    assert model.probabilities(["i"])["strike"] == pytest.approx(0.5, abs=0.15)
