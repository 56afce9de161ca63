"""Reasons to look after oneself and one's friends."""

from __future__ import annotations

from ai.tactics.burdens import burden
from ai.tactics.considerations.base import consider
from ai.tactics.mind import Mind, Prospect
from arena.engine.actions import conditions, situation
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Act, How

UNSEEN = 2  # edges: an attack that cannot find its mark goes to a friend, or turns to words
REINFORCEMENT = 1.5  # plain attacks, for one more fighter on the side
COVER_LASTS = 1.3  # rounds, for someone with no need to leave it


def _prudence(mind: Mind) -> float:
    if mind.errands and mind.errands.stalling:
        return 2.0
    # With no friend to fight on meanwhile, defending mostly just puts off the end.
    if not mind.friends:
        return 0.5 * mind.patience if mind.actor.acted else 0.0
    return mind.patience


def _last_action(mind: Mind) -> bool:
    return mind.actor.actions <= 1


def _why_shelter(mind: Mind, prospect: Prospect) -> str:
    if any(step.place == mind.actor.zone for _, step in mind.aims):
        return "a big attack is about to land"
    if prospect.step.act is Act.HIDE:
        return "nobody can strike what they cannot see"
    return "{prop} will turn some blows aside" if prospect.step.prop else "attacks are on their way"


@consider({Act.DEFEND, Act.HIDE}, _why_shelter)
def shelter(mind: Mind, prospect: Prospect) -> float:
    step, actor = prospect.step, mind.actor
    if step.power or not _last_action(mind):
        return 0.0
    if step.act is Act.HIDE:
        return prospect.chance * mind.spared(actor, UNSEEN, words=False) * _prudence(mind)
    if step.prop:
        return mind.spared(actor, 1, words=False) * _prudence(mind) * COVER_LASTS
    return mind.spared(actor, 1) * _prudence(mind)


@consider({Act.PROTECT}, "blows are coming for {target}")
def guarding(mind: Mind, prospect: Prospect) -> float:
    ward = mind.fight[prospect.step.target or ""]
    if not _last_action(mind) or ward.hidden or situation.guard_of(mind.fight, ward):
        return 0.0
    return mind.spared(ward, 2, words=False) * _prudence(mind)


@consider({Act.DEFEND}, "it strengthens the whole side")
def rallying(mind: Mind, prospect: Prospect) -> float:
    actor = mind.actor
    power = actor.power(prospect.step.power)
    if power and power.summons:
        return REINFORCEMENT * mind.par
    if power is None or power.status is None:
        return 0.0
    near = [friend for friend in mind.friends if power.area and friend.zone == actor.zone]
    return -0.7 * sum(burden(mind, friend, power.status) for friend in (actor, *near))


def _patient(mind: Mind, prospect: Prospect) -> Fighter:
    return mind.fight[prospect.step.target or mind.actor.id]


def _why_mend(mind: Mind, prospect: Prospect) -> str:
    patient = _patient(mind, prospect)
    if patient.out:
        return "{target} will die without help"
    return "those wounds need tending" if patient.id == mind.actor.id else "{target} cannot take much more"


@consider({Act.HEAL}, _why_mend)
def mending(mind: Mind, prospect: Prospect) -> float:
    patient, mental = _patient(mind, prospect), How.SPIRITS in prospect.step.how
    if patient.out:  # a life to save, though it wins no fight
        return prospect.chance * mind.par * 1.1
    wounds = (patient.strain if mental else patient.harm) / mind.rules.figures.blow
    if mind.rules.endurance(patient, mental) > 2 * mind.rules.endurance(patient, not mental):
        return 0.0  # it is the other kind of harm that will fell them
    return 0.6 * prospect.chance * min(1.0, wounds) * mind.one_blow(patient, mental)


@consider({Act.PROTECT, Act.HEAL, Act.SEARCH, Act.DEFEND, Act.PERSUADE, Act.STUNT}, "it follows a Drive")
def conviction(mind: Mind, prospect: Prospect) -> float:
    """Some rulesets reward acting in character: try it on a copy, and see."""
    actor, plan = mind.actor, prospect.plan
    if not (actor.harm or actor.strain) or all(d.act is not prospect.step.act for d in actor.persona.drives):
        return 0.0
    if plan is None:
        return mind.one_blow(actor)
    trial = mind.fight.copy()
    after = trial.fighters[actor.id] = actor.copy()
    after.zone = plan.walk or after.zone
    mind.rules.performed(trial, plan)
    return 0.6 * mind.one_blow(actor) * (after.harm + after.strain < actor.harm + actor.strain)


@consider({Act.USE}, "the flames will keep burning until they are put out")
def flames(mind: Mind, prospect: Prospect) -> float:
    if How.DOUSE not in prospect.step.how:
        return 0.0
    return 1.8 * mind.one_blow(_patient(mind, prospect))


def _why_escape(mind: Mind, prospect: Prospect) -> str:
    return (
        "it will be a hindrance until it ends"
        if prospect.step.sort
        else "little can be done without breaking free"
    )


@consider({Act.ESCAPE}, _why_escape)
def freedom(mind: Mind, prospect: Prospect) -> float:
    if status := mind.actor.has(prospect.step.sort or ""):
        rid = mind.actor.copy()
        rid.shed(status.id)
        return prospect.chance * burden(mind, rid, status)
    actor, snare = mind.actor, conditions.snare(mind.fight, mind.actor)
    near = [foe for foe in mind.foes if foe.zone == actor.zone]
    best = max(
        (m.best if mind.fight[who] in near else max(m.far, m.words)) * mind.standings[who].worth
        for who, m in mind.matches.items()
    )
    lost = (mind.par - best) * mind.rules.actions(actor) * 2
    hampered = 0.6 if snare and (snare.attack or snare.defence or snare.holder) else 0.3
    needed = (
        mind.errands.step if mind.errands and actor.zone not in (mind.errands.places or [actor.zone]) else 0
    )
    return prospect.chance * (lost + hampered * mind.par + 2 * needed)
