"""Rulings on props and improvised things."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ai import reader
from arena.engine.actions import gear
from arena.engine.state.stage import Prop
from arena.engine.state.steps import PHYSICAL, Act, How, Step
from arena.narration import grammar
from arena.session import preview
from arena.session.rulings.case import SURELY_NOTHING, Case, Ruling, Steps, pattern

HANDS_ON = PHYSICAL | {Act.GRAPPLE}
TOO_FAR = ("other-prop-nearer", "prop-too-far")
NEAR_THE_GOAL = 0.45  # in similarity
LOOSE_THING = "nearest loose thing"


def task(case: Case) -> Steps | None:
    """Effort that is spent on an unfinished task, and on no foe, is work on it."""
    step = case.step
    jobs = [prop for prop in case.seen.props.values() if prop.work and not prop.done]
    unplaced = step.act in (Act.USE, Act.NONE) and not (step.prop or step.item or step.effect or step.test)
    open_to_it = case.doubt or unplaced or (step.act in HANDS_ON and step.prop and not case.says("someone"))
    if not (jobs and open_to_it) or step.act is Act.ORDER or step.words.speech or case.named("foe"):
        return None
    if step.act is Act.NONE and case.reading.confidence >= SURELY_NOTHING:
        return None
    job = next((prop for prop in jobs if prop.id in (*case.named("prop"), step.prop)), None)
    job = job or (_goal_meant(case, jobs) if case.doubt or unplaced else None)
    return (case.instead(Act.USE, prop=job.id, how=(How.OPEN,)),) if job else None


def _goal_meant(case: Case, jobs: list[Prop]) -> Prop | None:
    """The task whose name the line uses as a verb, or else the goal's, if the line is near to its words."""
    words, goal = set(re.findall(r"\w+", case.deed.lower())), case.seen.stage.goal
    if called := next((prop for prop in jobs if not words.isdisjoint(prop.aliases)), None):
        return called
    near = goal and not case.named("prop") and reader.similarity(case.deed, [goal.text])[0] >= NEAR_THE_GOAL
    return next((prop for prop in jobs if near and goal and prop.id in goal.work), None)


def for_whoever_comes(case: Case) -> Steps | None:
    """What is done to the ground is done to the place, and not to someone who happens to be near."""
    step = case.step
    if step.act not in HANDS_ON | {Act.USE} or step.effect or step.power or case.named("foe"):
        return None
    place = step.place or (case.prop.zone if case.prop else case.target and case.target.zone) or None
    means = replace(step.words, thing=step.words.thing or (grammar.bare(case.prop.name) if case.prop else ""))
    change = Step(Act.USE, place=place, words=means, effect="alter")
    if case.says("for_anyone"):
        slick = [replace(change, sort="slick")] if case.says("slipping") else []
        return case.first_possible(*slick, replace(change, effect="trap"))
    if case.says("kindling") and case.doubt:
        flame = replace(step.words, thing=step.words.thing or "flame")
        return case.first_possible(replace(change, sort="fire", prop=step.prop, words=flame))
    return None


def on_the_scenery(case: Case) -> Steps | None:
    """A deed on a prop that points at nobody is an attack only if it could be nothing else."""
    step = case.step
    idle = step.act is Act.USE and not (step.how or step.item or case.named("foe"))
    if step.effect or step.power or step.aimed or not (idle or (step.act in HANDS_ON and case.aimless)):
        return None
    prop = case.prop or (_overhead(case) if case.says("cutting_down") else None)
    if prop is None or prop.spent or prop.work:
        return None
    return case.first_possible(*_uses(case, prop))


def _overhead(case: Case) -> Prop | None:
    hanging = [prop for prop in case.seen.props.values() if "hanging" in prop.tags]
    return min(hanging, key=lambda prop: case.seen.stage.distance(case.me.zone, prop.zone), default=None)


def _uses(case: Case, prop: Prop) -> Iterator[Step]:
    """What may be meant, the likeliest first."""
    step, tags = case.step, prop.tags
    near = [foe.id for foe in case.seen.foes(case.me) if foe.zone == prop.zone and not foe.hidden]
    victim = step.target if step.target in near else next(iter(near), None)
    attack = [replace(step, act=Act.STUNT, target=victim, prop=prop.id)] if victim else []
    wreck = case.instead(Act.STRIKE, prop=prop.id, effect="break", sort="prop")
    if step.act is Act.GRAPPLE and "entangling" not in tags:
        yield case.flourish()
    elif case.says("athletic") and not case.says("striking"):
        yield case.feat(step.place)
    elif "flammable" in tags and (How.FIRE in step.how or case.says("kindling")):
        yield case.instead(Act.USE, prop=prop.id, how=(How.FIRE,))
    elif "exit" in tags and case.says("opening"):
        yield case.instead(Act.FLEE)
    elif "hanging" in tags and (step.act is not Act.USE or case.says("wrecking")):
        yield from (*attack, wreck)
    elif case.says("upsetting"):
        if "fire" in tags:
            yield case.instead(Act.USE, place=prop.zone, effect="alter", sort="fire")
        if "cover" in tags and "heavy" in tags:
            yield case.instead(Act.DEFEND, prop=prop.id)
        if not {"water", "slippery"}.isdisjoint(tags):
            yield case.instead(Act.USE, place=prop.zone, effect="alter", sort="slick")
        yield from (*attack, wreck)
    elif case.says("wrecking"):
        yield wreck
    elif (step.act is Act.STUNT and not case.doubt) or ("heavy" in tags and case.says("hurling")):
        yield from attack


def across_the_gap(case: Case) -> Steps | None:
    """A foe who is not beside the prop is driven towards it, or it is sent after them."""
    step, prop = case.step, case.prop
    if step.act is not Act.STUNT or prop is None or case.refused not in TOO_FAR or "hanging" in prop.tags:
        return None
    if case.doubt:
        return None
    spot = next((each for each in case.mentions if each.id == prop.id), None)
    if (spot and pattern("driving").search(case.deed[: spot.start])) or (not spot and "water" in prop.tags):
        return case.first_possible(case.instead(Act.STRIKE, step.target, place=prop.zone, effect="push"))
    if not case.says("sending"):
        return None
    piece = case.says("thing_thrown")
    throw = (
        Step(Act.SHOOT, step.target, how=(How.THROWN,), words=replace(step.words, thing=piece["thing"] or ""))
        if piece
        else None
    )
    throws = [throw] if throw and prop.id not in case.named("prop") else []  # only something out of it
    return case.first_possible(replace(step, how=(*step.how, How.THROWN)), *throws)


def with_the_right_tool(case: Case) -> Steps | None:
    """A net entangles, a shot takes a bow, and smashing is no delicate work."""
    step, prop = case.step, case.prop
    if prop is None or case.doubt:
        return None
    if step.act is Act.GRAPPLE and "entangling" in prop.tags and not (step.how or step.effect):
        return case.first_possible(replace(step, act=Act.STUNT))
    if step.act is Act.STUNT and not step.item and case.says("shooting"):
        return (replace(step, item=bow.id),) if (bow := gear.best(case.me, "ranged")) else None
    if step.act is Act.USE and step.effect == "break" and case.says("wrecking"):
        return (replace(step, act=Act.STRIKE),)
    if (
        step.act is Act.USE
        and "exit" in prop.tags
        and How.OPEN in step.how
        and not (prop.work or step.effect)
    ):
        return (case.instead(Act.FLEE),)
    return None


def nobodys(case: Case) -> Steps | None:
    """A shield or a breakage that has no foe in it is not done to one."""
    step = case.step
    if step.prop or case.named("foe") or case.says("someone"):
        return None
    if step.effect == "shield" and case.says("holding_up"):
        return case.first_possible(case.instead(Act.DEFEND, how=(How.BLOCK,)))
    theirs = case.target and case.target.item(step.item)
    return (
        case.first_possible(case.instead(Act.USE, effect="boost"))
        if step.effect == "break" and case.full and not theirs
        else None
    )


def lights_out(case: Case) -> Steps | None:
    """To put out a candle is to make it dark, and to light what is not dark is to look."""
    step = case.step
    if step.sort == "light" and case.refused == "not-so" and case.full:
        lurking = any(foe.hidden for foe in case.seen.foes(case.me))
        return (case.instead(Act.SEARCH) if lurking else case.flourish(),)
    if (How.DOUSE in step.how or step.sort == "douse") and case.says("lamp") and case.refused:
        return case.first_possible(case.instead(Act.USE, place=step.place, effect="alter", sort="dark"))
    return None


def at_their_gear(case: Case) -> Steps | None:
    """A blow or a shot at what a foe holds is a disarm, by whatever means the hero has."""
    step, foe = case.step, case.target
    if step.act is Act.DISARM and case.refused == "nothing-to-shoot" and step.words.thing:
        return case.first_possible(replace(step, how=tuple(how for how in step.how if how is not How.RANGED)))
    lacked = case.reading.missing if foe and step.act in (Act.STRIKE, Act.SHOOT) else None
    theirs = next((item for item in foe.items if item.name == lacked), None) if foe else None
    if theirs is None or not case.says("in_their_hand"):
        return None
    how = (How.RANGED,) if step.act is Act.SHOOT else ()
    return case.first_possible(case.instead(Act.DISARM, step.target, item=theirs.id, how=how))


def to_some_end(case: Case) -> Steps | None:
    """Handling that no rule covers is rolled for an advantage, if the line says what it is for."""
    step = case.step
    idle = step.act is Act.USE and not (step.effect or step.test or case.refused or case.at)
    if not (idle and case.full) or preview.planned(case.seen, step).cost or How.DROP in step.how:
        return None
    there = next((zone for zone in case.named("place") if zone != case.me.zone), None)
    if there and case.says("swinging"):
        return case.first_possible(case.feat(there))
    if case.says("blocking"):
        return case.first_possible(case.instead(Act.USE, prop=step.prop, effect="alter", sort="barred"))
    if not case.says("purpose") or len(case.reading.steps) > 1:
        return None
    foes = [case.instead(Act.DECEIVE, foe, effect="distract") for foe in case.named("foe")]
    return case.first_possible(*foes, case.instead(Act.USE, effect="boost"))


def aimed_and_loosed(case: Case) -> Steps | None:
    """One who takes aim and lets fly has done more than take aim."""
    step = case.step
    if step.effect == "boost" and step.act is Act.SHOOT and case.named("foe") and case.says("loosing"):
        words = replace(step.words, thing="")
        return case.first_possible(replace(step, effect=None, target=case.named("foe")[0], words=words))
    return None


def own_stunt(case: Case) -> Steps | None:
    """A stunt that is spelled out and names no prop needs none."""
    spelled_out = case.doubt == "prop" and case.step.act is Act.STUNT and case.full and not case.named("prop")
    return case.first_possible(replace(case.step, prop=None)) if spelled_out else None


def not_the_dagger(case: Case) -> Steps | None:
    """The hero's own gear is thrown only when the line says so."""
    step = case.step
    unnamed = not (step.item or step.words.thing or step.prop or step.power or step.effect)
    if step.act is not Act.SHOOT or How.THROWN not in step.how or not unnamed or case.doubt:
        return None
    if not (thrown := case.says("thing_thrown")) or case.named("item"):
        return None
    thing = thrown["thing"] if thrown["thing"] and not case.find(thrown["thing"]) else LOOSE_THING
    return (replace(step, words=replace(step.words, thing=thing)),)


RULINGS: tuple[Ruling, ...] = (
    task,
    for_whoever_comes,
    on_the_scenery,
    across_the_gap,
    with_the_right_tool,
    nobodys,
    lights_out,
    at_their_gear,
    to_some_end,
    aimed_and_loosed,
    own_stunt,
    not_the_dagger,
)
