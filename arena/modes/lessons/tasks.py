"""Whether the learner's line is an attempt at the step's task."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ai import reader
from ai.reader import Reading
from arena.engine.actions.attempts import Attempt
from arena.engine.flow import rounds
from arena.engine.state.steps import ATTACKS, HOSTILE, PHYSICAL, Act, How, Step
from arena.engine.state.tasks import Choice, Throw
from arena.loading.lessons.records import Pattern
from arena.loading.lessons.schema import StepSpec
from arena.modes.lessons import patterns, staging
from arena.session.context import Context
from arena.session.game import Game

LIKE_THE_TASK = 0.7
RULES_OF_EFFECTS = ("arena.manoeuvres", "arena.terrain", "arena.improvising", "arena.terms")
WITH_A_PROP = PHYSICAL | {Act.USE, Act.GRAPPLE}
GIVING = frozenset({"give", "hand", "pay"})
ANY_TRICK = {"event", "actor", "success"}
ROLLS = ("attack", "check")


def is_staged(game: Game, attempt: Attempt, step: StepSpec) -> bool:
    """Whether the step's dice are meant for this roll of the learner's.

    They are if they would meet a goal or bring a call, or if a known answer makes such a roll on its way.
    """
    fight, used = game.fight, game.now.story.dice
    unmet = [pattern for at, pattern in enumerate(step.goal) if at not in game.now.story.met]
    wanted = [*unmet, *(call.on for call in step.calls)]
    while isinstance(throw := fight.need, Throw):
        thrown, used = staging.dice(fight, throw, step.dice, used)
        fight, events = rounds.advance(fight, thrown)
        if any(patterns.matches(each, patterns.record_of(event)) for event in events for each in wanted):
            return True
    exact = _wants_a_roll(unmet, fight.player) and not isinstance(fight.need, Choice)
    for answer in step.answers:
        deeds = [deed for line in answer for deed in game.read(line).steps]
        if any(_alike(deed, attempt.plan.step) for deed in (deeds[:-1] if exact else deeds)):
            return True
    return False


def as_meant(step: StepSpec, context: Context, reading: Reading) -> Reading:
    """A line, given the benefit of the doubt by a teacher who knows what the task is."""
    if not step.model or reading.steps[-1].act is Act.ASK:
        return reading
    known = [deed for answer in step.answers for line in answer for deed in context.read(line).steps]
    if fair := _with_its_prop(step, known, context, reading) or _as_a_bribe(step, context, reading):
        return fair
    fitting = [each for each in reading.options if any(_same(deed, each) for deed in known)]
    if reading.unsure and len(fitting) == 1:
        steps = (*reading.steps[: reading.doubted], fitting[0], *reading.steps[reading.doubted + 1 :])
        reading = replace(reading, steps=steps, unsure=None, options=())
    elif reading.unsure or reading.steps[-1].act is Act.NONE:
        near = max(reader.similarity(reading.text, [step.task, step.model[0]]))
        if near >= LIKE_THE_TASK:
            return replace(context.read(step.model[0]), tentative=True)
    if _wants_plain_harm(step, context.seen.player):  # so a trip or a feint counts as the attack
        return replace(reading, steps=tuple(map(_for_harm, reading.steps)))
    if any(each.get("event") == "manoeuvre" and each.keys() <= ANY_TRICK for each in step.goal):
        return replace(reading, steps=tuple(map(_for_effect, reading.steps)))
    return reading


def _with_its_prop(
    step: StepSpec, known: Sequence[Step], context: Context, reading: Reading
) -> Reading | None:
    """Where the task is a stunt with some prop, to spill, break or throw it is that stunt."""
    last, wanted = reading.steps[-1], [patterns.at(each, "step.prop") for each in step.goal]
    stunt = next((deed for deed in known if deed.act is Act.STUNT and deed.prop in wanted), None)
    if not (
        stunt and stunt.prop and last.act in WITH_A_PROP and _wants_plain_harm(step, context.seen.player)
    ):
        return None
    if stunt.prop not in (last.prop, *(mention.id for mention in context.mentions(reading.text))):
        return None
    target = last.target if last.act in ATTACKS and last.target else stunt.target
    deed = Step(Act.STUNT, target, prop=stunt.prop, words=last.words)
    return replace(reading, steps=(*reading.steps[:-1], deed), unsure=None, options=(), missing=None)


def _as_a_bribe(step: StepSpec, context: Context, reading: Reading) -> Reading | None:
    """Where any attack will do, a present for the only foe is a plea."""
    seen, last = context.seen, reading.steps[-1]
    me = seen[seen.player]
    gift, foes = me.item(last.item), seen.foes(me)
    given = How.GIVE in last.how or not GIVING.isdisjoint(reading.text.lower().split())
    if not (given and gift and "trinket" in gift.tags and len(foes) == 1 and _wants_plain_harm(step, me.id)):
        return None
    plea = Step(Act.PERSUADE, foes[0].id, how=(How.OFFER,), words=last.words)
    return replace(reading, steps=(*reading.steps[:-1], plea), unsure=None, options=())


def _wants_plain_harm(step: StepSpec, who: str) -> bool:
    events = [each.get("event") for each in step.goal]
    attack = any(each.get("event") == "attack" and each.get("actor") == who for each in step.goal)
    of_effects = "manoeuvre" in events or not set(step.rules).isdisjoint(RULES_OF_EFFECTS)
    return (attack or "down" in events) and not of_effects


def _for_harm(deed: Step) -> Step:
    at_a_foe = deed.act in ATTACKS and deed.target and deed.effect != "aid"
    return replace(deed, effect=None, sort=None, place=None) if deed.effect and at_a_foe else deed


def _for_effect(deed: Step) -> Step:
    """Where any trick will do, a low blow or a rude word is one, and does not end the fight too soon."""
    if deed.effect or deed.act not in ATTACKS or not deed.target:
        return deed
    return replace(deed, effect="weaken" if deed.act in PHYSICAL else "distract")


def _same(known: Step, made: Step) -> bool:
    return (known.act, known.effect) == (made.act, made.effect) and known.target in (None, made.target)


def _wants_a_roll(goal: Sequence[Pattern], who: str) -> bool:
    return any(each.get("event") in ROLLS and each.get("actor") == who for each in goal)


def _alike(known: Step, made: Step) -> bool:
    same_kind = known.act is made.act or {known.act, made.act} <= HOSTILE
    return same_kind and known.target in (None, made.target)
