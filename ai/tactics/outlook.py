"""How a fight will stand a round from now, if everyone makes plain attacks and gets their average.

It is far cheaper than playing the round, and still sees guards, cover, hiding, wise foes and who acts first.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import log

from ai.tactics.balance import balance, foremost
from ai.tactics.considerations.offence import FRESH, unguarding
from ai.tactics.mind import STAYS, WOUND_UP
from ai.tactics.sparring import WORDS, Blow, blow, match
from arena.engine.actions import conditions, house, moves, situation
from arena.engine.actions.rule import offer
from arena.engine.state.conditions import Occasion
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.steps import ATTACKS, Step

Idea = tuple[float, Step, Blow]


def outlook(fight: Fight, side: Side, turns: list[str]) -> float:
    """The log of one side's strength over the other's, after the turn in hand and then these turns."""
    return _Round(fight.copy()).play(side, turns)


class _Round:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.standings, self.strength, self.matches = balance(fight)
        self.up = dict.fromkeys(self.standings, 1.0)  # the chance that each is still standing
        self.left = dict.fromkeys(self.standings, 1.0)  # and the share of them that is not yet worn down
        self.swings: dict[str, float] = {}  # the share that an edge adds to an attack on each
        self.foes = {side: foremost(fight.standing(side.other)) for side in self.strength}

    def play(self, side: Side, turns: list[str]) -> float:
        fight, gains = self.fight, dict.fromkeys(self.strength, 0.0)
        for at, who in enumerate(turns):
            if at == len(fight.waiting) + 1:
                fight.rules.round_ended(fight)
            if who not in self.standings:
                continue
            fighter = fight[who]
            if at:
                moves.refresh(fight, fighter)
                conditions.happen(fight, fighter, Occasion.TURN_BEGINS)
            for _ in range(fighter.actions):
                gains[fighter.side] += self.attack(fighter)
        for who in self.swings:
            gains[fight[who].side] += self.wariness(fight[who])
        return log(self.strength[side] / self.strength[side.other]) + gains[side] - gains[side.other]

    def wariness(self, fighter: Fighter) -> float:
        """The worth of being on guard after repeated attacks, which no change of approach wholly undoes."""
        who, figures = fighter.id, self.fight.rules.figures
        standing = self.standings[who]
        repeats = max(0, sum([fighter.marks.get(mark, 0) for mark in house.WISE_MARKS.values()]) - 1)
        edges = min(repeats * figures.wise, 2 * figures.wisest) / figures.edge
        to_come = min(FRESH, standing.effort * self.left[who]) * self.up[who] * min(standing.tells)
        return edges * self.swings[who] * to_come * standing.worth / standing.effort

    def attack(self, actor: Fighter) -> float:
        """Make their next attack, and say what it is worth."""
        shown, force = actor.winding or actor.intent, WOUND_UP * self.caught(actor) if actor.winding else 1.0
        actor.winding = actor.intent = None
        ideas = [idea for foe in self.foes[actor.side] for idea in self.ideas(actor, foe)]
        if not ideas:
            return 0.0
        best = max(ideas, key=lambda idea: idea[0])
        if shown and shown.act in ATTACKS:
            words = shown.act in WORDS
            kept = (idea for idea in ideas if idea[1].target == shown.target and idea[2].mental == words)
            best = next(kept, best)
        _, step, rough = best
        who, acts = rough.target, self.up[actor.id]
        foe = self.fight[who]
        # The one that is made gets the ruleset's own modifiers too, such as for wounds or a worn defence.
        made = blow(self.fight.rules, situation.contest(self.fight, actor, step, foe), foe)
        value = self.worth(made)
        self.left[who] = max(0.0, self.left[who] - acts * made.progress)
        self.up[who] = min(self.up[who] * (1 - acts * made.fell), 2 * self.left[who])
        if foe.weakness and house.exploits(self.fight, actor, step, foe):
            foe.weakness = None
        house.grow_wise(self.fight, foe, step)
        conditions.happen(self.fight, foe, Occasion.ATTACKED)
        conditions.happen(self.fight, actor, Occasion.ATTACKS)
        actor.last_seen = None
        return acts * force * value

    def caught(self, actor: Fighter) -> float:
        """How many foes are likely to be under their big attack when it lands."""
        there = [foe for foe in self.foes[actor.side] if actor.winding and foe.zone == actor.winding.place]
        return sum([1.0 if conditions.stuck(self.fight, foe) else STAYS for foe in there])

    def ideas(self, actor: Fighter, foe: Fighter) -> Iterator[Idea]:
        """Their best blow and their best words against one foe."""
        fight = self.fight
        mine = self.matches.get((actor.id, foe.id))
        if mine is None:
            mine = self.matches[actor.id, foe.id] = match(fight, actor, foe)
        self.swings.setdefault(foe.id, min(0.5, mine.swing))
        near = fight.distance(actor, foe) <= (0 if conditions.snare(fight, actor) else actor.sheet.speed)
        acts = (
            [mine.best_words] if foe.hidden else [mine.best_blow if near else mine.best_shot, mine.best_words]
        )
        if foe.weakness and foe.studied:
            acts += [
                act for act in mine.by_act if act in foe.weakness.to and (act in WORDS or not foe.hidden)
            ]
        for act in filter(None, acts):
            step = offer(act, foe.id)
            added = situation.modifiers(fight, actor, step, foe)
            extra = (
                fight.rules.figures.blow if foe.weakness and house.exploits(fight, actor, step, foe) else 0
            )
            rough = mine.helped(act, sum([modifier.value for modifier in added]), extra)
            later = unguarding(fight.rules.figures, foe, self.standings[foe.id], act in WORDS)
            yield self.worth(rough) + later * mine.swing * (1 - rough.fell), step, rough

    def worth(self, attack: Blow) -> float:
        who, standing = attack.target, self.standings[attack.target]
        value = standing.progress(attack) * standing.worth + attack.fell * standing.bounty
        return value * min(self.up[who], 2 * self.left[who])
