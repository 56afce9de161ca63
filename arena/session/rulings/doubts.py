"""Doubts that the state of the fight settles, or that are not worth a question."""

from __future__ import annotations

from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import SOCIAL, Act, How, Step
from arena.session import preview
from arena.session.questions import distinct, sensible
from arena.session.rulings.case import Find


def one_trick(reading: Reading) -> Reading:
    """A trick that is told in two clauses is tried once."""
    first, last = reading.steps[0], reading.steps[-1]
    taken_to_break = How.TAKE in first.how and last.effect == "break" and first.item == last.item
    if len(reading.steps) == 2 and taken_to_break and last.item and last.target:  # in the foe's hands
        return replace(reading, steps=(last,))
    same = all(getattr(first, key) == getattr(last, key) for key in ("effect", "sort", "target", "place"))
    if len(reading.steps) != 2 or not (first.effect and same) or first.words.text == last.words.text:
        return reading
    return replace(reading, steps=(replace(first, words=replace(first.words, text=reading.text.strip())),))


def still_talking(reading: Reading, seen: Fight, find: Find, last: Reading | None) -> Reading:
    """Words for nobody in particular go on with the foe who was last spoken to."""
    step, spoken = reading.steps[-1], (*SOCIAL, Act.TALK)
    listener = last.steps[-1].target if last and last.steps[-1].act in spoken else None
    if all(foe.id != listener for foe in seen.foes(seen[seen.player])) or len(reading.steps) > 1:
        return reading
    open_to_anyone = reading.unsure == "target" or (reading.assumed and not reading.unsure)
    if not (open_to_anyone and step.act in spoken) or any(each.kind == "foe" for each in find(reading.text)):
        return reading
    return replace(reading, steps=(replace(step, target=listener),), unsure=None, options=(), assumed=True)


def or_to_a_friend(reading: Reading, seen: Fight, find: Find) -> Reading:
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


def all_one(reading: Reading, seen: Fight, find: Find) -> Step | None:
    """The first option, if the answers differ only in tone or in the roll, or the line is on the goal."""
    options, named = sensible(seen, reading.options), {each.id for each in find(reading.text)}
    if reading.confirm:
        return None
    foes = {foe.id for foe in seen.foes(seen[seen.player])}
    jobs = [prop.id for prop in seen.props.values() if prop.work and not prop.done and prop.id in named]
    spoken = any(each.words.speech for each in options[:1] if each.act in SOCIAL)
    if jobs and named.isdisjoint(foes) and not spoken and any(each.prop == jobs[0] for each in options):
        return Step(Act.USE, prop=jobs[0], how=(How.OPEN,), words=options[0].words)
    best = reading.options[0]
    if best.prop in named and best.act is Act.USE and all(_adds_nothing(each, best) for each in options):
        return best
    if len(options) < 2:
        return None
    best = options[0]
    decoy = all(each.effect == "lure" and How.AWAY in each.how for each in options) and named.isdisjoint(foes)
    if decoy or len(distinct(seen, options)) == 1:  # a decoy is for whoever will take it
        return best
    if reading.unsure != "act" or any(each.target != best.target for each in options):
        return None
    all_words = all(each.act in SOCIAL and each.effect == best.effect for each in options)
    return best if all_words and (best.target in named or len(foes) == 1) else None


def _adds_nothing(option: Step, use: Step) -> bool:
    """Whether it is that use of a prop, or only to go to it, or to stand idle."""
    idle = option.act is Act.WAIT and not option.trigger
    return option == use or idle or (option.act is Act.MOVE and option.prop == use.prop)
