"""What the game asks before it spends an action: which of several deeds, or whether at all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ai.reader import Reading, exploring
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.steps import HOSTILE, Act, Step
from arena.engine.state.tasks import Refusal
from arena.narration import grammar, phrases
from arena.narration.lines import YES_OR_NO, Question
from arena.narration.refusals import reason
from arena.session import preview

if TYPE_CHECKING:
    from arena.session.context import Context

MOST_OPTIONS = 5
FIXTURES = ("window", "ceiling", "doorway", "edge", "corner")  # nobody is hit with one
OUT_OF_REACH = ("sprint-closer", "move-closer", "elan.out-of-range", "elan.magic-range")


def narrowed(context: Context, reading: Reading) -> Reading | Refusal:
    """The reading with only the options worth offering, or the refusal that every answer would meet."""
    seen = _at_the_doubt(context.seen, reading)
    candidates = _candidates(context, reading) if reading.unsure else reading.steps[:1]
    if seen.ending not in (None, Ending.WON) and (
        over := preview.refusal(seen, reading.steps[reading.doubted])
    ):
        return over
    possible = tuple(step for step in candidates if not preview.refusal(seen, step))
    possible = (*_a_way_off(seen, candidates), *possible) if reading.unsure else possible
    possible = distinct(seen, sensible(seen, possible) or possible)
    alone = len(reading.steps) == 1 and not (reading.unsure and seen.over and not seen[seen.player].out)
    if alone and candidates and not possible and (refusal := preview.refusal(seen, candidates[0])):
        return refusal
    return (
        replace(reading, options=(possible or distinct(seen, candidates))[:MOST_OPTIONS])
        if reading.unsure
        else reading
    )


def _a_way_off(seen: Fight, options: Sequence[Step]) -> Sequence[Step]:
    """The likeliest option, if it is only out of reach. A ruling will take the hero towards it."""
    refusal = preview.refusal(seen, options[0]) if options and options[0].words.described else None
    return options[:1] if refusal and refusal.code in OUT_OF_REACH else ()


def sensible(seen: Fight, options: Sequence[Step]) -> tuple[Step, ...]:
    """Those that can be played, and that would not do nothing, harm a friend or wield the room."""
    friends = {friend.id for friend in seen.friends(seen[seen.player])}

    def absurd(step: Step) -> bool:
        harmful = step.act in HOSTILE and step.effect != "aid" and step.target in friends
        if harmful or preview.refusal(seen, step):
            return harmful or step not in _a_way_off(seen, options)
        blow = step.act in (Act.STRIKE, Act.STUNT) and not (step.prop or step.effect)
        if blow and step.words.thing in FIXTURES:
            return True
        return step.act is not Act.NONE and preview.for_show(preview.planned(seen, step))

    return tuple(step for step in options if not absurd(step))


def distinct(seen: Fight, options: Iterable[Step]) -> tuple[Step, ...]:
    """The first of any that have the same label, or that would differ only in the roll."""
    kept: list[Step] = []
    taken: set[object] = set()
    for step in options:
        marks = {_label(seen, step), _outcome(preview.exact(seen, step))}
        if taken.isdisjoint(marks):
            kept.append(step)
            taken |= marks
    return tuple(kept)


def _outcome(step: Step) -> object:
    """What success would do, as far as a player would tell it apart."""
    if step.effect and step.act is not Act.ORDER:
        thing = step.item if step.effect in ("break", "demand") and step.target else None
        return step.effect, step.sort, step.targets, thing, None if step.target else (step.place, step.prop)
    plain_blow = step.act in (Act.STRIKE, Act.STUNT) and not (step.prop or step.power or step.trigger)
    return (Act.STRIKE, step.targets, step.item) if plain_blow else step


def _at_the_doubt(seen: Fight, reading: Reading) -> Fight:
    """As things will stand when the doubted step is taken, so that its odds are those that will be rolled."""
    for step in reading.steps[: reading.doubted] if reading.unsure else ():
        seen = preview.after(seen, step)
    return seen


def failed_order(seen: Fight, reading: Reading) -> Refusal | None:
    """Why the order that opens a line cannot be given, if the hero has more to do that may count on it."""
    first, *rest = reading.steps
    return preview.refusal(seen, first) if first.act is Act.ORDER and any(s.is_deed for s in rest) else None


def guessed_order(context: Context, step: Step) -> bool:
    """Whether a whole sentence to an ally has come out as an attack or a feint that it never speaks of."""
    order = step.order if step.act is Act.ORDER and step.words.full else None
    if order is None or any(mention.kind == "foe" for mention in context.mentions(step.words.text)):
        return False
    attack = order.act in (Act.STRIKE, Act.SHOOT) and not (order.effect or order.words.verb)
    return attack or (order.effect == "distract" and order.prop is not None)


def pose(context: Context, reading: Reading) -> Question:
    seen = context.seen
    if place := context.offer.exploration:
        match = exploring.match(context.read(reading.text), place.surroundings)
        return place.warning(match) or _proposal(place.outline(match))
    if reading.unsure:
        return _choice(_at_the_doubt(seen, reading), reading)
    if reading.confirm:
        deed = ", then ".join(phrases.command(step, seen, seen.player) for step in reading.steps)
        return Question(f"Do you really mean to {deed}? `yes` or `no`", YES_OR_NO)
    if refusal := failed_order(seen, reading):
        rest = preview.outline_all(seen, replace(reading, steps=reading.steps[1:]))
        return Question(f"{reason(refusal)} That leaves: {rest}. Do it anyway? `yes` or `no`", YES_OR_NO)
    return _proposal(preview.outline_all(seen, reading))


def _proposal(outline: str) -> Question:
    return Question(f"That would be: {outline}. Do it? `yes` or `no`", YES_OR_NO)


def _candidates(context: Context, reading: Reading) -> tuple[Step, ...]:
    """An order is a far-fetched reading of a line that names no ally."""
    names_ally = any(mention.kind == "ally" for mention in context.mentions(reading.text))
    own = tuple(step for step in reading.options if names_ally or step.act is not Act.ORDER)
    return own or reading.options


def _choice(seen: Fight, reading: Reading) -> Question:
    options = [_option(seen, step) for step in reading.options]
    if len(options) == 1:
        return Question(f"Do you mean to {options[0]}? `yes`, or say it another way.", YES_OR_NO)
    return Question.numbered(_opening(seen, reading), options, "Or say it another way.")


def _opening(seen: Fight, reading: Reading) -> str:
    """In the player's own verb where that makes a sentence: "Get Captain Grell how?"."""
    verb = grammar.capital(reading.steps[reading.doubted].words.verb)
    targets = {step.target for step in reading.options}
    target = seen.fighters.get(targets.pop() or "") if len(targets) == 1 else None
    if reading.unsure == "target":
        return "Whom do you mean?"
    if reading.unsure == "prop":
        return f"Use what against {target.name}?" if target and target.side == "villain" else "With what?"
    if target is None or target.id == seen.player:
        return "Which do you mean?"
    if verb and _takes_object(seen, reading.text, verb, target.id):
        return f"{verb} {target.name} how?"
    return f"Do what about {target.name}?"


def _takes_object(seen: Fight, text: str, verb: str, who: str) -> bool:
    """Whether the line is just the verb and someone: "get him", but not "go for him"."""
    words = text.lower().strip(".!?").removeprefix("i ").removeprefix(verb.lower() + " ").split()
    names = {*seen[who].name.lower().split(), *" ".join(seen[who].persona.aliases).lower().split()}
    return names.union(("the", "him", "her", "it", "them")).issuperset(words)


def _label(seen: Fight, step: Step) -> str:
    return phrases.command(preview.exact(seen, step) if step.effect else step, seen, seen.player)


def _option(seen: Fight, step: Step) -> str:
    line = _label(seen, step)
    chance = "" if preview.refusal(seen, step) else preview.chance(preview.planned(seen, step))
    return f"{line} ({chance})" if chance else line
