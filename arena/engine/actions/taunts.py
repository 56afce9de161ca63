"""Villains' words, where the chapter makes no attack of them. They are rare, and only shake a hero."""

from arena.engine.dice.contests import Contest, Harm
from arena.engine.state.conditions import Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.plans import Plan
from arena.engine.state.steps import PHYSICAL, SOCIAL, Step
from arena.engine.state.tasks import Refusal

RULE = "arena.acts"
SHAKEN = "shaken"
BLOWS = "blows since words"  # a mark on each villain
BLOWS_TO_A_TAUNT = 6  # by the whole side, so that talk is at most one attack in seven
NO_HARM = Harm(mental=True)


def rationed(fight: Fight, actor: Fighter) -> bool:
    return actor.side is Side.VILLAIN and not fight.rules.words_attack


def allowed(fight: Fight, actor: Fighter) -> bool:
    """Whether the actor may turn words on a foe now."""
    if not rationed(fight, actor):
        return True
    if fight.stage.strict or sum([v.marks.get(BLOWS, 0) for v in _villains(fight)]) < BLOWS_TO_A_TAUNT:
        return False
    return not any(friend.intent and friend.intent.act in SOCIAL for friend in fight.friends(actor))


def permit(fight: Fight, actor: Fighter, step: Step) -> None:
    if step.act in SOCIAL and step != actor.winding and not allowed(fight, actor):
        raise Refusal("villains-fight", RULE)


def count(fight: Fight, plan: Plan) -> None:
    """A blow goes towards the side's next taunt, and a taunt starts the count again."""
    actor = fight[plan.actor]
    if fight.stage.strict or not rationed(fight, actor):
        return
    if plan.step.act in SOCIAL:
        for villain in _villains(fight):
            villain.marks.pop(BLOWS, None)
    elif plan.step.act in PHYSICAL and plan.contests and not plan.winds_up:
        actor.marks[BLOWS] = min(BLOWS_TO_A_TAUNT, actor.marks.get(BLOWS, 0) + 1)


def _villains(fight: Fight) -> list[Fighter]:
    """The fallen too, whose blows still count."""
    return [fighter for fighter in fight.fighters.values() if fighter.side is Side.VILLAIN]


def only_shakes(fight: Fight, step: Step, target: Fighter) -> bool:
    return step.act in SOCIAL and target.side is Side.HERO and not fight.rules.words_attack


def harmless(contest: Contest) -> Contest:
    return contest._replace(harm=contest.harm and NO_HARM)


def inflicted(fight: Fight, actor: Fighter, step: Step) -> Condition | None:
    """What a hit leaves on its target: the power's own status, or else a shaking if it is a taunt."""
    power = actor.power(step.power)
    if power and power.status:
        return power.status
    return fight.stage.conditions[SHAKEN] if step.act in SOCIAL and rationed(fight, actor) else None
