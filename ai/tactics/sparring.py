"""What one fighter's plain attacks would do to another, other things being equal.

The ruleset is asked once, about fresh copies that stand face to face, and the answer is kept for the scene.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

from arena.engine.actions import moves
from arena.engine.dice.contests import Contest
from arena.engine.dice.odds import chances
from arena.engine.dice.rolls import Modifier
from arena.engine.ruleset import Ruleset
from arena.engine.state.fight import Fight, Phase
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.stage import Stage
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal

PLAIN_ATTACKS = (Act.STRIKE, Act.SHOOT, Act.CAST, Act.INTIMIDATE, Act.PERSUADE, Act.DECEIVE)
BLOWS, WORDS = PLAIN_ATTACKS[:3], PLAIN_ATTACKS[3:]
MOST_NOTES = 20_000


class Blow(NamedTuple):
    """What one contest can be expected to do to its target."""

    target: str
    hit: float
    wound: float  # the chance that it takes anything off them
    loss: float  # on their gauge, no more than they have left
    progress: float  # the same, as a share of what they have left
    fell: float  # the chance that it puts them out
    mental: bool

    def scaled(self, chance: float) -> Blow:
        """As if it had only this chance of being made."""
        who, hit, wound, loss, progress, fell, mental = self
        return Blow(
            who, chance * hit, chance * wound, chance * loss, chance * progress, chance * fell, mental
        )


class Match:
    """The progress that one action makes, by each plain attack and by the best of each kind."""

    def __init__(self, rules: Ruleset, contests: dict[Act, Contest], target: Fighter) -> None:
        self._rules, self._contests, self._target = rules, contests, target
        self._blows: dict[tuple[Act, int, int], Blow] = {}
        self.likings: dict[object, Any] = {}  # kept by `personalities.liking`
        self._under: dict[object, tuple[float, float]] = {}
        self.by_act = {act: self.helped(act).progress for act in contests}
        strike, shoot, cast, *words = (self.by_act.get(act, 0.0) for act in PLAIN_ATTACKS)
        self.close = max(strike, shoot, cast)  # by blows, at arm's length
        self.far = max(shoot, cast)  # by blows, from a distance
        self.words = max(words)
        self.best = max(self.close, self.words)
        self.best_blow, self.best_shot, self.best_words = map(self._best_of, (BLOWS, BLOWS[1:], WORDS))
        self.swing = 0.0  # the share that one edge adds to the best
        if self.best and (act := self._best_of(PLAIN_ATTACKS)):
            self.swing = min(1.0, self.helped(act, rules.figures.edge).progress / self.best - 1)

    def _best_of(self, acts: tuple[Act, ...]) -> Act | None:
        return max(filter(self.by_act.__contains__, acts), key=self.by_act.__getitem__, default=None)

    def helped(self, act: Act, bonus: int = 0, harm: int = 0) -> Blow:
        """A plain attack, with a bonus to its roll and to its harm."""
        found = self._blows.get((act, bonus, harm))
        if found is None:
            contest = self._contests[act]
            if bonus:
                contest = contest._replace(attack=contest.attack.plus(Modifier("", bonus, "")))
            if harm and contest.harm:
                contest = self._rules.add_harm(contest, [Modifier("", harm, "")])
            found = self._blows[act, bonus, harm] = blow(self._rules, contest, self._target)
        return found

    def under(
        self, bonus: int, harm: int, only: tuple[str, ...], barred: tuple[str, ...]
    ) -> tuple[float, float]:
        """The progress of the best blow and the best words, with a condition's modifiers and bans."""
        key = bonus, harm, only, barred
        if key not in self._under:
            best = [0.0, 0.0]
            for act in self._contests:
                if act not in barred:
                    made = self.helped(act, bonus, harm) if not only or act in only else self.helped(act)
                    best[act in WORDS] = max(best[act in WORDS], made.progress)
            self._under[key] = best[0], best[1]
        return self._under[key]

    @cached_property
    def exploits(self) -> list[Blow]:
        """The best blow and the best words, were each to play on a weakness."""
        figures, best = self._rules.figures, filter(None, (self.best_blow, self.best_words))
        return [self.helped(act, figures.weakness, figures.blow) for act in best]


def attempt(fight: Fight, actor: Fighter, step: Step) -> Plan | None:
    try:
        return moves.plan(fight, actor, step)
    except Refusal:
        return None


def blow(rules: Ruleset, contest: Contest, target: Fighter, sweeps: bool = False) -> Blow:
    odds = chances(contest)
    if contest.harm is None:
        return Blow(target.id, odds.hit, 0, 0, 0, 0, False)
    mental = contest.harm.mental
    left = rules.endurance(target, mental) or 1
    swept = rules.figures.sweep - 1 if sweeps and target.tier is Tier.MOB else 0
    wound = loss = fell = 0.0
    for harm, chance in odds.harm:
        if lost := rules.loss(target, harm, mental):
            wound += chance
            if lost + swept >= left:
                fell += chance
            else:
                loss += chance * (lost + swept)
    loss += fell * left
    return Blow(target.id, odds.hit, wound, loss, loss / left, fell, mental)


def notes(fight: Fight) -> dict[Hashable, Any]:
    """Answers that hold for the whole scene, which owns them. Forgetting them changes nothing."""
    found = fight.stage.notes
    if len(found) > MOST_NOTES:
        found.clear()
    return found


def build(fighter: Fighter) -> Hashable:
    """All that `attacks` depends on."""
    return fighter.id, fighter.side, fighter.members, id(fighter.sheet), *[item.id for item in fighter.items]


def state(fighter: Fighter) -> Hashable:
    """All that `match` depends on, for a defender."""
    return build(fighter), fighter.harm, fighter.strain


def attacks(fight: Fight, attacker: Fighter, defender: Fighter) -> dict[Act, Contest]:
    known, key = notes(fight), ("attacks", build(attacker), build(defender))
    found: dict[Act, Contest] | None = known.get(key)
    if found is None:
        known[key, "sheets"] = (
            attacker.sheet,
            defender.sheet,
        )  # a key names a sheet by identity: keep it alive
        found = known[key] = _spar(fight.stage, attacker, defender)
    return found


def _spar(stage: Stage, *pair: Fighter) -> dict[Act, Contest]:
    zone = next(iter(stage.zones))
    one, other = (_fresh(fighter, zone) for fighter in pair)
    ring = Fight(stage, {one.id: one, other.id: other}, {}, one.id, phase=Phase.HERO_TURN, round=1)
    plans = {act: attempt(ring, one, Step(act, other.id)) for act in PLAIN_ATTACKS}
    return {act: plan.contests[0] for act, plan in plans.items() if plan and plan.contests}


def _fresh(f: Fighter, zone: str) -> Fighter:
    return Fighter(
        f.id, f.name, f.side, f.tier, f.sheet, zone, items=f.items, size=f.size, members=f.members, actions=1
    )


def match(fight: Fight, attacker: Fighter, defender: Fighter) -> Match:
    known, key = notes(fight), (build(attacker), state(defender))
    found: Match | None = known.get(key)
    if found is None:
        target = _fresh(defender, defender.zone)
        target.harm, target.strain = defender.harm, defender.strain
        found = known[key] = Match(fight.rules, attacks(fight, attacker, defender), target)
    return found
