"""A fight to play by hand in tests, with staged dice."""

import re
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest

from ai.tactics import choose
from arena.engine.actions import moves
from arena.engine.dice.odds import example, ways
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Declare, Turn
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Choice, Refusal, Throw, keyed_dice, likeliest
from arena.engine.state.view import view
from arena.loading.encounters import build
from arena.loading.schema import EncounterSpec
from arena.narration.refusals import reason

SCENES = Path(__file__).parent / "scenes"


def spec(name="ballroom"):
    """A scene's table, to change before playing it."""
    table = tomllib.loads((SCENES / f"{name}.toml").read_text(encoding="utf-8"))
    del table["format"]
    return table


def scene(table=None, *, rules="dvv", strict=False, seed=0, **cast):
    """The ballroom, or another table. `grell={"harm": 2}` changes a cast member, and `imp=None` drops one."""
    table = dict(table or spec())
    table["cast"] = [
        member | cast.get(member["id"], {})
        for member in table["cast"]
        if cast.get(member["id"], {}) is not None
    ]
    return build(EncounterSpec.from_table(table), "test", rules=rules, strict=strict, seed=seed)


class Table:
    """Every side is played by the test. Dice are given as scores, one for each roll that has dice."""

    def __init__(self, fight=None, dice=()):
        self.fight, self.events = rounds.begin(fight or scene())
        self.last = list(self.events)
        self._settle(dice)

    def __getitem__(self, who):
        return self.fight[who]

    def do(self, act, target=None, *, dice=(), **step):
        return self.answer(Step(act, target, **step), dice)

    def answer(self, answer, dice=()):
        self.last = []
        self._advance(answer)
        self._settle(dice)
        return self.last

    def wins(self, act, target=None, *, margin=1, **step):
        """Take a step whose first roll comes out at this margin."""
        return self.do(act, target, dice=by(margin, self.plan(act, target, **step).contests[0]), **step)

    def turn_of(self, who, dice=()):
        """Pass turns until a new one of this fighter's begins."""
        before = len(self.events)
        self.answer(END_TURN, dice)
        while not (isinstance(self.fight.need, Turn) and self.fight.need.who == who):
            self.answer(END_TURN)
        self.last = self.events[before:]
        return self.last

    def plan(self, act, target=None, **step):
        who = self.fight.need.who if self.fight.need else self.fight.player
        return moves.plan(self.fight, self.fight[who], Step(act, target, **step))

    def contest(self, act, target=None, **step):
        (contest,) = self.plan(act, target, **step).contests
        return contest

    def refusal(self, act, target=None, **step):
        """Why the step is not allowed. The test fails if it is."""
        with pytest.raises(Refusal) as refused:
            self.do(act, target, **step)
        return refused.value

    def all(self, kind):
        return [event for event in self.last if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def _advance(self, answer):
        self.fight, events = rounds.advance(self.fight, answer)
        self.last += events
        self.events += events

    def _settle(self, dice):
        """Unstaged dice come up average."""
        scores = list(dice)
        while isinstance(need := self.fight.need, Throw | Declare):
            if isinstance(need, Declare):
                self._advance(END_TURN)
                continue
            rolls = need.rolls(self.fight)
            self._advance(
                tuple(
                    example(r.thrown, scores.pop(0)) if scores and r.thrown.number else likeliest(r)
                    for r in rolls
                )
            )
        assert not scores, "more dice were staged than thrown"


def duel(*, strict=True, **cast):
    """Wren against the captain alone, by the published rules. `pip={}` keeps another of the cast."""
    return Table(scene(strict=strict, **{"pip": None, "morwen": None, "guards": None, "imp": None, **cast}))


def play_out(fight, policy="tactical"):
    """The game plays both sides, on the seed's dice. Returns the finished fight and its events."""
    fight, events = rounds.begin(fight)
    while need := fight.need:
        if isinstance(need, Throw):
            answer = keyed_dice(fight, need)
        elif isinstance(need, Choice):
            answer = need.options(fight)[0]
        else:
            answer = choose(view(fight, fight[need.who].side), need.who, policy, str(fight.seed)).step
        fight, more = rounds.advance(fight, answer)
        events += more
    return fight, events


def cited(events):
    """The ids of the rules that these events name."""
    return {rule for event in events for rule in event.rules}


def terms(roll):
    """A roll's modifiers, by label."""
    return {modifier.label: modifier.value for modifier in roll.modifiers}


def sheet(rules="dvv", **figures):
    """A change to a cast member's sheet, for `scene`."""
    return {"sheets": {rules: figures}}


@contextmanager
def refused_with(words):
    """The block must be refused, with these words in the reason."""
    with pytest.raises(Refusal) as refused:
        yield
    assert re.search(words, reason(refused.value))


def by(margin, contest):
    """Scores for the dice of a contest that make this margin, and no natural that a ruleset cares about."""
    attack, defence = contest.attack, contest.defence
    plain = [score for score in ways(attack.thrown) if score not in (contest.naturals or ())]
    needed = margin - attack.shape[1] + defence.shape[1]
    mine, theirs = next((mine, mine - needed) for mine in plain if mine - needed in ways(defence.thrown))
    return [mine, theirs] if defence.thrown.number else [mine]
