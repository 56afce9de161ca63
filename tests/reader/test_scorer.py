import math

import numpy as np
import pytest

from ai.reader import arrays, read
from ai.reader.features import features
from ai.reader.linear import Linear, Ranker
from ai.reader.scorer import WEIGHTS
from tests.reader.harbour import HARBOUR, clauses, leaning


def test_a_linear_model_sums_the_weights_of_the_features_that_it_knows():
    model = Linear({"labels": ["a", "b"], "features": ["x", "y"], "weights": np.array([[3.0, 0], [1, 2]])})
    assert model.scores(["x", "y", "unseen"]) == pytest.approx(np.array([4, 2]) / 2**0.25)


def test_a_ranker_is_a_softmax_of_the_weighted_evidence():
    ranker = Ranker({"features": ["named", "near"], "weights": np.array([2.0, 0.5])})
    shares = ranker.shares({"a": {"named": 1, "unseen": 9}, "b": {"near": 2}})
    assert shares["a"] == pytest.approx(1 / (1 + math.exp(-1)))


def test_weights_survive_saving_to_within_half_a_step(tmp_path):
    matrix = np.array([[1.27, -0.504], [0, 0.3]], np.float32)
    arrays.save(tmp_path / "w.npz", {"words": ["é", "a b"], "matrix": matrix, "vector": matrix[0]})
    loaded = arrays.load(tmp_path / "w.npz")
    assert (loaded["words"], list(loaded["vector"])) == (["é", "a b"], list(matrix[0]))
    assert loaded["matrix"] == pytest.approx(matrix, abs=0.005)


def test_no_feature_depends_on_a_name():
    assert features(clauses("Isk kicks Murt"), True) == features(clauses("Isk kicks Zarn"), True)


def test_a_sure_scorer_is_acted_on_and_an_unsure_one_is_asked_about():
    line = "I do the usual to Murt"
    assert read(line, HARBOUR, scorer=leaning(grapple=0.9, strike=0.1)).unsure is None
    unsure = read(line, HARBOUR, scorer=leaning(grapple=0.4, strike=0.35, none=0.24, hide=0.01))
    assert unsure.unsure == "act"
    assert [(step.act, step.target) for step in unsure.options] == [("grapple", "murt"), ("strike", "murt")]


def test_a_refused_act_is_never_taken_whatever_the_scorer_says():
    assert read("I will never surrender", HARBOUR, scorer=leaning(surrender=1.0)).steps[0].act == "none"


def test_the_projects_own_weights_are_under_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10_000_000


def test_a_large_table_gives_the_same_rows_from_its_bytes(tmp_path):
    matrix = np.linspace(-1, 1, 2 * (arrays.TABLE_ROWS + 1), dtype=np.float32).reshape(-1, 2)
    arrays.save(tmp_path / "w.npz", {"weights": matrix})
    rows = [0, 7000, -1]
    assert arrays.load(tmp_path / "w.npz")["weights"][rows] == pytest.approx(matrix[rows], abs=1 / 254)


def test_a_vocabulary_finds_the_rows_of_the_features_that_it_has():
    names = [f"word {number}" for number in range(500)]
    known, rows = arrays.Vocabulary(names).find(["word 499", "stranger", "word 0", "word 7", "word 7", ""])
    assert known.tolist() == [True, False, True, True, True, False]
    assert rows.tolist() == [499, 0, 7, 7]
