from pathlib import Path

import numpy as np
import pytest

from ai.reader import Reading, Topic, network, pretrained, scorer
from ai.reader.training import corpus
from ai.reader.training.corpus import PLACEHOLDER_SCENE, Line, known_stems, whole_line
from ai.reader.training.heads import Targets
from ai.reader.training.marking import verdict
from arena.engine.state.steps import Act, Step
from tests.reader.harbour import HARBOUR

BLIND = Path(__file__).parents[2] / "benchmarks" / "reader_scenes"


def test_the_training_lines_load_and_cover_every_act_effect_and_topic():
    lines = list(corpus.lines())
    labels = [label for line in lines for label in line.steps]
    assert sum(line.whole for line in lines) >= 10_000
    assert {label.acts[0] for label in labels} == set(Act)
    assert {topic for label in labels for topic in label.topics} == set(Topic)
    assert {effect for label in labels for effect in label.effects} == set(scorer.load().effects)
    assert {line.source for line in lines}.isdisjoint(line.source for line in corpus.whole_lines(BLIND))


def test_a_row_gives_its_labels_and_the_places_of_its_marks():
    line = whole_line(
        "^zarn hide #crane + shoot/strike @murt !blind/-\thide, fling {ash} at <the big one>", HARBOUR
    )
    hide, shoot = line.steps
    assert (line.text, line.last, hide.prop) == ("hide, fling ash at the big one", "zarn", "crane")
    assert (shoot.acts, shoot.targets, shoot.effects) == (("shoot", "strike"), ("murt",), ("blind", "-"))
    assert (line.means, line.mentions) == ((range(12, 15),), (range(19, 30),))


@pytest.mark.parametrize(
    "row", ["strike kick him", "strike @nobody\tkick", "smite\tkick", "strike murt\tkick"]
)
def test_a_bad_row_is_refused(row):
    with pytest.raises(ValueError, match=r"tab|nobody|smite|murt"):
        whole_line(row, HARBOUR)


@pytest.mark.parametrize(
    ("labels", "step", "unsure", "expected"),
    [
        ("strike @murt", Step(Act.STRIKE, "murt"), None, "right"),
        ("strike @murt", Step(Act.STRIKE, "zarn"), None, "wrong"),
        ("strike @murt", Step(Act.STRIKE, "murt", effect="topple"), None, "wrong"),
        ("strike @murt", Step(Act.STRIKE, "murt"), "target", "asked"),
        ("strike @murt", Step(Act.NONE), None, "asked"),
        ("strike @?", Step(Act.STRIKE, "murt"), "target", "right"),
        ("strike @?", Step(Act.STRIKE, "murt"), None, "wrong"),
        ("ask ?health", Step(Act.ASK, topic="look"), None, "asked"),
    ],
)
def test_a_reading_is_marked_right_asked_or_wrong(labels, step, unsure, expected):
    assert verdict(Reading("", (step,), unsure), whole_line(f"{labels}\tanything", HARBOUR)) == expected


def test_a_word_seen_only_in_a_sloppy_line_is_not_known():
    lines = [Line(text, (), PLACEHOLDER_SCENE, "") for text in ("I fling a goblet.", "flnig it")]
    assert {"goblet", "flnig"} & known_stems(lines) == {"goblet"}


def test_fitting_finds_the_feature_that_tells_labels_apart():
    pytest.importorskip("scipy")
    from ai.reader.linear import Linear, Ranker
    from ai.reader.training.fit_linear import Choice, Recipe, fit, fit_ranker

    wanted = np.tile(np.eye(2, dtype=np.float32), (40, 1))
    rows = [["i", "kick"], ["i", "lurk"]] * 40
    model = Linear(fit(rows, Targets(wanted, wanted, 0 * wanted), ["strike", "hide"], Recipe(20, 0.2, 1)))
    assert [model.scores(row).argmax() for row in rows[:2]] == [0, 1]
    choices = [Choice([{"named": 1}, {"near": 1}], [at < 30, at >= 30]) for at in range(40)]
    shares = Ranker(fit_ranker(choices, 0)).shares({"a": {"named": 1}, "b": {"near": 1}})
    assert shares["a"] == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize("adapted", [False, True])
def test_numpy_runs_each_network_as_torch_does(adapted, request):
    torch = pytest.importorskip("torch")
    from ai.reader.training import networks
    from ai.reader.training.examples import parsed

    torch.manual_seed(0)
    rows = ["strike/persuade @murt !alter =dark\ttrip <Murt> unceremoniously", "ask ?look\tlook at crane"] * 4
    examples = [parsed(whole_line(row, HARBOUR), frozenset()) for row in rows]
    encoder = [request.getfixturevalue("encoder") and pretrained.encoder()] if adapted else []
    model = (networks.Adapted if adapted else networks.Recurrent)(examples, *encoder).eval()
    with torch.no_grad():
        for weights in model.parameters():
            weights += torch.randn_like(weights) / 20
        scores, marks = model([0, 1])  # The second has fewer pieces, and so is padded.
    ours = (network.Adapted if adapted else network.Recurrent)(model.exported(), *encoder)
    leeway = 0.02 if adapted else 1e-4  # numpy's GELU is an approximation
    for at in (0, 1):
        states = ours.states(examples[at].words)
        assert ours.scores(states, "act") == pytest.approx(scores["act"][at].numpy(), abs=leeway)
        assert ours.marks(states) == pytest.approx(marks[at].numpy(), abs=leeway)
