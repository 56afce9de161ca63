import json
import re
from collections import Counter

import pytest

from arena.cli import main
from arena.engine.state.fight import Ending
from arena.modes import simulation
from arena.modes.simulation import Tally, Trial, play, scene_of, simulate
from arena.rulesets import SHIPPED
from tests.table import SCENES

BALLROOM = str(SCENES / "ballroom.toml")


def test_a_seed_gives_one_result_whatever_the_jobs(monkeypatch):
    monkeypatch.setattr(simulation, "BATCH", 2)
    trial = Trial(BALLROOM, seed=7)
    alone = simulate(trial, 5)
    assert alone.fights == 5
    assert simulate(trial, 5, jobs=2) == alone
    assert simulate(trial._replace(seed=8), 5) != alone


def test_the_interval_is_wilsons():
    # Newcombe's worked example: 81 of 263.
    tally = Tally(Counter({Ending.WON: 81, Ending.LOST: 182}))
    assert tally.interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_flight_and_surrender_count_as_lost():
    tally = Tally(Counter(Ending))
    assert (tally.won, tally.lost, tally.drawn) == (1, 3, 1)


def test_the_command_prints_one_json_object(capsys):
    assert main(["simulate", BALLROOM, "-n", "3", "--heroes", "repeat", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record["won"] + record["lost"] + record["draw"] == record["fights"] == 3
    rounds = sum(int(length) * count for length, count in record["rounds"].items())
    assert record["mean_rounds"] == pytest.approx(rounds / 3, abs=1e-3)


def test_the_report_has_an_interval_a_histogram_and_the_harm(capsys):
    assert main(["simulate", BALLROOM, "-n", "2"]) == 0
    report = capsys.readouterr().out
    assert all(part in report for part in ("95% interval", "Rounds", "████", "Wren: "))


def test_a_plain_report_has_words_for_bars(capsys):
    assert main(["simulate", BALLROOM, "-n", "2", "--plain"]) == 0
    report = capsys.readouterr().out
    assert sum(map(int, re.findall(r"Ended in round \d+: (\d) of 2", report))) == 2
    assert not {"#", "█"} & set(report)


@pytest.mark.parametrize("bad", [["-n", "0"], ["-n", "1e3"], ["--jobs", "0"], ["--heroes", "clever"]])
def test_a_bad_call_is_refused(bad):
    assert main(["simulate", BALLROOM, *bad]) == 2


def test_a_missing_file_is_named(capsys):
    assert main(["simulate", "nowhere.toml", "--jobs", "2"]) == 1
    assert "nowhere.toml" in capsys.readouterr().err


@pytest.mark.parametrize("rules", SHIPPED)
def test_remembering_positions_changes_no_fight(rules):
    start, known = scene_of(Trial("duel", rules=rules)), {}
    for seed in (1, 2, 3, 1):
        assert (
            play(start, "tactical", "tactical", seed, known)[1]
            == play(start, "tactical", "tactical", seed)[1]
        )
    assert known
