"""Rulings that take the nearest thing to a deed on a foe that the rules would refuse."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.state.steps import ATTACKS, SOCIAL, Act, How
from arena.session.rulings.case import Case, Steps

UNMEETABLE = ("holds-nobody", "nobody-to-turn-on", "no-weapon-on-them", "part-of-them")
# A manner that these rules have no room for, by the refusal that it meets.
NEEDLESS = {
    "elan.cannot-stun": How.STUN,
    "elan.needs-two-weapons": How.BOTH,
    "kahara.no-focus": How.FOCUS,
    "nothing-to-shoot": How.RANGED,
}


def theft(case: Case) -> Steps | None:
    """An item is taken from whoever has it. A trinket that the scene does not list is snatched for effect."""
    step = case.step
    if case.refused == "in-their-hands" and How.TAKE in step.how:
        owners = [foe.id for foe in case.foes if foe.item(step.item)]
        tries = [case.instead(act, who, item=step.item) for who in owners for act in (Act.STEAL, Act.DISARM)]
        return case.first_possible(*tries) or tuple(tries[:1])
    if case.refused == "in-their-hands" and case.prop and not any(foe.item(step.item) for foe in case.foes):
        return (replace(step, item=None, target=None),)  # a friend's, and borrowed for the moment
    if step.act is not Act.STEAL:
        return None
    wanted = [step.item] if step.item else case.named("item") if case.missing else []
    holders = [(foe, item) for item in wanted for foe in case.foes if foe.item(item)]
    if holders and step.target not in [foe.id for foe, _ in holders]:
        return (case.instead(Act.STEAL, holders[0][0].id, item=holders[0][1]),)
    if step.item or step.effect == "break" or not (step.words.thing or (case.missing and step.words.full)):
        return None
    if "distract.snatch" not in case.seen.stage.effects:  # an older save has no such effect
        return None
    words = replace(step.words, thing=case.missing or step.words.thing)
    return (replace(step, effect="distract", sort="snatch", prop=None, words=words),)


def plea(case: Case) -> Steps | None:
    """A demand that the rules have no handle on is still a plea, or else a question."""
    step = case.step
    if not (step.act in SOCIAL and step.effect and step.words.full and case.refused in UNMEETABLE):
        return None
    asks = step.words.speech.endswith("?") and not {".", "!"}.intersection(step.words.speech)
    return case.first_possible(case.instead(Act.TALK if asks else step.act, step.target))


def next_best(case: Case) -> Steps | None:
    """A trick that has been done already is a plain attack, and claws that will not come off can be hurt."""
    step, refused = case.step, case.refused
    if not (refused and case.described and step.target in case.seen.fighters):
        return None
    if refused == "cannot-come":
        return case.first_possible(replace(step, place=case.seen[step.target].zone, prop=None))
    if refused == "already-so" and step.act in ATTACKS and step.words.full and case.foe:
        return case.first_possible(replace(step, effect=None, sort=None, place=None))
    if refused == "part-of-them" and step.act not in (*SOCIAL, Act.STEAL):
        return case.first_possible(case.instead(Act.STRIKE, step.target, effect="weaken"))
    if refused == "elan.held" and step.act is Act.SHOOT and step.effect:
        return case.first_possible(replace(step, act=Act.STRIKE, how=()))
    if refused == "already-holding":
        dragged = replace(step, how=(*step.how, How.DRAG))
        wrenched = case.instead(Act.STRIKE, step.target, how=(How.UNARMED,))
        return case.first_possible(dragged, *[wrenched] * step.words.full)
    if refused in NEEDLESS and step.words.full:
        return case.first_possible(
            replace(step, how=tuple(h for h in step.how if h is not NEEDLESS[refused]))
        )
    return None


def for_whom(case: Case) -> Steps | None:
    """A gesture is seen first by whoever it names."""
    step = case.step
    if How.FLOURISH not in step.how or step.target:
        return None
    people = case.named("foe") + case.named("ally")
    return (replace(step, target=people[0]),) if people else None


RULINGS = (theft, plea, next_best, for_whom)
