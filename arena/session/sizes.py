"""How large a thing is that the player brings into the scene, which decides whether it can be there."""

from __future__ import annotations

from dataclasses import replace

from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Size, Step
from arena.loading.files import shipped
from arena.narration import grammar, looks


def sized(reading: Reading, seen: Fight) -> Reading:
    """The reading with `Wording.size` set on each of its steps and options."""
    return replace(
        reading,
        steps=tuple(_sized(step, seen) for step in reading.steps),
        options=tuple(_sized(step, seen) for step in reading.options),
    )


def _sized(step: Step, seen: Fight) -> Step:
    order = step.order and _sized(step.order, seen)
    size = _size(step, seen) if step.words.thing else Size.SMALL
    prop = seen.props.get(step.prop or "")
    if prop and size is Size.VAST and _word(step) not in " ".join((prop.name, *prop.aliases)).lower():
        step = replace(step, prop=None)  # the moon is no paraphrase of a car
    return replace(step, order=order, words=replace(step.words, size=size))


def _word(step: Step) -> str:
    return grammar.head_word(step.words.thing.lower())


def _size(step: Step, seen: Fight) -> Size:
    sizes = shipped("scenery")["sizes"]
    word = _word(step)

    def among(key: str) -> bool:
        return not {word, grammar.singular(word)}.isdisjoint(sizes[key].split())

    if among("vast"):
        return Size.VAST
    if among("small") or among("everywhere") or looks.mention(seen, word):
        return Size.SMALL
    felled = step.act is Act.STUNT and step.words.verb in sizes["felling"].split()
    return Size.LARGE if felled or among("large") else Size.SMALL
