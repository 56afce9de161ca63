"""Rulings on a hand laid on the scenery, or on a part of it. The prop's tags say what follows."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from arena.engine.actions import conditions, gear
from arena.engine.actions.shoving import at_the_edge
from arena.engine.state.stage import Prop
from arena.engine.state.steps import PHYSICAL, Act, How, Step
from arena.loading.files import shipped
from arena.narration import grammar
from arena.session import preview
from arena.session.rulings.case import Case, Steps
from arena.session.rulings.scenery import TOO_FAR, with_nobody_named

OVERBOARD = re.compile(
    r"\b(push|shove|tip|knock|bump|heave|throw)( \w+){1,3} "
    r"((over|off) the (edge|side|rail)|in(to)? the (river|water|pond|sea|lake|moat)|overboard)\b"
)
LONGEST_NOUN = 3  # words, with its article


def _listed(key: str) -> frozenset[str]:
    return frozenset(shipped("scenery")["handling"][key].split())


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def _governing(case: Case, prop: Prop) -> str:
    """The verb or the preposition that the prop, or "it", is the object of."""
    text = case.step.words.text
    spots = [each.start for each in case.mentions if each.id == prop.id]
    spots += [found.start() for found in re.finditer(r"\bit\b", text)]
    before = _words(text[: spots[0]]) if spots else []
    articles = [at for at, word in enumerate(before) if word in _listed("articles")]
    if articles and articles[-1] >= len(before) - LONGEST_NOUN:
        before = before[: articles[-1]]
    return next((word for word in reversed(before) if word not in _listed("particles")), "")


def _is_aimed_at(case: Case) -> bool:
    prop = case.prop
    return prop is not None and prop.id in case.named("prop") and _governing(case, prop) in ("at", "shoot")


def _part(case: Case, kind: str) -> Prop | None:
    """The prop whose description has the very wedge, cord or valve that the line is about."""
    words, named = list(map(grammar.singular, _words(case.step.words.text))), case.named("prop")
    words = [word for word in words if word != "the"]
    parts = {
        word
        for before, word in pairwise(words)
        if word in _listed(kind) and before not in _listed("not_before_parts")
    }
    parts -= {case.step.words.text[m.start : m.end].lower() for m in case.mentions if m.kind == "item"}
    owners = [
        prop
        for prop in case.seen.props.values()
        if parts.intersection(map(grammar.singular, _words(prop.description)))
        and (prop.id in named or not named)
    ]
    if parts and case.prop and case.step.words.thing in parts and _listed("loosing").intersection(words):
        owners = owners or [case.prop]  # a caravan has a handbrake, though nobody has said so
    return min(owners, key=lambda prop: case.seen.stage.distance(case.me.zone, prop.zone), default=None)


def _done_to(case: Case, prop: Prop) -> list[Step]:
    """The deeds that the handling could come to, the likeliest first."""
    step, word, tags = case.step, _governing(case, prop), set(prop.tags)
    missile = step.act is Act.SHOOT or (
        word == "at" and not _listed("throwing").isdisjoint(_words(step.words.text))
    )
    stunt = case.instead(Act.STUNT, prop=prop.id, how=(How.THROWN,) if missile and "hanging" in tags else ())
    beside = [replace(stunt, target=foe.id) for foe in case.foes if foe.zone == prop.zone]
    wreck = case.instead(Act.SHOOT if missile else Act.STRIKE, prop=prop.id, effect="break", sort="prop")
    if missile:
        wreck = replace(wreck, item=step.item, how=step.how) if step.act is Act.SHOOT else wreck
        return [*beside, wreck] if "hanging" in tags else [wreck]
    off = word in _listed("turning") and "off" in _words(step.words.text)
    jammed = word in ("in", "into") and step.item
    if "machine" in tags and (off or jammed or word in _listed("stopping")):
        return [wreck]
    if prop is _part(case, "taps") or (
        word in _listed("emptying") and not {"water", "slippery"}.isdisjoint(tags)
    ):
        return with_nobody_named(replace(case, step=stunt), prop)
    started = "machine" in tags and word in _listed("starting")
    upset = word in _listed("upsetting") and _listed("drawing").isdisjoint(_words(step.words.text)[-1:])
    if not (started or upset or prop is _part(case, "stays")):
        return []
    rolls = "heavy" in tags and "hanging" not in tags
    sent = [replace(stunt, target=foe.id, how=(How.THROWN,)) for foe in case.foes if rolls]
    if started or (not rolls and tags.isdisjoint(("hanging", "fire", "water", "slippery", "glass"))):
        return [*beside, *sent]
    return [*beside, *sent, *with_nobody_named(replace(case, step=stunt), prop)]


def set_going(case: Case) -> Steps | None:
    """What is tipped, started or let go comes down on whoever is beside it, or else spills or breaks."""
    step = case.step
    guessed = not step.target or (case.assumed and not case.named("foe"))
    mere = step.act is Act.USE and not (step.effect or {How.FIRE, How.DOUSE, How.DROP} & set(step.how))
    cut = step.effect == "break" and step.act in (Act.USE, Act.STRIKE, Act.SHOOT)
    shot = step.act is Act.SHOOT and not step.effect and _is_aimed_at(case)
    if not (guessed and (mere or cut or shot)) or step.power or step.trigger:
        return None
    part = _part(case, "stays") or _part(case, "taps")
    prop = part or (case.prop if mere or shot else None)
    if prop is None or prop.spent or prop.work or "exit" in prop.tags:
        return None
    if not case.last and How.TAKE in step.how:  # it is wanted for the next deed
        return None
    deeds = [replace(deed, words=replace(deed.words, thing="")) for deed in _done_to(case, prop)]
    refusals = ((deed, preview.refusal(case.seen, deed)) for deed in deeds)
    barred = ((deed,) for deed, refusal in refusals if refusal and refusal.code not in TOO_FAR)
    return case.first_possible(*deeds) or next(barred, None)


def a_piece(case: Case) -> Steps | None:
    """One turnip is not the cart."""
    step, prop = case.step, case.prop
    if prop is None or prop.work or step.words.thing or step.item:
        return None
    said = [step.words.text[each.start : each.end].lower() for each in case.mentions if each.id == prop.id]
    if len(said) != 1 or grammar.singular(said[0]) not in _listed("pieces"):
        return None
    if step.act is Act.USE and How.TAKE in step.how:
        return (case.using(said[0]),)
    one = said[0] == grammar.singular(said[0])
    if step.act is Act.SHOOT and How.THROWN in step.how and (one or "heavy" in prop.tags or prop.spent):
        return case.first_possible(case.using(said[0], prop=None))
    if step.act is Act.STUNT and one and _governing(case, prop) in ("give", "feed", "offer"):
        bait = case.using(said[0], act=Act.DECEIVE, prop=None, how=(How.AWAY,), effect="lure")
        return case.first_possible(bait)
    return None


def for_its_purpose(case: Case) -> Steps | None:
    """One gets under a cart for shelter, and a bell is heard by those who are not beneath it."""
    step, prop = case.step, case.prop
    if prop is None or step.effect:
        return None
    word = _governing(case, prop)
    if step.act is Act.STUNT and case.refused and word in _listed("sounding"):
        return case.first_possible(case.instead(Act.DECEIVE, step.target, effect="distract"))
    words = _words(step.words.text)
    sheltering = any(
        first in _listed("ducking") and second in _listed("shelters") for first, second in pairwise(words)
    )
    if step.act in (Act.USE, Act.MOVE) and sheltering and not {"cover", "heavy"}.isdisjoint(prop.tags):
        return case.first_possible(case.instead(Act.DEFEND, prop=prop.id)) if case.last else None
    return None


def flames_first(case: Case) -> Steps | None:
    """Where someone is alight, the flames that a line speaks of are theirs."""
    step, words = case.step, _words(case.step.words.text)
    friends = [each for each in case.seen.friends(case.me) if each.id in case.named("ally")]
    alight = [each for each in (*friends, case.me) if conditions.flames(each)]
    dousing = (step.effect, step.sort) == ("alter", "douse") and not case.named("prop")
    rolling = step.act in (Act.DEFEND, Act.MOVE, Act.NONE) and "roll" in words
    soaking = step.act is not Act.ORDER and any(each in friends for each in alight) and "water" in words
    if alight and (dousing or soaking or (rolling and not _listed("flames").isdisjoint(words))):
        return case.first_possible(case.instead(Act.USE, alight[0].id, how=(How.DOUSE,)))
    return None


def over_the_head(case: Case) -> Steps | None:
    """A cloak that is put over a foe is no weapon."""
    step, pairs = case.step, pairwise(_words(case.step.words.text))
    draped = any(first in _listed("cloths") and second == "over" for first, second in pairs)
    if (
        not (draped and case.foe and step.act in PHYSICAL | {Act.GRAPPLE, Act.USE})
        or step.effect
        or step.prop
    ):
        return None
    tricks = (case.instead(Act.STRIKE, step.target, effect=effect) for effect in ("blind", "hinder"))
    return case.first_possible(*tricks)


def over_the_side(case: Case) -> Steps | None:
    """A foe who is tipped over the edge, or pushed in the river, is not merely tripped or struck."""
    step, text, foe = case.step, case.step.words.text.lower(), case.foe
    plain = step.act is Act.STRIKE and step.effect in (None, "topple") and How.ARMED not in step.how
    if not (plain and foe and OVERBOARD.search(text)):
        return None
    waters = [each for each in case.named("prop") if "water" in case.seen.props[each].tags]
    duckings = [case.instead(Act.STUNT, foe.id, prop=each) for each in waters]
    push = case.instead(Act.STRIKE, foe.id, place=foe.zone, effect="push")
    return case.first_possible(*duckings, *[push] * at_the_edge(case.seen, foe))


def trap_here(case: Case) -> Steps | None:
    """Of two places that go by one word, a trap is set in the one where the hero is."""
    step, here = case.step, case.seen.stage.zones[case.me.zone]
    said = [step.words.text[m.start : m.end].lower() for m in case.mentions if m.id == step.place]
    alike = step.effect == "trap" and said and here.name.lower().endswith(said[0])
    return (replace(step, place=here.id),) if alike else None


def broken_in_hand(case: Case) -> Steps | None:
    """What the hero holds can be broken with no roll. What a foe holds must be got at."""
    step = case.step
    if case.refused == "in-their-hands" and case.prop and "fire" in case.prop.tags:
        owners = (foe.id for foe in case.foes if foe.item(step.item))
        return case.first_possible(
            *(case.instead(Act.STRIKE, who, item=step.item, effect="break") for who in owners)
        )
    words = [word for word in _words(step.words.text) if word not in ("i", "the")]
    if step.act is Act.ORDER or not words or words[0] not in _listed("breaking") or case.named("foe"):
        return None
    own = words[1:2] == ["my"]  # nobody loses their own sword on a guess
    noun = words[1 + own : 2 + own]
    spoils = [item for item in case.me.items if own or gear.borrowed(case.me, item)]
    meant = [item for item in spoils if noun in (["it"], _words(item.name)[-1:], *map(_words, item.aliases))]
    if len(meant) != 1 or (noun == ["it"] and (step.prop or step.item not in (None, meant[0].id))):
        return None
    return (case.instead(Act.USE, item=meant[0].id, how=(How.BREAK,)),)


RULINGS = (
    set_going,
    a_piece,
    for_its_purpose,
    flames_first,
    over_the_head,
    over_the_side,
    trap_here,
    broken_in_hand,
)
