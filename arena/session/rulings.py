"""What a game master makes of a step that, as things stand, would be refused or wasted.

A ruling goes by the state of the fight and the step's fields. What the words mean is the reader's job,
and its doubts are left standing unless every answer would come to the same thing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ai.reader import Reading
from arena.engine.actions import conditions, gear
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.stage import Prop
from arena.engine.state.steps import SOCIAL, Act, How, Step
from arena.session import preview
from arena.session.questions import sensible

if TYPE_CHECKING:
    from ai.reader import Mention

Steps = tuple[Step, ...]

TOO_FAR = ("other-prop-nearer", "prop-too-far")
OUT_OF_REACH = ("sprint-closer", "move-closer")
UNMEETABLE = ("holds-nobody", "nobody-to-turn-on", "no-weapon-on-them", "part-of-them", "cannot-come")
UNWELCOMING = ("fire", "barred", "slick")
LOOSE_THING = "nearest loose thing"


@dataclass(frozen=True)
class Case:
    """One step, with all that a ruling may ask about it."""

    step: Step
    seen: Fight
    first: bool  # of its line, so that nothing will have changed when it is taken
    assumed: bool  # the line points at no foe
    find: Callable[[str], list[Mention]]

    @property
    def me(self) -> Fighter:
        return self.seen[self.seen.player]

    @property
    def prop(self) -> Prop | None:
        return self.seen.props.get(self.step.prop or "")

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.find(self.step.words.text)

    @cached_property
    def refused(self) -> str | None:
        refusal = preview.refusal(self.seen, self.step) if self.first else None
        return refusal.code if refusal else None

    def instead(self, act: Act, target: str | None = None, **fields: Any) -> Step:
        """Another step, in the same words."""
        return Step(act, target, words=self.step.words, **fields)

    def first_possible(self, *steps: Step) -> Steps | None:
        return next(((step,) for step in steps if not preview.refusal(self.seen, step)), None)


def ruled(
    reading: Reading, seen: Fight, find: Callable[[str], list[Mention]], last: Reading | None = None
) -> Reading:
    """The reading with a ruling on each of its steps, or on each option while it is in doubt."""
    if seen.over:
        return reading
    reading = _still_talking(_once(reading), seen, find, last)

    def rule(step: Step, at: int) -> Steps:
        case = Case(step, seen, not at, reading.assumed, find)
        return next(filter(None, (ruling(case) for ruling in RULINGS)), (step,))

    if reading.unsure:
        reading = replace(reading, options=tuple(rule(each, reading.doubted)[-1] for each in reading.options))
        reading = _or_to_a_friend(reading, seen, find)
        if not (settled := _all_one(reading, seen, find)):
            return reading
        steps = (*reading.steps[: reading.doubted], settled, *reading.steps[reading.doubted + 1 :])
        reading = replace(reading, steps=steps, unsure=None, options=(), doubted=0)
    steps = tuple(each for at, step in enumerate(reading.steps) for each in rule(step, at))
    if [(step.act, step.target) for step in steps] == [(step.act, step.target) for step in reading.steps]:
        return replace(reading, steps=steps)
    rescued = all(step.effect == "aid" for step in steps)
    return replace(reading, steps=steps, assumed=False, confirm=reading.confirm and not rescued)


def _once(reading: Reading) -> Reading:
    """A hand on the shoulder and the words that go with it are one piece of care."""
    first, last = reading.steps[0], reading.steps[-1]
    twice = len(reading.steps) == 2 and first.act is last.act is Act.HEAL and first.target == last.target
    if not twice or first.item or first.words.verb or (reading.unsure and not reading.doubted):
        return reading
    return replace(reading, steps=(last,), doubted=0)


def _still_talking(
    reading: Reading, seen: Fight, find: Callable[[str], list[Mention]], last: Reading | None
) -> Reading:
    """Words for nobody in particular go on with the foe who was last spoken to."""
    step, spoken = reading.steps[-1], (*SOCIAL, Act.TALK)
    listener = last.steps[-1].target if last and last.steps[-1].act in spoken else None
    if all(foe.id != listener for foe in seen.foes(seen[seen.player])) or len(reading.steps) > 1:
        return reading
    open_to_anyone = reading.unsure == "target" or (reading.assumed and not reading.unsure)
    if not (open_to_anyone and step.act in spoken) or any(each.kind == "foe" for each in find(reading.text)):
        return reading
    return replace(reading, steps=(replace(step, target=listener),), unsure=None, options=(), assumed=True)


def _or_to_a_friend(reading: Reading, seen: Fight, find: Callable[[str], list[Mention]]) -> Reading:
    """Words that name an ally and no foe may be meant to hearten them."""
    step, people = (
        reading.steps[reading.doubted],
        [m for m in find(reading.text) if m.kind in ("foe", "ally")],
    )
    if reading.unsure != "target" or step.act not in SOCIAL or {each.kind for each in people} != {"ally"}:
        return reading
    cheer = Step(Act.HEAL, people[0].id, how=(How.SPIRITS,), words=step.words)
    cheer = replace(cheer, effect="aid", how=()) if preview.refusal(seen, cheer) else cheer
    return replace(reading, options=(cheer, *reading.options))


def _all_one(reading: Reading, seen: Fight, find: Callable[[str], list[Mention]]) -> Step | None:
    """The first option, if the answers would differ only in tone, or the line is plainly on the goal."""
    options, named = sensible(seen, reading.options), {each.id for each in find(reading.text)}
    if not options or reading.confirm:
        return None
    best, foes = options[0], {foe.id for foe in seen.foes(seen[seen.player])}
    jobs = [prop.id for prop in seen.props.values() if prop.work and not prop.done and prop.id in named]
    if jobs and named.isdisjoint(foes) and any(each.prop == jobs[0] for each in options):
        return Step(Act.USE, prop=jobs[0], how=(How.OPEN,), words=best.words)
    if len(options) == 1 or reading.unsure != "act" or any(each.target != best.target for each in options):
        return None
    all_words = all(each.act in SOCIAL and each.effect == best.effect for each in options)
    return best if all_words and (best.target in named or len(foes) == 1) else None


def rescue(case: Case) -> Steps | None:
    """To lay hands on an ally who is down, hanging or caught is to get them out of it."""
    step = case.step
    friend = next((each for each in case.seen.friends(case.me) if each.id == step.target), None)
    if not (friend and conditions.plights(friend)):
        return None
    hands_on = step.act is Act.GRAPPLE or step.effect == "aid" or (step.act is Act.USE and not step.how)
    hanging = step.act is Act.PROTECT and conditions.stuck(case.seen, friend)
    if hands_on or hanging or (case.refused and step.act in (Act.HEAL, Act.ESCAPE, Act.MOVE)):
        return (case.instead(Act.USE, friend.id, effect="aid", sort="up"),)
    return None


def heartening(case: Case) -> Steps | None:
    """To put heart into one who has lost none readies them."""
    step = case.step
    if not (step.act is Act.HEAL and How.SPIRITS in step.how and step.words.full and case.refused):
        return None
    own = step.target in (None, case.me.id)
    return case.first_possible(replace(step, effect="boost" if own else "aid", how=()))


def errand(case: Case) -> Steps | None:
    """An order that names only a foe, a task or a going is to take them on, work on it, or come here."""
    step, order = case.step, case.step.order
    ally = case.seen.fighters.get(step.target or "")
    if step.act is not Act.ORDER or ally is None or step.how:
        return None
    if order is None:
        foe = next((each.id for each in case.mentions if each.kind == "foe"), None)
        called = any(each.id == ally.id for each in case.mentions)
        return (replace(step, order=Step(Act.STRIKE, foe)),) if foe and called else None
    if order.act is not Act.MOVE:
        return None
    if (job := case.seen.props.get(order.prop or "")) and job.work and not job.done:
        return (replace(step, order=Step(Act.USE, prop=job.id, how=(How.OPEN,))),)
    if order.place or order.prop or order.target or order.how:
        return None
    going = (
        replace(order, how=(How.AWAY,)) if ally.zone == case.me.zone else replace(order, place=case.me.zone)
    )
    return (replace(step, order=going),)


def quarrel(case: Case) -> Steps | None:
    """A foe is set on the other foe whom the line names."""
    if case.step.effect != "divide" or case.step.others:
        return None
    others = [each.id for each in case.mentions if each.kind == "foe" and each.id != case.step.target]
    return (replace(case.step, others=(others[0],)),) if others else None


def plea(case: Case) -> Steps | None:
    """A demand that the rules have no handle on is still a plea, or else a question."""
    step = case.step
    if not (step.act in SOCIAL and step.effect and step.words.full and case.refused in UNMEETABLE):
        return None
    asks = step.words.speech.endswith("?") and not {".", "!"}.intersection(step.words.speech)
    return case.first_possible(case.instead(Act.TALK if asks else step.act, step.target))


def across_the_gap(case: Case) -> Steps | None:
    """A foe who is not beside the prop is driven towards it, or it is sent after them."""
    step, prop = case.step, case.prop
    if prop is None or case.refused not in TOO_FAR:
        return None
    if case.assumed:
        return case.first_possible(*_with_nobody_named(case, prop))
    spot = next((each.start for each in case.mentions if each.id == prop.id), 0)
    if "water" in prop.tags or "into" in step.words.text[:spot].split():
        return case.first_possible(case.instead(Act.STRIKE, step.target, place=prop.zone, effect="push"))
    return case.first_possible(replace(step, how=(*step.how, How.THROWN)))


def _with_nobody_named(case: Case, prop: Prop) -> list[Step]:
    """It falls on whoever is beside it, or else does to the place what it would."""
    near = [foe.id for foe in case.seen.foes(case.me) if foe.zone == prop.zone and not foe.hidden]
    spills = {"fire": "fire", "water": "slick", "slippery": "slick"}
    sorts = [sort for tag, sort in spills.items() if tag in prop.tags]
    return [
        *(
            case.instead(Act.USE, place=prop.zone, effect="alter", sort=sort, how=(How.RANGED,))
            for sort in sorts
        ),
        *(replace(case.step, target=foe) for foe in near),
        case.instead(Act.STRIKE, prop=prop.id, effect="break", sort="prop"),
    ]


def with_what_fits(case: Case) -> Steps | None:
    """Scenery is shot with a bow, a cloak needs none, and the hero's dagger is thrown only when named."""
    step = case.step
    if step.act is Act.STUNT and step.words.verb == "shoot" and not step.item:
        return (replace(step, item=bow.id),) if (bow := gear.best(case.me, "ranged")) else None
    if step.words.thing and step.act is Act.DISARM and case.refused == "nothing-to-shoot":
        return (replace(step, how=tuple(how for how in step.how if how is not How.RANGED)),)
    unnamed = not (step.item or step.words.thing or step.prop or step.power or step.effect)
    if step.act is Act.SHOOT and How.THROWN in step.how and unnamed and step.words.full:
        return (replace(step, words=replace(step.words, thing=LOOSE_THING)),)
    return None


def towards(case: Case) -> Steps | None:
    """One who sets about a task that is out of reach gets as near to it as they can."""
    step, prop = case.step, case.prop
    if not (prop and prop.work and step.act is Act.USE and not step.effect and case.refused in OUT_OF_REACH):
        return None
    walk = case.first_possible(Step(Act.MOVE, place=prop.zone))
    return (*walk, step) if walk else None


def elsewhere(case: Case) -> Steps | None:
    """Nobody walks into a place to set it alight, and gear that is used on another place gets one there."""
    step = case.step
    if step.act is not Act.USE or step.place in (None, case.me.zone) or step.test or How.RANGED in step.how:
        return None
    if step.effect == "alter" and step.sort in UNWELCOMING:
        return (replace(step, how=(*step.how, How.RANGED)),)
    idle = not (step.effect or step.how or case.refused) and case.first and step.words.full
    if idle and not preview.planned(case.seen, step).cost:
        return case.first_possible(case.instead(Act.USE, place=step.place, how=(How.FEAT,)))
    return None


RULINGS = (rescue, heartening, errand, quarrel, plea, across_the_gap, with_what_fits, towards, elsewhere)
