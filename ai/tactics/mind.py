"""One fighter's reading of the fight, for one decision."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from ai.tactics.attention import RANKS, attended
from ai.tactics.balance import balance, foremost
from ai.tactics.errands import Errands, errands
from ai.tactics.openings import let_be
from ai.tactics.personalities import Personality, liking, personality
from ai.tactics.sparring import Blow, Match, blow, match
from arena.engine.actions import conditions
from arena.engine.dice.odds import chances
from arena.engine.flow import initiative
from arena.engine.flow.turns import Declare
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, Step

LEAST_PAR = 0.004
UNSHOWN = 0.35  # a foe who has not said where an attack will go can still send it elsewhere
STAYS, FRIEND_STAYS = (
    0.35,
    0.5,
)  # the chance that someone who can leave is still under an attack that was shown
WOUND_UP = 2.5  # a big move, in ordinary attacks


class Prospect(NamedTuple):
    """What a step is expected to do. Before it is planned, it is taken to be sure of success."""

    step: Step
    chance: float = 1.0
    blows: tuple[Blow, ...] = ()
    plan: Plan | None = None
    strays: tuple[Blow, ...] = ()  # on the actor's own side


class Threat(NamedTuple):
    """One foe's plain attacks on one fighter."""

    foe: Fighter
    match: Match
    barred: tuple[str, ...]  # the acts that cannot reach
    usual: float  # the progress that the best of the rest makes
    first: int  # how many come before the fighter's next turn
    each: int  # and in each round after it


class Mind:
    """Values are in shares of a side's strength; `par` is what this fighter's best plain attack is worth."""

    def __init__(
        self,
        fight: Fight,
        actor: Fighter,
        nature: Personality | None = None,
        explains: bool = True,
        tricky: bool = True,
        declaring: bool | None = None,
        gentle: bool = False,
    ) -> None:
        """Without `tricky` they try no manoeuvre. With `declaring`, the move is only being shown."""
        self.fight, self.actor, self.rules = fight, actor, fight.rules
        self.nature, self.explains, self.tricky = nature or personality(actor), explains, tricky
        self.declaring = isinstance(fight.need, Declare) if declaring is None else declaring
        self.let_be = let_be(fight, actor, gentle)
        self.memo: dict[Hashable, float] = {}  # kept by `burdens` and `payoffs`
        self.near = near = attended(fight, actor)
        self.foes, self.friends = near.foes(actor), near.friends(actor)
        self.winding = any(fighter.winding for fighter in near.fighters.values())  # a big move is coming
        self.standings, _, self._matches = balance(near)
        self.matches: dict[str, Match] = {foe.id: self.match(actor, foe) for foe in self.foes}
        self.likings = {who: liking(self.nature, mine) for who, mine in self.matches.items()}
        self.par, self.swing = LEAST_PAR, 0.0
        for who, mine in self.matches.items():
            if (value := self.standings[who].telling(mine) * self.standings[who].worth) > self.par:
                self.par, self.swing = value, mine.swing
        self.errands: Errands | None = errands(fight, actor, self.standings, self.par)
        self.places: dict[str, float] = {}  # kept by the footing considerations
        self._prey: dict[str, Fighter | None] = {}
        self._punches: dict[str, float] = {}
        self._threats: dict[tuple[str, str], list[Threat]] = {}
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
        if plan.step.act not in ATTACKS or contests[0].harm is None:
            return Prospect(plan.step, max([chances(contest).hit for contest in contests]), (), plan)
        blows = [
            self.telling(blow(self.rules, contest, self.fight[contest.target], plan.sweeps))
            for contest in contests
            if contest.target and contest.target in self.standings
        ]
        if plan.step.aimed:
            return self._aimed(plan, blows)
        return Prospect(plan.step, blows[0].hit if blows else 1.0, tuple(blows), plan)

    def _aimed(self, plan: Plan, blows: list[Blow]) -> Prospect:
        """An attack that is shown beforehand catches only those who are still there."""
        caught: dict[bool, list[Blow]] = {True: [], False: []}
        for each in blows:
            victim = self.fight[each.target]
            own, free = victim.side is self.actor.side, not conditions.stuck(self.fight, victim)
            stays = (FRIEND_STAYS if own else STAYS) if free and (plan.winds_up or self.declaring) else 1.0
            caught[own].append(each.scaled(stays))
        chance = max([each.hit for each in blows if each.target in self.matches], default=0.0)
        return Prospect(plan.step, chance, tuple(caught[False]), plan, tuple(caught[True]))

    @cached_property
    def aims(self) -> list[tuple[Fighter, Step]]:
        """The attacks on places that have been shown, and by whom."""
        shown = [(each, each.winding or each.intent) for each in (*self.foes, *self.friends)]
        return [(each, step) for each, step in shown if step and step.aimed and (step.prop or each.winding)]

    @cached_property
    def turns_away(self) -> dict[str, int]:
        """How soon each fighter acts after the actor, who counts as 0."""
        order = [who for who in initiative.lineup(self.near) if who in self.standings]
        at = order.index(self.actor.id) if self.actor.id in order else 0
        return dict.fromkeys(self.standings, len(order)) | {
            w: (n - at) % len(order) for n, w in enumerate(order)
        }

    def prey(self, fighter: Fighter) -> Fighter | None:
        """Whom they do best to attack."""
        if fighter.id not in self._prey:
            foes = self.rivals[fighter.side]
            self._prey[fighter.id] = max(
                foes, key=lambda f: self.match(fighter, f).best * self.worth(f), default=None
            )
        return self._prey[fighter.id]

    @cached_property
    def rivals(self) -> dict[Side, list[Fighter]]:
        """The foremost of each side's foes."""
        return {side: foremost(self.near.standing(side.other)) for side in (Side.HERO, Side.VILLAIN)}

    def threats(self, fighter: Fighter, zone: str) -> list[Threat]:
        """What each of their foremost foes could do to them, were they in that zone."""
        key = fighter.id, zone
        if key not in self._threats:
            self._threats[key] = [self._threat(foe, fighter, zone) for foe in self.rivals[fighter.side]]
        return self._threats[key]

    def _threat(self, foe: Fighter, fighter: Fighter, zone: str) -> Threat:
        reach = 0 if conditions.stuck(self.fight, foe) else foe.sheet.speed
        barred = (Act.STRIKE,) if self.fight.stage.distance(foe.zone, zone) > reach else ()
        theirs, each = self.match(foe, fighter), self.standings[foe.id].actions
        sooner = fighter.id == self.actor.id or self.turns_away[foe.id] < self.turns_away[fighter.id]
        first = max(0, self.actor.actions - 1) if foe.id == self.actor.id else each * sooner
        usual = self.standings[fighter.id].best_of(*theirs.under(0, 0, (), barred))
        return Threat(foe, theirs, barred, usual, first, each)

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
            prey = self.prey(fighter)
            self._punches[fighter.id] = self.match(fighter, prey).best * self.worth(prey) if prey else 0.0
        return self._punches[fighter.id]

    def spared(self, friend: Fighter, edges: float, words: bool = True) -> float:
        """The harm that this many edges of defence would save a friend this round, and not simply deflect."""
        total, company = 0.0, len(self.friends) + 1
        share = 1.0 if company == 1 else UNSHOWN * self.standings[friend.id].share
        for foe in foremost(self.foes):
            theirs, shown = self.match(foe, friend), foe.winding or foe.intent
            saved = theirs.best * (1 - (1 + theirs.swing) ** -edges)
            attacks = share * (self.standings[foe.id].actions - bool(shown))
            if shown and shown.act in ATTACKS and (shown.target == friend.id or self._pinned(friend, shown)):
                total += saved * (words or shown.act not in SOCIAL) * (WOUND_UP if foe.winding else 1.0)
            total += attacks * (saved if words else min(saved, theirs.best - theirs.words))
        return min(1.0, total) * self.worth(friend)

    def _pinned(self, friend: Fighter, shown: Step) -> bool:
        return shown.aimed and shown.place == friend.zone and bool(conditions.stuck(self.fight, friend))

    @property
    def patience(self) -> float:
        """Playing safe is worth less the longer nothing happens, so that no stand-off lasts."""
        return 1 / max(1, self.fight.lull) ** 2 if not (self.errands and self.errands.stalling) else 1.0

    def leader(self) -> Fighter | None:
        """Whom this fighter would guard: the one at stake, or the best of their side."""
        named = [friend for friend in self.friends if friend.named]
        stakes = self.errands.stakes if self.errands else {}
        return max(named, key=lambda f: (f.id in stakes, RANKS.get(f.tier, 0)), default=None)
