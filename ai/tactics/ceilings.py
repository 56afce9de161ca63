"""The most that a step could score, told without planning it. Most steps then need never be planned."""

from __future__ import annotations

from math import inf

from ai.tactics.considerations import score, taste
from ai.tactics.considerations.footing import place
from ai.tactics.mind import Mind, Prospect
from ai.tactics.payoffs import payoff, peril
from ai.tactics.sparring import WORDS
from arena.engine.actions import house, situation
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import ATTACKS, Act, How, Step

# In plain attacks. A manoeuvre that promises less is passed over, though with the harm of a great success it
# could come out a little ahead.
WORTH_A_LOOK = 0.5
STROLL = 0.5  # the most that a short walk is worth, with an action in hand and no goal to reach


def ceiling(mind: Mind, step: Step) -> float:
    """It is 0 for a step that another surely beats."""
    if step.effect:
        return _manoeuvre(mind, step)
    if step.aimed or step.gist.fact:
        return inf
    if step.act in ATTACKS:
        return _attack(mind, step)
    return _move(mind, step) if step.act is Act.MOVE else score(mind, Prospect(step))


def _attack(mind: Mind, step: Step) -> float:
    who, act = step.target or "", step.act
    mine = mind.matches.get(who)
    if mine is None:  # the fallen are left alone
        return 0.0
    fight, actor, foe = mind.fight, mind.actor, mind.fight.fighters[who]
    special = step.power or step.others or step.item or step.how not in ((), (How.FOCUS,))
    if act not in mine.by_act or special:
        return inf
    if foe.weakness and house.exploits(fight, actor, step, foe):
        return inf
    liking = mind.likings[who]
    favourite = liking.words if act in WORDS else liking.blow if foe.zone == actor.zone else act
    if (
        act is not favourite
        and not _skewed(fight, actor, foe, act, favourite)
        and not (mind.errands and mind.errands.goal.win_over == who)
    ):
        return 0.0
    if actor.last_seen or step.how:
        return inf
    bonus = sum([modifier.value for modifier in situation.modifiers(fight, actor, step, foe)])
    likely = mind.telling(mine.helped(act, bonus + mind.rules.figures.situational, _extra(mind, step, foe)))
    return score(mind, Prospect(step, likely.hit, (likely,)))


def _skewed(fight: Fight, actor: Fighter, foe: Fighter, act: Act, favourite: Act) -> bool:
    """Whether some condition treats the two acts unequally, so that the favourite may not be the better."""
    for bearer in (actor, foe):
        for each in (*bearer.conditions, *bearer.sheet.conditions, *fight.places.get(bearer.zone, ())):
            if (each.only and (act in each.only) != (favourite in each.only)) or favourite in each.forbids:
                return True
            if each.swaps or (each.bonus and any(word in (act, favourite) for word, _ in each.bonus)):
                return True
    return False


def _extra(mind: Mind, step: Step, foe: Fighter) -> int:
    if not (mind.actor.conditions or foe.conditions or mind.actor.sheet.conditions or foe.sheet.conditions):
        return 0
    return sum([term.value for term in situation.extra_harm(mind.fight, mind.actor, step, foe)])


def _manoeuvre(mind: Mind, step: Step) -> float:
    """A success, with the harm of a great one, at the odds of the same act's plain attack."""
    worth = payoff(mind, step)
    if worth < WORTH_A_LOOK * mind.par:
        return 0.0
    mine, chance, harm = mind.matches.get(step.target or ""), 1.0, 0.0
    if mine and step.act in mine.by_act:
        foe, figures = mind.fight[step.target or ""], mind.rules.figures
        bonus = sum([each.value for each in situation.modifiers(mind.fight, mind.actor, step, foe)])
        bonus += figures.edge * (step.act is Act.SHOOT)  # a plain shot may be improvised, and this is not
        likely = mine.helped(step.act, bonus + figures.situational)
        chance, harm = likely.hit, 0.7 * likely.progress * (mind.worth(foe) + mind.standings[foe.id].bounty)
    return (chance * worth + harm) * taste(mind, step) / mind.par


def _move(mind: Mind, step: Step) -> float:
    actor, zone = mind.actor, step.place or ""
    if mind.fight.stage.distance(actor.zone, zone) > 1:  # a long walk may stop somewhere better on the way
        return inf
    if actor.actions and not (mind.errands or peril(mind, actor, actor.zone)):
        return STROLL
    return inf if place(mind, zone) > place(mind, actor.zone) else 0.0
