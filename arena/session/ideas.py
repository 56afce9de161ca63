"""Moves worth suggesting, each as a line that can be typed as it stands."""

from __future__ import annotations

from ai import tactics
from arena.engine.actions import tricks
from arena.engine.state.conditions import Whom
from arena.engine.state.fight import Fight
from arena.engine.state.plans import Plan
from arena.engine.state.steps import PHYSICAL, SOCIAL, Act
from arena.narration import phrases
from arena.session import preview

PLAIN, MANOEUVRES = 3, 2
NO_IDEAS = (Act.WAIT, Act.FLEE, Act.SURRENDER)


def best(seen: Fight) -> list[str]:
    ranked = _ranked(seen)
    return [suggestion(seen, plan) + _sequel(seen, plan, ranked) for plan in _varied(ranked)]


def plans(seen: Fight) -> list[Plan]:
    """Those that `best` puts into words."""
    return _varied(_ranked(seen))


def _ranked(seen: Fight) -> list[Plan]:
    return [plan for plan, *_ in tactics.rank(seen, seen.player) if plan.step.act not in NO_IDEAS]


def _varied(ranked: list[Plan]) -> list[Plan]:
    """The best few moves that differ in kind, with the best manoeuvres among them however they rank."""
    kinds: dict[str, Plan] = {}
    for plan in ranked:
        kinds.setdefault(plan.step.effect or ("talk" if plan.step.act in SOCIAL else plan.step.act), plan)
    chosen = [plan for plan in kinds.values() if not plan.step.effect][:PLAIN]
    chosen += [plan for plan in kinds.values() if plan.step.effect][:MANOEUVRES]
    return [plan for plan in kinds.values() if plan in chosen]


def suggestion(seen: Fight, plan: Plan) -> str:
    """Such as "`trip Captain Grell` (62%: puts him on the floor)"."""
    line = f"`{phrases.command(plan.step, seen, seen.player)}`"
    notes = ": ".join(filter(None, (preview.chance(plan), phrases.promise(plan.step, seen, seen.player))))
    return f"{line} ({notes})" if notes else line


def _sequel(seen: Fight, plan: Plan, ranked: list[Plan]) -> str:
    """Who could use the opening that a manoeuvre leaves: the player with an action to spare, or an ally."""
    if not (plan.step.effect and plan.step.target and _opens(seen, plan)):
        return ""
    me, foe = seen[seen.player], seen[plan.step.target]
    blows = (p.step for p in ranked if p.step.act in PHYSICAL and not p.step.effect and not p.step.prop)
    blow = next((step for step in blows if step.targets == (foe.id,)), None)
    if blow and me.actions > plan.cost:
        return f", then `{phrases.command(blow, seen, me)}`"
    near = [ally for ally in seen.friends(me) if seen.distance(ally, foe) <= ally.sheet.speed]
    return f", then let {near[0].name} swing" if near else ""


def _opens(seen: Fight, plan: Plan) -> bool:
    changes = tricks.effect_of(seen, plan.step).changes
    given = (change.condition for change in changes if (change.do, change.to) == ("give", Whom.TARGET))
    return not plan.step.place and any(seen.stage.conditions[each or ""].defence < 0 for each in given)
