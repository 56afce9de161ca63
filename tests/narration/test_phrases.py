from dataclasses import replace

import pytest

from ai.reader import read
from arena.engine.actions import moves
from arena.engine.state.steps import Act, Cue, How, Step, Trigger
from arena.narration.phrases import command, deed, intent, summary
from arena.session.own_lines import recognised
from arena.session.scenes import for_reader
from tests.table import Table, scene

DROP = Step(Act.STUNT, "guards", prop="chandelier")


@pytest.mark.parametrize(
    ("step", "line"),
    [
        (Step(Act.STRIKE, "grell"), "strike Captain Grell"),
        (DROP, "drop the chandelier on the palace guards"),
        (Step(Act.HEAL, "wren"), "heal myself"),
        (Step(Act.ORDER, "pip", order=Step(Act.PROTECT, "wren")), "tell Pip to protect me"),
        (Step(Act.WAIT, trigger=Trigger("guards", Cue.MOVES)), "hold my action until the palace guards move"),
    ],
)
def test_a_command_is_a_plain_line(step, line):
    assert command(step, scene(), "wren") == line


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
def test_every_legal_move_is_read_back_from_its_command(rules):
    fight = Table(scene(rules=rules)).fight
    wren = moves.refreshed(fight, fight["wren"])
    plans = [plan for plan in moves.legal(fight, wren) if plan.step.act is not Act.WAIT]
    assert len(plans) > 20
    for plan in plans:
        line = command(plan.step, fight, wren)
        (step,) = recognised(read(line, for_reader(fight)), fight).steps
        again = moves.plan(fight, wren, step)
        assert (again.step.effect, again.step.sort) == (plan.step.effect, plan.step.sort), line
        assert (again.step.act, again.contests, again.walk) == (plan.step.act, plan.contests, plan.walk), line


def test_a_summary_and_another_fighters_deed():
    fight = scene()
    assert summary(DROP, fight, "wren") == "stunt · the chandelier · the palace guards"
    assert summary(Step(Act.STRIKE, "imp", how=(How.TRIP,)), fight, "wren") == "strike (trip) · the imp"
    assert deed(Step(Act.PROTECT, "wren"), fight, fight["pip"]) == "protect you"


def test_intents():
    fight, curse = Table().fight, Step(Act.CAST, "wren", power="wrath")
    assert intent(Step(Act.STRIKE, "pip"), fight, "imp") == "about to charge Pip"
    assert intent(Step(Act.STRIKE, "wren"), fight, "grell") == "about to strike you"
    assert intent(curse, fight, "morwen") == "gathering a crushing curse: lands next round"
    wound_up = replace(fight["morwen"], winding=curse)
    assert intent(curse, fight, wound_up) == "about to unleash a crushing curse on you"
