"""The policies, and what binds them all: a shown intent is kept, and an order is followed."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from ai.tactics import baselines, orders, talking
from ai.tactics.considerations import reasons
from ai.tactics.mind import Mind
from ai.tactics.picks import Option, Pick
from ai.tactics.search import search
from ai.tactics.sparring import attempt
from ai.tactics.tactical import Scored, ranked, weigh
from arena.engine.actions import conditions, moves
from arena.engine.flow.turns import END_TURN, Declare
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Act, Step

POLICIES = ("random", "repeat", "greedy", "erring", "plain", "tactical", "search")
WHIMSICAL = ("random", "erring")  # the others always do the same in the same position
DIFFICULTIES = {"easy": "erring", "normal": "tactical", "hard": "search"}

STILL_GOOD = 0.4  # an intent is dropped once it is worth less than this share of the best move
SLIPS = 0.75  # how often the erring policy goes with a lesser idea
IDEAS = 8
PASS = Pick(END_TURN, ("there is nothing more worth doing this turn",))


def choose(seen: Fight, who: str, policy: str, noise: str = "") -> Pick:
    """The step for the decision that `seen`, a side's view, is waiting on. `noise` seeds any whims."""
    return _choose(seen, who, policy, noise, explains=True)


def decide(seen: Fight, who: str, policy: str, noise: str = "") -> Step:
    """The step that `choose` gives, without the work of saying why."""
    return _choose(seen, who, policy, noise, explains=False).step


def _choose(seen: Fight, who: str, policy: str, noise: str, explains: bool) -> Pick:
    if policy not in POLICIES:
        raise ValueError(f"no such policy: {policy}")
    actor = _actor(seen, who)
    if not seen.foes(actor):
        return PASS

    def whim() -> Random:
        return Random(f"whim/{noise}/{seen.round}/{who}/{actor.acted}/{actor.moved}/{len(seen.pending)}")

    if policy in ("random", "repeat", "greedy"):
        return _baseline(seen, actor, policy, whim)
    opener = None if policy == "plain" else talking.opener(seen, actor)
    if opener and not talking.can_wait(seen, actor, opener.step):
        return opener
    pick = _considered(seen, actor, policy, whim, explains)
    return opener if opener and not pick.step.gist.fact else pick


def _considered(seen: Fight, actor: Fighter, policy: str, whim: Callable[[], Random], explains: bool) -> Pick:
    mind = Mind(seen, actor, explains=explains, tricky=policy != "plain", gentle=policy == "erring")
    if bound := orders.obey(mind) or _kept(mind):
        return bound
    if policy == "search":
        return _pick(mind, search(mind))
    if policy == "erring":
        return _pick(mind, _slip(ranked(mind, IDEAS), whim()))
    return _pick(mind, next(iter(ranked(mind, 1)), None))


def rank(seen: Fight, who: str, most: int | None = None) -> list[Option]:
    """Every move that is open to a fighter, or the `most` best of them, best first."""
    actor = _actor(seen, who)
    if not seen.foes(actor):
        return []
    mind = Mind(seen, actor)
    return [Option(p.plan, value, reasons(mind, p)) for value, p in ranked(mind, most) if p.plan]


def _actor(seen: Fight, who: str) -> Fighter:
    return moves.refreshed(seen, seen[who]) if isinstance(seen.need, Declare) else seen[who]


def _pick(mind: Mind, best: Scored | None) -> Pick:
    if best is None or best[0] <= 0:
        return PASS
    return Pick(best[1].step, reasons(mind, best[1]) or ("nothing better offers itself",))


def _baseline(seen: Fight, actor: Fighter, policy: str, whim: Callable[[], Random]) -> Pick:
    intent = actor.intent
    if intent and intent.act not in (Act.WAIT, Act.MOVE) and (p := attempt(seen, actor, intent)) and p.cost:
        return Pick(intent, ("that was the plan",))
    if policy == "random":
        return baselines.random(seen, actor, whim())
    return baselines.repeat(seen, actor) if policy == "repeat" else baselines.greedy(seen, actor)


def _kept(mind: Mind) -> Pick | None:
    """The intent that was shown, unless events have made it impossible or plainly foolish."""
    intent = mind.actor.intent
    shown = weigh(mind, intent) if intent and (intent.trigger or intent.act is not Act.WAIT) else None
    if shown is None:
        return None
    value, prospect = shown
    if prospect.step.aimed and prospect.strays and not prospect.blows:
        return None
    if prospect.step.act is Act.MOVE and (value <= 0 or mind.actor.moved):
        return None
    if value < STILL_GOOD or conditions.flames(mind.actor):
        best = ranked(mind, 1)
        if best and value < STILL_GOOD * best[0][0] and prospect.step.act is not Act.MOVE:
            return None
    return Pick(prospect.step, reasons(mind, prospect) or ("that was the plan",))


def _slip(ideas: list[Scored], whim: Random) -> Scored | None:
    """A person under pressure often takes a sensible move that is not the best, but seldom a silly one."""
    if not ideas or whim.random() >= SLIPS:
        return next(iter(ideas), None)
    sensible = [idea for idea in ideas[1:] if idea[0] >= STILL_GOOD * ideas[0][0]] or ideas[:1]
    return sensible[int(whim.random() * len(sensible))]
