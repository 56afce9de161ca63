"""Rulings on deeds with the scenery, and with things that the scene does not list."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import gear, wreckage
from arena.engine.actions.flourishes import MERE_HANDLING
from arena.engine.state.stage import Prop
from arena.engine.state.steps import ATTACKS, Act, How, Step
from arena.narration import grammar
from arena.session.chapter_lines import is_athletic
from arena.session.rulings.case import LOOSE_THING, Case, Steps

TOO_FAR = ("other-prop-nearer", "prop-too-far")
NO_FEAT = ("eat", "drink", "sit", "touch")
UNWELCOMING = ("fire", "barred", "slick", "smoke")
SPILT = {"afire": "fire", "slick": "slick"}  # the sort of `alter` that does as breaking a prop would
SPELLS = {How.FIRE: "fire", How.ICE: "slick", How.WATER: "slick", How.AIR: "smoke", How.EARTH: "barred"}


def _missile(case: Case, thing: str) -> Step:
    return case.using(thing, act=Act.SHOOT, prop=None, place=None, item=None, how=(How.THROWN,))


def _blow(case: Case, thing: str) -> Step:
    how = tuple(each for each in case.step.how if each is not How.THROWN)
    return case.using(thing, act=Act.STUNT, prop=None, place=None, how=how)


def across_the_gap(case: Case) -> Steps | None:
    """A foe who is not beside the prop is driven towards it, or else it or a piece of it is thrown."""
    step, prop = case.step, case.prop
    if prop and case.refused == "say-who" and step.effect in (None, "topple", "push") and not prop.work:
        toppled = replace(case, step=case.instead(Act.STUNT, prop=prop.id))
        return case.first_possible(*with_nobody_named(toppled, prop))
    if prop is None or case.refused not in TOO_FAR:
        return None
    if case.assumed:
        return case.first_possible(*with_nobody_named(case, prop))
    name, thrown = grammar.bare(prop.name), step.act is Act.SHOOT or How.THROWN in step.how
    if "hanging" in prop.tags:  # it falls where it hangs
        if step.act is Act.SHOOT and How.THROWN in step.how:
            return case.first_possible(_missile(case, f"piece of {prop.name}"))
        return case.first_possible(replace(step, prop=None, place=None)) if is_athletic(step) else None
    sent = replace(step, how=(*step.how, How.THROWN))
    spot = next((each.start for each in case.mentions if each.id == prop.id), 0)
    into = "into" in step.words.text[:spot].split()
    if step.words.thing and "water" in prop.tags and not into:  # a bucket from the well
        return case.first_possible(*[_blow(case, name)] * (not thrown), _missile(case, name))
    if into or ("water" in prop.tags and not thrown):
        return case.first_possible(case.instead(Act.STRIKE, step.target, place=prop.zone, effect="push"))
    heavy = "heavy" in prop.tags
    portable = case.described and (not heavy or step.words.thing or step.act is Act.SHOOT)
    return case.first_possible(sent, *[_missile(case, LOOSE_THING if heavy else name)] * bool(portable))


def with_nobody_named(case: Case, prop: Prop) -> list[Step]:
    """It falls on whoever is beside it, or else does to the place what it would."""
    sorts = dict.fromkeys(SPILT.get(state) for tag, state in wreckage.SPILLS.items() if tag in prop.tags)
    return [
        *(
            case.instead(Act.USE, place=prop.zone, effect="alter", sort=sort, how=(How.RANGED,))
            for sort in filter(None, sorts)
        ),
        *(replace(case.step, target=foe.id) for foe in case.foes if foe.zone == prop.zone),
        case.instead(Act.STRIKE, prop=prop.id, effect="break", sort="prop"),
    ]


def what_is_left(case: Case) -> Steps | None:
    """A prop that is spent, or that cannot do what it does best, is still a thing to wave, swing or throw."""
    step, prop = case.step, case.prop
    if prop is None or case.refused not in ("prop-spent", "peril.plan-not-ready") or step.effect == "break":
        return None
    if case.refused != "prop-spent":
        return case.first_possible(replace(step, prop=None)) if step.effect else None
    name = f"piece of {prop.name}" if "heavy" in prop.tags else grammar.bare(prop.name)
    if not case.described:
        return None
    if step.act is Act.SHOOT or How.THROWN in step.how:
        return case.first_possible(_missile(case, name))
    if "entangling" in prop.tags and not step.effect:
        return case.first_possible(replace(_blow(case, name), effect="hinder"), _blow(case, name))
    return case.first_possible(_blow(case, name), _missile(case, name))


def true_to_its_nature(case: Case) -> Steps | None:
    """Spilt coals make a fire, what is cut down falls on whoever is under it, and a keg is shot to burst."""
    step, prop = case.step, case.prop
    if prop is None or prop.spent or prop.id not in case.named("prop"):
        return None
    plain = step.act in (Act.STRIKE, Act.SHOOT) and not (step.effect or step.power or How.THROWN in step.how)
    bursts = not {*wreckage.SPILLS, "hanging", "glass"}.isdisjoint(prop.tags) and "cover" not in prop.tags
    if plain and bursts and case.assumed and not step.words.thing:
        return case.first_possible(replace(step, target=None, others=(), effect="break", sort="prop"))
    weapon = (held := case.me.item(step.item)) and not {"melee", "ranged"}.isdisjoint(held.tags)
    fragile = not (prop.work or {"machine", "glass"}.isdisjoint(prop.tags))
    if step.act is Act.USE and held and weapon and fragile and not (step.effect or step.how or step.target):
        act = Act.STRIKE if "melee" in held.tags else Act.SHOOT
        return case.first_possible(replace(step, act=act, effect="break", sort="prop"))
    if (step.effect, step.sort) == ("alter", "slick") and "fire" in prop.tags and not step.item:
        wet = not {"water", "slippery"}.isdisjoint(prop.tags)
        return None if wet else (replace(step, sort="fire"),)
    if step.effect == "break" and (step.sort == "prop" or not step.item) and "hanging" in prop.tags:
        under = [foe.id for foe in case.foes if foe.zone == prop.zone]
        how = (How.THROWN,) if step.act is Act.SHOOT else ()
        return (
            case.first_possible(case.instead(Act.STUNT, under[0], prop=prop.id, how=how)) if under else None
        )
    return None


def spell_on_things(case: Case) -> Steps | None:
    """A spell at no foe works on the prop or the place that it names. An illusion is a decoy."""
    step, prop = case.step, case.prop if case.step.prop in case.named("prop") else None
    if step.act is not Act.CAST or step.effect or step.power or case.named("foe"):
        return None
    if How.ILLUSION in step.how and (case.assumed or prop or step.place):
        return case.first_possible(replace(step, effect="lure", prop=None, how=(*step.how, How.AWAY)))
    if not case.assumed or (case.refused or "").endswith(("no-magic", "no-power")):
        return None
    if prop:
        return case.first_possible(*_on_a_prop(case, prop))
    empty = step.place in case.named("place") and all(foe.zone != step.place for foe in case.foes)
    sorts = (SPELLS[how] for how in step.how if how in SPELLS and empty)
    return case.first_possible(*(replace(step, target=None, effect="alter", sort=sort) for sort in sorts))


def _on_a_prop(case: Case, prop: Prop) -> list[Step]:
    step = replace(case.step, target=None, others=(), place=prop.zone)
    hot, wet = ({*hows}.intersection(step.how) for hows in ((How.FIRE, How.LIGHTNING), (How.WATER, How.ICE)))
    if prop.work and not prop.done:
        return [case.instead(Act.USE, prop=prop.id, how=(How.OPEN,))]
    if hot and "flammable" in prop.tags:
        return [case.instead(Act.USE, prop=prop.id, how=(How.FIRE,))]
    if wet and "fire" in prop.tags:
        return [replace(step, effect="alter", sort="douse")]
    if wet and "water" in prop.tags:
        return [replace(step, effect="alter", sort="slick")]
    beside = [case.instead(Act.STUNT, foe.id, prop=prop.id) for foe in case.foes if foe.zone == prop.zone]
    return [*beside, replace(step, effect="break", sort="prop")]


def with_what_fits(case: Case) -> Steps | None:
    """Scenery is shot with a bow, a cloak needs none, and the hero's dagger is thrown only when named."""
    step = case.step
    if step.act is Act.STUNT and step.words.verb == "shoot" and not step.item:
        return (replace(step, item=bow.id),) if (bow := gear.best(case.me, "ranged")) else None
    if step.words.thing and step.act is Act.DISARM and case.refused == "nothing-to-shoot":
        return (replace(step, how=tuple(how for how in step.how if how is not How.RANGED)),)
    unnamed = not (step.item or step.words.thing or step.prop or step.power or step.effect)
    if step.act is Act.SHOOT and How.THROWN in step.how and unnamed and step.words.full:
        return (case.using(LOOSE_THING),)
    if case.refused == "needs-means" and (step.item or step.prop or step.words.full):
        return case.first_possible(case.using(LOOSE_THING))
    return None


def where_it_is(case: Case) -> Steps | None:
    """What the line names counts for more than what was guessed from it: a prop, or else a thing at hand."""
    step, prop = case.step, case.prop
    if prop is None or step.act is not Act.USE or prop.work:
        return None
    if prop.id not in case.named("prop"):
        elsewhere = step.words.thing and not step.effect and prop.zone != case.me.zone
        return (replace(step, prop=None),) if elsewhere else None
    guessed = step.effect and step.place and step.place not in case.named("place") and step.sort != "barred"
    return (replace(step, place=prop.zone),) if guessed else None


def from_next_door(case: Case) -> Steps | None:
    """Nobody walks into a place to set it alight."""
    step = case.step
    if step.act is not Act.USE or step.effect != "alter" or step.sort not in UNWELCOMING:
        return None
    there = step.place or (case.prop.zone if case.prop else None)
    if there in (None, case.me.zone) or How.RANGED in step.how:
        return None
    return (replace(step, how=(*step.how, How.RANGED)),)


def to_some_purpose(case: Case) -> Steps | None:
    """What would change nothing is a ruse on the foe whom it names, a help to an ally, or else a feat."""
    step, prop, held = case.step, case.prop, case.me.item(case.step.item)
    if not (step.act is Act.USE and case.last and case.idle):
        return None
    elsewhere = step.place not in (None, case.me.zone)
    if held and "healing" in held.tags and not (step.how or step.target) and case.me.harm:
        return case.first_possible(case.instead(Act.HEAL, case.me.id, item=held.id))
    if How.TAKE in step.how or (MERE_HANDLING.intersection(step.how) and (held or not elsewhere)):
        return None
    if foe := case.foe:
        tags = held.tags if held else ()
        acts = [act for act, tag in (*gear.TAG_FOR.items(), (Act.GRAPPLE, "binding")) if tag in tags]
        armed = (case.instead(act, foe.id, item=step.item) for act in acts if act in ATTACKS | {Act.GRAPPLE})
        return case.first_possible(*armed, case.instead(Act.DECEIVE, foe.id, effect="distract"))
    if not case.described or (prop and "exit" in prop.tags and How.OPEN in step.how):
        return None
    if any(friend.id == step.target for friend in case.seen.friends(case.me)):
        return case.first_possible(case.instead(Act.USE, step.target, effect="aid"))
    if step.target:  # it was only a guess, and without it the rules may make a surprise of the deed
        return (replace(step, target=None),)
    if not (prop or step.place or step.words.thing) or step.words.verb in NO_FEAT:
        return None
    feat = case.instead(Act.USE, prop=step.prop, place=step.place, how=(How.FEAT,))
    walk = case.walk_to(prop.zone) if prop and step.place in (None, prop.zone) else ()
    return (*walk, feat) if case.can(feat) else None


RULINGS = (
    across_the_gap,
    what_is_left,
    true_to_its_nature,
    spell_on_things,
    with_what_fits,
    where_it_is,
    from_next_door,
    to_some_purpose,
)
