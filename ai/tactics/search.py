"""Look-ahead: play the best few ideas out over every outcome, and see how the fight stands a round later.

It is bounded by the positions visited and never by the clock, so a seed replays the same on any machine.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate
from math import exp

from ai.tactics.considerations import offence, score
from ai.tactics.mind import Mind, Prospect
from ai.tactics.outlook import outlook
from ai.tactics.personalities import PLAIN
from ai.tactics.tactical import Scored, ranked
from arena.engine.actions import house
from arena.engine.flow import initiative, rounds
from arena.engine.flow.turns import Declare, EndTurn, Turn
from arena.engine.state import goals
from arena.engine.state.fight import Ending, Fight, Phase
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, Step
from arena.engine.state.tasks import Answer, Choice, Decision, Refusal, Throw

NODES = 40  # for each idea; past them, each throw comes up average
IDEAS = 5
NEAR_ENOUGH = 0.5  # of the best score, for an idea to be worth playing out
CHARACTER = 0.2  # how much of a personality's leaning survives a second thought
FIRST_THOUGHT = 0.6  # how much a move's score still counts, once it has been played out
STEEPNESS = 1.5  # of the chance of winning, against the log of the sides' strengths
FAINT = 0.03  # a branch less likely than this is joined to its neighbours
GROWTH = 1.25  # of a lead, over a round

# What the look-ahead sees for itself, and so must not count again from a move's score.
FORESEEN = (offence.harm, offence.threat, offence.finish, offence.variety, offence.interrupt)

Branch = tuple[float, Answer]


def search(mind: Mind) -> Scored | None:
    if isinstance(mind.fight.need, Declare):
        mind = Mind(_on_turn(mind), mind.actor, mind.nature, declaring=True)
    fight, actor = mind.fight, mind.actor
    own = ranked(mind, 1)
    crowded = mind.near is not fight  # a round among so many is too long to play out
    if crowded or not (own and own[0][0] > 0 and own[0][1].plan and own[0][1].plan.cost):
        return next(iter(own), None)
    cool = Mind(fight, actor, replace(PLAIN, tricks=mind.nature.tricks), declaring=mind.declaring)
    ideas = _ideas(mind, cool, own[0][1])
    if len(ideas) < 2:
        return own[0]
    ahead = _Lookahead(fight)

    def value(idea: Prospect) -> float:
        worth = (1 - CHARACTER) * score(cool, idea) + CHARACTER * score(mind, idea)
        return ahead.value(cool, idea, worth * cool.par)

    best = max(ideas, key=value)
    return max(score(mind, best), 1e-9), best


def _ideas(mind: Mind, cool: Mind, own: Prospect) -> list[Prospect]:
    """The fighter's own first thought, and a cool head's best few that are not out of character."""
    best = ranked(cool, IDEAS)
    ideas = [own, *(idea for value, idea in best if value > 0 and value >= NEAR_ENOUGH * best[0][0])]
    tastes, unique = mind.nature.tastes, {idea.step: idea for idea in ideas}.values()
    return [idea for idea in unique if idea.plan and idea.plan.cost and tastes.get(idea.step.act, 1)]


def _on_turn(mind: Mind) -> Fight:
    """The fight as it will be on the fighter's turn, which for a shown intent is still to come."""
    fight, actor = mind.fight, mind.actor
    fight, order = fight.copy(), initiative.lineup(fight)
    coming = (*fight.waiting, *order, actor.id)
    sooner = coming[: coming.index(actor.id)]
    fight.fighters[actor.id], fight.actor = actor.copy(), actor.id
    fight.phase = Phase.HERO_TURN if actor.side is Side.HERO else Phase.VILLAIN_TURN
    fight.waiting = order[order.index(actor.id) + 1 :] if actor.id in order else ()
    fight.pending = [EndTurn(actor.id), Turn(actor.id)]
    for friend in fight.friends(actor):
        if friend.id in sooner:
            _anticipate(fight, friend)
    return fight


def _anticipate(fight: Fight, friend: Fighter) -> None:
    """A friend who goes first will have put their target on guard."""
    shown = friend.winding or friend.intent
    if not (shown and shown.act in ATTACKS and shown.target):
        return
    target = fight[shown.target]
    house.grow_wise(fight, target, shown)
    if fight.rules.actions(friend) > 1:  # the second attack will most likely be of the other kind
        house.grow_wise(fight, target, Step(Act.STRIKE if shown.act in SOCIAL else Act.PERSUADE))


class _Lookahead:
    """Values are the mover's side's chance of winning."""

    def __init__(self, fight: Fight) -> None:
        need = fight.need
        assert isinstance(need, Turn)
        self.who, self.side, self.nodes = need.who, fight[need.who].side, NODES
        order = [who for who in initiative.lineup(fight) if who not in fight.waiting and who != self.who]
        self.turns = [self.who, *fight.waiting, *order, self.who]
        self.start = fight.copy()
        self.start.pending = [_Pause(self.who), need]

    def value(self, cool: Mind, idea: Prospect, worth: float) -> float:
        """`worth` is the move's score as a share of a side's strength."""
        assert idea.plan
        self.nodes, act = NODES, idea.step.act
        if act in ATTACKS and not (idea.step.effect or idea.step.aimed):
            seen = sum(part.weigh(cool, idea) for part in FORESEEN if act in part.acts)
            return self.after(self.start, idea.step, GROWTH * (worth - seen) + FIRST_THOUGHT * worth, 1.0)
        spent = self.start.copy()
        spent[self.who].actions -= idea.plan.cost
        return self.standing(spent, (GROWTH + FIRST_THOUGHT) * worth)

    def after(self, fight: Fight, answer: Answer, extra: float, reach: float) -> float:
        self.nodes -= 1
        try:
            fight, _ = rounds.advance(fight, answer, rounds.by_table)
        except Refusal:
            return self.standing(fight, extra)
        need = fight.need
        if isinstance(need, Throw):
            branches = _coarse(list(need.branches(fight)), reach if self.nodes > 0 else 0.0)
            return sum(
                chance * self.after(fight, thrown, extra, reach * chance) for chance, thrown in branches
            )
        if isinstance(need, Choice):
            return self.after(fight, need.options(fight)[0], extra, reach)
        return self.standing(fight, extra)

    def standing(self, fight: Fight, extra: float) -> float:
        if ending := goals.ending(fight):
            return 0.5 if ending is Ending.DRAW else float((ending is Ending.WON) == (self.side is Side.HERO))
        lead = outlook(fight, self.side, self.turns) + extra
        return 1 / (1 + exp(max(-50.0, min(50.0, -STEEPNESS * lead))))


@dataclass(frozen=True)
class _Pause(Decision, name="pause"):
    """Holds the fight once the move has had all of its effects."""


def _coarse(branches: list[Branch], reach: float) -> list[Branch]:
    """Each run of faint neighbours becomes one branch, so that a long tail of rare blows still counts."""
    runs: list[list[Branch]] = []
    for branch in branches:
        if not runs or _chance(runs[-1]) * reach >= FAINT:
            runs.append([])
        runs[-1].append(branch)
    return [(_chance(run), _median(run)) for run in runs]


def _chance(run: list[Branch]) -> float:
    return sum([chance for chance, _ in run])


def _median(run: list[Branch]) -> Answer:
    below = list(accumulate(chance for chance, _ in run))
    return run[bisect_left(below, below[-1] / 2)][1]
