"""Our house rules for solo play, which make thinking pay. `--strict` turns them all off."""

from collections.abc import Iterator
from dataclasses import replace

from arena.engine.actions import gear, knowledge
from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Modifier
from arena.engine.state.events import GrewWise, Pressure
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter, Tier
from arena.engine.state.stage import Prop
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, Step

LEARNERS = LEADERS | {Tier.LIEUTENANT}
WISE_MARKS = {"blows": "wise to blows", "words": "wise to words"}
SCENIC = frozenset({Act.STUNT, Act.HIDE})


def modifiers(fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Iterator[Modifier]:
    if fight.stage.strict:
        return
    figures, act = fight.rules.figures, step.act
    if (
        step.prop
        and act in SCENIC
        and actor.id == fight.player
        and not uses(fight, actor, fight.props[step.prop])
    ):
        yield Modifier("scenery", figures.scenery, "arena.scenery")
    if (hidings := actor.marks.get("hidings")) and act is Act.HIDE:
        yield Modifier("wise to hiding", -min(figures.wisest, 2 * hidings * figures.wise), "arena.wise")
    if fight.lull > 1 and (act in ATTACKS or act is Act.SEARCH):
        yield Modifier("pressure", _pressure(fight), "arena.pressure")
    if target is None or act not in ATTACKS:
        return
    if target.studied and exploits(fight, actor, step, target):
        yield Modifier("weakness", figures.weakness, "arena.weakness")
    if fact := knowledge.lever(fight, step, target):  # a new argument, which nobody is wise to
        yield Modifier(
            f"leverage ({fact.id.replace('-', ' ')})", knowledge.EDGES * figures.edge, knowledge.LEVERAGE
        )
    elif target.marks and (kind := approach(step)) and (repeats := target.marks.get(WISE_MARKS[kind])):
        yield Modifier(WISE_MARKS[kind], -min(figures.wisest, repeats * figures.wise), "arena.wise")


def uses(fight: Fight, actor: Fighter, prop: Prop) -> int:
    """How often a prop has been used already. Nobody else's use of it counts against the player."""
    return prop.used_by.count(actor.id) if actor.id == fight.player else len(prop.used_by)


def exploits(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> bool:
    if not (target.studied and target.weakness) or fight.stage.strict:
        return False
    if target.weakness.cues and step.act in SOCIAL and not (step.gist.weakness or step.power or step.prop):
        return False
    used: set[str | None] = {step.effect or step.act, step.prop, step.power, *step.how}
    if step.gist.weakness:
        used.add(step.act)
    if step.prop:
        used.update(fight.props[step.prop].tags)
    if item := gear.wielded(actor, step):
        used.update((item.id, item.kind, *item.tags))
    return not used.isdisjoint(target.weakness.to)


def learn(fight: Fight, actor: Fighter, step: Step, outcome: Outcome, last: bool) -> None:
    """What one contest leaves behind: a used prop, a spent weakness, a wiser foe.

    `last` says that the roll has no more targets to land on.
    """
    if step.prop and step.act in SCENIC and last:
        prop = fight.props[step.prop]
        fight.props[prop.id] = replace(prop, used_by=(*prop.used_by, actor.id))
    if fight.stage.strict:
        return
    if step.act is Act.HIDE and outcome.hit:
        actor.tally("hidings")
    if step.act not in ATTACKS or outcome.contest.target is None:
        return
    target = fight[outcome.contest.target]
    if outcome.hit and "arena.weakness" in outcome.rules:
        target.weakness = None
    grow_wise(fight, target, step)


def grow_wise(fight: Fight, target: Fighter, step: Step) -> None:
    """Watching for one kind of attack takes their mind off the other."""
    if fight.stage.strict or target.tier not in LEARNERS or target.out or not (tried := approach(step)):
        return
    for kind, mark in WISE_MARKS.items():
        target.marks[mark] = max(0, target.marks.get(mark, 0) + (1 if kind == tried else -1))
    if target.marks[WISE_MARKS[tried]] == 2:
        fight.emit(GrewWise(target.id, tried, rules=("arena.wise",)))


def approach(step: Step) -> str | None:
    """Which defence a step tries. Scenery and manoeuvres wear thin in a way of their own."""
    if step.effect or (step.prop and step.act is Act.STUNT) or (step.how and step.ploy):
        return None
    return "words" if step.act in SOCIAL else "blows"


def raise_stakes(fight: Fight) -> None:
    if fight.lull > 1 and not fight.stage.strict:
        fight.emit(Pressure(_pressure(fight), rules=("arena.pressure",)))


def _pressure(fight: Fight) -> int:
    return (fight.lull - 1) * fight.rules.figures.edge
