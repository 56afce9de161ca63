"""How hard a manoeuvre is, and how a trick wears thin with use."""

from collections.abc import Iterator

from arena.engine.actions import house, knowledge, terms
from arena.engine.dice.rolls import Modifier
from arena.engine.state.conditions import HELPING
from arena.engine.state.effects import Aim, Effect
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter
from arena.engine.state.steps import Act, Step

RULE = "arena.manoeuvres"
GAMBITS = "arena.gambits"
FOOLED = "fooled"
TERMS = terms.RULE
CROWD = 3  # members of a mob, to each further edge of pride
THINNEST = 4  # edges
PROUDEST = 2  # edges, for a foe who is unhurt; a leader has as many again
LABELS = (("a hard trick", "an easy trick"), ("a large demand", "a small demand"))


def effect_of(fight: Fight, step: Step) -> Effect:
    """Of a step that `manoeuvres.fitted` has settled."""
    return fight.stage.effects[f"{step.effect}.{step.sort}" if step.sort else step.effect or ""]


def modifiers(fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> Iterator[Modifier]:
    edge = fight.rules.figures.edge
    if step.act is Act.STUNT and step.prop and (uses := house.uses(fight, actor, fight.props[step.prop])):
        yield Modifier("worn thin", -min(THINNEST, uses) * edge, "arena.stunts")
    if target and step.gist.offer and (offer := terms.sweetener(fight, actor, step, target)):
        yield offer
    if not step.effect:
        return
    effect = effect_of(fight, step)
    if effect.edge > 0 and effect.gambit:
        yield Modifier("a good idea", effect.edge * edge, GAMBITS)
    elif effect.edge:
        label = LABELS[effect.pride][effect.edge > 0]
        yield Modifier(label, effect.edge * edge, TERMS if effect.pride else RULE)
    if effect.aim is Aim.ALLY and actor.has(HELPING):
        yield Modifier("teamwork", edge, "arena.teamwork")
    if effect.pride and target and (pride := round(_pride(fight, target) * edge)):
        yield Modifier("pride", -pride, TERMS)
    if seen := actor.marks.get(_tried(effect), 0) + (target.marks.get(_fell_for(effect), 0) if target else 0):
        yield Modifier("seen before", -min(THINNEST, seen) * edge, RULE)
    elif _unexpected(fight, actor, effect, target):
        yield Modifier("unexpected", fight.rules.figures.scenery, "arena.scenery")


def _unexpected(fight: Fight, actor: Fighter, effect: Effect, target: Fighter | None) -> bool:
    """The house rule: the player's new trick catches out a foe who has fallen for none yet."""
    fresh = target is not None and not effect.pride and FOOLED not in target.marks
    return fresh and actor.id == fight.player and not fight.stage.strict


def _pride(fight: Fight, target: Fighter) -> float:
    """Each time that leverage has landed takes an edge off it."""
    whole = PROUDEST * (terms.strength(fight, target) + (target.tier in LEADERS)) + target.members // CROWD
    return max(0.0, whole - target.marks.get(knowledge.SWAYED, 0))


def remember(effect: Effect, actor: Fighter, fooled: Fighter | None) -> None:
    actor.tally(_tried(effect))
    if fooled:
        fooled.tally(_fell_for(effect))
        fooled.tally(FOOLED)


def tried(effect: Effect, actor: Fighter) -> int:
    return actor.marks.get(_tried(effect), 0)


def make_wise(effect: Effect, foe: Fighter) -> None:
    """They saw it in an earlier fight, and are as ready for it as anyone can be."""
    foe.tally(_fell_for(effect), THINNEST)


def _tried(effect: Effect) -> str:
    return f"tried {effect.key}"


def _fell_for(effect: Effect) -> str:
    return f"fell for {effect.key}"
