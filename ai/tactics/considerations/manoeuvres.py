"""Reasons for a manoeuvre, and for minding what the scene itself may do to whom."""

from __future__ import annotations

from math import sqrt

from ai.tactics import burdens, payoffs
from ai.tactics.considerations.base import AIMED, MANOEUVRE, consider
from ai.tactics.mind import Mind, Prospect
from arena.engine.actions.tricks import effect_of
from arena.engine.state.conditions import Condition, Occasion, Whom
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import PHYSICAL, Act

QUALMS = 0.7  # in plain attacks: against putting a friend at risk, however well the sums come out


def _why_this_trick(mind: Mind, prospect: Prospect) -> str:
    fight, step = mind.fight, prospect.step
    effect, target = effect_of(fight, step), fight.fighters.get(step.target or "")
    kinds = {change.do for change in effect.changes}
    if target is None:
        return (
            "the next attack will count for more"
            if step.place is None
            else "it turns the ground against them"
        )
    if target.side is mind.actor.side:
        return "{target} can make good use of it"
    if step.place and not kinds.isdisjoint(payoffs.MOVING):
        if payoffs.overhead(mind, target, step.place):
            return "it puts {target} right under the attack that is coming"
        if any(
            payoffs.sprung(mind, target, on, step.place)
            for on in (Occasion.PUSHED, Occasion.THROWN, Occasion.MOVES)
        ):
            return "that is a bad place for {target} to end up"
    if not kinds.isdisjoint(("leave", "join")):
        return "it would take {target} out of their ranks at a stroke"
    given = [c.condition for c in effect.changes if c.do == "give" and c.to is Whom.TARGET]
    return (
        _set_up(mind, target, fight.stage.conditions[given[0]])
        if given and given[0]
        else "it spoils their plans"
    )


def _set_up(mind: Mind, target: Fighter, condition: Condition) -> str:
    openings = burdens.openings(mind, target, condition)
    who, gain = max(openings, key=lambda opening: opening[1], default=(target, 0.0))
    if gain < 0.3 * burdens.burden(mind, target, condition):
        return "it spoils the next attacks by {target}"
    if who.id == mind.actor.id:
        return "it sets {target} up for the next attack"
    name = "you" if who.id == mind.fight.player else who.name.replace("{", "{{").replace("}", "}}")
    return f"it sets {{target}} up for {name} to hit"


@consider({MANOEUVRE}, _why_this_trick)
def payoff(mind: Mind, prospect: Prospect) -> float:
    """An effect gains nothing on a foe whom the same roll fells. A loss, such as giving up, still counts."""
    worth = payoffs.payoff(mind, prospect.step)
    felled = prospect.blows[0].fell if prospect.blows and worth > 0 else 0.0
    return (prospect.chance - felled) * worth * sqrt(mind.patience)


@consider({*PHYSICAL, AIMED})
def scruples(mind: Mind, prospect: Prospect) -> float:
    """Against catching a friend under a big attack, or hitting one who is held as a shield."""
    fight = mind.fight
    cost = sum([blow.progress * mind.worth(fight[blow.target]) for blow in prospect.strays])
    for condition in fight[prospect.step.target].conditions if prospect.step.target else ():
        if Occasion.MISSED in condition.on and (hostage := fight.fighters.get(condition.about or "")):
            cost += (1 - prospect.chance) * mind.one_blow(hostage) + QUALMS * mind.par * mind.patience
    return -cost


@consider({*Act, MANOEUVRE, AIMED})
def hazards(mind: Mind, prospect: Prospect) -> float:
    """Against walking into a trap, a fire, a falling weight or a held action."""
    plan, actor = prospect.plan, mind.actor
    if plan is None:
        return 0.0
    zone, cost = plan.walk or actor.zone, 0.0
    if plan.walk and plan.step.act is not Act.MOVE:
        cost += 0.5 * payoffs.peril(mind, actor, zone)
    elif plan.step.act in (Act.STRIKE, Act.GRAPPLE) and mind.fight.places.get(zone):
        cost += payoffs.sprung(mind, actor, Occasion.CLOSES, zone)
    for foe in mind.foes if plan.walk else ():
        held = foe.readied if foe.conditions else None
        if held and held.trigger and held.trigger.who in (None, actor.id) and foe.zone == zone:
            cost += 0.7 * mind.match(foe, actor).close * mind.worth(actor)
    return -cost * mind.patience
