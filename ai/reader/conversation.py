"""Reads the lines that answer, correct or teach. The game keeps track of what is pending."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from ai.reader.clauses import Role, split
from ai.reader.deeds import FREE
from ai.reader.parse import marked
from ai.reader.reader import NO_MEMORY, needs_confirming, read
from ai.reader.reading import LONGEST_LINE, Reading
from ai.reader.scene import Memory, Scene
from ai.reader.scorer import load
from ai.reader.tidy import tokenize
from ai.reader.tokens import Token, named, typed
from ai.reader.words import book, group, lexicon
from arena.engine.state.steps import HOSTILE, Act, Step

T = TypeVar("T")

LONGEST_TAUGHT = 4  # words
OPENING = 6  # words


def yes_or_no(text: str) -> bool | None:
    """True or False for a line that is only a yes or a no, and None for any other."""
    words = _words(text)
    matches = book("replies", "verdicts").find(words)
    said = {at for match in matches for at in match.places}
    if not matches or any(at not in said and w.text not in group("politeness") for at, w in enumerate(words)):
        return None
    return all("no" not in match.meanings for match in matches)


def answer(text: str, pending: Reading, scene: Scene) -> Reading | None:
    """The pending reading, settled by a number or a word. None means that this is a new line."""
    tokens = _marked_words(text, scene)
    chosen = _by_number(tokens, pending.options) or _by_word(tokens, pending)
    if chosen is None and tokens and pending.unsure == "target":
        chosen = _by_description(typed(tokens, text), tokens, pending, scene)
    chosen = chosen or _in_earnest(tokens, pending.steps[pending.doubted], pending.options)
    if chosen is None and len(pending.options) == 1 and yes_or_no(text):
        chosen = pending.options[0]
    return _settled(pending, pending.doubted, chosen, scene) if chosen else None


def correct(text: str, previous: Reading, scene: Scene, memory: Memory = NO_MEMORY) -> Reading | None:
    """The previous reading as "no, I meant the imp" corrects it. None if the line is no correction."""
    tokens = _marked_words(text, scene)
    opening = book("replies", "corrections").at(tokens, 0) if tokens else None
    if not opening or opening.end == len(tokens) or "emphasis" in opening.meanings:
        return None
    meant = tokens[opening.end :]
    if "bare" in opening.meanings and not all(token.ids for token in _content(meant)):
        return None
    at = max(range(len(previous.steps)), key=lambda at: (previous.steps[at].act in HOSTILE, at))
    old = previous.steps[at]
    if not any(clause.verbs for clause in split(meant) if clause.role is Role.DEED):
        step = _renamed(old, meant)
        return _settled(previous, at, step, scene) if step else None
    aimed = replace(memory, foe=old.target) if old.act in HOSTILE else memory
    reading = read(typed(meant, text), scene, aimed)
    if len(reading.steps) > 1 or reading.unsure or reading.steps[0].act in FREE:
        return reading
    step = replace(reading.steps[0], prop=reading.steps[0].prop or old.prop)
    return replace(_settled(previous, at, step, scene), missing=reading.missing)


def restated(text: str) -> str | None:
    """What follows "no, I mean"."""
    words = _words(text)
    opening = book("replies", "corrections").at(words, 0) if words else None
    return text[words[opening.end].start :] if opening and opening.end < len(words) else None


def picked(text: str, labels: Callable[[], Sequence[str]]) -> list[int]:
    """The places, in a list, of those that "the sign one" or "the second idea" could mean."""
    words, picking = _words(text), book("replies", "picking")
    words = [word for word in words if word.text not in group("politeness")]
    while words[1:] and (lead := picking.at(words, 0)) and "tail" not in lead.meanings:
        words = words[lead.end :]
    if not words[1:] or "tail" not in picking.meanings(words[-1:]) or "the" not in text.lower().split():
        return []
    listed, wanted = labels(), {word.stem for word in words[:-1]}
    if number := _by_number(words[:-1], range(1, len(listed) + 1)):
        return [number - 1]
    return [at for at, label in enumerate(listed) if wanted <= {word.stem for word in _words(label)}]


def teaching(text: str) -> tuple[str, str] | None:
    """The word and its meaning in "yeet means throw". The meaning must be a verb that the reader knows."""
    words = _words(text)
    opening = book("replies", "teaching").at(words, 0) if words else None
    words = words[opening.end :] if opening and "opening" in opening.meanings else words
    link = book("replies", "teaching").at(words, 1) if len(words) > 2 else None
    if not link or "link" not in link.meanings or words[0].text in group("fillers") | group("determiners"):
        return None
    meaning = [word for at, word in enumerate(words[link.end :]) if at or word.text != "to"]
    if not 0 < len(meaning) <= LONGEST_TAUGHT or not lexicon().at(meaning, 0):
        return None
    return words[0].text, " ".join(word.text for word in meaning)


def _words(text: str) -> list[Token]:
    return [token for token in tokenize(text[:LONGEST_LINE]) if token.is_word]


def _marked_words(text: str, scene: Scene) -> list[Token]:
    return [token for token in marked(text[:LONGEST_LINE], scene, load().known) if token.is_word]


def _content(tokens: Sequence[Token]) -> list[Token]:
    small = group("determiners") | group("prepositions") | group("politeness") | group("object_pronouns")
    return [token for token in tokens if token.text not in small]


def _in_earnest(tokens: Sequence[Token], step: Step, options: Sequence[Step] = ()) -> Step | None:
    """The same words as a plea, if they were taken for a lie and the line opens by denying it."""
    lie = next((each for each in (step, *options) if each.act is Act.DECEIVE), None)
    if not lie or not book("replies", "sincerity").find(tokens[:OPENING]):
        return None
    return replace(lie, act=Act.PERSUADE, effect=None, sort=None, others=())


def _by_number(tokens: Sequence[Token], options: Sequence[T]) -> T | None:
    match = book("replies", "ordinals").at(tokens, 0) if tokens else None
    if not match and tokens and tokens[0].text in group("determiners") | {"number", "option"}:
        return _by_number(tokens[1:], options)
    if not match or any(token.text not in group("politeness") | {"one"} for token in tokens[match.end :]):
        return None
    number = len(options) if match.meanings[0] == "last" else int(match.meanings[0])
    return options[number - 1] if 0 < number <= len(options) else None


def _by_word(tokens: Sequence[Token], pending: Reading) -> Step | None:
    words = _content(tokens)
    if len(words) != 1:
        return None
    if pending.unsure != "act":
        fits = pending.unsure and words[0].is_a("@who" if pending.unsure == "target" else "@prop")
        return _renamed(pending.steps[pending.doubted], words) if fits else None
    verb = lexicon().at(words, 0)
    acts = [words[0].text, *(act for act, _ in verb.meanings)] if verb else [words[0].text]
    by_act = (option for act in acts for option in pending.options if option.act == act)
    effects = [words[0].text, *book("effects", "cues").meanings(words)]
    return next(chain((option for option in pending.options if option.effect in effects), by_act), None)


def _by_description(text: str, tokens: Sequence[Token], pending: Reading, scene: Scene) -> Step | None:
    """ "The big one" or "all of them", said in answer to "Whom do you mean?"."""
    step, offered = pending.steps[pending.doubted], [step.target for step in pending.options if step.target]
    if offered and (everyone := book("replies", "everyone").at(tokens, 0)) and everyone.end == len(tokens):
        return replace(step, target=offered[0], others=tuple(offered[1:]))
    if tokens[0].text != "the" or any(clause.lead for clause in split(tokens)):
        return None
    described = read(f"attack {text}", scene)
    found = described.steps[0].target
    return None if described.unsure or described.assumed or not found else replace(step, target=found)


def _renamed(step: Step, tokens: Sequence[Token]) -> Step | None:
    """The step with whatever these words name put in place of what it had."""
    tokens = tokens[: next((at for at, token in enumerate(tokens) if at and token.text == "not"), None)]
    if not any(token.ids and not token.is_a("@me") for token in tokens):
        return None
    for token in reversed(named(tokens, "@who", "@prop", "@place", "@item", "@power")):
        if token.is_a("@who"):
            step = replace(step, target=token.ids[0], others=())
        elif token.is_a("@prop"):
            step = replace(step, prop=token.ids[0])
        elif token.is_a("@place"):
            step = replace(step, place=token.ids[0])
        elif token.is_a("@item"):
            step = replace(step, item=token.ids[0])
        else:
            step = replace(step, power=token.ids[0])
    return step


def _settled(reading: Reading, at: int, step: Step, scene: Scene) -> Reading:
    steps = (*reading.steps[:at], step, *reading.steps[at + 1 :])
    confirm = needs_confirming(steps, scene)
    return replace(reading, steps=steps, unsure=None, options=(), doubted=0, assumed=False, confirm=confirm)
