"""The protocol is small enough for a new system to fit on one screen."""

import pytest

from arena import rulesets
from arena.engine.dice.contests import Contest, Harm, Verdict
from arena.engine.dice.rolls import Dice, Modifier, Roll
from arena.engine.flow.turns import Turn
from arena.engine.ruleset import Figures, Ruleset
from arena.engine.state import events as ev
from arena.engine.state import registry
from arena.engine.state.fighters import Tier
from arena.engine.state.sheets import Item
from arena.engine.state.steps import ATTACKS, SOCIAL, Act
from arena.loading import vocabulary
from arena.loading.files import shipped
from tests.player import Player
from tests.table import Table, play_out, scene


class Twenty(Ruleset):
    """d20 + Grit to meet 12, for a d6 of harm."""

    id = "twenty"
    title = "Twenty"
    attributes = ("grit",)
    skills = ()
    figures = Figures(edge=2, ambush=4, scenery=4, weakness=4, wise=2, wisest=8, blow=3)

    def roll(self, fight, actor, step, target):
        grit = Modifier("Grit", actor.sheet.attributes["grit"], "twenty.roll")
        return Roll(actor.id, Dice(1, 20), (grit,), "grit")

    def oppose(self, fight, actor, step, target, roll):
        harm = Harm(dice=Dice(1), mental=step.act in SOCIAL) if step.act in ATTACKS else None
        return Contest(target and target.id, roll, Roll.fixed("target", 12, "twenty.roll"), Verdict.HIT, harm)

    def bare(self, attack, defence):
        roll = Roll(None, Dice(1, 20), (Modifier("Grit", attack, "twenty.roll"),))
        return Contest(None, roll, Roll.fixed("target", 12, "twenty.roll"), Verdict.HIT, Harm(dice=Dice(1)))


FIGURES = {
    "tiers": {tier: {"attributes": {"grit": 2}, "health": 10, "morale": 10} for tier in Tier},
    "kinds": {},
    "statuses": {
        "burning": {"name": "Alight", "burns": True},
        "snared": {"name": "Stuck", "roots": True},
        "stunned": {"name": "Dazed", "attack": -2, "turns": 1},
    },
}


@pytest.fixture(autouse=True)
def twenty(monkeypatch):
    # A copy of the registry, so that no other test meets a fifth ruleset.
    monkeypatch.setattr(registry, "_loaded", dict(registry._loaded))
    monkeypatch.setattr(vocabulary, "shipped", lambda name: FIGURES if "twenty" in name else shipped(name))
    rulesets.register(Twenty())


def test_it_plays_the_ballroom_to_the_end():
    fight, events = play_out(scene(rules="twenty"))
    assert fight.ending in ("won", "lost")
    assert {str(event.outcome.contest.attack.dice) for event in events if isinstance(event, ev.Attack)} == {
        "1d20"
    }


def test_the_reader_the_ai_and_the_narrator_play_it_untouched():
    player = Player(scene(rules="twenty", seed=1))
    told = player.types("I kick Grell in the knee")
    (kick,) = player.events("attack", actor="wren", target="grell")
    assert kick["attack"]["total"] == kick["attack"]["dice"][0] + 2
    assert "Grell's knee" in told or "kick" in told
    assert f"+2 Grit = {kick['attack']['total']} against 12" in told
    assert all(player.types(command) for command in ("look", "sheet", "why", "hint", "odds shoot the imp"))
    while not player.fight.over:
        player.types("attack" if isinstance(player.fight.need, Turn) else "1", "end turn")
    assert player.fight.ending in ("won", "lost")


def test_it_gets_hit_points_morale_and_first_aid_for_nothing():
    table = Table(scene(rules="twenty", strict=True, wren={"harm": 7}))
    table.do(Act.STRIKE, "grell", dice=[10, 4])
    table.turn_of("pip")
    table.do(Act.INTIMIDATE, "grell", dice=[10, 6])
    gauges = [table.fight.rules.gauge(table["grell"], mental) for mental in (False, True)]
    assert gauges == [(6, 10, "HP"), (4, 10, "morale")]
    table.turn_of("wren")
    table.do(Act.HEAL, dice=[10])
    assert table["wren"].harm == 7 - 3
    table.turn_of("wren")
    assert table.refusal(Act.HEAL).rule == "arena.acts"


@pytest.mark.parametrize(
    ("rules", "figures", "worth"),
    [
        ("dvv", {}, 1),
        ("elan", {"damage": 4, "weight": 3}, 5),
        ("elan", {"armour": 2}, 3),
        ("kahara", {"damage": 20}, 21),
    ],
)
def test_an_item_is_worth_its_bonus_and_the_figures_that_help(rules, figures, worth):
    assert scene(rules=rules).rules.worth(Item("it", "it", bonus=1, figures=figures)) == worth
