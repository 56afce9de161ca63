"""One fighter's reading of the fight, for one decision."""

from __future__ import annotations

from typing import NamedTuple

from ai.tactics.balance import balance, foremost
from ai.tactics.errands import Errands, errands
from ai.tactics.personalities import Personality, liking, personality
from ai.tactics.sparring import Blow, Match, blow, match
from arena.engine.dice.odds import chances
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, SOCIAL, Step

LEAST_PAR = 0.004
UNSHOWN = 0.35  # a foe who has not said where an attack will go can still send it elsewhere
WOUND_UP = 2.5  # a big move, in ordinary attacks


class Prospect(NamedTuple):
    """What a step is expected to do. Before it is planned, it is taken to be sure of success."""

    step: Step
    chance: float = 1.0
    blows: tuple[Blow, ...] = ()
    plan: Plan | None = None


class Mind:
    """Values are in shares of a side's strength; `par` is what this fighter's best plain attack is worth."""

    def __init__(
        self, fight: Fight, actor: Fighter, nature: Personality | None = None, explains: bool = True
    ) -> None:
        self.fight, self.actor, self.rules = fight, actor, fight.rules
        self.nature, self.explains = nature or personality(actor), explains
        self.foes, self.friends = fight.foes(actor), fight.friends(actor)
        self.winding = any(fighter.winding for fighter in fight.fighters.values())  # a big move is coming
        self.standings, _, self._matches = balance(fight)
        self.matches: dict[str, Match] = {foe.id: self.match(actor, foe) for foe in self.foes}
        self.likings = {who: liking(self.nature, mine) for who, mine in self.matches.items()}
        self.par, self.swing = LEAST_PAR, 0.0
        for who, mine in self.matches.items():
            if (value := self.standings[who].telling(mine) * self.standings[who].worth) > self.par:
                self.par, self.swing = value, mine.swing
        self.errands: Errands | None = errands(fight, actor, self.standings, self.par)
        self.places: dict[str, float] = {}  # kept by the footing considerations
        self._punches: dict[str, float] = {}
        stakes = self.errands.stakes if self.errands else {}
        self._worths = {who: each.worth + stakes.get(who, 0.0) for who, each in self.standings.items()}

    def match(self, attacker: Fighter, defender: Fighter) -> Match:
        key = attacker.id, defender.id
        if key not in self._matches:
            self._matches[key] = match(self.fight, attacker, defender)
        return self._matches[key]

    def prospect(self, plan: Plan) -> Prospect:
        contests = plan.contests
        if not contests:
            return Prospect(plan.step, plan=plan)
        if plan.step.act not in ATTACKS:
            return Prospect(plan.step, max([chances(contest).hit for contest in contests]), (), plan)
        fighters = self.fight.fighters
        blows = [
            self.telling(blow(self.rules, c, fighters[c.target], plan.sweeps)) for c in contests if c.target
        ]
        return Prospect(plan.step, blows[0].hit if blows else 1.0, tuple(blows), plan)

    def telling(self, dealt: Blow) -> Blow:
        standing = self.standings[dealt.target]
        if standing.tells[dealt.mental] == 1:
            return dealt
        return dealt._replace(progress=standing.progress(dealt))

    def worth(self, fighter: Fighter) -> float:
        return self._worths.get(fighter.id, 0.0)

    def one_blow(self, fighter: Fighter, mental: bool = False) -> float:
        """What one ordinary hit on them is worth."""
        loss = self.rules.loss(fighter, self.rules.figures.blow, mental)
        return self.worth(fighter) * min(1.0, loss / (self.rules.endurance(fighter, mental) or 1))

    def punch(self, fighter: Fighter) -> float:
        """What one of their actions is worth."""
        if fighter.id not in self._punches:
            foes = foremost(self.fight.foes(fighter))
            values = [self.match(fighter, foe).best * self.worth(foe) for foe in foes]
            self._punches[fighter.id] = max(values, default=0.0)
        return self._punches[fighter.id]

    def spared(self, friend: Fighter, edges: float, words: bool = True) -> float:
        """The harm that this many edges of defence would save a friend this round, and not simply deflect."""
        total, company = 0.0, len(self.friends) + 1
        share = 1.0 if company == 1 else UNSHOWN * self.standings[friend.id].share
        for foe in foremost(self.foes):
            theirs, shown = self.match(foe, friend), foe.winding or foe.intent
            saved = theirs.best * (1 - (1 + theirs.swing) ** -edges)
            attacks = share * (self.rules.actions(foe) - bool(shown))
            if shown and shown.target == friend.id and shown.act in ATTACKS:
                total += saved * (words or shown.act not in SOCIAL) * (WOUND_UP if foe.winding else 1.0)
            total += attacks * (saved if words else min(saved, theirs.best - theirs.words))
        return min(1.0, total) * self.worth(friend)

    @property
    def patience(self) -> float:
        """Playing safe is worth less the longer nothing happens, so that no stand-off lasts."""
        return 1 / max(1, self.fight.lull) ** 2 if not (self.errands and self.errands.stalling) else 1.0

    def leader(self) -> Fighter | None:
        """Whom this fighter would guard: the one at stake, or the best of their side."""
        named = [friend for friend in self.friends if friend.named]
        stakes = self.errands.stakes if self.errands else {}
        return max(named, key=lambda f: (f.id in stakes, RANKS.get(f.tier, 0)), default=None)


RANKS = {Tier.LIEUTENANT: 1, Tier.HERO: 2, Tier.BOSS: 3, Tier.LEGEND: 4}
