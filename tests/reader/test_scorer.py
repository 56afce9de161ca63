import math
import subprocess
import sys

import pytest

from ai.reader import read
from ai.reader.features import features
from ai.reader.scorer import WEIGHTS, Linear, LinearScorer, load
from arena.engine.state.steps import Act
from content import ROOT
from tests.reader.harbour import HARBOUR, clauses


class Fixed:
    """A scorer that always says the same."""

    known = frozenset()

    def __init__(self, **shares):
        self.shares = shares

    def acts(self, clauses, fighting):
        return {Act(act): share for act, share in self.shares.items()}

    def two_deeds(self, evidence):
        return 0


def test_probabilities_are_a_softmax_of_the_summed_weights():
    model = Linear(["a", "b"], {"x": "0:3", "y": "0:1 1:2"}, unit=0.5)
    assert model.probabilities(["x", "y", "unseen"])["a"] == pytest.approx(1 / (1 + math.exp(-1)))


def test_weights_survive_saving(tmp_path):
    model = Linear(["one", "two"], {"é": "1:-4"}, 0.02, 0.25)
    scorer = LinearScorer(frozenset({"kick"}), model, model)
    scorer.save(tmp_path / "weights")
    assert load(tmp_path / "weights") == scorer


def test_no_feature_depends_on_a_name():
    assert features(clauses("Isk kicks Murt"), True) == features(clauses("Isk kicks Zarn"), True)


def test_a_sure_scorer_is_acted_on_and_an_unsure_one_is_asked_about():
    line = "I do the usual to Murt"
    assert read(line, HARBOUR, scorer=Fixed(grapple=0.9, strike=0.1)).unsure is None
    unsure = read(line, HARBOUR, scorer=Fixed(grapple=0.4, strike=0.35, none=0.24, hide=0.01))
    assert unsure.unsure == "act"
    assert [(step.act, step.target) for step in unsure.options] == [("grapple", "murt"), ("strike", "murt")]


def test_a_refused_act_is_never_taken_whatever_the_scorer_says():
    assert read("I will never surrender", HARBOUR, scorer=Fixed(surrender=1.0)).steps[0].act == "none"


def test_the_weights_are_small_and_play_needs_no_training_library():
    assert WEIGHTS.stat().st_size < 3_000_000
    code = "import sys, ai.reader; ai.reader.warm_up(); print({'numpy', 'scipy'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT.parent, capture_output=True, text=True)
    assert done.stdout == "set()\n"
