"""Says what a free question is about."""

from collections.abc import Sequence

from ai.reader.clauses import Clause, tokens_of
from ai.reader.reading import Topic
from ai.reader.words import book
from arena.engine.state.steps import Step


def topic(clauses: Sequence[Clause], step: Step) -> Topic:
    tokens = tokens_of(clauses)
    cued = {Topic(meaning) for meaning in book("cues", "topics").meanings(tokens)}
    about_something = step.target or step.prop or step.item or step.place or step.power
    if about_something:
        cued -= {Topic.LOOK, Topic.HELP}
    if step.target and Topic.INVENTORY in cued:
        return Topic.EXAMINE
    for candidate in (Topic.ODDS, Topic.HINT, Topic.RULES, Topic.INVENTORY, Topic.STATUS, Topic.MAP):
        if candidate in cued:
            return candidate
    if about_something or (step.words.thing and Topic.LOOK not in cued):
        return Topic.EXAMINE
    return Topic.HELP if Topic.HELP in cued else Topic.LOOK
