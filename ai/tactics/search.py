"""Look-ahead: play the best few ideas out over every outcome, and see how the fight then stands.

It is bounded by the positions visited and never by the clock, so a seed replays the same on any machine.
"""

from __future__ import annotations

from math import exp, log

from ai.tactics.balance import balance
from ai.tactics.considerations import offence, score
from ai.tactics.mind import Mind, Prospect
from ai.tactics.personalities import PLAIN
from ai.tactics.tactical import Scored, ranked
from arena.engine import initiative, rounds
from arena.engine.fight import Ending, Fight, Phase
from arena.engine.fighters import Side
from arena.engine.steps import ATTACKS, Step
from arena.engine.tasks import Answer, Choice, Decision, Refusal, Throw
from arena.engine.turns import END_TURN, Declare, EndTurn, Turn

NODES = 120  # for each decision; a move weighed afresh counts as WEIGHING of them
WEIGHING = 3
DEEPEST = 4  # actions
IDEAS = 3
NEAR_ENOUGH = 0.6  # of the best score, for an idea to be worth playing out
CHARACTER = 0.2  # how much of a personality's leaning survives a second thought
STEEPNESS = 1.5  # of the chance of winning, against the log of the sides' strengths
FAINT = 0.01  # a branch less likely than this is left out


class _SpentError(Exception):
    """The nodes have run out."""


def search(mind: Mind) -> Scored | None:
    fight, actor = mind.fight, mind.actor
    ideas = ranked(mind, IDEAS)
    if not ideas or not actor.actions:
        return next(iter(ideas), None)
    cool = Mind(fight, actor, PLAIN)
    ideas = [idea for idea in ideas if idea[0] > 0 and idea[0] >= NEAR_ENOUGH * ideas[0][0]]
    for _, prospect in ranked(cool, 1):
        if all(prospect.step != known.step for _, known in ideas) and (value := score(mind, prospect)) > 0:
            ideas.append((value, prospect))
    if len(ideas) < 2 or not (ideas[0][1].plan and ideas[0][1].plan.cost):
        return next(iter(ideas), None)
    ideas = [idea for idea in ideas if idea[1].plan and idea[1].plan.cost]
    extras = [_unplayed(cool, prospect, value) for value, prospect in ideas]
    ahead, start = _Lookahead(actor.side), _on_turn(mind)
    values = [(1 - CHARACTER) * score(cool, prospect) + CHARACTER * value for value, prospect in ideas]
    for depth in range(DEEPEST):
        try:
            values = [
                ahead.after(start, prospect.step, depth, extra, 1.0)
                for (_, prospect), extra in zip(ideas, extras, strict=True)
            ]
        except _SpentError:
            break
        if ahead.nodes < NODES * 2 / 3:  # the next depth would not fit
            break
    return ideas[values.index(max(values))]


def _unplayed(cool: Mind, prospect: Prospect, own_score: float) -> float:
    """What a move is worth beyond the harm that the look-ahead will see for itself."""
    value = ((1 - CHARACTER) * score(cool, prospect) + CHARACTER * own_score) * cool.par
    if prospect.step.act in ATTACKS and not (prospect.plan and prospect.plan.winds_up):
        value -= sum(part.weigh(cool, prospect) for part in (offence.harm, offence.threat, offence.finish))
    return value


def _on_turn(mind: Mind) -> Fight:
    """The fight as it will be on the fighter's turn, which for a shown intent is still to come."""
    fight, actor = mind.fight, mind.actor
    if not isinstance(fight.need, Declare):
        return fight
    fight, order = fight.copy(), initiative.lineup(fight)
    fight.fighters[actor.id], fight.actor = actor.copy(), actor.id
    fight.phase = Phase.HERO_TURN if actor.side is Side.HERO else Phase.VILLAIN_TURN
    fight.waiting = order[order.index(actor.id) + 1 :] if actor.id in order else ()
    fight.pending = [EndTurn(actor.id), Turn(actor.id)]
    return fight


class _Lookahead:
    """Values are one side's chance of winning. After the first move, everyone plays their plain best."""

    def __init__(self, side: Side) -> None:
        self.side, self.nodes = side, NODES

    def spend(self, nodes: int) -> None:
        self.nodes -= nodes
        if self.nodes < 0:
            raise _SpentError

    def after(self, fight: Fight, answer: Answer, depth: int, extra: float, reach: float) -> float:
        self.spend(1)
        try:
            fight, _ = rounds.advance(fight, answer, rounds.by_table)
        except Refusal:
            return self.standing(fight, extra)
        need = fight.need
        if need is None:
            return self.result(fight)
        if isinstance(need, Throw):
            return sum(
                chance * self.after(fight, thrown, depth, extra, reach * chance)
                for chance, thrown in _coarse(list(need.branches(fight)), reach)
            )
        if isinstance(need, Choice):
            return self.after(fight, need.options(fight)[0], depth, extra, reach)
        assert isinstance(need, Decision)
        return self.onward(fight, need, depth, extra, reach)

    def onward(self, fight: Fight, need: Decision, depth: int, extra: float, reach: float) -> float:
        mover = fight[need.who]
        if not fight.foes(mover) or (not depth and mover.side is not self.side):
            return self.standing(fight, extra)
        if isinstance(need, Declare) or not mover.actions:
            if not depth:
                return self.standing(fight, extra)
            return self.after(fight, END_TURN, depth, extra, reach)
        if not depth and mover.acted == 0:
            return self.standing(fight, extra)
        self.spend(WEIGHING)
        mind = Mind(fight, mover, PLAIN)
        value, best = next(iter(ranked(mind, 1)), (0.0, Prospect(END_TURN)))
        if not depth:
            return self.standing(fight, extra + value * mind.par)
        step: Step = best.step if value > 0 else END_TURN
        sign = 1 if mover.side is self.side else -1
        # An action spent on mending matters is worth no more than the attack that it replaces: the first
        # move has been credited already with the trouble that it makes.
        later = min(mind.par, _unplayed(mind, best, value))
        return self.after(fight, step, depth - 1, extra + sign * later, reach)

    def standing(self, fight: Fight, extra: float) -> float:
        strength = balance(fight).strength
        ours, theirs = strength[self.side], strength[self.side.other]
        if not (ours and theirs):
            return float(bool(ours))
        return 1 / (1 + exp(max(-50.0, min(50.0, -STEEPNESS * (log(ours / theirs) + extra)))))

    def result(self, fight: Fight) -> float:
        if fight.ending is Ending.DRAW:
            return 0.5
        return float((fight.ending is Ending.WON) == (self.side is Side.HERO))


def _coarse(branches: list[tuple[float, Answer]], reach: float) -> list[tuple[float, Answer]]:
    """Without the faintest branches, whose chances the others share."""
    kept = [branch for branch in branches if branch[0] * reach >= FAINT] or [
        max(branches, key=lambda b: b[0])
    ]
    total = sum(chance for chance, _ in kept)
    return [(chance / total, thrown) for chance, thrown in kept]
